//! The types of common instructions, as far as they can be judged without looking up a symbol.

use crate::grammar::Opcode;
use crate::types::{opcode_of, pointee};
use crate::{Operand, PointerType};
use shale_define::{List, Type};

/// A kind of scalar, alone or in a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Class {
    Bool,
    Integer,
    Float,
}
use Class::{Bool, Float, Integer};

/// What the operands of a lane-wise instruction have in common, besides their number of lanes.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    Lanes,
    /// Each other's width. Signedness is free.
    Width,
    /// The result's width.
    ResultWidth,
}

/// The class of the operands and of the result, if `opcode` works lane by lane.
fn lane_wise(opcode: Opcode) -> Option<(Class, Class, Share)> {
    use Opcode as O;
    Some(match opcode {
        O::FNegate | O::FAdd | O::FSub | O::FMul | O::FDiv | O::FRem | O::FMod => {
            (Float, Float, Share::ResultWidth)
        }
        O::GL_FMin | O::GL_FMax | O::GL_FClamp | O::GL_FAbs | O::GL_FSign => {
            (Float, Float, Share::ResultWidth)
        }
        O::GL_FMix | O::GL_Step | O::GL_SmoothStep | O::GL_Fma => {
            (Float, Float, Share::ResultWidth)
        }
        _ if opcode.within(O::GL_Floor, O::GL_InverseSqrt) => (Float, Float, Share::ResultWidth),
        _ if opcode.within(O::SNegate, O::SMod) || opcode.within(O::BitwiseOr, O::Not) => {
            (Integer, Integer, Share::ResultWidth)
        }
        _ if opcode.within(O::ShiftRightLogical, O::ShiftLeftLogical) => {
            (Integer, Integer, Share::Lanes)
        }
        _ if opcode.within(O::LogicalEqual, O::LogicalNot) => (Bool, Bool, Share::Lanes),
        _ if opcode.within(O::IEqual, O::SLessThanEqual) => (Integer, Bool, Share::Width),
        _ if opcode.within(O::FOrdEqual, O::FUnordGreaterThanEqual) => (Float, Bool, Share::Width),
        O::IsNan | O::IsInf => (Float, Bool, Share::Lanes),
        O::ConvertFToU | O::ConvertFToS => (Float, Integer, Share::Lanes),
        O::ConvertSToF | O::ConvertUToF => (Integer, Float, Share::Lanes),
        O::UConvert | O::SConvert => (Integer, Integer, Share::Lanes),
        O::FConvert => (Float, Float, Share::Lanes),
        _ => return None,
    })
}

impl Class {
    fn holds(self, ty: Type) -> bool {
        let scalar = ty.scalar();
        match self {
            Bool => scalar.is_bool(),
            Integer => scalar.is_integer() && !scalar.is_bool(),
            Float => scalar.is_float(),
        }
    }

    fn plural(self) -> &'static str {
        ["bools", "integers", "floats"][self as usize]
    }
}

/// Extensions let cooperative matrices and the like into arithmetic, under rules of their own.
pub fn has_own_rules(ty: Type) -> bool {
    opcode_of(ty).is_some_and(|opcode| !opcode.within(Opcode::TypeMatrix, Opcode::TypePointer))
}

macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if $condition {
        } else {
            return Err(format!($($message)+));
        }
    };
}

pub fn check(opcode: Opcode, result: Option<Type>, operands: &[Operand]) -> Result<(), String> {
    if let (Opcode::Variable, Some(result)) = (opcode, result) {
        let Some(pointer) = result.cast::<PointerType>() else {
            require!(
                opcode_of(result) == Some(Opcode::TypePointer),
                "must have a pointer type, not {result}"
            );
            return Ok(());
        };
        require!(
            operands[0] == pointer.storage_class().into(),
            "must have the storage class of its type, {result}"
        );
    }
    let type_of = |index: usize| Some(operands.get(index)?.as_value()?.ty());
    match (opcode, result) {
        (Opcode::Load, Some(moved)) => type_of(0).map_or(Ok(()), |pointer| access(pointer, moved)),
        (Opcode::Store, _) => {
            type_of(0).zip(type_of(1)).map_or(Ok(()), |(pointer, moved)| access(pointer, moved))
        }
        (_, Some(result)) if opcode.is_pure() && !opcode.is_access_chain() => {
            let types: List<_> = (0..).map_while(type_of).collect();
            if types.is_empty() { Ok(()) } else { compute(opcode, &types, result, operands.len()) }
        }
        _ => Ok(()),
    }
}

fn access(pointer: Type, moved: Type) -> Result<(), String> {
    match pointee(pointer) {
        Some(pointee) => require!(pointee == moved, "moves {moved} through a pointer to {pointee}"),
        None => {
            let is_pointer = opcode_of(pointer) == Some(Opcode::TypeUntypedPointerKHR);
            require!(is_pointer, "needs a pointer, not {pointer}");
        }
    }
    Ok(())
}

fn compute(opcode: Opcode, types: &[Type], result: Type, operands: usize) -> Result<(), String> {
    if has_own_rules(result) || types.iter().any(|&ty| has_own_rules(ty)) {
        return Ok(());
    }
    if let Some((input, output, share)) = lane_wise(opcode) {
        require!(output.holds(result), "yields {}, not {result}", output.plural());
        for &ty in types.iter().filter(|&&ty| ty != result || input != output) {
            let model = if share == Share::ResultWidth { result } else { types[0] };
            require!(input.holds(ty), "works on {}, not on {ty}", input.plural());
            require!(
                ty.lanes() == result.lanes(),
                "has {ty} and {result}, whose lanes differ in number"
            );
            let agrees = if input == Float {
                ty == model
            } else {
                ty.scalar().width() == model.scalar().width()
            };
            require!(agrees || share == Share::Lanes, "mixes {ty} with {model}");
        }
    }
    match (opcode, types) {
        (Opcode::Select, &[condition, if_true, if_false]) => {
            require!(Bool.holds(condition), "needs bools as its condition, not {condition}");
            require!(
                if_true == result && if_false == result,
                "chooses between {if_true} and {if_false}, but yields {result}"
            );
        }
        (Opcode::CopyObject, &[same])
        | (Opcode::CompositeInsert, &[_, same])
        | (Opcode::VectorInsertDynamic, &[same, ..]) => {
            require!(same == result, "yields {result} from {same}");
        }
        (Opcode::VectorTimesScalar, &[vector, scalar]) => {
            require!(
                vector == result && scalar == result.scalar(),
                "yields {result} from {vector} and {scalar}"
            );
        }
        (Opcode::Dot, &[left, right]) => {
            let agrees = left.scalar() == result
                && right.scalar() == result
                && left.lanes() == right.lanes();
            require!(agrees, "yields {result} from {left} and {right}");
        }
        (Opcode::VectorShuffle, &[left, right]) => {
            require!(
                [left, right].iter().all(|it| it.scalar() == result.scalar()),
                "yields {result} from {left} and {right}"
            );
            require!(operands - 2 == result.lanes(), "picks {} lanes for {result}", operands - 2);
        }
        (Opcode::CompositeConstruct, _)
            if types.len() == operands
                && let Some((lanes, scalar)) = result.as_vector() =>
        {
            let given: usize = types.iter().map(|ty| ty.lanes()).sum();
            require!(
                types.iter().all(|ty| ty.scalar() == scalar),
                "must make {result} out of {scalar}"
            );
            require!(given == lanes, "has {given} lanes for {result}");
        }
        (Opcode::Bitcast, &[from])
            if let (Some(before), Some(after)) = (bits(from), bits(result)) =>
        {
            require!(
                before == after,
                "turns the {before} bits of {from} into the {after} of {result}"
            );
        }
        _ => {}
    }
    Ok(())
}

fn bits(ty: Type) -> Option<usize> {
    Some(ty.scalar().width()? as usize * ty.lanes())
}

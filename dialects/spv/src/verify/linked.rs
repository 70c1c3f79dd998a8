//! The types of instructions that can only be judged with symbols at hand: calls, and indices into
//! structs.

use shale_define::{Located, Op, Result, Type, bail, ensure};
use spirv::StorageClass;

use super::scope::{Scope, length, or_void};
use super::typing::has_own_rules;
use crate::grammar::Opcode;
use crate::types::opcode_of;
use crate::{Function, Global, Instruction, Operand, PointerType, Ref, part_type};

impl<'c> Scope<'c> {
    pub fn typing(
        &self,
        instruction: Instruction<'c>,
        operands: &[Operand<'c>],
        result: Option<Type<'c>>,
    ) -> Result<()> {
        let (op, opcode) = (*instruction, instruction.opcode());
        let (whole, indices, part) = match (opcode, operands, result) {
            (Opcode::FunctionCall, [callee, arguments @ ..], _) => {
                return self.call(op, *callee, arguments, result);
            }
            (Opcode::Variable, [class, ..], _) => {
                ensure!(
                    *class == StorageClass::Function.into(),
                    op,
                    "must be in the Function storage class, or be a spv.global"
                );
                return Ok(());
            }
            (Opcode::CompositeExtract, [Operand::Value(whole), indices @ ..], Some(part)) => {
                (whole.ty(), indices, part)
            }
            (
                Opcode::CompositeInsert,
                [Operand::Value(part), Operand::Value(whole), indices @ ..],
                _,
            ) => (whole.ty(), indices, part.ty()),
            (_, [Operand::Value(base), indices @ ..], Some(result)) if opcode.is_access_chain() => {
                let (Some(from), Some(to)) =
                    (base.ty().cast::<PointerType>(), result.cast::<PointerType>())
                else {
                    let is_pointer =
                        |ty| opcode_of(ty) == Some(Opcode::TypePointer) || has_own_rules(ty);
                    ensure!(
                        is_pointer(base.ty()) && is_pointer(result),
                        op,
                        "must lead from a pointer to a pointer"
                    );
                    return Ok(());
                };
                ensure!(
                    from.storage_class() == to.storage_class(),
                    op,
                    "must stay in the storage class of {from}"
                );
                let steps_over_base =
                    matches!(opcode, Opcode::PtrAccessChain | Opcode::InBoundsPtrAccessChain);
                (from.pointee(), &indices[usize::from(steps_over_base)..], to.pointee())
            }
            _ => return Ok(()),
        };
        match self.select(op, whole, indices)? {
            Some(selected) if selected != part => bail!(op, "selects {selected}, not {part}"),
            _ => Ok(()),
        }
    }

    /// The type that `indices` lead to, unless they pass through one with rules of its own.
    fn select(
        &self,
        op: Op<'c>,
        mut ty: Type<'c>,
        indices: &[Operand<'c>],
    ) -> Result<Option<Type<'c>>> {
        for &index in indices {
            let index_type = index.as_value().map(|it| it.ty());
            ensure!(
                index_type.is_none_or(|it| it.is_integer() && !it.is_bool()),
                op,
                "needs integers as indices"
            );
            let is_struct = opcode_of(ty) == Some(Opcode::TypeStruct);
            let known = match index {
                Operand::Value(value)
                    if is_struct && let Some(named) = value.defined_by::<Ref>() =>
                {
                    // A named or specialized constant is for spirv-val to judge.
                    let Some(number) = self.symbols.get(named.global()).and_then(Global::number)
                    else {
                        return Ok(None);
                    };
                    number.as_int()
                }
                Operand::Value(_) if !is_struct => None,
                _ => index.as_int(),
            };
            ensure!(known.is_some() || !is_struct, op, "needs a constant to pick a member of {ty}");
            let known = known.map(|it| usize::try_from(it).unwrap_or(usize::MAX));
            // Through a pointer, an index past the end is wrong only once it is used.
            let is_past_end =
                index_type.is_none() && known.zip(length(ty)).is_some_and(|(at, end)| at >= end);
            ty = match part_type(ty, known, &self.symbols).filter(|_| !is_past_end) {
                Some(part) => part,
                None if has_own_rules(ty) => return Ok(None),
                None => bail!(op, "has an index that picks no part of {ty}"),
            };
        }
        Ok(Some(ty))
    }

    fn call(
        &self,
        op: Op<'c>,
        callee: Operand<'c>,
        arguments: &[Operand<'c>],
        result: Option<Type<'c>>,
    ) -> Result<()> {
        let callee: Function = callee
            .as_symbol()
            .and_then(|it| self.symbols.get(it))
            .ok_or_else(|| op.error("must name a function"))?;
        let (parameters, returned) = (callee.parameter_types(), callee.result_type());
        ensure!(
            arguments.len() == parameters.len(),
            op,
            "passes {} arguments to {}, which takes {}",
            arguments.len(),
            callee.symbol(),
            parameters.len()
        );
        for (index, (argument, wanted)) in arguments.iter().zip(parameters).enumerate() {
            let given = argument.as_value().map_or(wanted, |it| it.ty());
            ensure!(
                given == wanted,
                op,
                "passes {given} as argument {index} of {}, which takes {wanted}",
                callee.symbol()
            );
        }
        let result = result.filter(|&ty| opcode_of(ty) != Some(Opcode::TypeVoid));
        ensure!(
            result == returned,
            op,
            "yields {}, but {} returns {}",
            or_void(result),
            callee.symbol(),
            or_void(returned)
        );
        Ok(())
    }
}

//! An op on an illegal vector is done lane by lane. Its result is put together again, for its users
//! to take apart, and folding removes both.

use shale_define::{
    Builder, List, Op, Result, Type, Value, bail,
    stock::{
        arith::{self, IntegerPredicate, apply},
        func::Func,
        vector::{self, Lane},
    },
};
use shale_hlsl::{self as hlsl, Function, WaveKind};

use super::integers::is_odd;
use crate::{analysis::Cfg, edit};

pub fn is_illegal(ty: Type) -> bool {
    ty.as_vector().is_some_and(|(lanes, _)| !(2..=4).contains(&lanes))
}

pub fn split(function: Func) -> Result<()> {
    edit::flatten_arguments(function.blocks(), is_illegal);
    for op in Cfg::new(function.blocks()).blocks.into_iter().flat_map(|block| block.ops()) {
        let types = || op.operands().chain(op.results()).map(Value::ty);
        // SPIR-V cannot reinterpret bools either.
        let has_no_bits = |ty: Type| is_odd(ty) || ty.scalar().is_bool();
        if types().any(is_illegal) || op.is::<hlsl::Bitcast>() && types().any(has_no_bits) {
            let builder = Builder::before(op);
            if let Some(lanes) = lanes(&builder, op)? {
                op.replace_with(vector::join(&builder, op.result(0).ty(), &lanes));
            }
        }
    }
    Ok(())
}

fn is_lane<'c>(builder: &Builder<'c>, index: Value<'c>, lane: usize) -> Value<'c> {
    arith::compare(
        builder,
        IntegerPredicate::Eq,
        index,
        arith::bits(builder, index.ty(), lane as u64),
    )
}

/// The lanes of the op's result, or `None` if folding will remove it.
fn lanes<'c>(builder: &Builder<'c>, op: Op<'c>) -> Result<Option<List<Value<'c>>>> {
    let extract = op.cast::<vector::Extract>().and_then(vector::Extract::lane);
    if op.is::<vector::FromElements>()
        || op.is::<arith::Constant>()
        || op.is::<arith::Poison>()
        || matches!(extract, Some(Lane::Fixed(_)))
    {
        return Ok(None);
    }
    let Some(ty) = op.results().next().map(Value::ty).filter(|_| op.result_count() == 1) else {
        return refuse(op);
    };
    let operands: Vec<_> = op.operands().map(|operand| vector::split(builder, operand)).collect();
    let reduce = |name, lanes: &[Value<'c>]| {
        lanes
            .iter()
            .copied()
            .reduce(|all, lane| apply(builder, name, &[all, lane]))
            .into_iter()
            .collect()
    };

    Ok(Some(if let Some(Lane::Dynamic(index)) = extract {
        let choose = |others, (lane, &value)| {
            arith::select(builder, is_lane(builder, index, lane), value, others)
        };
        List::from([operands[0].iter().enumerate().skip(1).fold(operands[0][0], choose)])
    } else if let Some(at) = op.cast::<vector::Insert>().and_then(vector::Insert::lane) {
        let (new, old) = (operands[0][0], operands[1].iter().copied().enumerate());
        old.map(|(lane, old)| match at {
            Lane::Fixed(fixed) => [old, new][usize::from(fixed == lane)],
            Lane::Dynamic(index) => arith::select(builder, is_lane(builder, index, lane), new, old),
        })
        .collect()
    } else if let Some(shuffle) = op.cast::<vector::Shuffle>() {
        let all = Vec::from_iter(operands.into_iter().flatten());
        shuffle
            .mask()
            .iter()
            .map(|&lane| {
                all.get(lane as usize)
                    .copied()
                    .unwrap_or_else(|| arith::poison(builder, ty.scalar()))
            })
            .collect()
    } else if op.is::<vector::Broadcast>() {
        operands[0].iter().copied().cycle().take(ty.lanes()).collect()
    } else if op.is::<hlsl::Bitcast>() {
        reinterpret(builder, &operands[0], ty.scalar())
    } else {
        let function = op.cast().map(hlsl::Intrinsic::function);
        let is_wide = operands.iter().any(|lanes| lanes.len() > 1);
        let is_across = matches!(
            function,
            Some(
                Function::Distance
                    | Function::FaceForward
                    | Function::Length
                    | Function::Normalize
                    | Function::Reflect
                    | Function::Refract
            )
        );
        let is_lanewise = matches!(op.name().split('.').next(), Some("arith" | "math"))
            || function.is_some()
            || op.is::<hlsl::Wave>()
            || op.is::<hlsl::Derivative>()
            || op.is::<hlsl::NonUniform>();
        if !is_lanewise || is_across && is_wide {
            return refuse(op);
        }
        let lanes = each_lane(builder, op, &operands, ty.scalar());
        match function {
            Some(Function::Any) => reduce("arith.ori", &lanes),
            Some(Function::Dot) => {
                reduce(if ty.is_float() { "arith.addf" } else { "arith.addi" }, &lanes)
            }
            _ if function == Some(Function::All)
                || op.cast().map(hlsl::Wave::kind) == Some(WaveKind::AllEqual) =>
            {
                reduce("arith.andi", &lanes)
            }
            _ => lanes,
        }
    }))
}

fn refuse<T>(op: Op) -> Result<T> {
    bail!(op, "is not supported on a vector of 1 or more than 4 lanes")
}

/// A copy of `op` for each lane. A scalar operand serves them all.
fn each_lane<'c>(
    builder: &Builder<'c>,
    op: Op<'c>,
    operands: &[List<Value<'c>>],
    scalar: Type<'c>,
) -> List<Value<'c>> {
    let copy = |lane: usize| {
        let copy = builder.copy(op);
        copy.set_operands(&List::from_iter(operands.iter().map(|lanes| lanes[lane % lanes.len()])));
        copy.result(0).set_type(scalar);
        copy.result(0)
    };
    (0..operands.iter().map(|lanes| lanes.len()).max().unwrap_or(1)).map(copy).collect()
}

/// The same bits as lanes of `scalar`, by way of units that divide both widths.
fn reinterpret<'c>(
    builder: &Builder<'c>,
    lanes: &[Value<'c>],
    scalar: Type<'c>,
) -> List<Value<'c>> {
    let (from, to) = (lanes[0].ty().width().unwrap_or(1), scalar.width().unwrap_or(1));
    let width = (1..=from.min(to))
        .rfind(|unit| from.is_multiple_of(*unit) && to.is_multiple_of(*unit))
        .unwrap_or(1);
    let unit = builder.int(width);
    let is_native =
        |whole: u32| matches!(width, 16 | 32) && matches!(whole, 32 | 64) && whole > width;
    let shift = |name, value: Value<'c>, count: u32| {
        apply(builder, name, &[value, arith::bits(builder, value.ty(), (count * width).into())])
    };

    let split = |&lane: &Value<'c>| -> List<_> {
        if is_native(from) {
            return vector::split(
                builder,
                hlsl::bitcast(builder, lane, Type::vector((from / width) as usize, unit)),
            );
        }
        let bits = hlsl::bitcast(builder, lane, builder.int(from));
        (0..from / width)
            .map(|count| arith::resize(builder, shift("arith.shrui", bits, count), width, false))
            .collect()
    };
    let join = |units: &[Value<'c>]| {
        let placed = units.iter().zip(0..).map(|(&unit, count)| {
            shift("arith.shli", arith::resize(builder, unit, to, false), count)
        });
        let whole = match is_native(to) {
            true => Some(vector::FromElements::build(builder, units).result()),
            false => placed.reduce(|all, unit| apply(builder, "arith.ori", &[all, unit])),
        };
        hlsl::bitcast(builder, whole.expect("a lane has a unit"), scalar)
    };
    Vec::from_iter(lanes.iter().flat_map(split)).chunks((to / width) as usize).map(join).collect()
}

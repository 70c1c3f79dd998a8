//! Constants, vectors and aggregates, which are only lists of scalars by now.

use std::ops::Range;

use shale_define::{
    Attribute, Located, Op, Result, Rewrite, Type, Value, decline, ensure,
    stock::{
        arith,
        vector::{self, Lane},
    },
};
use shale_hlsl as hlsl;

use super::{Lowering, Rules, Scalars};

/// The most scalars that one value may have.
const LARGEST: u64 = 1 << 18;

pub fn add(rules: &mut Rules) {
    rules
        .add(|op: arith::Constant, cx| constant(*op, op.value(), cx))
        .add(|op: hlsl::Constant, cx| constant(*op, op.value(), cx))
        .add(specialized)
        .add(poison)
        .add(|op: hlsl::Construct, cx| cx.define(op, cx.flat(op.operands())?))
        .add(|op: vector::FromElements, cx| cx.define(op, cx.flat(op.operands())?))
        .add(|op: hlsl::Extract, cx| {
            let range = part_range(op.aggregate().ty(), op.index() as usize);
            cx.define(op, cx.scalars(op.aggregate())?.drain(range))
        })
        .add(|op: hlsl::Insert, cx| {
            let mut all = cx.scalars(op.aggregate())?;
            all.splice(
                part_range(op.aggregate().ty(), op.index() as usize),
                cx.scalars(op.value())?,
            );
            cx.define(op, all)
        })
        .add(|op: vector::Extract, cx| {
            cx.define(op, [cx.pick(&cx.scalars(op.source())?, lane(op.lane(), cx)?)])
        })
        .add(|op: vector::Insert, cx| {
            let (old, new) = (cx.scalars(op.operand(1))?, cx.scalar(op.value())?);
            cx.define(op, cx.replace(&old, lane(op.lane(), cx)?, new))
        })
        .add(|op: vector::Broadcast, cx| {
            cx.define(
                op,
                cx.scalars(op.source())?.into_iter().cycle().take(op.result().ty().lanes()),
            )
        })
        .add(|op: vector::Shuffle, cx| {
            let all = cx.flat(op.operands())?;
            let pick = |&lane| {
                all.get(lane as usize).copied().unwrap_or_else(|| cx.undefined(all[0].ty()))
            };
            let lanes = Vec::from_iter(op.mask().iter().map(pick));
            cx.define(op, lanes)
        });
    for name in ["hlsl.bitcast", "vector.bitcast"] {
        rules.add_named(name, |op, cx| {
            cx.define(op, cx.reinterpret(&cx.scalars(op.operand(0))?, op.result(0).ty().scalar()))
        });
    }
}

/// How many scalars `ty` has.
pub fn scalar_count(ty: Type) -> u64 {
    match hlsl::as_sequence(ty) {
        Some((length, element)) => scalar_count(element).saturating_mul(length as u64),
        None if ty.is::<hlsl::Struct>() => {
            hlsl::parts(ty).map(scalar_count).fold(0, u64::saturating_add)
        }
        None => 1,
    }
}

fn part_range(ty: Type, index: usize) -> Range<usize> {
    let size = |part| scalar_count(part) as usize;
    let start = match hlsl::as_sequence(ty) {
        Some((_, element)) => index * size(element),
        None => hlsl::parts(ty).take(index).map(size).sum(),
    };
    start..start + hlsl::part(ty, index).map_or(0, size)
}

/// The types of the scalars of a value.
pub fn scalar_types<'c>(ty: Type<'c>, at: &impl Located) -> Result<Vec<Type<'c>>> {
    ensure!(
        scalar_count(ty) <= LARGEST,
        at,
        "{ty} has more than {LARGEST} scalars, too many for one DXIL value"
    );
    if ty.is::<hlsl::Aggregate>() || ty.as_vector().is_some() {
        let parts: Result<Vec<_>> = hlsl::parts(ty).map(|part| scalar_types(part, at)).collect();
        return Ok(parts?.concat());
    } else if ty.is_index() {
        return Ok(vec![Type::int(ty.context(), 32)]);
    }
    ensure!(ty.width().is_some(), at, "DXIL has no values of type {ty}");
    Ok(vec![hlsl::value_type(ty)])
}

/// The scalars of a constant as `hlsl.constant` has them.
pub fn numbers<'c>(
    value: Attribute<'c>,
    ty: Type<'c>,
    at: &impl Located,
) -> Result<Vec<Attribute<'c>>> {
    if let Some(items) = value.as_array() {
        let parts = items.iter().zip(hlsl::parts(ty)).map(|(&item, ty)| numbers(item, ty, at));
        return Ok(parts.collect::<Result<Vec<_>>>()?.concat());
    }
    let lanes = value.as_elements().unwrap_or_else(|| [value].into_iter().collect());
    let each = scalar_types(ty, at)?.into_iter().zip(lanes.iter().cycle()).map(|(ty, lane)| {
        let bits = lane.as_bits().or(lane.is_unit().then_some(0));
        bits.map(|bits| Attribute::number(ty, bits))
            .ok_or_else(|| at.error(format!("DXIL has no constant {value}")))
    });
    each.collect()
}

fn constant<'c>(op: Op<'c>, value: Attribute<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let numbers = numbers(value, op.result(0).ty(), cx)?;
    let scalars: Scalars = numbers.into_iter().map(|it| arith::constant(cx, it)).collect();
    cx.define(op, scalars)
}

/// Direct3D has no specialization, so the default stands.
fn specialized<'c>(op: hlsl::Specialized<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let Some(declared) = cx.source.get::<hlsl::SpecConstant>(op.constant()) else {
        return decline("its constant is not declared");
    };
    constant(*op, declared.default(), cx)
}

/// A reference that was never given a value is an error only where it is used.
fn poison<'c>(op: arith::Poison<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    if hlsl::holds_reference(op.result().ty()) || op.result().ty().is::<hlsl::Token>() {
        return Ok(());
    }
    let scalars: Scalars =
        scalar_types(op.result().ty(), cx)?.into_iter().map(|ty| cx.undefined(ty)).collect();
    cx.define(op, scalars)
}

fn lane<'c>(lane: Option<Lane<'c>>, cx: &Lowering<'c>) -> Result<Value<'c>> {
    match lane {
        Some(Lane::Fixed(lane)) => Ok(arith::i32(cx, lane as i64)),
        Some(Lane::Dynamic(index)) => cx.scalar(index),
        None => Err(cx.error("this needs one lane of a vector")),
    }
}

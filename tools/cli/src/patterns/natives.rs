//! The native constraints and rewrites that every pattern file can call.

use std::iter::successors;

use shale_define::{
    Attribute, Context, List, Signedness, Type, Value,
    pdl::{Call, Kind, Native},
    stock::arith,
};
use shale_spv::{self as spv, Annotations, ConstantKind, ConstantValue, spirv::Decoration};

use super::uniform::Uniformity;

const VALUE: &[(&str, Kind)] = &[("value", Kind::Value)];

/// Each works on the `hlsl` and the `spv` level, and on scalars and vectors.
pub fn standard_natives<'c>(_: Context<'c>) -> Vec<Native<'c>> {
    let uniformity = Uniformity::default();
    vec![
        Native::constraint(
            "is_constant",
            "The value is a constant, and neither undefined nor a specialization constant",
            VALUE,
            |call| Ok(ConstantValue::of(call.value(0)).is_some_and(is_defined)),
        ),
        Native::constraint(
            "is_power_of_two",
            "Each lane is a constant power of two: an integer read as unsigned, or a float that has an exact reciprocal",
            VALUE,
            |call| Ok(all_lanes(call.value(0), is_power_of_two)),
        ),
        Native::constraint(
            "equals",
            "Each lane is a constant that has the bits of `number` in the lane's type",
            &[("value", Kind::Value), ("number", Kind::Attribute)],
            |call| {
                let wanted = convert(number(call.attribute(1))?, call.value(0).ty().scalar());
                Ok(all_lanes(call.value(0), |lane| Some(lane) == wanted))
            },
        ),
        Native::constraint("has_one_use", "Exactly one operand is the value", VALUE, |call| {
            Ok(call.value(0).has_one_use())
        }),
        Native::constraint(
            "is_uniform",
            "All invocations of a workgroup or a draw that reach the root together are known to have the same value",
            VALUE,
            move |call| Ok(uniformity.holds(call.value(0), call.root)),
        ),
        Native::constraint(
            "is_precise",
            "The op must not be fused with another: it is `precise` or NoContraction",
            &[("target", Kind::Op)],
            |call| {
                Ok(call.op(0).attribute(shale_hlsl::PRECISE).is_some()
                    || Annotations::of(call.op(0)).has(Decoration::NoContraction))
            },
        ),
        Native::constraint(
            "has_decoration",
            "The `spv` op has the decoration that the string `name` spells",
            &[("target", Kind::Op), ("name", Kind::Attribute)],
            |call| {
                let name = call.attribute(1);
                let decoration = name.as_str().and_then(|it| it.parse().ok());
                let decoration =
                    decoration.ok_or(format!("{name} is not the name of a decoration"))?;
                Ok(Annotations::of(call.op(0)).has(decoration))
            },
        ),
        Native::rewrite(
            "constant",
            "A constant with `number` in each lane",
            &[("result", Kind::Type), ("number", Kind::Attribute)],
            |call| {
                let (ty, number) = (call.ty(0), number(call.attribute(1))?);
                let lane =
                    convert(number, ty.scalar()).ok_or(format!("{ty} cannot hold {number}"))?;
                Ok(build(call, Attribute::splat(ty, lane)))
            },
        ),
        Native::rewrite("log2", "The exponent of an integer power of two", VALUE, |call| {
            map_lanes(call, "an integer power of two", |lane, ty| {
                let bits = lane.as_bits().filter(|_| ty.is_integer() && is_power_of_two(lane))?;
                Some(Attribute::number(ty, bits.ilog2().into()))
            })
        }),
        Native::rewrite("minus_one", "An integer constant less one", VALUE, |call| {
            map_lanes(call, "an integer constant", |lane, ty| {
                Some(Attribute::number(
                    ty,
                    lane.as_bits().filter(|_| ty.is_integer())?.wrapping_sub(1),
                ))
            })
        }),
        Native::rewrite("reciprocal", "One divided by a float constant", VALUE, |call| {
            map_lanes(call, "a float constant", |lane, ty| {
                Some(Attribute::float(ty, lane.as_float()?.recip()))
            })
        }),
    ]
}

fn is_defined(constant: ConstantValue) -> bool {
    match constant.kind() {
        ConstantKind::Composite(parts) => parts.into_iter().all(is_defined),
        kind => kind != ConstantKind::Undef,
    }
}

/// The numbers in a constant scalar or vector.
fn lanes(value: Value<'_>) -> Option<List<Attribute<'_>>> {
    let (constant, ty) = (ConstantValue::of(value)?, value.ty());
    ty.scalar().width()?;
    match constant.kind() {
        ConstantKind::Number(_) => Some([constant.attribute()].into_iter().collect()),
        ConstantKind::Null => Some(List::from_iter(std::iter::repeat_n(
            Attribute::number(ty.scalar(), 0),
            ty.lanes(),
        ))),
        _ => constant.attribute().as_elements(),
    }
}

fn all_lanes<'c>(value: Value<'c>, holds: impl Fn(Attribute<'c>) -> bool) -> bool {
    lanes(value).is_some_and(|lanes| lanes.into_iter().all(holds))
}

fn is_power_of_two(lane: Attribute) -> bool {
    let Some((value, ty)) = lane.as_float().zip(lane.ty()) else {
        return lane.as_bits().is_some_and(u64::is_power_of_two);
    };
    // Neither it nor its reciprocal may be a denormal, which a device can flush.
    let fits = |it: f64| Attribute::float(ty, it).as_float().is_some_and(f64::is_finite);
    let fraction = value.to_bits() << (u64::BITS + 1 - f64::MANTISSA_DIGITS);
    value > 0.0 && fraction == 0 && fits(2.0 * value) && fits(2.0 / value)
}

fn number(attribute: Attribute) -> Result<Attribute, String> {
    attribute.as_bits().map(|_| attribute).ok_or(format!("{attribute} is not a number"))
}

/// `number` as a scalar of type `ty`. A float is rounded, and an integer must fit.
fn convert<'c>(number: Attribute<'c>, ty: Type<'c>) -> Option<Attribute<'c>> {
    if ty.is_float() {
        return Some(Attribute::float(
            ty,
            number.as_float().or(number.as_int().map(|it| it as f64))?,
        ));
    }
    let (value, width) = (number.as_int()?, ty.width().filter(|width| (1..=64).contains(width))?);
    let magnitude = width - u32::from(ty.signedness() == Some(Signedness::Signed));
    let range = -(1_i128 << (width - 1))..1 << magnitude;
    range.contains(&value.into()).then(|| Attribute::number(ty, value as u64))
}

/// A constant like the first argument, with each lane changed.
fn map_lanes<'c>(
    call: &Call<'_, 'c>,
    wanted: &str,
    change: impl Fn(Attribute<'c>, Type<'c>) -> Option<Attribute<'c>>,
) -> Result<Value<'c>, String> {
    let ty = call.value(0).ty();
    let changed = lanes(call.value(0))
        .and_then(|it| it.into_iter().map(|lane| change(lane, ty.scalar())).collect());
    let changed: List<_> = changed.ok_or(format!("the value is not {wanted}"))?;
    Ok(build(
        call,
        if ty.as_vector().is_some() { Attribute::elements(ty, &changed) } else { changed[0] },
    ))
}

fn build<'c>(call: &Call<'_, 'c>, constant: Attribute<'c>) -> Value<'c> {
    let is_spv = successors(Some(call.root), |op| op.parent()).any(|op| op.is::<spv::Module>());
    match ConstantValue::from_attribute(constant).filter(|_| is_spv) {
        Some(constant) => spv::constant(&call.builder(), constant),
        None => arith::constant(&call.builder(), constant),
    }
}

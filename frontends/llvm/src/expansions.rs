//! The intrinsics that LLVM's optimiser makes out of plain arithmetic, as that arithmetic again.

use shale_define::{
    Builder, OpParts, Type, Value,
    stock::arith::{self, IntegerPredicate::*, apply, bits, compare, select},
};
use shale_hlsl as hlsl;

/// Takes the arguments and the type of the result. `None` refuses the call.
pub type Expansion = for<'c> fn(&Builder<'c>, &[Value<'c>], Type<'c>) -> Option<Value<'c>>;

pub const ALL: &[(&str, Expansion)] = &[
    ("fshl", |b, x, _| funnel(b, x, true)),
    ("fshr", |b, x, _| funnel(b, x, false)),
    ("bswap", |b, x, _| swap_bytes(b, x[0])),
    ("usub.sat", |b, x, _| Some(apply(b, "arith.subi", &[apply(b, "arith.maxui", x), x[1]]))),
    ("uadd.sat", |b, x, _| {
        Some(apply(b, "arith.addi", &[apply(b, "arith.minui", &[x[0], not(b, x[1])]), x[1]]))
    }),
    ("sadd.sat", |b, x, _| saturate(b, x[0], signed_overflow(b, x, "arith.addi"))),
    ("ssub.sat", |b, x, _| saturate(b, x[0], signed_overflow(b, x, "arith.subi"))),
    ("sadd.with.overflow", |b, x, ty| pair(b, ty, signed_overflow(b, x, "arith.addi"))),
    ("ssub.with.overflow", |b, x, ty| pair(b, ty, signed_overflow(b, x, "arith.subi"))),
    ("uadd.with.overflow", |b, x, ty| {
        pair(b, ty, [apply(b, "arith.addi", x), compare(b, Ult, not(b, x[0]), x[1])])
    }),
    ("usub.with.overflow", |b, x, ty| {
        pair(b, ty, [apply(b, "arith.subi", x), compare(b, Ult, x[0], x[1])])
    }),
    ("umul.with.overflow", |b, x, ty| pair(b, ty, multiply(b, x, false)?)),
    ("smul.with.overflow", |b, x, ty| pair(b, ty, multiply(b, x, true)?)),
    ("scmp", |b, x, ty| {
        Some(order(b, compare(b, Slt, x[0], x[1]), compare(b, Sgt, x[0], x[1]), ty))
    }),
    ("ucmp", |b, x, ty| {
        Some(order(b, compare(b, Ult, x[0], x[1]), compare(b, Ugt, x[0], x[1]), ty))
    }),
    ("exp10", |b, x, ty| {
        Some(apply(
            b,
            "math.exp2",
            &[apply(b, "arith.mulf", &[x[0], arith::float(b, ty, std::f64::consts::LOG2_10)])],
        ))
    }),
    ("ldexp", |b, x, ty| {
        Some(apply(
            b,
            "arith.mulf",
            &[x[0], apply(b, "math.exp2", &[arith::cast(b, "arith.sitofp", x[1], ty)])],
        ))
    }),
    ("powi", |b, x, _| power(b, x[0], x[1].as_int()?)),
    ("sincos", |b, x, ty| pair(b, ty, [apply(b, "math.sin", x), apply(b, "math.cos", x)])),
    ("is.fpclass", |b, x, _| classify(b, x[0], x[1].as_int()?)),
];

fn not<'c>(b: &Builder<'c>, value: Value<'c>) -> Value<'c> {
    apply(b, "arith.xori", &[value, bits(b, value.ty(), u64::MAX)])
}

fn pair<'c>(b: &Builder<'c>, ty: Type<'c>, parts: [Value<'c>; 2]) -> Option<Value<'c>> {
    hlsl::parts(ty).eq(parts.map(Value::ty)).then(|| hlsl::join(b, ty, &parts))
}

/// Shifts the two values as one. The far one moves in two steps, so that no shift is by the width.
fn funnel<'c>(b: &Builder<'c>, x: &[Value<'c>], left: bool) -> Option<Value<'c>> {
    let (ty, width) = (x[0].ty(), u64::from(x[0].ty().scalar().width()?));
    let amount = apply(b, "arith.remui", &[x[2], bits(b, ty, width)]);
    let rest = apply(b, "arith.subi", &[bits(b, ty, width - 1), amount]);
    let ((near, toward), (far, away)) = if left {
        ((x[0], "arith.shli"), (x[1], "arith.shrui"))
    } else {
        ((x[1], "arith.shrui"), (x[0], "arith.shli"))
    };
    let far = apply(b, away, &[apply(b, away, &[far, bits(b, ty, 1)]), rest]);
    Some(apply(b, "arith.ori", &[apply(b, toward, &[near, amount]), far]))
}

fn swap_bytes<'c>(b: &Builder<'c>, value: Value<'c>) -> Option<Value<'c>> {
    let (ty, width) = (value.ty(), u64::from(value.ty().scalar().width()?));
    let moved = (0..width).step_by(8).map(|low| {
        let byte = apply(
            b,
            "arith.andi",
            &[apply(b, "arith.shrui", &[value, bits(b, ty, low)]), bits(b, ty, 0xFF)],
        );
        apply(b, "arith.shli", &[byte, bits(b, ty, width - 8 - low)])
    });
    moved.reduce(|all, byte| apply(b, "arith.ori", &[all, byte]))
}

/// The wrapped result, and whether it moved the wrong way from the first operand.
fn signed_overflow<'c>(b: &Builder<'c>, x: &[Value<'c>], name: &str) -> [Value<'c>; 2] {
    let result = apply(b, name, x);
    let should_fall =
        compare(b, if name == "arith.addi" { Slt } else { Sgt }, x[1], bits(b, result.ty(), 0));
    [result, compare(b, Ne, should_fall, compare(b, Slt, result, x[0]))]
}

fn saturate<'c>(
    b: &Builder<'c>,
    first: Value<'c>,
    [result, overflowed]: [Value<'c>; 2],
) -> Option<Value<'c>> {
    let (ty, least) = (first.ty(), 1_u64.checked_shl(first.ty().scalar().width()? - 1)?);
    let limit = select(
        b,
        compare(b, Slt, first, bits(b, ty, 0)),
        bits(b, ty, least),
        bits(b, ty, least - 1),
    );
    Some(select(b, overflowed, limit, result))
}

fn multiply<'c>(b: &Builder<'c>, x: &[Value<'c>], signed: bool) -> Option<[Value<'c>; 2]> {
    let (ty, name) =
        (x[0].ty(), if signed { "arith.mulsi_extended" } else { "arith.mului_extended" });
    let product = b.create_named(name, &OpParts::new([x[0], x[1]], [ty, ty]));
    let sign = bits(b, ty, u64::from(ty.scalar().width()?) - 1);
    let expected =
        if signed { apply(b, "arith.shrsi", &[product.result(0), sign]) } else { bits(b, ty, 0) };
    Some([product.result(0), compare(b, Ne, product.result(1), expected)])
}

fn order<'c>(b: &Builder<'c>, less: Value<'c>, greater: Value<'c>, ty: Type<'c>) -> Value<'c> {
    select(b, less, bits(b, ty, u64::MAX), select(b, greater, bits(b, ty, 1), bits(b, ty, 0)))
}

fn power<'c>(b: &Builder<'c>, base: Value<'c>, exponent: i64) -> Option<Value<'c>> {
    let times = |lhs, rhs| apply(b, "arith.mulf", &[lhs, rhs]);
    Some(match exponent {
        ..0 => {
            apply(b, "arith.divf", &[power(b, base, 0)?, power(b, base, exponent.checked_neg()?)?])
        }
        0 => arith::float(b, base.ty(), 1.0),
        1 => base,
        _ if exponent % 2 == 0 => power(b, times(base, base), exponent / 2)?,
        _ => times(base, power(b, base, exponent - 1)?),
    })
}

/// Each class of float is a range of bit patterns.
fn classify<'c>(b: &Builder<'c>, value: Value<'c>, classes: i64) -> Option<Value<'c>> {
    let width = value.ty().scalar().width()?;
    let (ty, fraction) = (
        value.ty().with_scalar(b.int(width)),
        [(16, 10), (32, 23), (64, 52)].iter().find(|it| it.0 == width)?.1,
    );
    let (sign, normal) = (1_u64 << (width - 1), 1_u64 << fraction);
    let (infinity, quiet) = (sign - normal, sign - normal / 2);
    // Zero, subnormal, normal and infinite, and then the signalling and the quiet NaNs.
    let starts = [0, 1, normal, infinity, infinity + 1, quiet, sign];
    let flags = [[6, 7, 8, 9, 0, 1], [5, 4, 3, 2, 0, 1]];
    let pattern = hlsl::bitcast(b, value, ty);
    let ranges = [0, 1].into_iter().flat_map(|half| (0..6).map(move |class| (half, class)));
    let tests = ranges.filter(|&(half, class)| classes >> flags[half][class] & 1 == 1).map(
        |(half, class)| {
            let above =
                apply(b, "arith.subi", &[pattern, bits(b, ty, starts[class] + sign * half as u64)]);
            compare(b, Ult, above, bits(b, ty, starts[class + 1] - starts[class]))
        },
    );
    Some(tests.fold(bits(b, ty.with_scalar(b.int(1)), 0), |any, test| {
        apply(b, "arith.ori", &[any, test])
    }))
}

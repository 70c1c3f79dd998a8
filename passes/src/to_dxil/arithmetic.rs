//! `arith`, `math` and the intrinsics that work lane by lane, as tables.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_E, LOG10_2, PI};

use shale_define::{
    Op, Result, Rewrite, Type, Value,
    stock::arith::{self, FloatPredicate::*, IntegerPredicate},
};
use shale_dxil::{self as dxil, Operation, Operation::*};
use shale_hlsl::{self as hlsl, Function};

use super::{Lowering, Rules, Scalars, bits::width, emit::Emit, geometry};

/// Takes one lane of each operand, and the type of a lane of the result.
pub type Formula = for<'c> fn(&Emit<'c>, &[Value<'c>], Type<'c>) -> Value<'c>;

/// Takes all the lanes of each operand.
type Whole = for<'c> fn(&Emit<'c>, &[Scalars<'c>]) -> Scalars<'c>;

#[derive(Clone, Copy)]
pub enum Recipe {
    Call(Operation),
    Lanes(Formula),
    Across(Whole),
}

use Recipe::*;

const RECIPES: &[(&str, Recipe)] = &[
    ("arith.maxsi", Lanes(|e, x, _| extreme(e, IMax, x, true))),
    ("arith.minsi", Lanes(|e, x, _| extreme(e, IMin, x, true))),
    ("arith.maxui", Lanes(|e, x, _| extreme(e, UMax, x, false))),
    ("arith.minui", Lanes(|e, x, _| extreme(e, UMin, x, false))),
    ("arith.maxnumf", Call(FMax)),
    ("arith.minnumf", Call(FMin)),
    ("arith.maximumf", Lanes(|e, x, _| keeping_nan(e, FMax, x))),
    ("arith.minimumf", Lanes(|e, x, _| keeping_nan(e, FMin, x))),
    ("arith.negf", Lanes(|e, x, _| negated(e, x[0]))),
    ("arith.index_cast", Lanes(|e, x, ty| e.resize(x[0], width(ty), true))),
    ("arith.index_castui", Lanes(|e, x, ty| e.resize(x[0], width(ty), false))),
    ("math.absf", Call(FAbs)),
    (
        "math.absi",
        Lanes(|e, x, ty| extreme(e, IMax, &[x[0], e.binary("subi", e.bits(ty, 0), x[0])], true)),
    ),
    ("math.acos", Call(Acos)),
    ("math.asin", Call(Asin)),
    ("math.atan", Call(Atan)),
    ("math.atan2", Lanes(atan2)),
    ("math.ceil", Call(RoundPi)),
    ("math.clampf", Lanes(|e, x, _| clamp(e, FMax, FMin, x))),
    ("math.copysign", Lanes(|e, x, _| copy_sign(e, x[0], x[1]))),
    ("math.cos", Call(Cos)),
    ("math.cosh", Call(Hcos)),
    ("math.ctlz", Lanes(|e, x, _| zeros(e, FirstbitHi, x[0]))),
    (
        "math.ctpop",
        Lanes(|e, x, ty| e.resize(e.on(Countbits, &[widened(e, x[0], false)]), width(ty), false)),
    ),
    ("math.cttz", Lanes(|e, x, _| zeros(e, FirstbitLo, x[0]))),
    ("math.exp", Lanes(|e, x, _| e.on(Exp, &[e.scaled(x[0], LOG2_E)]))),
    ("math.exp2", Call(Exp)),
    ("math.floor", Call(RoundNi)),
    ("math.fma", Lanes(|e, x, ty| e.on(if width(ty) == 64 { Fma } else { FMad }, x))),
    ("math.isfinite", Lanes(|e, x, _| special(e, IsFinite, One, x[0]))),
    ("math.isinf", Lanes(|e, x, _| special(e, IsInf, Oeq, x[0]))),
    ("math.isnan", Lanes(|e, x, _| special(e, IsNaN, Uno, x[0]))),
    ("math.log", Lanes(|e, x, _| e.scaled(e.on(Log, x), LN_2))),
    ("math.log10", Lanes(|e, x, _| e.scaled(e.on(Log, x), LOG10_2))),
    ("math.log2", Call(Log)),
    ("math.powf", Lanes(|e, x, _| e.on(Exp, &[e.binary("mulf", e.on(Log, &x[..1]), x[1])]))),
    ("math.round", Lanes(round_away)),
    ("math.roundeven", Call(RoundNe)),
    ("math.rsqrt", Call(Rsqrt)),
    ("math.sin", Call(Sin)),
    ("math.sinh", Call(Hsin)),
    ("math.sqrt", Call(Sqrt)),
    ("math.tan", Call(Tan)),
    ("math.tanh", Call(Htan)),
    ("math.trunc", Call(RoundZ)),
];

fn recipe(function: Function) -> Recipe {
    match function {
        Function::All => {
            Across(|e, x| vec![e.reduce("andi", x[0].iter().map(|&it| e.is_not_zero(it)))])
        }
        Function::Any => {
            Across(|e, x| vec![e.reduce("ori", x[0].iter().map(|&it| e.is_not_zero(it)))])
        }
        Function::Clamp => Lanes(|e, x, _| clamp(e, FMax, FMin, x)),
        Function::SignedClamp => Lanes(|e, x, _| clamp(e, IMax, IMin, x)),
        Function::UnsignedClamp => Lanes(|e, x, _| clamp(e, UMax, UMin, x)),
        Function::Cross => Across(geometry::cross),
        Function::Degrees => Lanes(|e, x, _| e.scaled(x[0], 180.0 / PI)),
        Function::Distance => Across(geometry::distance),
        Function::Dot => Across(|e, x| vec![geometry::dot(e, &x[0], &x[1])]),
        Function::SignedDot4Add => Lanes(|e, x, _| e.on(Dot4AddI8Packed, &[x[2], x[0], x[1]])),
        Function::UnsignedDot4Add => Lanes(|e, x, _| e.on(Dot4AddU8Packed, &[x[2], x[0], x[1]])),
        Function::FaceForward => Across(geometry::face_forward),
        Function::SignedFirstBitHigh => Lanes(|e, x, _| highest(e, FirstbitSHi, x[0])),
        Function::UnsignedFirstBitHigh => Lanes(|e, x, _| highest(e, FirstbitHi, x[0])),
        Function::FirstBitLow => Call(FirstbitLo),
        Function::Frac => Call(Frc),
        Function::Length => Across(|e, x| vec![geometry::length(e, &x[0])]),
        Function::Lerp => Lanes(|e, x, _| {
            e.binary("addf", x[0], e.binary("mulf", x[2], e.binary("subf", x[1], x[0])))
        }),
        Function::Normalize => Across(geometry::normalize),
        Function::PackHalves => Across(|e, x| {
            let [low, high] = [0, 1].map(|lane| e.on(LegacyF32ToF16, &[x[0][lane]]));
            vec![e.binary("ori", low, e.with("shli", high, 16))]
        }),
        Function::UnpackHalves => Across(|e, x| {
            [x[0][0], e.with("shrui", x[0][0], 16)].map(|it| e.on(LegacyF16ToF32, &[it])).to_vec()
        }),
        Function::Radians => Lanes(|e, x, _| e.scaled(x[0], PI / 180.0)),
        Function::Reflect => Across(geometry::reflect),
        Function::Refract => Across(geometry::refract),
        Function::ReverseBits => Call(Bfrev),
        Function::Saturate => Call(Saturate),
        Function::Sign => Lanes(|e, x, _| sign(e, x[0])),
        Function::SmoothStep => Lanes(|e, x, ty| {
            let [above, span] = [x[2], x[1]].map(|it| e.binary("subf", it, x[0]));
            let t = e.on(Saturate, &[e.binary("divf", above, span)]);
            e.reduce("mulf", [t, t, e.binary("subf", e.real(ty, 3.0), e.scaled(t, 2.0))])
        }),
        Function::Step => Lanes(|e, x, ty| {
            e.select(e.compare_reals(Olt, x[1], x[0]), e.real(ty, 0.0), e.real(ty, 1.0))
        }),
    }
}

pub fn add(rules: &mut Rules) {
    rules.add(|op: hlsl::Intrinsic, cx| follow(recipe(op.function()), *op, cx));
    for &(name, recipe) in RECIPES {
        rules.add_named(name, move |op, cx| follow(recipe, op, cx));
    }
    for name in dxil::instructions() {
        rules.add_named(name, instruction);
    }
    rules.add_named("arith.mului_extended", |op, cx| extended(op, "muli", false, cx));
    rules.add_named("arith.mulsi_extended", |op, cx| extended(op, "muli", true, cx));
    rules.add_named("arith.addui_extended", |op, cx| extended(op, "addi", false, cx));
}

/// For each lane, that lane of every operand. A scalar operand serves all lanes.
pub fn lanes<'c>(op: Op<'c>, cx: &Lowering<'c>) -> Result<Vec<Scalars<'c>>> {
    let operands: Vec<_> = op.operands().map(|it| cx.scalars(it)).collect::<Result<_>>()?;
    let count = operands.iter().map(Vec::len).max().filter(|_| !operands.iter().any(Vec::is_empty));
    let lane = |lane: usize| operands.iter().map(|all| all[lane % all.len()]).collect();
    Ok((0..count.unwrap_or(0)).map(lane).collect())
}

pub fn follow<'c>(recipe: Recipe, op: Op<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let ty = op.result(0).ty().scalar();
    let result = match recipe {
        Call(operation) => lanes(op, cx)?.iter().map(|x| cx.on(operation, x)).collect(),
        Lanes(formula) => lanes(op, cx)?.iter().map(|x| formula(cx, x, ty)).collect(),
        Across(whole) => {
            whole(cx, &op.operands().map(|it| cx.scalars(it)).collect::<Result<Vec<_>>>()?)
        }
    };
    cx.define(op, result)
}

/// An op that LLVM has too is repeated for each lane.
fn instruction<'c>(op: Op<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let ty = op.result(0).ty().scalar();
    let result = Vec::from_iter(lanes(op, cx)?.into_iter().map(|x| {
        let copy = cx.copy(op);
        copy.set_operands(&x);
        // An index has become an i32, and a select may choose between aggregates.
        copy.result(0).set_type(if ty.width().is_some() { ty } else { x[x.len() - 1].ty() });
        copy.result(0)
    }));
    cx.define(op, result)
}

/// An op that also gives the upper half of its result, or the carry.
fn extended<'c>(op: Op<'c>, name: &str, signed: bool, cx: &mut Lowering<'c>) -> Rewrite {
    let [low, high] = [0, 1].map(|index| width(op.result(index).ty().scalar()));
    if low > 32 {
        return shale_define::decline("DXIL has no integers of more than 64 bits");
    }
    let halves = lanes(op, cx)?.into_iter().map(|x| {
        let whole = cx.reduce(name, x.into_iter().map(|it| cx.resize(it, 64, signed)));
        (cx.resize(whole, low, false), cx.resize(cx.with("shrui", whole, low.into()), high, false))
    });
    let (lows, highs) = halves.unzip();
    cx.body.values.extend(op.results().zip([lows, highs]));
    Ok(())
}

/// DXIL's operations take no integer narrower than 16 bits.
fn widened<'c>(e: &Emit<'c>, value: Value<'c>, signed: bool) -> Value<'c> {
    if matches!(width(value.ty()), 16 | 32..) { value } else { e.resize(value, 32, signed) }
}

fn extreme<'c>(e: &Emit<'c>, operation: Operation, x: &[Value<'c>], signed: bool) -> Value<'c> {
    let wide = e.on(operation, &[x[0], x[1]].map(|it| widened(e, it, signed)));
    e.resize(wide, width(x[0].ty()), false)
}

fn keeping_nan<'c>(e: &Emit<'c>, operation: Operation, x: &[Value<'c>]) -> Value<'c> {
    e.select(e.compare_reals(Uno, x[0], x[1]), e.real(x[0].ty(), f64::NAN), e.on(operation, x))
}

fn clamp<'c>(e: &Emit<'c>, max: Operation, min: Operation, x: &[Value<'c>]) -> Value<'c> {
    e.on(min, &[e.on(max, &x[..2]), x[2]])
}

/// DXIL is older than `fneg`.
pub fn negated<'c>(e: &Emit<'c>, value: Value<'c>) -> Value<'c> {
    e.binary("subf", e.real(value.ty(), -0.0), value)
}

/// The operation does not take doubles, which are compared with infinity instead.
fn special<'c>(
    e: &Emit<'c>,
    operation: Operation,
    predicate: arith::FloatPredicate,
    value: Value<'c>,
) -> Value<'c> {
    match width(value.ty()) {
        64 => e.compare_reals(predicate, e.on(FAbs, &[value]), e.real(value.ty(), f64::INFINITY)),
        _ => e.on(operation, &[value]),
    }
}

fn has_sign_bit<'c>(e: &Emit<'c>, value: Value<'c>) -> Value<'c> {
    let words = e.reinterpret(&[value], e.int(width(value.ty()).min(32)));
    e.compare(IntegerPredicate::Slt, words[words.len() - 1], 0)
}

fn copy_sign<'c>(e: &Emit<'c>, magnitude: Value<'c>, sign: Value<'c>) -> Value<'c> {
    let positive = e.on(FAbs, &[magnitude]);
    e.select(has_sign_bit(e, sign), negated(e, positive), positive)
}

fn round_away<'c>(e: &Emit<'c>, x: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let whole = e.on(RoundZ, x);
    let rest = e.on(FAbs, &[e.binary("subf", x[0], whole)]);
    let further = e.binary("addf", whole, copy_sign(e, e.real(ty, 1.0), x[0]));
    e.select(e.compare_reals(Oge, rest, e.real(ty, 0.5)), further, whole)
}

/// The angle in the first quadrant, mirrored by the signs of x and then of y.
fn atan2<'c>(e: &Emit<'c>, operands: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let ([y, x], zero) = ([operands[0], operands[1]], e.real(ty, 0.0));
    let slope = e.on(Atan, &[e.on(FAbs, &[e.binary("divf", y, x)])]);
    let upright = e.select(e.compare_reals(Oeq, x, zero), e.real(ty, FRAC_PI_2), slope);
    let first = e.select(e.compare_reals(Oeq, y, zero), zero, upright);
    let upper = e.select(has_sign_bit(e, x), e.binary("subf", e.real(ty, PI), first), first);
    copy_sign(e, upper, y)
}

fn sign<'c>(e: &Emit<'c>, value: Value<'c>) -> Value<'c> {
    let tests = match value.ty().is_float() {
        true => [e.compare_reals(Ogt, value, e.real(value.ty(), 0.0)), e.is_negative(value)],
        false => [IntegerPredicate::Sgt, IntegerPredicate::Slt].map(|it| e.compare(it, value, 0)),
    };
    e.reduce("subi", tests.map(|it| e.resize(it, 32, false)))
}

/// DXIL counts the highest bit from the top, and HLSL from the bottom. Both give -1 for none.
fn highest<'c>(e: &Emit<'c>, search: Operation, value: Value<'c>) -> Value<'c> {
    let found = e.on(search, &[value]);
    let top = e.bits(found.ty(), u64::from(width(value.ty()) - 1));
    e.select(e.compare(IntegerPredicate::Slt, found, 0), found, e.binary("subi", top, found))
}

/// The zeros before the bit that `search` finds.
fn zeros<'c>(e: &Emit<'c>, search: Operation, value: Value<'c>) -> Value<'c> {
    let (wide, own) = (widened(e, value, false), width(value.ty()));
    let mut found = e.on(search, &[wide]);
    if search == FirstbitHi && wide != value {
        found = e.with("subi", found, u64::from(32 - own));
    }
    e.resize(e.on(UMin, &[found, e.bits(found.ty(), own.into())]), own, false)
}

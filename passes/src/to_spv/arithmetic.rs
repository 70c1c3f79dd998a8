//! `arith` and `math`, as a table.

use std::f64::consts::LOG10_2;

use shale_define::{List, Rewrite, Type, Value, decline, stock::arith};
use shale_hlsl as hlsl;
use shale_spv::{
    self as spv,
    spirv::{Decoration, GlslStd450Op as Gl, Op},
};

use super::{Lowering, Rules, emit::Emit, intrinsics as bits};

/// Takes the lowered operands and the type of the result.
pub type Formula = for<'c> fn(&Emit<'c>, &[Value<'c>], Type<'c>) -> Value<'c>;

#[derive(Clone, Copy)]
pub enum Recipe {
    /// One instruction on the same operands.
    Core(Op),
    Glsl(Gl),
    /// The same, but it does not take doubles.
    Narrow(Gl),
    NarrowFormula(Formula),
    /// The first instruction on integers, and the second on bools.
    Logic(Op, Op),
    /// For integers. Bools take it as 32-bit integers, sign-extended if the flag is set.
    Integer(Formula, bool),
    Any(Formula),
}

use Recipe::*;

fn width(ty: Type) -> u32 {
    ty.scalar().width().unwrap_or(32)
}

const RECIPES: &[(&str, Recipe)] = &[
    ("arith.addi", Logic(Op::IAdd, Op::LogicalNotEqual)),
    ("arith.subi", Logic(Op::ISub, Op::LogicalNotEqual)),
    ("arith.muli", Logic(Op::IMul, Op::LogicalAnd)),
    ("arith.andi", Logic(Op::BitwiseAnd, Op::LogicalAnd)),
    ("arith.ori", Logic(Op::BitwiseOr, Op::LogicalOr)),
    ("arith.xori", Logic(Op::BitwiseXor, Op::LogicalNotEqual)),
    ("arith.divui", Integer(|e, x, _| e.same(Op::UDiv, x), false)),
    ("arith.divsi", Integer(|e, x, _| e.same(Op::SDiv, x), true)),
    ("arith.ceildivui", Integer(divide_up, false)),
    (
        "arith.ceildivsi",
        Integer(|e, x, _| divide_towards(e, x, Op::IAdd, Op::SGreaterThanEqual), true),
    ),
    ("arith.floordivsi", Integer(|e, x, _| divide_towards(e, x, Op::ISub, Op::SLessThan), true)),
    ("arith.remui", Integer(|e, x, _| e.same(Op::UMod, x), false)),
    // Vulkan leaves OpSRem undefined for negative operands.
    (
        "arith.remsi",
        Integer(
            |e, x, _| e.same(Op::ISub, &[x[0], e.same(Op::IMul, &[e.same(Op::SDiv, x), x[1]])]),
            true,
        ),
    ),
    ("arith.shli", Integer(|e, x, _| e.same(Op::ShiftLeftLogical, x), false)),
    ("arith.shrui", Integer(|e, x, _| e.same(Op::ShiftRightLogical, x), false)),
    ("arith.shrsi", Integer(|e, x, _| e.same(Op::ShiftRightArithmetic, x), true)),
    ("arith.maxsi", Integer(|e, x, _| e.same(Gl::SMax, x), true)),
    ("arith.minsi", Integer(|e, x, _| e.same(Gl::SMin, x), true)),
    ("arith.maxui", Integer(|e, x, _| e.same(Gl::UMax, x), false)),
    ("arith.minui", Integer(|e, x, _| e.same(Gl::UMin, x), false)),
    ("math.absi", Integer(|e, x, _| e.same(Gl::SAbs, x), true)),
    ("math.ctpop", Any(|e, x, ty| e.resize(bits::count(e, x[0]), width(ty), false))),
    (
        "math.ctlz",
        Any(|e, x, ty| {
            e.resize(
                e.same(
                    Op::ISub,
                    &[
                        e.bits(ty.with_scalar(e.int(32)), (width(ty) - 1).into()),
                        bits::highest(e, x[0]),
                    ],
                ),
                width(ty),
                false,
            )
        }),
    ),
    (
        "math.cttz",
        Any(|e, x, ty| {
            e.resize(
                e.same(
                    Gl::UMin,
                    &[bits::lowest(e, x[0]), e.bits(ty.with_scalar(e.int(32)), width(ty).into())],
                ),
                width(ty),
                false,
            )
        }),
    ),
    ("arith.extui", Any(|e, x, ty| e.resize(x[0], width(ty), false))),
    ("arith.extsi", Any(|e, x, ty| e.resize(x[0], width(ty), true))),
    ("arith.trunci", Any(|e, x, ty| e.resize(x[0], width(ty), false))),
    ("arith.index_cast", Any(|e, x, ty| e.resize(x[0], width(ty), true))),
    ("arith.index_castui", Any(|e, x, ty| e.resize(x[0], width(ty), false))),
    ("arith.uitofp", Any(|e, x, ty| to_float(e, x[0], ty, false))),
    ("arith.sitofp", Any(|e, x, ty| to_float(e, x[0], ty, true))),
    ("arith.fptoui", Any(|e, x, ty| to_integer(e, Op::ConvertFToU, x[0], ty))),
    ("arith.fptosi", Any(|e, x, ty| to_integer(e, Op::ConvertFToS, x[0], ty))),
    ("arith.extf", Core(Op::FConvert)),
    ("arith.truncf", Core(Op::FConvert)),
    ("arith.bitcast", Any(|e, x, ty| e.bitcast(x[0], ty))),
    ("vector.bitcast", Any(|e, x, ty| e.bitcast(x[0], ty))),
    ("hlsl.bitcast", Any(|e, x, ty| e.bitcast(x[0], ty))),
    ("arith.negf", Core(Op::FNegate)),
    ("arith.addf", Core(Op::FAdd)),
    ("arith.subf", Core(Op::FSub)),
    ("arith.mulf", Core(Op::FMul)),
    ("arith.divf", Core(Op::FDiv)),
    ("arith.remf", Core(Op::FRem)),
    ("arith.maxnumf", Glsl(Gl::NMax)),
    ("arith.minnumf", Glsl(Gl::NMin)),
    (
        "arith.maximumf",
        Any(|e, x, _| e.select(is_unordered(e, x), e.same(Op::FAdd, x), e.same(Gl::FMax, x))),
    ),
    (
        "arith.minimumf",
        Any(|e, x, _| e.select(is_unordered(e, x), e.same(Op::FAdd, x), e.same(Gl::FMin, x))),
    ),
    ("math.isnan", Core(Op::IsNan)),
    ("math.isinf", Core(Op::IsInf)),
    (
        "math.isfinite",
        Any(|e, x, _| {
            e.test(Op::FOrdLessThan, &[e.same(Gl::FAbs, x), e.real(x[0].ty(), f64::INFINITY)])
        }),
    ),
    ("math.absf", Glsl(Gl::FAbs)),
    ("math.ceil", Glsl(Gl::Ceil)),
    ("math.floor", Glsl(Gl::Floor)),
    ("math.trunc", Glsl(Gl::Trunc)),
    ("math.roundeven", Glsl(Gl::RoundEven)),
    ("math.round", Any(round_away)),
    ("math.copysign", Any(copy_sign)),
    ("math.clampf", Glsl(Gl::NClamp)),
    ("math.fma", Glsl(Gl::Fma)),
    ("vector.fma", Glsl(Gl::Fma)),
    ("math.sqrt", Glsl(Gl::Sqrt)),
    ("math.rsqrt", Glsl(Gl::InverseSqrt)),
    ("math.sin", Narrow(Gl::Sin)),
    ("math.cos", Narrow(Gl::Cos)),
    ("math.tan", Narrow(Gl::Tan)),
    ("math.asin", Narrow(Gl::Asin)),
    ("math.acos", Narrow(Gl::Acos)),
    ("math.atan", Narrow(Gl::Atan)),
    ("math.atan2", Narrow(Gl::Atan2)),
    ("math.sinh", Narrow(Gl::Sinh)),
    ("math.cosh", Narrow(Gl::Cosh)),
    ("math.tanh", Narrow(Gl::Tanh)),
    ("math.asinh", Narrow(Gl::Asinh)),
    ("math.acosh", Narrow(Gl::Acosh)),
    ("math.atanh", Narrow(Gl::Atanh)),
    ("math.exp", Narrow(Gl::Exp)),
    ("math.exp2", Narrow(Gl::Exp2)),
    ("math.log", Narrow(Gl::Log)),
    ("math.log2", Narrow(Gl::Log2)),
    ("math.powf", Narrow(Gl::Pow)),
    (
        "math.log10",
        NarrowFormula(|e, x, ty| e.same(Op::FMul, &[e.same(Gl::Log2, x), e.real(ty, LOG10_2)])),
    ),
    ("math.cbrt", NarrowFormula(cube_root)),
    ("math.fpowi", NarrowFormula(whole_power)),
];

/// In the order of `arith.cmpi`'s predicates.
const INTEGER_TESTS: [Op; 10] = [
    Op::IEqual,
    Op::INotEqual,
    Op::SLessThan,
    Op::SLessThanEqual,
    Op::SGreaterThan,
    Op::SGreaterThanEqual,
    Op::ULessThan,
    Op::ULessThanEqual,
    Op::UGreaterThan,
    Op::UGreaterThanEqual,
];

/// In the order of `arith.cmpf`'s predicates.
const FLOAT_TESTS: [Recipe; 16] = [
    Any(|e, _, ty| e.bits(ty, 0)),
    Core(Op::FOrdEqual),
    Core(Op::FOrdGreaterThan),
    Core(Op::FOrdGreaterThanEqual),
    Core(Op::FOrdLessThan),
    Core(Op::FOrdLessThanEqual),
    Core(Op::FOrdNotEqual),
    Any(|e, x, _| e.same(Op::LogicalNot, &[is_unordered(e, x)])),
    Core(Op::FUnordEqual),
    Core(Op::FUnordGreaterThan),
    Core(Op::FUnordGreaterThanEqual),
    Core(Op::FUnordLessThan),
    Core(Op::FUnordLessThanEqual),
    Core(Op::FUnordNotEqual),
    Any(|e, x, _| is_unordered(e, x)),
    Any(|e, _, ty| e.bits(ty, 1)),
];

pub fn add(rules: &mut Rules) {
    for &(name, recipe) in RECIPES {
        rules.add_named(name, move |op, cx| follow(recipe, op, cx));
    }
    rules
        .add(compare_integers)
        .add(|op: arith::CmpF, cx| follow(FLOAT_TESTS[op.predicate() as usize], *op, cx));
    rules.add_named("vector.reduction", reduce);
    rules.add_named("arith.mului_extended", |op, cx| extended(Op::UMulExtended, op, cx));
    rules.add_named("arith.mulsi_extended", |op, cx| extended(Op::SMulExtended, op, cx));
    rules.add_named("arith.addui_extended", |op, cx| extended(Op::IAddCarry, op, cx));
}

pub fn follow<'c>(recipe: Recipe, op: shale_define::Op<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (operands, ty) = (cx.values(op.operands())?, cx.type_of(op.result(0))?);
    if matches!(recipe, Narrow(_) | NarrowFormula(_)) && width(ty) == 64 {
        return decline("Vulkan has it only for 16 and 32 bits");
    }
    let value = apply(cx, recipe, &operands, ty);
    if matches!(recipe, Core(_)) {
        keep_precise(op, value);
    }
    cx.give(op.result(0), value)
}

fn apply<'c>(e: &Emit<'c>, recipe: Recipe, x: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let (is_bool, operands) = (ty.scalar().is_bool(), x.iter().copied());
    match recipe {
        Core(opcode) => e.op(opcode, ty, operands),
        Glsl(opcode) | Narrow(opcode) => e.op(opcode, ty, operands),
        Logic(integers, bools) => e.op(if is_bool { bools } else { integers }, ty, operands),
        Integer(formula, signed) if is_bool => {
            let wide: List<_> = operands.map(|operand| e.resize(operand, 32, signed)).collect();
            e.resize(formula(e, &wide, wide[0].ty()), 1, false)
        }
        Integer(formula, _) | NarrowFormula(formula) | Any(formula) => formula(e, x, ty),
    }
}

/// The kind of a reduction is an op of `arith`, at most without its last letter.
fn reduce<'c>(op: shale_define::Op<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (operands, ty) = (cx.values(op.operands())?, cx.type_of(op.result(0))?);
    let kind = op.attribute("kind").map_or_default(|it| it.to_string());
    let name = format!("arith.{}", kind.split(['<', '>']).nth(1).unwrap_or_default());
    let names = ["", if ty.is_float() { "f" } else { "i" }].map(|letter| name.clone() + letter);
    let Some(&(_, recipe)) = RECIPES.iter().find(|it| names.iter().any(|name| name == it.0)) else {
        return decline("its kind is not known");
    };
    let lanes = operands[1..].iter().copied().chain(cx.lanes(operands[0]));
    let total = lanes.reduce(|total, lane| apply(cx, recipe, &[total, lane], ty));
    cx.give(op.result(0), total.expect("there is a lane"))
}

pub fn keep_precise(op: shale_define::Op, lowered: Value) {
    if op.attribute(hlsl::PRECISE).is_some() {
        lowered.op().inspect(|&op| spv::decorate(op, Decoration::NoContraction));
    }
}

fn compare_integers<'c>(op: arith::CmpI<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (mut operands, predicate) = (cx.values(op.operands())?, op.predicate() as usize);
    let mut opcode = INTEGER_TESTS[predicate];
    if operands[0].ty().scalar().is_bool() {
        match [Op::LogicalEqual, Op::LogicalNotEqual].get(predicate) {
            Some(&logical) => opcode = logical,
            None => {
                operands = operands.iter().map(|&operand| cx.resize(operand, 32, true)).collect()
            }
        }
    }
    cx.give(op.result(), cx.test(opcode, &operands))
}

/// An instruction that gives a struct of two.
fn extended<'c>(opcode: Op, op: shale_define::Op<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (operands, context, ty) = (cx.values(op.operands())?, cx.context(), op.operand(0).ty());
    let members =
        ["low", "high"].map(|name| hlsl::Member::new(context, shale_define::Name(name), ty, None));
    let pair = cx
        .types
        .value(*hlsl::Struct::new(context, shale_define::Name("Extended"), members.to_vec()))
        .or_else(decline)?;
    let both = cx.op(opcode, pair, operands.iter().copied());
    op.results().enumerate().try_for_each(|(index, result)| {
        let ty = cx.type_of(result)?;
        cx.give(result, cx.convert(cx.extract(both, index, operands[0].ty()), ty))
    })
}

fn to_float<'c>(e: &Emit<'c>, value: Value<'c>, ty: Type<'c>, signed: bool) -> Value<'c> {
    match value.ty().scalar().is_bool() {
        true => e.select(value, e.real(ty, if signed { -1.0 } else { 1.0 }), e.real(ty, 0.0)),
        false => e.op(if signed { Op::ConvertSToF } else { Op::ConvertUToF }, ty, [value]),
    }
}

fn to_integer<'c>(e: &Emit<'c>, opcode: Op, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
    let wide = if ty.scalar().is_bool() { ty.with_scalar(e.int(32)) } else { ty };
    e.resize(e.op(opcode, wide, [value]), width(ty), false)
}

fn is_unordered<'c>(e: &Emit<'c>, x: &[Value<'c>]) -> Value<'c> {
    e.same(Op::LogicalOr, &[e.test(Op::IsNan, &x[..1]), e.test(Op::IsNan, &x[1..])])
}

/// GLSL's Round may take a half either way.
fn round_away<'c>(e: &Emit<'c>, x: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let whole = e.same(Gl::Trunc, x);
    let is_far = e.test(
        Op::FOrdGreaterThanEqual,
        &[e.same(Gl::FAbs, &[e.same(Op::FSub, &[x[0], whole])]), e.real(ty, 0.5)],
    );
    e.select(is_far, e.same(Op::FAdd, &[whole, e.same(Gl::FSign, x)]), whole)
}

fn copy_sign<'c>(e: &Emit<'c>, x: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let (integers, sign) = (ty.with_scalar(e.int(width(ty))), 1 << (width(ty) - 1));
    let part = |value, mask| e.with(Op::BitwiseAnd, e.bitcast(value, integers), mask);
    e.bitcast(e.same(Op::BitwiseOr, &[part(x[0], sign - 1), part(x[1], sign)]), ty)
}

fn divide_up<'c>(e: &Emit<'c>, x: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let has_rest = e.resize(e.is_not_zero(e.same(Op::UMod, x)), width(ty), false);
    e.same(Op::IAdd, &[e.same(Op::UDiv, x), has_rest])
}

/// The quotient, moved by `step` if it is inexact and its sign passes `test` against zero.
fn divide_towards<'c>(e: &Emit<'c>, x: &[Value<'c>], step: Op, test: Op) -> Value<'c> {
    let quotient = e.same(Op::SDiv, x);
    let is_inexact = e.test(Op::INotEqual, &[e.same(Op::IMul, &[quotient, x[1]]), x[0]]);
    let has_sign = e.test(test, &[e.same(Op::BitwiseXor, x), e.bits(x[0].ty(), 0)]);
    e.select(e.same(Op::LogicalAnd, &[is_inexact, has_sign]), e.with(step, quotient, 1), quotient)
}

/// GLSL's Pow is undefined for a negative base, so the sign is put back afterwards.
fn cube_root<'c>(e: &Emit<'c>, x: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let size = e.same(Gl::Pow, &[e.same(Gl::FAbs, x), e.real(ty, 1.0 / 3.0)]);
    copy_sign(e, &[size, x[0]], ty)
}

fn whole_power<'c>(e: &Emit<'c>, x: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let power = to_float(e, x[1], ty, true);
    let size = e.same(Gl::Pow, &[e.same(Gl::FAbs, &x[..1]), power]);
    let signed = e.select(e.resize(x[1], 1, false), copy_sign(e, &[size, x[0]], ty), size);
    e.select(e.test(Op::FOrdNotEqual, &[power, e.real(ty, 0.0)]), signed, e.real(ty, 1.0))
}

//! HLSL's pure intrinsics. Vulkan has its bit instructions only for 32 bits, so those are built up
//! for the other widths.

use shale_define::{Type, Value};
use shale_hlsl::{self as hlsl, Function};
use shale_spv::{
    operands,
    spirv::{GlslStd450Op as Gl, Op},
};

use super::{
    Rules,
    arithmetic::{Recipe, Recipe::*, follow},
    emit::Emit,
};

pub fn add(rules: &mut Rules) {
    rules.add(|op: hlsl::Intrinsic, cx| follow(recipe(op.function()), *op, cx));
}

fn recipe(function: Function) -> Recipe {
    match function {
        Function::All => Any(|e, x, _| across(e, Op::All, x[0])),
        Function::Any => Any(|e, x, _| across(e, Op::Any, x[0])),
        Function::Clamp => Glsl(Gl::NClamp),
        Function::SignedClamp => Glsl(Gl::SClamp),
        Function::UnsignedClamp => Glsl(Gl::UClamp),
        Function::Cross => Glsl(Gl::Cross),
        Function::Degrees => Narrow(Gl::Degrees),
        Function::Distance => Glsl(Gl::Distance),
        Function::Dot => Any(dot),
        Function::SignedDot4Add => Any(|e, x, _| dot_bytes(e, Op::BitFieldSExtract, x)),
        Function::UnsignedDot4Add => Any(|e, x, _| dot_bytes(e, Op::BitFieldUExtract, x)),
        Function::FaceForward => Glsl(Gl::FaceForward),
        Function::SignedFirstBitHigh => Any(|e, x, _| {
            highest(
                e,
                e.same(
                    Op::BitwiseXor,
                    &[x[0], e.with(Op::ShiftRightArithmetic, x[0], width(x[0]) - 1)],
                ),
            )
        }),
        Function::UnsignedFirstBitHigh => Any(|e, x, _| highest(e, x[0])),
        Function::FirstBitLow => Any(|e, x, _| lowest(e, x[0])),
        Function::Frac => Glsl(Gl::Fract),
        Function::Length => Glsl(Gl::Length),
        Function::Lerp => Glsl(Gl::FMix),
        Function::Normalize => Glsl(Gl::Normalize),
        Function::PackHalves => Glsl(Gl::PackHalf2x16),
        Function::UnpackHalves => Glsl(Gl::UnpackHalf2x16),
        Function::Radians => Narrow(Gl::Radians),
        Function::Reflect => Glsl(Gl::Reflect),
        Function::Refract => Glsl(Gl::Refract),
        Function::ReverseBits => Any(|e, x, _| reverse(e, x[0])),
        Function::Saturate => {
            Any(|e, x, ty| e.same(Gl::NClamp, &[x[0], e.real(ty, 0.0), e.real(ty, 1.0)]))
        }
        Function::Sign => Any(|e, x, ty| {
            if x[0].ty().scalar().is_float() {
                e.op(Op::ConvertFToS, ty, [e.same(Gl::FSign, x)])
            } else {
                e.resize(e.same(Gl::SSign, x), 32, true)
            }
        }),
        Function::SmoothStep => Glsl(Gl::SmoothStep),
        Function::Step => Glsl(Gl::Step),
    }
}

fn width(value: Value) -> u64 {
    value.ty().scalar().width().unwrap_or(32).into()
}

fn across<'c>(e: &Emit<'c>, opcode: Op, value: Value<'c>) -> Value<'c> {
    let truth = match value.ty().scalar() {
        scalar if scalar.is_bool() => value,
        scalar if scalar.is_float() => {
            e.test(Op::FUnordNotEqual, &[value, e.real(value.ty(), 0.0)])
        }
        _ => e.is_not_zero(value),
    };
    if truth.ty().is_bool() { truth } else { e.op(opcode, e.int(1), [truth]) }
}

fn dot<'c>(e: &Emit<'c>, x: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    if ty.is_float() {
        return e.op(if x[0].ty() == ty { Op::FMul } else { Op::Dot }, ty, x.iter().copied());
    }
    e.lanes(e.same(Op::IMul, x))
        .into_iter()
        .reduce(|sum, lane| e.same(Op::IAdd, &[sum, lane]))
        .expect("there is a lane")
}

fn dot_bytes<'c>(e: &Emit<'c>, extract: Op, x: &[Value<'c>]) -> Value<'c> {
    let product = |low: u32| {
        e.same(
            Op::IMul,
            &[x[0], x[1]].map(|packed| e.op(extract, packed.ty(), operands![packed, low, 8_u32])),
        )
    };
    [0, 8, 16, 24].into_iter().fold(x[2], |sum, low| e.same(Op::IAdd, &[sum, product(low)]))
}

/// The low 32 bits, and the high ones if there are any.
fn halves<'c>(e: &Emit<'c>, value: Value<'c>) -> (Value<'c>, Option<Value<'c>>) {
    (
        e.resize(value, 32, false),
        (width(value) == 64).then(|| e.resize(e.with(Op::ShiftRightLogical, value, 32), 32, false)),
    )
}

/// The number of set bits, as an i32.
pub fn count<'c>(e: &Emit<'c>, value: Value<'c>) -> Value<'c> {
    let (low, high) = halves(e, value);
    high.into_iter().fold(e.same(Op::BitCount, &[low]), |low, high| {
        e.same(Op::IAdd, &[low, e.same(Op::BitCount, &[high])])
    })
}

/// Searches each half, and picks one answer. No bit gives -1, which setting 32 leaves as it is.
fn find<'c>(e: &Emit<'c>, search: Gl, pick: Gl, value: Value<'c>) -> Value<'c> {
    let (low, high) = halves(e, value);
    high.into_iter().fold(e.same(search, &[low]), |low, high| {
        e.same(pick, &[low, e.with(Op::BitwiseOr, e.same(search, &[high]), 32)])
    })
}

pub fn highest<'c>(e: &Emit<'c>, value: Value<'c>) -> Value<'c> {
    find(e, Gl::FindUMsb, Gl::SMax, value)
}

pub fn lowest<'c>(e: &Emit<'c>, value: Value<'c>) -> Value<'c> {
    find(e, Gl::FindILsb, Gl::UMin, value)
}

fn reverse<'c>(e: &Emit<'c>, value: Value<'c>) -> Value<'c> {
    let ((low, high), width) = (halves(e, value), width(value));
    let reversed = |half| e.same(Op::BitReverse, &[half]);
    match high {
        Some(high) => e.same(
            Op::BitwiseOr,
            &[
                e.with(Op::ShiftLeftLogical, e.resize(reversed(low), 64, false), 32),
                e.resize(reversed(high), 64, false),
            ],
        ),
        None if width == 32 => reversed(low),
        None => {
            e.resize(e.with(Op::ShiftRightLogical, reversed(low), 32 - width), width as u32, false)
        }
    }
}

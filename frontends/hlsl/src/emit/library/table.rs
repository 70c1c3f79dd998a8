//! Every intrinsic. Those that start with `__` are only for the formulas of others.

use shale_hlsl::{DerivativeKind as D, Function as P, Site, WaveKind as W};

use super::{How::*, Intrinsic as I, Step::*, Takes::*, atomics, matrices, special};
use crate::types::Scalar::{Bool, F32, F64, I32, U32, U64};

const BOOL: super::Takes = Exactly(Bool, 1);
const FLOAT: super::Takes = Exactly(F32, 1);
const UINT: super::Takes = Exactly(U32, 1);

const MASK: super::Takes = Exactly(U32, 4);

/// A prefix operation over the lanes in a mask. Vulkan has it only in one vendor's extension.
macro_rules! scan {
    ($identity:literal, $operator:literal) => {
        concat!(
            "template <typename T> T f(T a, uint4 mask) {
                T total = ",
            $identity,
            ";
                mask &= WaveActiveBallot(true);
                for (uint lane = 0; lane < WaveGetLaneCount(); ++lane) {
                    T other = WaveReadLaneAt(a, lane);
                    if (lane < WaveGetLaneIndex() && mask[lane / 32] >> lane & 1) total ",
            $operator,
            "= other;
                }
                return total;
            }"
        )
    };
}

#[rustfmt::skip]
pub static INTRINSICS: &[I] = &[
    // Arithmetic.
    I("abs", &[Number], BySign([Stock("math.absf"), Stock("math.absi"), Hlsl("a")])),
    I("ceil", &[Real], One(Stock("math.ceil"))),
    I("clamp", &[Number; 3], BySign([Pure(P::Clamp), Pure(P::SignedClamp), Pure(P::UnsignedClamp)])),
    I("floor", &[Real], One(Stock("math.floor"))),
    I("fma", &[Real; 3], One(Stock("math.fma"))),
    I("fmod", &[Real; 2], One(Stock("arith.remf"))),
    I("frac", &[Real], One(Pure(P::Frac))),
    I("frexp", &[Real, Raw], One(Hlsl("b = select(a == 0, 0, I(asuint(F(a)) >> 23 & 255) - 126),
        T(select(a == 0, F(a), asfloat(asuint(F(a)) & 0x807fffff | 0x3f000000)))"))),
    I("ldexp", &[Real; 2], One(Hlsl("a * exp2(b)"))),
    I("lerp", &[Real; 3], One(Pure(P::Lerp))),
    I("mad", &[Number; 3], One(Hlsl("a * b + c"))),
    I("max", &[Number; 2], BySign([Stock("arith.maxnumf"), Stock("arith.maxsi"), Stock("arith.maxui")])),
    I("min", &[Number; 2], BySign([Stock("arith.minnumf"), Stock("arith.minsi"), Stock("arith.minui")])),
    I("modf", &[Real, Raw], One(Hlsl("b = trunc(a), a - trunc(a)"))),
    I("rcp", &[Real], One(Hlsl("1 / a"))),
    I("round", &[Real], One(Stock("math.roundeven"))),
    I("saturate", &[Real], One(Pure(P::Saturate))),
    I("sign", &[Number], BySign([Hlsl("I(__sign(a))"), Hlsl("I(__sign(a))"), Hlsl("I(a != 0)")])),
    I("__sign", &[Number], One(Pure(P::Sign))),
    I("smoothstep", &[Real; 3], One(Pure(P::SmoothStep))),
    I("step", &[Real; 2], One(Pure(P::Step))),
    I("trunc", &[Real], One(Stock("math.trunc"))),

    // Powers and angles.
    I("acos", &[Single], One(Stock("math.acos"))),
    I("asin", &[Single], One(Stock("math.asin"))),
    I("atan", &[Single], One(Stock("math.atan"))),
    I("atan2", &[Single; 2], One(Stock("math.atan2"))),
    I("cos", &[Single], One(Stock("math.cos"))),
    I("cosh", &[Single], One(Stock("math.cosh"))),
    I("degrees", &[Single], One(Pure(P::Degrees))),
    I("exp", &[Single], One(Stock("math.exp"))),
    I("exp2", &[Single], One(Stock("math.exp2"))),
    I("log", &[Single], One(Stock("math.log"))),
    I("log10", &[Single], One(Stock("math.log10"))),
    I("log2", &[Single], One(Stock("math.log2"))),
    I("pow", &[Single; 2], One(Stock("math.powf"))),
    I("radians", &[Single], One(Pure(P::Radians))),
    I("rsqrt", &[Real], One(Stock("math.rsqrt"))),
    I("sin", &[Single], One(Stock("math.sin"))),
    I("sincos", &[Single, Raw, Raw], One(Hlsl("(void)(b = sin(a), c = cos(a))"))),
    I("sinh", &[Single], One(Stock("math.sinh"))),
    I("sqrt", &[Real], One(Stock("math.sqrt"))),
    I("tan", &[Single], One(Stock("math.tan"))),
    I("tanh", &[Single], One(Stock("math.tanh"))),

    // Vectors and matrices.
    I("cross", &[Real; 2], One(Hlsl("__cross(a.xyz, b.xyz)"))),
    I("__cross", &[Real; 2], One(Pure(P::Cross))),
    I("determinant", &[Real], Rust(matrices::determinant)),
    I("distance", &[Real; 2], One(Pure(P::Distance))),
    I("dot", &[Number; 2], One(Pure(P::Dot))),
    I("dot2add", &[Real, Real, FLOAT], One(Hlsl("dot(float2(a), float2(b)) + c"))),
    I("dot4add_i8packed", &[UINT, UINT, Exactly(I32, 1)], One(Hlsl("int(__dot4add_i8(a, b, c))"))),
    I("__dot4add_i8", &[UINT; 3], One(Pure(P::SignedDot4Add))),
    I("dot4add_u8packed", &[UINT; 3], One(Pure(P::UnsignedDot4Add))),
    I("dst", &[Number; 2], One(Hlsl("T(1, a.y * b.y, a.z, b.w)"))),
    I("faceforward", &[Real; 3], One(Pure(P::FaceForward))),
    I("length", &[Real], One(Pure(P::Length))),
    I("lit", &[FLOAT; 3], One(Hlsl("float4(1, max(a, 0), select(or(a < 0, b < 0), 0, pow(b, c)), 1)"))),
    I("mul", &[Raw; 2], Rust(matrices::multiply)),
    I("normalize", &[Real], One(Pure(P::Normalize))),
    I("reflect", &[Real; 2], One(Pure(P::Reflect))),
    I("refract", &[Real, Real, Element], One(Pure(P::Refract))),
    I("transpose", &[Matrix], Rust(matrices::transpose)),

    // Truth.
    I("all", &[Like(Bool)], Rust(special::reduce)),
    I("and", &[Like(Bool); 2], One(Hlsl("a & b"))),
    I("any", &[Like(Bool)], Rust(special::reduce)),
    I("isfinite", &[Real], One(Stock("math.isfinite"))),
    I("isinf", &[Real], One(Stock("math.isinf"))),
    I("isnan", &[Real], One(Stock("math.isnan"))),
    I("isnormal", &[Real], Rust(special::is_normal)),
    I("or", &[Like(Bool); 2], One(Hlsl("a | b"))),
    I("select", &[Raw; 3], Rust(|this, call| this.select(call.arguments[0], call.arguments[1], call.arguments[2]))),

    // Bits.
    I("AddUint64", &[Like(U32); 2], Rust(special::add_with_carry)),
    I("asdouble", &[Like(U32); 2], PerScalar(Hlsl("__as_double(uint2(a, b))"))),
    I("__as_double", &[Raw], Rust(special::reinterpret)),
    I("__as_words", &[Raw], Rust(special::reinterpret)),
    I("__split", &[Like(F64), Raw, Raw], PerScalar(Hlsl("(void)(b = __as_words(a).x, c = __as_words(a).y)"))),
    I("asfloat", &[Any], Rust(special::reinterpret)),
    I("asfloat16", &[Any], Rust(special::reinterpret)),
    I("asint", &[Any], Rust(special::reinterpret)),
    I("asint16", &[Any], Rust(special::reinterpret)),
    I("asuint", &[Raw], Variadic(special::reinterpret)),
    I("asuint16", &[Any], Rust(special::reinterpret)),
    I("countbits", &[Whole], One(Hlsl("U(__ones(a))"))),
    I("__ones", &[Whole], One(Stock("math.ctpop"))),
    I("D3DCOLORtoUBYTE4", &[Exactly(F32, 4)], One(Hlsl("int4(a.zyxw * 255.001953)"))),
    I("f16tof32", &[Like(U32)], PerScalar(Hlsl("__unpack_halves(a).x"))),
    I("__unpack_halves", &[UINT], One(Pure(P::UnpackHalves))),
    I("f32tof16", &[Like(F32)], PerScalar(Hlsl("__pack_halves(float2(a, 0))"))),
    I("__pack_halves", &[Exactly(F32, 2)], One(Pure(P::PackHalves))),
    I("firstbithigh", &[Whole], One(Hlsl("U(__highest(a))"))),
    I("__highest", &[Whole], BySign([Hlsl("a"), Pure(P::SignedFirstBitHigh), Pure(P::UnsignedFirstBitHigh)])),
    I("firstbitlow", &[Whole], One(Hlsl("U(__lowest(a))"))),
    I("__lowest", &[Whole], One(Pure(P::FirstBitLow))),
    I("msad4", &[UINT, Exactly(U32, 2), Exactly(U32, 4)], One(Hlsl("c + uint4(__sad(a, b.x),
        __sad(a, b.x >> 8 | b.y << 24), __sad(a, b.x >> 16 | b.y << 16), __sad(a, b.x >> 24 | b.y << 8))"))),
    I("__sad", &[UINT; 2], One(Hlsl("dot(unpack_u8u32(a) != 0, abs(int4(unpack_u8u32(a) - unpack_u8u32(b))))"))),
    I("pack_clamp_s8", &[Exactly(I32, 4)], One(Hlsl("pack_u8(clamp(a, -128, 127))"))),
    I("pack_clamp_u8", &[Exactly(I32, 4)], One(Hlsl("pack_u8(clamp(a, 0, 255))"))),
    I("pack_s8", &[Exactly(U32, 4)], One(Hlsl("pack_u8(a)"))),
    I("pack_u8", &[Exactly(U32, 4)], One(Hlsl("a.x & 255 | (a.y & 255) << 8 | (a.z & 255) << 16 | a.w << 24"))),
    I("reversebits", &[Whole], One(Pure(P::ReverseBits))),
    I("unpack_s8s16", &[UINT], One(Hlsl("int16_t4(unpack_s8s32(a))"))),
    I("unpack_s8s32", &[UINT], One(Hlsl("int4(a << uint4(24, 16, 8, 0)) >> 24"))),
    I("unpack_u8u16", &[UINT], One(Hlsl("uint16_t4(unpack_u8u32(a))"))),
    I("unpack_u8u32", &[UINT], One(Hlsl("a >> uint4(0, 8, 16, 24) & 255"))),

    // Pixels.
    I("CheckAccessFullyMapped", &[UINT], One(Hlsl("a != 0"))),
    I("clip", &[Number], One(Hlsl("__discard_if(any(a < 0))"))),
    I("__discard_if", &[BOOL], Rust(special::discard_if)),
    I("ddx", &[Single], One(Derivative(D::X))),
    I("ddx_coarse", &[Single], One(Derivative(D::CoarseX))),
    I("ddx_fine", &[Single], One(Derivative(D::FineX))),
    I("ddy", &[Single], One(Derivative(D::Y))),
    I("ddy_coarse", &[Single], One(Derivative(D::CoarseY))),
    I("ddy_fine", &[Single], One(Derivative(D::FineY))),
    I("EvaluateAttributeAtSample", &[Real, UINT], Rust(|this, call| special::interpolate(this, call, Site::Sample))),
    I("EvaluateAttributeCentroid", &[Real], Rust(|this, call| special::interpolate(this, call, Site::Centroid))),
    I("EvaluateAttributeSnapped", &[Real, Exactly(I32, 2)], One(Hlsl("__at_offset(a, float2(b << 28 >> 28) / 16)"))),
    I("__at_offset", &[Real, Exactly(F32, 2)], Rust(|this, call| special::interpolate(this, call, Site::Offset))),
    I("GetAttributeAtVertex", &[Any, UINT], Rust(|this, call| special::interpolate(this, call, Site::Vertex))),
    I("fwidth", &[Single], One(Derivative(D::Width))),
    I("IsHelperLane", &[], Rust(special::is_helper)),

    // Waves and quads.
    I("QuadAll", &[BOOL], One(Hlsl("a & QuadReadAcrossX(a) & QuadReadAcrossY(a) & QuadReadAcrossDiagonal(a)"))),
    I("QuadAny", &[BOOL], One(Hlsl("!QuadAll(!a)"))),
    I("QuadReadAcrossDiagonal", &[Any], One(Wave(W::QuadAcrossDiagonal))),
    I("QuadReadAcrossX", &[Any], One(Wave(W::QuadAcrossX))),
    I("QuadReadAcrossY", &[Any], One(Wave(W::QuadAcrossY))),
    I("QuadReadLaneAt", &[Any, UINT], One(Wave(W::QuadReadLaneAt))),
    I("GetGroupWaveCount", &[], Rust(special::system_value)),
    I("GetGroupWaveIndex", &[], Rust(special::system_value)),
    I("WaveActiveAllEqual", &[Any], PerScalar(Wave(W::AllEqual))),
    I("WaveActiveAllTrue", &[BOOL], One(Wave(W::AllTrue))),
    I("WaveActiveAnyTrue", &[BOOL], One(Wave(W::AnyTrue))),
    I("WaveActiveBallot", &[BOOL], One(Wave(W::Ballot))),
    I("WaveActiveBitAnd", &[Whole], One(Wave(W::And))),
    I("WaveActiveBitOr", &[Whole], One(Wave(W::Or))),
    I("WaveActiveBitXor", &[Whole], One(Wave(W::Xor))),
    I("WaveActiveCountBits", &[BOOL], One(Wave(W::CountBits))),
    I("WaveActiveMax", &[Number], BySign([Wave(W::Max), Wave(W::Max), Wave(W::UnsignedMax)])),
    I("WaveActiveMin", &[Number], BySign([Wave(W::Min), Wave(W::Min), Wave(W::UnsignedMin)])),
    I("WaveActiveProduct", &[Number], One(Wave(W::Product))),
    I("WaveActiveSum", &[Number], One(Wave(W::Sum))),
    I("WaveGetLaneCount", &[], Rust(special::system_value)),
    I("WaveGetLaneIndex", &[], Rust(special::system_value)),
    I("WaveIsFirstLane", &[], One(Wave(W::IsFirstLane))),
    I("WaveMatch", &[Any], Function("template <typename T> uint4 f(T a) {
        for (;;) if (all(WaveReadLaneFirst(a) == a) || WaveIsFirstLane() && any(a != a)) return WaveActiveBallot(true); }")),
    I("WaveMultiPrefixBitAnd", &[Whole, MASK], Function(scan!("~0", "&"))),
    I("WaveMultiPrefixBitOr", &[Whole, MASK], Function(scan!("0", "|"))),
    I("WaveMultiPrefixBitXor", &[Whole, MASK], Function(scan!("0", "^"))),
    I("WaveMultiPrefixCountBits", &[BOOL, MASK], One(Hlsl("WaveMultiPrefixSum(uint(a), b)"))),
    I("WaveMultiPrefixProduct", &[Number, MASK], Function(scan!("1", "*"))),
    I("WaveMultiPrefixSum", &[Number, MASK], Function(scan!("0", "+"))),
    I("WavePrefixCountBits", &[BOOL], One(Wave(W::PrefixCountBits))),
    I("WavePrefixProduct", &[Number], One(Wave(W::PrefixProduct))),
    I("WavePrefixSum", &[Number], One(Wave(W::PrefixSum))),
    I("WaveReadLaneAt", &[Any, UINT], One(Wave(W::ReadLaneAt))),
    I("WaveReadLaneFirst", &[Any], One(Wave(W::ReadLaneFirst))),

    // Memory.
    I("AllMemoryBarrier", &[], Rust(special::barrier)),
    I("AllMemoryBarrierWithGroupSync", &[], Rust(special::barrier)),
    I("DeviceMemoryBarrier", &[], Rust(special::barrier)),
    I("DeviceMemoryBarrierWithGroupSync", &[], Rust(special::barrier)),
    I("GroupMemoryBarrier", &[], Rust(special::barrier)),
    I("GroupMemoryBarrierWithGroupSync", &[], Rust(special::barrier)),
    I("InterlockedAdd", &[Raw; 2], Variadic(atomics::interlocked)),
    I("InterlockedAnd", &[Raw; 2], Variadic(atomics::interlocked)),
    I("InterlockedCompareExchange", &[Raw; 4], Rust(atomics::interlocked)),
    I("InterlockedCompareStore", &[Raw; 3], Rust(atomics::interlocked)),
    I("InterlockedExchange", &[Raw; 2], Variadic(atomics::interlocked)),
    I("InterlockedMax", &[Raw; 2], Variadic(atomics::interlocked)),
    I("InterlockedMin", &[Raw; 2], Variadic(atomics::interlocked)),
    I("InterlockedOr", &[Raw; 2], Variadic(atomics::interlocked)),
    I("InterlockedXor", &[Raw; 2], Variadic(atomics::interlocked)),
    I("NonUniformResourceIndex", &[Number], Rust(special::non_uniform)),

    // Those of `vk::`, and debugging.
    I("RawBufferLoad", &[Exactly(U64, 1)], Variadic(special::raw_access)),
    I("RawBufferStore", &[Exactly(U64, 1), Raw], Variadic(special::raw_access)),
    I("ReadClock", &[UINT], Rust(special::clock)),
    I("reinterpret_pointer_cast", &[Raw], Rust(special::pointer_cast)),
    I("static_pointer_cast", &[Raw], Rust(special::pointer_cast)),
    I("printf", &[Raw], Variadic(special::print)),
];

#[derive(Clone, Copy)]
pub enum Fold {
    Hlsl(&'static str),
    Real(fn(f64, f64) -> f64),
}

/// Those that give a constant for constants, and so may stand in an array's length.
pub static FOLDS: &[(&str, Fold)] = &[
    ("abs", Fold::Hlsl("select(a <= 0, 0 - a, a)")),
    ("max", Fold::Hlsl("select(or(a < b, a != a), b, a)")),
    ("min", Fold::Hlsl("select(or(b < a, a != a), b, a)")),
    ("clamp", Fold::Hlsl("min(max(a, b), c)")),
    ("saturate", Fold::Hlsl("clamp(a, 0, 1)")),
    ("ceil", Fold::Real(|a, _| a.ceil())),
    ("floor", Fold::Real(|a, _| a.floor())),
    ("round", Fold::Real(|a, _| a.round_ties_even())),
    ("trunc", Fold::Real(|a, _| a.trunc())),
    ("sqrt", Fold::Real(|a, _| a.sqrt())),
    ("rsqrt", Fold::Real(|a, _| a.sqrt().recip())),
    ("pow", Fold::Real(f64::powf)),
    ("exp", Fold::Real(|a, _| a.exp())),
    ("exp2", Fold::Real(|a, _| a.exp2())),
    ("log", Fold::Real(|a, _| a.ln())),
    ("log2", Fold::Real(|a, _| a.log2())),
    ("sin", Fold::Real(|a, _| a.sin())),
    ("cos", Fold::Real(|a, _| a.cos())),
    ("tan", Fold::Real(|a, _| a.tan())),
    ("radians", Fold::Real(|a, _| a.to_radians())),
];

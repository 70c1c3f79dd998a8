//! HLSL's intrinsics, as tables of signatures. The rest of its maths is in `math` and `arith`.

use shale_define::{Float, Floats, Type, keywords, op};

/// A type in a signature. Most depend on `T`, the type of the first operand.
#[derive(Clone, Copy, Debug)]
enum Part {
    /// `T`, which may be any scalar or vector.
    Any,
    /// `T`, which is of floats.
    Real,
    /// `T`, which is of integers.
    Whole,
    /// `T`, which is of floats or integers.
    Number,
    /// The scalar of `T`.
    Scalar,
    /// An i32 for each lane of `T`.
    Ints,
    Bool,
    Int,
    Int4,
    Float2,
    Float3,
}

impl Part {
    fn resolve<'c>(
        self,
        context: shale_define::Context<'c>,
        first: Option<Type<'c>>,
    ) -> Option<Type<'c>> {
        let (int, float) = (Type::int(context, 32), Type::float(context, Float::F32));
        let first = first.filter(|ty| ty.scalar().width().is_some());
        match self {
            Self::Any => first,
            Self::Real => first.filter(|ty| ty.scalar().is_float()),
            Self::Whole => first.filter(|ty| ty.scalar().is_integer() && !ty.scalar().is_bool()),
            Self::Number => first.filter(|ty| !ty.scalar().is_bool()),
            Self::Scalar => first.map(Type::scalar),
            Self::Ints => first.map(|ty| ty.with_scalar(int)),
            Self::Bool => Some(Type::int(context, 1)),
            Self::Int => Some(int),
            Self::Int4 => Some(Type::vector(4, int)),
            Self::Float2 => Some(Type::vector(2, float)),
            Self::Float3 => first.filter(|ty| ty.scalar().is_float() && ty.lanes() == 3),
        }
    }
}

fn result_of<'c>(
    context: shale_define::Context<'c>,
    (parameters, result): (&[Part], Part),
    given: &[Type<'c>],
) -> Result<Type<'c>, String> {
    let resolve = |part: &Part| part.resolve(context, given.first().copied());
    let fits = parameters.iter().map(resolve).eq(given.iter().copied().map(Some));
    resolve(&result).filter(|_| fits).ok_or_else(|| format!("cannot take {given:?}"))
}

macro_rules! signatures {
    ($(#[$meta:meta])* $name:ident { $($variant:ident $word:literal ($($parameter:ident),*) -> $result:ident,)* }) => {
        keywords! {
            $(#[$meta])* pub enum $name { $($variant = $word),* }
        }

        impl $name {
            fn signature(self) -> (&'static [Part], Part) {
                const ALL: &[(&[Part], Part)] = &[$((&[$(Part::$parameter),*], Part::$result)),*];
                ALL[self as usize]
            }

            /// The type of the result for these operands, if they fit.
            pub fn result<'c>(self, context: shale_define::Context<'c>, operands: &[Type<'c>]) -> Result<Type<'c>, String> {
                result_of(context, self.signature(), operands).map_err(|why| format!("{self} {why}"))
            }
        }
    };
}

signatures! {
    /// An intrinsic that depends only on its operands. Integers have no sign, so some come twice.
    Function {
        All "all" (Any) -> Bool,
        Any "any" (Any) -> Bool,
        Clamp "clamp" (Real, Real, Real) -> Real,
        SignedClamp "sclamp" (Whole, Whole, Whole) -> Whole,
        UnsignedClamp "uclamp" (Whole, Whole, Whole) -> Whole,
        Cross "cross" (Float3, Float3) -> Float3,
        Degrees "degrees" (Real) -> Real,
        Distance "distance" (Real, Real) -> Scalar,
        Dot "dot" (Number, Number) -> Scalar,
        SignedDot4Add "dot4add_i8packed" (Int, Int, Int) -> Int,
        UnsignedDot4Add "dot4add_u8packed" (Int, Int, Int) -> Int,
        FaceForward "faceforward" (Real, Real, Real) -> Real,
        SignedFirstBitHigh "sfirstbithigh" (Whole) -> Ints,
        UnsignedFirstBitHigh "ufirstbithigh" (Whole) -> Ints,
        FirstBitLow "firstbitlow" (Whole) -> Ints,
        Frac "frac" (Real) -> Real,
        Length "length" (Real) -> Scalar,
        Lerp "lerp" (Real, Real, Real) -> Real,
        Normalize "normalize" (Real) -> Real,
        PackHalves "pack_halves" (Float2) -> Int,
        UnpackHalves "unpack_halves" (Int) -> Float2,
        Radians "radians" (Real) -> Real,
        Reflect "reflect" (Real, Real) -> Real,
        Refract "refract" (Real, Real, Scalar) -> Real,
        ReverseBits "reversebits" (Whole) -> Whole,
        Saturate "saturate" (Real) -> Real,
        Sign "sign" (Number) -> Ints,
        SmoothStep "smoothstep" (Real, Real, Real) -> Real,
        Step "step" (Real, Real) -> Real,
    }
}

signatures! {
    /// An operation across the active lanes of a wave, or across a quad.
    WaveKind {
        IsFirstLane "is_first_lane" () -> Bool,
        AllTrue "all_true" (Bool) -> Bool,
        AnyTrue "any_true" (Bool) -> Bool,
        AllEqual "all_equal" (Any) -> Bool,
        Ballot "ballot" (Bool) -> Int4,
        CountBits "count_bits" (Bool) -> Int,
        PrefixCountBits "prefix_count_bits" (Bool) -> Int,
        ReadLaneAt "read_lane_at" (Any, Int) -> Any,
        ReadLaneFirst "read_lane_first" (Any) -> Any,
        Sum "sum" (Number) -> Number,
        Product "product" (Number) -> Number,
        PrefixSum "prefix_sum" (Number) -> Number,
        PrefixProduct "prefix_product" (Number) -> Number,
        Min "min" (Number) -> Number,
        Max "max" (Number) -> Number,
        UnsignedMin "umin" (Whole) -> Whole,
        UnsignedMax "umax" (Whole) -> Whole,
        And "and" (Whole) -> Whole,
        Or "or" (Whole) -> Whole,
        Xor "xor" (Whole) -> Whole,
        QuadReadLaneAt "quad_read_lane_at" (Any, Int) -> Any,
        QuadAcrossX "quad_across_x" (Any) -> Any,
        QuadAcrossY "quad_across_y" (Any) -> Any,
        QuadAcrossDiagonal "quad_across_diagonal" (Any) -> Any,
    }
}

keywords! {
    pub enum DerivativeKind {
        X = "ddx",
        Y = "ddy",
        CoarseX = "ddx_coarse",
        CoarseY = "ddy_coarse",
        FineX = "ddx_fine",
        FineY = "ddy_fine",
        Width = "fwidth",
    }
}

op! {
    /// Calls an intrinsic such as `lerp`. `s` and `u` before a name mean signed and unsigned.
    pub struct Intrinsic = "hlsl.intrinsic" {
        operands { arguments: Many<Type> }
        attributes { function: Function }
        results { value: Type = function.result(context, &arguments)? }
        traits { PURE }
        syntax "$function `(` $arguments `)` `:` type($arguments)"
    }

    /// A wave or quad operation. `min` and `max` of integers are signed.
    pub struct Wave = "hlsl.wave" {
        operands { arguments: Many<Type> }
        attributes { kind: WaveKind }
        results { value: Type = kind.result(context, &arguments)? }
        traits { READS }
        syntax "$kind (`(` $arguments `)` `:` type($arguments))?"
    }

    /// The difference of a value between neighbouring pixels.
    pub struct Derivative = "hlsl.derivative" {
        operands { value: Floats }
        attributes { kind: DerivativeKind }
        results { result: Type = value }
        traits { READS }
        syntax "$kind $value `:` type($value)"
    }
}

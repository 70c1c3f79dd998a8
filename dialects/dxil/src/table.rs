//! The `dx.op` functions, as DXIL.rst lists them.

use shale_define::{Attribute, param};

/// The type of a parameter or of a result.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// The overload.
    T,
    Int(u32),
    Real(shale_define::Float),
    Handle,
    /// The struct `%dx.types.<name>`. A call has an operand or a result for each field.
    Record(&'static str, &'static [Part]),
    /// The 16 bytes of a cbuffer's row, as a record of the overload.
    Row,
}

/// What a call does besides giving its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Pure,
    Reads,
    Writes,
    /// It depends on which other lanes make it.
    Convergent,
}

pub struct Entry {
    pub name: &'static str,
    pub opcode: u32,
    /// The function's name after `dx.op.`, which many operations may share.
    pub class: &'static str,
    /// The types that it takes as `T`, as MLIR and DXIL both spell them.
    pub overloads: &'static [&'static str],
    /// Without the opcode.
    pub parameters: &'static [Part],
    pub result: Option<Part>,
    pub effect: Effect,
    /// The minor number of the first shader model 6 that has it.
    pub since: u32,
}

use Part::{Handle as H, Record, Row, T};

const B: Part = Part::Int(1);
const I8: Part = Part::Int(8);
const I: Part = Part::Int(32);
const F: Part = Part::Real(shale_define::Float::F32);
const BINDING: Part = Record("ResBind", &[I, I, I, I8]);
const PROPERTIES: Part = Record("ResourceProperties", &[I, I]);
/// Four values and a status.
const TEXEL: Part = Record("ResRet", &[T, T, T, T, I]);
const DIMENSIONS: Part = Record("Dimensions", &[I, I, I, I]);
const HALVES: Part = Record("splitdouble", &[I, I]);
const BALLOT: Part = Record("fouri32", &[I, I, I, I]);

const NONE: &[&str] = &[];
const I1: &[&str] = &["i1"];
const I32: &[&str] = &["i32"];
const F32: &[&str] = &["f32"];
const F64: &[&str] = &["f64"];
const NARROW: &[&str] = &["f16", "f32"];
const REAL: &[&str] = &["f16", "f32", "f64"];
const WHOLE: &[&str] = &["i16", "i32", "i64"];
const ATOMIC: &[&str] = &["i32", "i64"];
const TYPED: &[&str] = &["f16", "f32", "i16", "i32"];
const NUMBER: &[&str] = &["f16", "f32", "f64", "i16", "i32", "i64"];
const ANY: &[&str] = &["f16", "f32", "f64", "i1", "i16", "i32", "i64"];

macro_rules! operations {
    ($($opcode:literal $name:ident $class:literal $overloads:ident ($($parameter:ident)*)
       $(-> $result:ident)?, $effect:ident $(since $since:literal)?;)*) => {
        /// A `dx.op` operation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Operation { $($name),* }

        const ALL: &[(Operation, Entry)] = &[$((Operation::$name, Entry {
            name: stringify!($name),
            opcode: $opcode,
            class: $class,
            overloads: $overloads,
            parameters: &[$($parameter),*],
            result: [$(Some($result),)? None][0],
            effect: Effect::$effect,
            since: [$($since,)? 0][0],
        })),*];
    };
}

operations! {
    6 FAbs "unary" REAL (T) -> T, Pure;
    7 Saturate "unary" REAL (T) -> T, Pure;
    8 IsNaN "isSpecialFloat" NARROW (T) -> B, Pure;
    9 IsInf "isSpecialFloat" NARROW (T) -> B, Pure;
    10 IsFinite "isSpecialFloat" NARROW (T) -> B, Pure;
    12 Cos "unary" NARROW (T) -> T, Pure;
    13 Sin "unary" NARROW (T) -> T, Pure;
    14 Tan "unary" NARROW (T) -> T, Pure;
    15 Acos "unary" NARROW (T) -> T, Pure;
    16 Asin "unary" NARROW (T) -> T, Pure;
    17 Atan "unary" NARROW (T) -> T, Pure;
    18 Hcos "unary" NARROW (T) -> T, Pure;
    19 Hsin "unary" NARROW (T) -> T, Pure;
    20 Htan "unary" NARROW (T) -> T, Pure;
    21 Exp "unary" NARROW (T) -> T, Pure;
    22 Frc "unary" NARROW (T) -> T, Pure;
    23 Log "unary" NARROW (T) -> T, Pure;
    24 Sqrt "unary" NARROW (T) -> T, Pure;
    25 Rsqrt "unary" NARROW (T) -> T, Pure;
    26 RoundNe "unary" NARROW (T) -> T, Pure;
    27 RoundNi "unary" NARROW (T) -> T, Pure;
    28 RoundPi "unary" NARROW (T) -> T, Pure;
    29 RoundZ "unary" NARROW (T) -> T, Pure;
    30 Bfrev "unary" WHOLE (T) -> T, Pure;
    31 Countbits "unaryBits" WHOLE (T) -> I, Pure;
    32 FirstbitLo "unaryBits" WHOLE (T) -> I, Pure;
    33 FirstbitHi "unaryBits" WHOLE (T) -> I, Pure;
    34 FirstbitSHi "unaryBits" WHOLE (T) -> I, Pure;
    35 FMax "binary" REAL (T T) -> T, Pure;
    36 FMin "binary" REAL (T T) -> T, Pure;
    37 IMax "binary" WHOLE (T T) -> T, Pure;
    38 IMin "binary" WHOLE (T T) -> T, Pure;
    39 UMax "binary" WHOLE (T T) -> T, Pure;
    40 UMin "binary" WHOLE (T T) -> T, Pure;
    46 FMad "tertiary" REAL (T T T) -> T, Pure;
    47 Fma "tertiary" F64 (T T T) -> T, Pure;
    54 Dot2 "dot2" NARROW (T T T T) -> T, Pure;
    55 Dot3 "dot3" NARROW (T T T T T T) -> T, Pure;
    56 Dot4 "dot4" NARROW (T T T T T T T T) -> T, Pure;
    57 CreateHandle "createHandle" NONE (I8 I I B) -> H, Reads;
    59 CBufferLoadLegacy "cbufferLoadLegacy" NUMBER (H I) -> Row, Reads;
    60 Sample "sample" NARROW (H H F F F F I I I F) -> TEXEL, Convergent;
    61 SampleBias "sampleBias" NARROW (H H F F F F I I I F F) -> TEXEL, Convergent;
    62 SampleLevel "sampleLevel" NARROW (H H F F F F I I I F) -> TEXEL, Reads;
    63 SampleGrad "sampleGrad" NARROW (H H F F F F I I I F F F F F F F) -> TEXEL, Reads;
    64 SampleCmp "sampleCmp" NARROW (H H F F F F I I I F F) -> TEXEL, Convergent;
    65 SampleCmpLevelZero "sampleCmpLevelZero" NARROW (H H F F F F I I I F) -> TEXEL, Reads;
    66 TextureLoad "textureLoad" TYPED (H I I I I I I I) -> TEXEL, Reads;
    67 TextureStore "textureStore" TYPED (H I I I T T T T I8), Writes;
    68 BufferLoad "bufferLoad" TYPED (H I I) -> TEXEL, Reads;
    69 BufferStore "bufferStore" TYPED (H I I T T T T I8), Writes;
    70 BufferUpdateCounter "bufferUpdateCounter" NONE (H I8) -> I, Writes;
    71 CheckAccessFullyMapped "checkAccessFullyMapped" I32 (T) -> B, Reads;
    72 GetDimensions "getDimensions" NONE (H I) -> DIMENSIONS, Reads;
    73 TextureGather "textureGather" TYPED (H H F F F F I I I) -> TEXEL, Reads;
    74 TextureGatherCmp "textureGatherCmp" TYPED (H H F F F F I I I F) -> TEXEL, Reads;
    78 AtomicBinOp "atomicBinOp" ATOMIC (H I I I I T) -> T, Writes;
    79 AtomicCompareExchange "atomicCompareExchange" ATOMIC (H I I I T T) -> T, Writes;
    80 Barrier "barrier" NONE (I), Convergent;
    81 CalculateLod "calculateLOD" F32 (H H F F F B) -> T, Convergent;
    82 Discard "discard" NONE (B), Writes;
    83 DerivCoarseX "unary" NARROW (T) -> T, Convergent;
    84 DerivCoarseY "unary" NARROW (T) -> T, Convergent;
    85 DerivFineX "unary" NARROW (T) -> T, Convergent;
    86 DerivFineY "unary" NARROW (T) -> T, Convergent;
    93 ThreadId "threadId" I32 (I) -> T, Pure;
    94 GroupId "groupId" I32 (I) -> T, Pure;
    95 ThreadIdInGroup "threadIdInGroup" I32 (I) -> T, Pure;
    96 FlattenedThreadIdInGroup "flattenedThreadIdInGroup" I32 () -> T, Pure;
    101 MakeDouble "makeDouble" F64 (I I) -> T, Pure;
    102 SplitDouble "splitDouble" F64 (T) -> HALVES, Pure;
    110 WaveIsFirstLane "waveIsFirstLane" NONE () -> B, Convergent;
    111 WaveGetLaneIndex "waveGetLaneIndex" NONE () -> I, Reads;
    112 WaveGetLaneCount "waveGetLaneCount" NONE () -> I, Pure;
    113 WaveAnyTrue "waveAnyTrue" NONE (B) -> B, Convergent;
    114 WaveAllTrue "waveAllTrue" NONE (B) -> B, Convergent;
    115 WaveActiveAllEqual "waveActiveAllEqual" ANY (T) -> B, Convergent;
    116 WaveActiveBallot "waveActiveBallot" NONE (B) -> BALLOT, Convergent;
    117 WaveReadLaneAt "waveReadLaneAt" ANY (T I) -> T, Convergent;
    118 WaveReadLaneFirst "waveReadLaneFirst" ANY (T) -> T, Convergent;
    119 WaveActiveOp "waveActiveOp" NUMBER (T I8 I8) -> T, Convergent;
    120 WaveActiveBit "waveActiveBit" WHOLE (T I8) -> T, Convergent;
    121 WavePrefixOp "wavePrefixOp" NUMBER (T I8 I8) -> T, Convergent;
    122 QuadReadLaneAt "quadReadLaneAt" ANY (T I) -> T, Convergent;
    123 QuadOp "quadOp" ANY (T I8) -> T, Convergent;
    130 LegacyF32ToF16 "legacyF32ToF16" NONE (F) -> I, Pure;
    131 LegacyF16ToF32 "legacyF16ToF32" NONE (I) -> F, Pure;
    135 WaveAllBitCount "waveAllOp" NONE (B) -> I, Convergent;
    136 WavePrefixBitCount "wavePrefixOp" NONE (B) -> I, Convergent;
    139 RawBufferLoad "rawBufferLoad" NUMBER (H I I I8 I) -> TEXEL, Reads since 2;
    140 RawBufferStore "rawBufferStore" NUMBER (H I I T T T T I8 I), Writes since 2;
    163 Dot4AddI8Packed "dot4AddPacked" I32 (T I I) -> T, Pure since 4;
    164 Dot4AddU8Packed "dot4AddPacked" I32 (T I I) -> T, Pure since 4;
    216 AnnotateHandle "annotateHandle" NONE (H PROPERTIES) -> H, Pure since 6;
    217 CreateHandleFromBinding "createHandleFromBinding" NONE (BINDING I B) -> H, Pure since 6;
    221 IsHelperLane "isHelperLane" I1 () -> T, Reads since 6;
    224 SampleCmpLevel "sampleCmpLevel" NARROW (H H F F F F I I I F F) -> TEXEL, Reads since 7;
    254 SampleCmpGrad "sampleCmpGrad" NARROW (H H F F F F I I I F F F F F F F F) -> TEXEL, Reads since 8;
    255 SampleCmpBias "sampleCmpBias" NARROW (H H F F F F I I I F F F) -> TEXEL, Convergent since 8;
}

impl Operation {
    pub(crate) fn entry(self) -> &'static Entry {
        &ALL[self as usize].1
    }

    fn named(name: &str) -> Option<Self> {
        ALL.iter().find(|(_, entry)| entry.name == name).map(|&(operation, _)| operation)
    }

    pub fn effect(self) -> Effect {
        self.entry().effect
    }

    /// The minor number of the first shader model 6 that has it.
    pub fn since(self) -> u32 {
        self.entry().since
    }

    pub fn is_overloaded(self) -> bool {
        !self.entry().overloads.is_empty()
    }
}

param! {
    Operation, "the name of a DXIL operation",
    store(value, context) Attribute::string(context, value.entry().name),
    load(attribute) Operation::named(attribute.as_str()?),
    parse(parser) {
        let (mark, name) = (parser.mark(), parser.name()?.as_str().unwrap_or_default());
        Operation::named(name).map_or_else(|| parser.fail_at(mark, "expected a DXIL operation"), Ok)
    },
    print(printer) printer.name(value.entry().name),
}

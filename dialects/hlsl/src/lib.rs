//! The `hlsl` dialect: shader resources as HLSL means them, their layout, and intrinsics.
//!
//! Arithmetic, functions and control flow use MLIR's own dialects.

pub mod layout;
mod ops;
mod target;
mod types;

pub use ops::*;
pub use target::{Packing, SHADER_MODEL, TARGET_ENV};
pub use types::*;

use shale_define::{Attribute, Builder, Dialect, Op, Type, definitions, stock::arith};

pub static DIALECT: Dialect = Dialect {
    name: "hlsl",
    summary: "Shader resources as HLSL means them, memory, and the intrinsics that `arith`, `math` \
              and `vector` lack. [hlsl.md](../hlsl.md) is the guide.",
    types: definitions![
        Array,
        Matrix,
        Struct,
        Declared,
        Ptr,
        DevicePtr,
        Address,
        Token,
        StructuredBuffer,
        ByteBuffer,
        TypedBuffer,
        Texture,
        SubpassInput,
        Sampler,
        ConstantBuffer,
        TextureBuffer,
        PushConstants,
        AccelerationStructure,
        Counter,
    ],
    attributes: definitions![Member, Slot, SourceLayout],
    ops: definitions![
        Resource,
        Global,
        SpecConstant,
        Declare,
        EntryPoint,
        Handle,
        NonUniform,
        Element,
        Bytes,
        Contents,
        IsMapped,
        Length,
        Stride,
        CounterOf,
        Increment,
        Decrement,
        Append,
        Consume,
        Fetch,
        Sample,
        Gather,
        LevelOfDetail,
        Size,
        Levels,
        Samples,
        IsResident,
        SubpassLoad,
        Local,
        Variable,
        MemberPtr,
        Index,
        Load,
        Store,
        Atomic,
        CompareExchange,
        FromAddress,
        ToAddress,
        Deref,
        Constant,
        Specialized,
        Construct,
        Extract,
        Insert,
        Bitcast,
        SystemValue,
        Intrinsic,
        Product,
        Transpose,
        Determinant,
        Wave,
        Derivative,
        Interpolate,
        Barrier,
        Discard,
        IsHelper,
        Clock,
        Print,
        Label,
        LoopToken,
        Within,
        AddressOf,
        AsPointer,
        Distance,
        Offset,
        Peek,
        Poke,
        CopyBytes,
        SetBytes,
        Text,
        FromBinding,
        CounterFromBinding,
    ],
    constant: Some(materialize),
    inlinable: true,
};

fn materialize<'c>(builder: &Builder<'c>, value: Attribute<'c>, ty: Type<'c>) -> Option<Op<'c>> {
    match value.ty() {
        Some(own) if own == ty => arith::constant(builder, value).op(),
        _ => Constant::fits(value, ty).then(|| *Constant::build(builder, value, ty)),
    }
}

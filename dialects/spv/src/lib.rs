//! The `spv` dialect: all of SPIR-V as MLIR ops, with a lossless reader and writer.
//!
//! | To | Use |
//! | --- | --- |
//! | build an instruction | [`emit`], [`compute`], [`constant`], [`operands!`] |
//! | read one | [`Instruction`], or a view such as [`FAdd`] and [`gl::Sqrt`] |
//! | make or read a type | [`PointerType`] and its kin, or [`TypeForm`] for any |
//! | shape a module | [`Module`], [`Function`], [`Struct`], [`Global`], [`Ref`] |
//! | branch | [`branch`], [`branch_conditional`], [`switch`], [`Labels`] |
//! | name and decorate | [`set_name`], [`decorate`], [`annotate`], [`Annotations`] |
//! | declare what a module needs | [`deduce`], [`add_missing`] |
//! | go to and from a binary | [`read()`], [`write()`] |
//! | go to and from MLIR's `spirv` dialect | [`bridge`] |

pub mod binary;
pub mod bridge;
mod flow;
pub mod grammar;
mod ops;
mod parts;
mod read;
mod requirements;
mod text;
mod types;
mod verify;
mod write;

pub use grammar::{Opcode, Version};
pub use ops::branch::{AnyBranch, Merge, branch, branch_conditional, switch};
pub use ops::constant::constant;
pub use ops::function::Function;
pub use ops::global::Global;
pub use ops::instruction::{Instruction, compute, emit};
pub use ops::label::Labels;
pub use ops::module::Module;
pub use ops::reference::Ref;
pub use ops::structure::{Member, Struct, part_type};
pub use ops::views::{Typed, core::*, gl};
pub use ops::{DIALECT, annotate, decorate, set_name};
pub use parts::annotations::{Annotations, Decoration};
pub use parts::constant::{ConstantKind, ConstantValue};
pub use parts::operand::{Operand, Operands};
pub use read::read;
pub use requirements::{Target, add_missing, deduce};
pub use spirv;
pub use types::{
    ArrayType, ImageShape, ImageType, MatrixType, PointerType, SampledImageType, StructType,
    TypeForm, element_type, sampler_type, void_type,
};
pub use write::write;

//! The binary form as a list of instructions. Nothing here knows about MLIR.

mod decode;
mod encode;

pub use decode::{Binary, DecodeError, Fault, Id, Instruction, Operand};
pub use encode::{Encoder, TooLong, bytes};

/// The words before the first instruction: magic number, version, generator, id bound, schema.
pub(crate) const HEADER_WORDS: usize = 5;

/// Whether `bytes` begin like a SPIR-V binary, in either byte order.
pub fn is_spirv(bytes: &[u8]) -> bool {
    let magic = spirv::MAGIC_NUMBER;
    bytes.starts_with(&magic.to_le_bytes()) || bytes.starts_with(&magic.to_be_bytes())
}

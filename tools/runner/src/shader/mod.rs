//! Reads from a SPIR-V module the little that the runner must know.
//!
//! rspirv's loader refuses some valid modules, and a runner should take whatever a driver does.
//! So the words are only cut into instructions here, and unknown ones are passed over.

mod index;
mod interface;
mod signature;
mod workgroup;

use rspirv::spirv::{ExecutionMode, MAGIC_NUMBER, Op};

pub(crate) use interface::{Interface, Variable};
pub use signature::Scalar;
pub(crate) use signature::{Component, Number, Signature};
pub(crate) use workgroup::Workgroup;

use crate::Stage;

const HEADER_WORDS: usize = 5;

/// Why the shader cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShaderError {
    #[error("this is not a SPIR-V binary")]
    NotSpirv,
    #[error("this is SPIR-V assembly, not a binary; assemble it with spirv-as")]
    Assembly,
    #[error("the module is cut short or damaged at word {0}")]
    Damaged(usize),
    #[error("the module has no {stage} entry point '{wanted}'; it has {found:?}")]
    NoEntryPoint { stage: Stage, wanted: String, found: Vec<String> },
}

/// The words of a SPIR-V file of either byte order.
pub fn words_from_bytes(bytes: &[u8]) -> Result<Vec<u32>, ShaderError> {
    let (words, rest) = bytes.as_chunks();
    let decode = [u32::from_le_bytes, u32::from_be_bytes]
        .into_iter()
        .find(|decode| words.first().is_some_and(|&first| decode(first) == MAGIC_NUMBER));
    match decode {
        Some(decode) if rest.is_empty() => Ok(words.iter().copied().map(decode).collect()),
        Some(_) => Err(ShaderError::Damaged(words.len())),
        None if String::from_utf8_lossy(bytes).contains("OpCapability") => {
            Err(ShaderError::Assembly)
        }
        None => Err(ShaderError::NotSpirv),
    }
}

pub(crate) struct Module<'a> {
    /// Major, then minor.
    pub version: (u8, u8),
    instructions: Vec<(Op, &'a [u32])>,
}

impl<'a> Module<'a> {
    pub fn parse(words: &'a [u32]) -> Result<Self, ShaderError> {
        let Some(&[MAGIC_NUMBER, version, ..]) = words.first_chunk::<HEADER_WORDS>() else {
            return Err(ShaderError::NotSpirv);
        };
        let mut instructions = Vec::new();
        let mut at = HEADER_WORDS;
        while let Some(&first) = words.get(at) {
            let end = at + (first >> 16) as usize;
            let operands = words.get(at + 1..end).ok_or(ShaderError::Damaged(at))?;
            instructions.extend(Op::from_u32(first & 0xFFFF).map(|op| (op, operands)));
            at = end;
        }
        let [_, major, minor, _] = version.to_be_bytes();
        let module = Self { version: (major, minor), instructions };
        if module.all(Op::Function).count() != module.all(Op::FunctionEnd).count() {
            return Err(ShaderError::Damaged(at));
        }
        Ok(module)
    }

    pub fn capabilities(&self) -> impl Iterator<Item = u32> {
        self.all(Op::Capability).flatten().copied()
    }

    pub fn extensions(&self) -> impl Iterator<Item = String> {
        self.all(Op::Extension).map(string)
    }

    /// Each mode, between its entry point and its operands.
    pub fn execution_modes(&self) -> impl Iterator<Item = (u32, ExecutionMode, &'a [u32])> {
        self.all(Op::ExecutionMode).chain(self.all(Op::ExecutionModeId)).filter_map(|operands| {
            let (&[function, mode], rest) = operands.split_first_chunk()?;
            Some((function, ExecutionMode::from_u32(mode)?, rest))
        })
    }

    /// The operands of each instruction with this opcode.
    fn all(&self, wanted: Op) -> impl Iterator<Item = &'a [u32]> {
        self.instructions.iter().filter(move |(op, _)| *op == wanted).map(|&(_, operands)| operands)
    }
}

/// The literal string with which `words` start.
fn string(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes());
    String::from_utf8_lossy(&bytes.take_while(|&byte| byte != 0).collect::<Vec<_>>()).into_owned()
}

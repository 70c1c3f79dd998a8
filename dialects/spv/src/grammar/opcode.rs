//! Instructions, core and extended alike.

use super::{Count, Cursor, Enum, Kind, Needs, Slot, Version};
use std::fmt;

/// A core or extended instruction.
///
/// Each has a constant that works in patterns: `Opcode::IAdd`, `Opcode::GL_Sqrt`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opcode(pub(crate) u16);

/// An extended instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u8);

/// What an instruction defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yields {
    Nothing,
    /// An id without a type, such as a type or a string.
    Id,
    /// An id with a type, which may be void.
    Value,
}

struct Form {
    op_name: &'static str,
    set: Option<Set>,
    number: u32,
    yields: Yields,
    slots: &'static [Slot],
    needs: Needs,
    has_op: bool,
}

include!(concat!(env!("OUT_DIR"), "/instructions.rs"));

impl Opcode {
    pub const COUNT: usize = COUNT;

    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..COUNT as u16).map(Self)
    }

    /// The instruction with this number in `set`, or in the core if there is none.
    pub fn from_number(set: Option<Set>, number: u32) -> Option<Self> {
        let index = match set {
            None => *CORE_BY_NUMBER.get(number as usize).filter(|&&it| it != u16::MAX)?,
            Some(_) => {
                FORMS.binary_search_by_key(&(set, number), |it| (it.set, it.number)).ok()? as u16
            }
        };
        Some(Self(index))
    }

    /// The inverse of [`Opcode::name`].
    pub fn from_name(name: &str) -> Option<Self> {
        let at = BY_NAME.binary_search_by_key(&name, |&index| Self(index).name());
        Some(Self(BY_NAME[at.ok()?]))
    }

    fn form(self) -> &'static Form {
        &FORMS[self.index()]
    }

    /// Its place in [`Opcode::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// `spv.IAdd` or `spv.GL.Sqrt`.
    pub fn op_name(self) -> &'static str {
        self.form().op_name
    }

    /// `IAdd` or `GL.Sqrt`.
    pub fn name(self) -> &'static str {
        &self.op_name()["spv.".len()..]
    }

    pub fn set(self) -> Option<Set> {
        self.form().set
    }

    /// Its number within its set.
    pub fn number(self) -> u32 {
        self.form().number
    }

    pub fn yields(self) -> Yields {
        self.form().yields
    }

    /// The operands that follow the result.
    pub fn slots(self) -> &'static [Slot] {
        self.form().slots
    }

    pub fn cursor(self) -> Cursor {
        let unknown = match self {
            Self::ExecutionModeId | Self::DecorateId | Self::MemberDecorateIdEXT => Kind::Id,
            Self::DecorateString | Self::MemberDecorateString => Kind::String,
            _ => Kind::Integer,
        };
        Cursor::new(self.slots(), unknown)
    }

    /// Whether it is an op by itself, rather than a type, a `spv.global` or a part of another op.
    pub fn has_op(self) -> bool {
        self.form().has_op
    }

    pub fn needs(self) -> &'static Needs {
        &self.form().needs
    }
}

impl Set {
    /// The set that an OpExtInstImport names. A non-semantic one may have any revision.
    pub fn from_import(import: &[u8]) -> Option<Self> {
        fn family(import: &[u8]) -> &[u8] {
            if !import.starts_with(b"NonSemantic.") {
                return import;
            }
            let revision = import.iter().rev().take_while(|it| it.is_ascii_digit() || **it == b'.');
            &import[..import.len() - revision.count()]
        }
        let index = SETS.iter().position(|known| family(known.as_bytes()) == family(import))?;
        Some(Self(index as u8))
    }

    /// The name to import it by.
    pub fn import(self) -> &'static str {
        SETS[usize::from(self.0)]
    }

    pub fn is_non_semantic(self) -> bool {
        self.import().starts_with("NonSemantic.")
    }

    /// Whether it is one of the older sets of debug information, whose instructions may refer
    /// forward and may stand before a phi.
    pub fn is_legacy_debug_info(self) -> bool {
        matches!(self, Self::OPENCL_DEBUGINFO_100 | Self::DEBUGINFO)
    }
}

impl From<spirv::Op> for Opcode {
    fn from(op: spirv::Op) -> Self {
        Self::from_number(None, op as u32).expect("the tables come from the same grammar")
    }
}

impl From<spirv::GlslStd450Op> for Opcode {
    fn from(op: spirv::GlslStd450Op) -> Self {
        Self::from_number(Some(Set::GLSL_STD_450), op as u32)
            .expect("the tables come from the same grammar")
    }
}

impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

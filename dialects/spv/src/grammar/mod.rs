//! SPIR-V's grammar: which operands each instruction takes, and what it asks of the target.
//!
//! The build script derives the tables from rspirv's. Everything else in this crate follows them,
//! and has code for an opcode only where the opcode is special.

mod class;
mod cursor;
mod enums;
mod opcode;

pub use class::Section;
pub use cursor::Cursor;
pub use enums::{Enum, Enumerant, Word};
pub use opcode::{Opcode, Set, Yields};

use std::fmt;

/// A place in an instruction's list of operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub kind: Kind,
    pub count: Count,
}

/// What goes into a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Id,
    /// The id of an integer that holds an enumerant: a scope, or memory semantics.
    EnumId(Enum),
    /// The id of an extended instruction set.
    Import,
    Integer,
    /// The words of a constant, as many as its type needs.
    Number,
    String,
    Enum(Enum),
    /// The instruction inside an OpSpecConstantOp or an OpExtInst.
    Opcode,
}

/// How many operands a [`Slot`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Any,
}

/// What a module must declare in order to use an instruction or an enumerant.
#[derive(Debug)]
pub struct Needs {
    /// Any one of these will do. For a capability, these are the ones that it implies.
    pub capabilities: &'static [u32],
    /// Any one of these will do in a version before `since`.
    pub extensions: &'static [&'static str],
    /// The first version that has it without an extension.
    pub since: Option<Version>,
}

/// A version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    minor: u8,
}

impl Version {
    pub const LATEST: Self = Self::v1(6);

    /// SPIR-V 1.`minor`.
    pub const fn v1(minor: u8) -> Self {
        Self { minor }
    }

    /// From the oldest to the latest.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::LATEST.minor).map(Self::v1)
    }

    /// Reads `1.3`.
    pub fn parse(text: &str) -> Option<Self> {
        let version = Self::v1(text.strip_prefix("1.")?.parse().ok()?);
        (version <= Self::LATEST).then_some(version)
    }

    /// Reads the second word of a binary.
    pub fn from_word(word: u32) -> Option<Self> {
        let version = Self::v1((word >> 8) as u8);
        (version.word() == word && version <= Self::LATEST).then_some(version)
    }

    pub fn word(self) -> u32 {
        1 << 16 | u32::from(self.minor) << 8
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

impl Kind {
    pub fn is_id(self) -> bool {
        matches!(self, Self::Id | Self::EnumId(_) | Self::Import)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Id => f.write_str("a value"),
            Self::Import => f.write_str("the name of an instruction set"),
            Self::Integer | Self::Number => f.write_str("a literal number"),
            Self::String => f.write_str("a string"),
            Self::Opcode => f.write_str("an opcode"),
            Self::Enum(known) | Self::EnumId(known) => write!(f, "an enumerant of {known:?}"),
        }
    }
}

//! Splits a binary into instructions, and their words into ids, numbers and strings.

use super::{HEADER_WORDS, is_spirv};
use crate::grammar::{Cursor, Kind, Opcode, Set, Version, Yields};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Why a binary cannot be read, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("word {offset}: {fault}")]
pub struct DecodeError {
    /// Counted in words from the start of the file.
    pub offset: usize,
    pub fault: Fault,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the file is empty")]
    Empty,
    #[error("this is SPIR-V assembly, not a binary; assemble it with spirv-as")]
    Assembly,
    #[error("not a SPIR-V binary: it does not begin with the magic number 0x07230203")]
    Magic,
    #[error("the file is cut short")]
    Truncated,
    #[error("the file is larger than 4 GiB")]
    TooLarge,
    #[error("unknown SPIR-V version {0:#010x}")]
    Version(u32),
    #[error("unknown opcode {0}")]
    UnknownOpcode(u32),
    #[error("an instruction cannot be 0 words long")]
    ZeroLength,
    #[error("Op{0} ends where {1} should follow")]
    MissingOperand(Opcode, Kind),
    #[error("Op{0} has more words than it takes")]
    ExtraWords(Opcode),
    #[error("a string has no terminating zero")]
    OpenString,
    #[error("id {0} is outside the bound that the header states")]
    OutOfBound(u32),
}

/// An id, renumbered so that a table indexed by it is no larger than the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Id(Id),
    /// The id of a scope or of memory semantics.
    EnumId(Id),
    Word(u32),
    /// A key for [`Binary::string`].
    String(u32),
}

#[derive(Clone, Debug)]
pub struct Instruction {
    /// An OpExtInst from a known set shows as the extended instruction itself.
    pub opcode: Opcode,
    pub offset: u32,
    pub result_type: Option<Id>,
    pub result: Option<Id>,
    operands: Range<u32>,
}

/// A module whose instructions fit the grammar. Nothing else has been checked.
#[derive(Debug)]
pub struct Binary {
    pub version: Version,
    pub instructions: Vec<Instruction>,
    operands: Vec<Operand>,
    strings: Vec<Vec<u8>>,
    ids: Ids,
}

/// Ids below the number of words keep their number. The few others follow on from there.
#[derive(Debug)]
struct Ids {
    bound: u32,
    dense: u32,
    sparse: FxHashMap<u32, u32>,
}

impl Ids {
    #[inline]
    fn get(&mut self, word: u32) -> Result<Id, Fault> {
        if word == 0 || word >= self.bound {
            return Err(Fault::OutOfBound(word));
        }
        if word < self.dense {
            return Ok(Id(word));
        }
        let next = self.dense + self.sparse.len() as u32;
        Ok(Id(*self.sparse.entry(word).or_insert(next)))
    }
}

impl Binary {
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let words = words(bytes)?;
        let at = |offset| move |fault| DecodeError { offset, fault };
        let version =
            Version::from_word(words[1]).ok_or(Fault::Version(words[1])).map_err(at(1))?;
        let bound = words[3];
        let mut decoder = Decoder {
            binary: Self {
                version,
                instructions: Vec::with_capacity(words.len() / 4),
                operands: Vec::with_capacity(words.len() / 2),
                strings: Vec::new(),
                ids: Ids {
                    bound,
                    dense: bound.min(words.len() as u32),
                    sparse: FxHashMap::default(),
                },
            },
            imports: FxHashMap::default(),
            first_imports: FxHashMap::default(),
        };
        let mut offset = HEADER_WORDS;
        while offset < words.len() {
            offset += decoder.instruction(&words[offset..], offset).map_err(at(offset))?;
        }
        Ok(decoder.binary)
    }

    pub fn operands(&self, instruction: &Instruction) -> &[Operand] {
        &self.operands[instruction.operands.start as usize..instruction.operands.end as usize]
    }

    pub fn string(&self, key: u32) -> &[u8] {
        &self.strings[key as usize]
    }

    /// One more than the largest [`Id::index`].
    pub fn id_count(&self) -> usize {
        self.ids.dense as usize + self.ids.sparse.len()
    }

    /// The id that a word stands for. OpSwitch and OpGroupMemberDecorate mix ids with numbers, so
    /// their pairs are left as words.
    pub fn id(&self, word: u32) -> Option<Id> {
        if word < self.ids.dense {
            Some(Id(word))
        } else {
            self.ids.sparse.get(&word).map(|&it| Id(it))
        }
    }

    /// The number that `id` has in the file, for messages.
    pub fn number(&self, id: Id) -> u32 {
        self.ids.sparse.iter().find(|(_, it)| **it == id.0).map_or(id.0, |(&word, _)| word)
    }
}

impl Operand {
    pub fn id(self) -> Option<Id> {
        match self {
            Self::Id(id) | Self::EnumId(id) => Some(id),
            _ => None,
        }
    }

    pub fn word(self) -> Option<u32> {
        match self {
            Self::Word(word) => Some(word),
            _ => None,
        }
    }
}

fn words(bytes: &[u8]) -> Result<Vec<u32>, DecodeError> {
    let fail = |offset, fault| Err(DecodeError { offset, fault });
    if !is_spirv(bytes) {
        let is_assembly = bytes.windows(12).any(|it| it == b"OpCapability");
        return fail(
            0,
            match bytes {
                [] => Fault::Empty,
                _ if is_assembly => Fault::Assembly,
                _ => Fault::Magic,
            },
        );
    }
    let (words, rest) = bytes.as_chunks();
    if u32::try_from(bytes.len()).is_err() {
        return fail(0, Fault::TooLarge);
    }
    if words.len() < HEADER_WORDS || !rest.is_empty() {
        return fail(words.len(), Fault::Truncated);
    }
    let mut words: Vec<_> = words.iter().map(|&word| u32::from_le_bytes(word)).collect();
    if words[0] != spirv::MAGIC_NUMBER {
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    Ok(words)
}

struct Decoder {
    binary: Binary,
    /// The imports whose instructions show by name.
    imports: FxHashMap<u32, Set>,
    /// A name implies one import, so of two revisions of a set only the first has names.
    first_imports: FxHashMap<Set, Vec<u8>>,
}

impl Decoder {
    /// Decodes the instruction that `words` begin with, and returns its length.
    fn instruction(&mut self, words: &[u32], offset: usize) -> Result<usize, Fault> {
        let (length, number) = ((words[0] >> 16) as usize, words[0] & 0xffff);
        if length == 0 {
            return Err(Fault::ZeroLength);
        }
        let mut opcode = Opcode::from_number(None, number).ok_or(Fault::UnknownOpcode(number))?;
        let mut rest = words.get(1..length).ok_or(Fault::Truncated)?;
        let mut leading_id = |wanted: bool| match wanted.then(|| rest.split_off_first()) {
            Some(Some(&word)) => self.binary.ids.get(word).map(Some),
            Some(None) => Err(Fault::MissingOperand(opcode, Kind::Id)),
            None => Ok(None),
        };
        let result_type = leading_id(opcode.yields() == Yields::Value)?;
        let result = leading_id(opcode.yields() != Yields::Nothing)?;
        if let (Opcode::ExtInst, [import, number, operands @ ..]) = (opcode, rest)
            && let Some(named) = self.extended(*import, *number, operands.len())
        {
            (opcode, rest) = (named, operands);
        }

        let start = self.binary.operands.len() as u32;
        self.operands(opcode, rest)?;
        let operands = start..self.binary.operands.len() as u32;
        if opcode == Opcode::ExtInstImport {
            self.note_import(words[1]);
        }
        let offset = offset as u32;
        self.binary.instructions.push(Instruction {
            opcode,
            offset,
            result_type,
            result,
            operands,
        });
        Ok(length)
    }

    fn extended(&self, import: u32, number: u32, operands: usize) -> Option<Opcode> {
        let opcode = Opcode::from_number(Some(*self.imports.get(&import)?), number)?;
        let mut cursor = opcode.cursor();
        (0..operands).for_each(|_| cursor.advance(0));
        // Revisions of a non-semantic set differ in what is optional.
        (cursor.missing().is_none() || !opcode.set()?.is_non_semantic()).then_some(opcode)
    }

    fn note_import(&mut self, id: u32) {
        let Some(name) = self.binary.strings.last() else { return };
        if let Some(set) = Set::from_import(name)
            && self.first_imports.entry(set).or_insert_with(|| name.clone()) == name
        {
            self.imports.insert(id, set);
        }
    }

    fn operands(&mut self, opcode: Opcode, mut words: &[u32]) -> Result<(), Fault> {
        let mut cursor = opcode.cursor();
        while !words.is_empty() {
            let length = self.operand(opcode, &mut cursor, words)?;
            words = &words[length..];
        }
        cursor.missing().map_or(Ok(()), |kind| Err(Fault::MissingOperand(opcode, kind)))
    }

    #[inline]
    fn operand(
        &mut self,
        opcode: Opcode,
        cursor: &mut Cursor,
        words: &[u32],
    ) -> Result<usize, Fault> {
        let Binary { ids, strings, operands, .. } = &mut self.binary;
        let (word, mut length) = (words[0], 1);
        let kind = cursor.peek().ok_or(Fault::ExtraWords(opcode))?.kind;
        operands.push(match kind {
            Kind::Id | Kind::Import => Operand::Id(ids.get(word)?),
            Kind::EnumId(_) => Operand::EnumId(ids.get(word)?),
            Kind::String => {
                let bytes = words.iter().flat_map(|word| word.to_le_bytes());
                let text: Vec<_> = bytes.take_while(|&byte| byte != 0).collect();
                length = text.len() / 4 + 1;
                if length > words.len() {
                    return Err(Fault::OpenString);
                }
                strings.push(text);
                Operand::String(strings.len() as u32 - 1)
            }
            Kind::Opcode if opcode == Opcode::SpecConstantOp && cursor.opcode(word).is_none() => {
                return Err(Fault::UnknownOpcode(word));
            }
            _ => Operand::Word(word),
        });
        match kind {
            Kind::Import => cursor.advance_string(b""),
            _ => cursor.advance(word),
        }
        Ok(length)
    }
}

//! Packs instructions into the sections of a binary.

use super::HEADER_WORDS;
use crate::grammar::{Opcode, Section, Version};

/// The generator word. Zero is for tools that Khronos has not registered.
const GENERATOR: u32 = 0;

/// An instruction whose length does not fit its first word.
#[derive(Debug, thiserror::Error)]
#[error("Op{0} needs more than the 65535 words that an instruction can have")]
pub struct TooLong(Opcode);

/// A binary in the making. Its sections can be filled in any order.
#[derive(Default)]
pub struct Encoder {
    sections: [Vec<u32>; Section::COUNT],
    last_id: u32,
}

impl Encoder {
    pub fn fresh_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub fn section(&mut self, section: Section) -> &mut Vec<u32> {
        &mut self.sections[section as usize]
    }

    /// Appends a core instruction, given all of its words but the first.
    #[inline]
    pub fn put(&mut self, section: Section, opcode: Opcode, words: &[u32]) -> Result<(), TooLong> {
        let length = u16::try_from(words.len() + 1).map_err(|_| TooLong(opcode))?;
        let section = self.section(section);
        section.push(u32::from(length) << 16 | opcode.number());
        section.extend_from_slice(words);
        Ok(())
    }

    /// The words of a literal string.
    pub fn string(text: &[u8]) -> impl Iterator<Item = u32> {
        let (whole, rest) = text.as_chunks();
        let mut last = [0; 4];
        last[..rest.len()].copy_from_slice(rest);
        whole.iter().copied().chain([last]).map(u32::from_le_bytes)
    }

    pub fn finish(self, version: Version) -> Vec<u32> {
        let header: [u32; HEADER_WORDS] =
            [spirv::MAGIC_NUMBER, version.word(), GENERATOR, self.last_id + 1, 0];
        let sections = self.sections.iter().map(Vec::as_slice);
        [&header[..]].into_iter().chain(sections).collect::<Vec<_>>().concat()
    }
}

/// The little-endian bytes of `words`, as they go into a file.
pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

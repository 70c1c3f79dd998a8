//! Enums and masks.

use super::{Count, Kind, Needs, Slot, Version};
use std::fmt;

/// A value of an enum, or a bit of a mask.
#[derive(Debug)]
pub struct Enumerant {
    pub name: &'static str,
    pub value: u32,
    /// The operands that follow it.
    pub parameters: &'static [Slot],
    pub needs: Needs,
}

/// Something that takes one word of an instruction: a number, an enumerant or a mask.
pub trait Word: Copy {
    fn word(self) -> u32;
}

impl Word for u32 {
    fn word(self) -> u32 {
        self
    }
}

struct Table {
    is_mask: bool,
    /// In order of value.
    enumerants: &'static [Enumerant],
}

include!(concat!(env!("OUT_DIR"), "/enums.rs"));

/// The spelling of a mask with no bits.
const EMPTY_MASK: &str = "None";

impl Enum {
    pub fn is_mask(self) -> bool {
        TABLES[self as usize].is_mask
    }

    pub fn enumerants(self) -> &'static [Enumerant] {
        TABLES[self as usize].enumerants
    }

    pub fn enumerant(self, value: u32) -> Option<&'static Enumerant> {
        let all = self.enumerants();
        Some(&all[all.binary_search_by_key(&value, |it| it.value).ok()?])
    }

    pub fn value_of(self, name: &str) -> Option<u32> {
        let found = self.enumerants().iter().find(|it| it.name == name);
        found.map(|it| it.value).or((self.is_mask() && name == EMPTY_MASK).then_some(0))
    }

    /// What `word` is made of: its bits from the lowest up if this is a mask, or else itself.
    pub fn parts(self, word: u32) -> impl Iterator<Item = u32> {
        let mut rest = Some(word);
        std::iter::from_fn(move || {
            let word = rest.take()?;
            if !self.is_mask() {
                return Some(word);
            }
            let lowest = word.isolate_lowest_one();
            rest = Some(word ^ lowest);
            (lowest != 0).then_some(lowest)
        })
    }

    /// Shows `word` as `Workgroup` or `Volatile|Aligned`. A part without a name stays a number.
    pub fn spell(self, word: u32) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if self.is_mask() && word == 0 {
                return f.write_str(EMPTY_MASK);
            }
            for (index, part) in self.parts(word).enumerate() {
                f.write_str(if index == 0 { "" } else { "|" })?;
                match self.enumerant(part) {
                    Some(known) => f.write_str(known.name)?,
                    None => write!(f, "{part}")?,
                }
            }
            Ok(())
        })
    }
}

//! Finds room for the resources whose source names no number.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

/// The bindings of one set, or the registers of one class in one space.
#[derive(Default)]
pub struct Numbers {
    /// Where each range that is taken starts and ends. They do not overlap.
    taken: BTreeMap<u64, u64>,
    /// Where the last search ended, by its lowest number and its width.
    searched: FxHashMap<(u64, u64), u64>,
}

impl Numbers {
    /// Ranges must come in the order of their starts.
    pub fn reserve(&mut self, start: u64, end: u64) {
        match self.taken.last_entry() {
            Some(mut last) if *last.get() >= start => _ = last.insert(end.max(*last.get())),
            _ => _ = self.taken.insert(start, end),
        }
    }

    /// Takes the first `width` numbers in a row that are free from `lowest` on.
    pub fn take(&mut self, lowest: u64, width: u64) -> u64 {
        let start = self.searched.entry((lowest, width)).or_insert(lowest);
        while let Some((_, &end)) = self.taken.range(..*start + width).next_back()
            && end > *start
        {
            *start = end;
        }
        self.taken.insert(*start, *start + width);
        *start
    }

    /// The number from which on all are free.
    pub fn end(&self) -> u64 {
        self.taken.last_key_value().map_or(0, |(_, &end)| end)
    }
}

//! One rewrite as a hunk of a diff.

use std::{fs, iter::successors, path::Path};

use rustc_hash::FxHashMap;
use shale_define::{Listing, Located, Position, Symbol, pdl::Rewritten};

#[derive(Default)]
pub struct Differ {
    /// The lines of each source that has been quoted. One that cannot be read has none.
    sources: FxHashMap<String, Vec<String>>,
}

impl Differ {
    pub fn hunk(&mut self, pattern: &str, rewrite: &Rewritten) -> String {
        let (root, position) = (rewrite.root, rewrite.root.position());
        let place = position.as_ref().map_or("an unknown place".to_owned(), Position::to_string);
        let mut hunk = format!("@@ {place} @@ {pattern}\n");
        hunk.extend(
            position.and_then(|at| self.line(at)).map(|line| format!("  {}\n", line.trim())),
        );

        let function =
            successors(root.parent(), |op| op.parent()).find(|&op| Symbol::of(op).is_some());
        let listing = Listing::new(function.or(root.parent()).unwrap_or(root));
        hunk.extend(rewrite.removed.iter().map(|&op| format!("- {}\n", listing.op(op))));
        hunk.extend(rewrite.added.iter().map(|&op| format!("+ {}\n", listing.op(op))));
        for &(old, new) in &rewrite.replaced {
            if !new.op().is_some_and(|op| rewrite.added.contains(&op)) {
                hunk += &format!("+ // {} is now {}\n", listing.value(old), listing.value(new));
            }
        }
        hunk
    }

    fn line(&mut self, at: Position) -> Option<&String> {
        let index = at.line.checked_sub(1)? as usize;
        let read = |file: &String| {
            // The name comes from the input, and a pipe or a device might never end.
            let bytes = Path::new(file).is_file().then(|| fs::read(file).ok()).flatten();
            let bytes = bytes.unwrap_or_default();
            encoding_rs::UTF_8.decode(&bytes).0.lines().map(str::to_owned).collect()
        };
        self.sources.entry(at.file).or_insert_with_key(read).get(index)
    }
}

//! Where things are in the text. LLVM's C API does not say, and an error needs a line.

use rustc_hash::FxHashMap;

/// The words that start an instruction without a result.
const STATEMENTS: &[&str] =
    &["store", "br", "call", "tail", "ret", "switch", "unreachable", "fence", "notail", "musttail"];

#[derive(Default)]
pub struct Lines<'s> {
    /// For each function that has a body, in order: its own line, and then each instruction's.
    pub functions: Vec<Vec<u32>>,
    pub globals: FxHashMap<&'s str, u32>,
}

impl<'s> Lines<'s> {
    pub fn scan(text: &'s str) -> Self {
        let (mut lines, mut in_function) = (Self::default(), false);
        for (line, number) in text.lines().zip(1..) {
            let line = line.trim_ascii();
            let (word, rest) = line.split_at(line.bytes().take_while(|&it| it != b' ').count());
            match (word, lines.functions.last_mut()) {
                ("define", _) => {
                    lines.functions.push(vec![number]);
                    in_function = true;
                }
                ("}", _) => in_function = false,
                (_, Some(function)) if in_function => {
                    if word.starts_with('%') && rest.starts_with(" =") || STATEMENTS.contains(&word)
                    {
                        function.push(number);
                    }
                }
                _ => lines
                    .globals
                    .extend(word.strip_prefix('@').map(|name| (name.trim_matches('"'), number))),
            }
        }
        lines
    }
}

//! Tokens as text again.

use std::fmt::Write;

use crate::text::{At, Flags, Kind, Lexer, Token, Unit};

/// A longer run of empty lines becomes a `#line`.
const LONGEST_GAP: u32 = 8;

/// The tokens on one line, with a space wherever they had any.
pub fn spell(tokens: &[Token]) -> String {
    let spaced = tokens.iter().enumerate().flat_map(|(index, token)| {
        [if index > 0 && token.flags.contains(Flags::AFTER_SPACE) { " " } else { "" }, token.text]
    });
    spaced.collect()
}

/// Whether two tokens would be read as others without a space between them.
fn would_fuse(left: &str, right: &str) -> bool {
    Lexer::new(&[left, right].concat(), At(0)).token().text != left
}

/// A source that gives these tokens, each on the line that it came from.
pub fn print(unit: &Unit, tokens: &[Token], mut row_major: bool) -> String {
    let (mut out, mut file, mut line, mut previous) = (String::new(), "", 0, "");
    for token in tokens.iter().filter(|token| token.kind != Kind::End) {
        if token.flags.contains(Flags::ROW_MAJOR) != row_major {
            (row_major, file) = (!row_major, "");
            let order = if row_major { "row" } else { "column" };
            _ = write!(out, "\n#pragma pack_matrix({order}_major)");
        }
        let (its_file, its_line, column) = unit.locate(token.at);
        if its_file != file || its_line > line + LONGEST_GAP {
            _ = writeln!(out, "\n#line {its_line} {its_file:?}");
            (file, line) = (its_file, its_line);
        }
        out.extend((line..its_line).map(|_| '\n'));
        if out.ends_with('\n') {
            out.extend((1..column.min(100)).map(|_| ' '));
        } else if token.flags.contains(Flags::AFTER_SPACE) || would_fuse(previous, token.text) {
            out.push(' ');
        }
        out.push_str(token.text);
        (line, previous) = (line.max(its_line), token.text);
    }
    format!("{}\n", out.trim_start())
}

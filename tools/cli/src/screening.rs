//! What is wrong with a text, where MLIR's or LLVM's parser would not say.

use shale_define::{Diagnostic, Located, Position, Result};

use crate::Format;

/// Twice the nesting that SPIR-V allows in control flow.
const DEEPEST: usize = 2048;

/// The parsers allocate for each lane of a vector, and for each result before the one that is named.
const WIDEST: u64 = 1 << 16;

/// They take quadratic time or worse over the digits of a number.
const MOST_DIGITS: usize = 1024;

/// Characters that come with text from web pages and word processors.
const PASTED: &[(&str, &str)] = &[
    ("\u{a0}\u{202f}", "a no-break space"),
    ("\u{200b}\u{2060}\u{feff}", "a space of no width"),
    ("\u{2018}\u{2019}\u{201c}\u{201d}", "a curly quote"),
    ("\u{2013}\u{2014}\u{2212}", "a dash that is not a hyphen"),
];

fn position(file: &str, text: &str, offset: usize) -> Position {
    let line = text[..offset].split('\n');
    let column = line.clone().next_back().map_or(0, str::len) as u32 + 1;
    Position { file: file.to_owned(), line: line.count() as u32, column }
}

/// The product of the numbers that `text` starts with, as in `4x4xf32` or `vscale x 4 x float`.
fn lanes(text: &str) -> u64 {
    let is_filler = |it: char| it.is_ascii_whitespace() || "x[]".contains(it);
    let mut rest = text.trim_ascii_start().trim_start_matches("vscale");
    let mut lanes = 1_u64;
    loop {
        rest = rest.trim_start_matches(is_filler);
        let (radix, number) = rest.strip_prefix("u0x").map_or((10, rest), |hex| (16, hex));
        let end = number.find(|it: char| !it.is_digit(radix)).unwrap_or(number.len());
        if end == 0 {
            return lanes;
        }
        lanes =
            lanes.saturating_mul(u64::from_str_radix(&number[..end], radix).unwrap_or(u64::MAX));
        rest = &number[end..];
    }
}

fn has_long_number(text: &str) -> bool {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && !"_.$@%!^".contains(it));
    words
        .filter(|word| word.len() > MOST_DIGITS)
        .any(|word| word.starts_with(|it: char| it.is_ascii_digit()) || word[1..].starts_with("0x"))
}

/// Refuses what would cost the parser too much stack, memory or time.
pub(crate) fn check_sizes(file: &str, text: &str, format: Format) -> Result<()> {
    let (is_llvm, mut matters) = (format == Format::Llvm, [false; 256]);
    let own: &[u8] = if is_llvm { b";" } else { b"/#" };
    b"([{<)]}>\"".iter().chain(own).for_each(|&byte| matters[usize::from(byte)] = true);
    let refuse = |offset, why: String| Err(position(file, text, offset).error(why));
    let (mut depth, mut bytes) = (0_usize, text.as_bytes().iter());
    loop {
        let start = text.len() - bytes.len();
        let byte = bytes.find(|&&byte| matters[usize::from(byte)]);
        let offset = text.len() - bytes.len() - usize::from(byte.is_some());
        if offset - start > MOST_DIGITS && has_long_number(&text[start..offset]) {
            return refuse(start, format!("a number after this has over {MOST_DIGITS} digits"));
        }
        let Some(byte) = byte else { return Ok(()) };
        let (before, after) = (&text[..offset], &text[offset + 1..]);
        match byte {
            b'(' | b'[' | b'{' | b'<' if depth == DEEPEST => {
                return refuse(offset, format!("brackets are nested more than {DEEPEST} deep"));
            }
            b'<' if (is_llvm || before.trim_ascii_end().ends_with("vector"))
                && lanes(after) > WIDEST =>
            {
                return refuse(offset, format!("this vector has more than {WIDEST} lanes"));
            }
            b'#' if after.starts_with(|it: char| it.is_ascii_digit()) && lanes(after) > WIDEST => {
                return refuse(offset, format!("no op has more than {WIDEST} results"));
            }
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b'>' if before.ends_with('-') => {}
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b'"' => {
                while let Some(b'\\') = bytes.find(|it| matches!(it, b'"' | b'\\' | b'\n')) {
                    bytes.next();
                }
            }
            b'#' => {}
            _ => _ = bytes.find(|&&it| it == b'\n'),
        }
    }
}

/// Names the character at an error, if it looks like another.
pub(crate) fn explain(error: Diagnostic, file: &str, text: &str) -> Diagnostic {
    let pasted = error.position.as_ref().filter(|at| at.file == file).and_then(|at| {
        let line = text.lines().nth(at.line.checked_sub(1)? as usize)?;
        let found =
            line.get(at.column.saturating_sub(1) as usize..)?.trim_ascii().chars().next()?;
        let (_, name) = PASTED.iter().find(|(kind, _)| kind.contains(found))?;
        Some(at.error(format!("this is {name} (U+{:04X}); type it again", u32::from(found))))
    });
    pasted.unwrap_or(error)
}

//! What is wrong with a text, where MLIR's or LLVM's parser would not say.

use shale_define::{Diagnostic, Located, Position, Result};

/// Twice the nesting that SPIR-V allows in control flow.
const DEEPEST: usize = 2048;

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

/// Refuses deep brackets. The parsers recurse on them, and the printer indents by them.
pub(crate) fn check_nesting(file: &str, text: &str, comment: u8) -> Result<()> {
    let mut matters = [false; 256];
    b"([{<)]}>\"".iter().chain([&comment]).for_each(|&byte| matters[usize::from(byte)] = true);
    let (mut depth, mut bytes) = (0_usize, text.as_bytes().iter());
    while let Some(byte) = bytes.find(|&&byte| matters[usize::from(byte)]) {
        let offset = text.len() - bytes.len() - 1;
        match byte {
            b'(' | b'[' | b'{' | b'<' if depth == DEEPEST => {
                let message = format!("brackets are nested more than {DEEPEST} deep");
                return Err(position(file, text, offset).error(message));
            }
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b'>' if text[..offset].ends_with('-') => {}
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b'"' => {
                while let Some(b'\\') = bytes.find(|it| matches!(it, b'"' | b'\\' | b'\n')) {
                    bytes.next();
                }
            }
            _ => _ = bytes.find(|&&it| it == b'\n'),
        }
    }
    Ok(())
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

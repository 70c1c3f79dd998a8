//! Cuts text into tokens, which borrow their spelling from it.

use super::At;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    Number,
    /// With its quotes.
    Text,
    Character,
    Punctuation,
    /// What is an error only if it reaches the parser.
    Stray,
    /// The end of the expansion of the macro that it names. Only the preprocessor sees these.
    MacroEnd,
    End,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u8 {
        const STARTS_LINE = 1;
        const AFTER_SPACE = 2;
        /// It names a macro from within that macro, and so is never expanded.
        const INERT = 4;
        /// Where it stands, `#pragma pack_matrix` or a flag makes matrices row-major.
        const ROW_MAJOR = 8;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub at: At,
    pub kind: Kind,
    pub flags: Flags,
}

impl<'a> Token<'a> {
    pub fn new(kind: Kind, text: &'a str, at: At) -> Self {
        Self { text, at, kind, flags: Flags::empty() }
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    next: usize,
    start: At,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

/// The length of a backslash and the line's end after it.
fn splice(bytes: &[u8]) -> Option<usize> {
    let blanks = bytes.strip_prefix(b"\\")?.iter().take_while(|it| b" \t\r".contains(it)).count();
    (bytes.get(1 + blanks) == Some(&b'\n')).then_some(blanks + 2)
}

/// The length up to the end of the line.
fn rest_of_line(bytes: &[u8]) -> usize {
    let mut length = 0;
    while bytes.get(length).is_some_and(|&byte| byte != b'\n') {
        length += splice(&bytes[length..]).unwrap_or(1);
    }
    length
}

fn number(bytes: &[u8]) -> usize {
    let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let (mut length, mut has_point) = (0, is_hex);
    loop {
        length += match bytes[length..] {
            [b'e' | b'E', b'+' | b'-', ..] if !is_hex => 2,
            [b'.', b'#', b'I', b'N', b'F', ..] => 5,
            // In `1.xxx` the point starts a swizzle.
            [b'.', b'x' | b'r', ..] => return length,
            [b'.', ..] if !std::mem::replace(&mut has_point, true) => 1,
            [byte, ..] if is_word(byte) => 1,
            _ => return length,
        }
    }
}

fn quoted(bytes: &[u8]) -> Option<usize> {
    let mut length = 1;
    loop {
        length += match *bytes.get(length)? {
            b'\n' => return None,
            b'\\' => splice(&bytes[length..]).unwrap_or(2),
            byte if byte == bytes[0] => return Some(length + 1),
            _ => 1,
        }
    }
}

fn punctuation(bytes: &[u8]) -> usize {
    match *bytes {
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => 3,
        [first, b'=', ..] if b"+-*/%&|^<>=!".contains(&first) => 2,
        [first, second, ..] if first == second && b"+-&|<>:#".contains(&first) => 2,
        _ => 1,
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, start: At) -> Self {
        Self { text, next: 0, start }
    }

    /// All the tokens of a text that has no file of its own, placed at `at`.
    pub fn tokens(text: &'a str, at: At) -> impl Iterator<Item = Token<'a>> {
        let mut lexer = Self::new(text, At(0));
        std::iter::repeat_with(move || Token { at, ..lexer.token() })
            .take_while(|token| token.kind != Kind::End)
    }

    fn skip_blanks(&mut self) -> Flags {
        let mut flags = if self.next == 0 { Flags::STARTS_LINE } else { Flags::empty() };
        loop {
            let rest = &self.text.as_bytes()[self.next..];
            let length = match rest {
                [b' ' | b'\t' | b'\r' | 0x0b | 0x0c | 0x1a, ..] => Some(1),
                [b'\n', ..] => {
                    flags |= Flags::STARTS_LINE;
                    Some(1)
                }
                [b'/', b'/', ..] => Some(rest_of_line(rest)),
                [b'/', b'*', ..] => self.text[self.next + 2..].find("*/").map(|end| end + 4),
                _ => splice(rest),
            };
            let Some(length) = length else { return flags };
            self.next += length;
            flags |= Flags::AFTER_SPACE;
        }
    }

    pub fn token(&mut self) -> Token<'a> {
        let flags = self.skip_blanks();
        let (from, rest) = (self.next, &self.text[self.next..]);
        let bytes = rest.as_bytes();
        let (kind, length) = match *bytes {
            [] => (Kind::End, 0),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number(bytes)),
            [byte, ..] if is_word(byte) => {
                (Kind::Word, bytes.iter().take_while(|&&byte| is_word(byte)).count())
            }
            [quote @ (b'"' | b'\''), ..] => match quoted(bytes) {
                Some(length) => (if quote == b'"' { Kind::Text } else { Kind::Character }, length),
                None => (Kind::Stray, rest_of_line(bytes)),
            },
            [b'/', b'*', ..] => (Kind::Stray, rest.len()),
            [byte, ..] if byte.is_ascii_punctuation() => (Kind::Punctuation, punctuation(bytes)),
            _ => (Kind::Stray, rest.ceil_char_boundary(1)),
        };
        self.next += length;
        Token { text: &rest[..length], at: At(self.start.0 + from as u32), kind, flags }
    }

    /// The tokens that are left on this line.
    pub fn line(&mut self) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        loop {
            let (before, token) = (self.next, self.token());
            if token.kind == Kind::End || token.flags.contains(Flags::STARTS_LINE) {
                self.next = before;
                return tokens;
            }
            tokens.push(token);
        }
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn spellings(text: &str) -> Vec<&str> {
        Lexer::tokens(text, At(0)).map(|token| token.text).collect()
    }

    #[test]
    fn a_swizzle_is_not_part_of_a_number() {
        assert_eq!(spellings("1.xx 2.5f.rr"), ["1", ".", "xx", "2.5f", ".", "rr"]);
        assert_eq!(spellings("1.e-3f 0xe+1 .5"), ["1.e-3f", "0xe", "+", "1", ".5"]);
    }

    #[test]
    fn the_longest_operator_wins() {
        assert_eq!(spellings("a>>=b+++c::d"), ["a", ">>=", "b", "++", "+", "c", "::", "d"]);
    }

    #[test]
    fn a_backslash_continues_a_comment() {
        assert_eq!(spellings("a // b \\\r\n c\n d /* e */ f"), ["a", "d", "f"]);
    }
}

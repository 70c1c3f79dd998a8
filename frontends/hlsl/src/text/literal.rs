//! The values of numbers and strings.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suffix {
    None,
    Unsigned,
    /// Of 64 bits.
    Long,
    UnsignedLong,
    Half,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Bool(bool),
    Integer { value: u64, suffix: Suffix, is_decimal: bool },
    Real(f64, Suffix),
}

impl Literal {
    pub fn number(text: &str) -> Option<Self> {
        let (digits, radix) = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => (&text[2..], 16),
            [b'0', b'b' | b'B', ..] => (&text[2..], 2),
            _ if text.contains(['.', 'e', 'E', 'f', 'F', 'h', 'H']) => return Self::real(text),
            [b'0', ..] => (text, 8),
            _ => (text, 10),
        };
        let (digits, suffix) = digits.split_at(digits.trim_end_matches(['u', 'U', 'l', 'L']).len());
        let suffix = match (suffix.matches(['u', 'U']).count(), suffix.len()) {
            (0, 0) => Suffix::None,
            (1, 1) => Suffix::Unsigned,
            (0, 1 | 2) => Suffix::Long,
            (1, 2 | 3) => Suffix::UnsignedLong,
            _ => return None,
        };
        let value = u64::from_str_radix(digits, radix).ok()?;
        Some(Self::Integer { value, suffix, is_decimal: radix == 10 })
    }

    fn real(text: &str) -> Option<Self> {
        if text.starts_with("1.#INF") {
            return Some(Self::Real(f64::INFINITY, Suffix::Float));
        }
        let suffix = match text.as_bytes().last()?.to_ascii_lowercase() {
            b'f' => Suffix::Float,
            b'h' => Suffix::Half,
            b'l' => Suffix::Long,
            _ => Suffix::None,
        };
        let digits = &text[..text.len() - usize::from(suffix != Suffix::None)];
        Some(Self::Real(digits.parse().ok()?, suffix))
    }

    pub fn character(text: &str) -> Option<Self> {
        let [byte] = unquote(text).into_bytes()[..] else { return None };
        Some(Self::Integer { value: byte.into(), suffix: Suffix::None, is_decimal: true })
    }
}

/// What a string or a character stands for.
pub fn unquote(text: &str) -> String {
    let (mut characters, mut plain) = (text[1..text.len() - 1].chars(), String::new());
    while let Some(character) = characters.next() {
        plain.extend(match character {
            '\\' => match characters.find(|&it| it != '\r') {
                Some('n') => Some('\n'),
                Some('r') => Some('\r'),
                Some('t') => Some('\t'),
                Some('0') => Some('\0'),
                other => other.filter(|&it| it != '\n'),
            },
            _ => Some(character),
        });
    }
    plain
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn reads_each_base_and_suffix() {
        let integer =
            |value, suffix, is_decimal| Some(Literal::Integer { value, suffix, is_decimal });
        assert_eq!(Literal::number("0xFFu"), integer(255, Suffix::Unsigned, false));
        assert_eq!(Literal::number("017"), integer(15, Suffix::None, false));
        assert_eq!(Literal::number("9ULL"), integer(9, Suffix::UnsignedLong, true));
        assert_eq!(Literal::number("1.5h"), Some(Literal::Real(1.5, Suffix::Half)));
        assert_eq!(Literal::number("2e3"), Some(Literal::Real(2000.0, Suffix::None)));
    }

    #[test]
    fn refuses_what_is_no_number() {
        for text in ["09", "0x", "1uu", "1e", "1.0ff", "99999999999999999999"] {
            assert_eq!(Literal::number(text), None, "{text}");
        }
    }
}

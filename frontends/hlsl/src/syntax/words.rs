//! Operators and keywords.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Negate,
    Not,
    Complement,
}

impl Unary {
    pub fn of(sign: &str) -> Option<Self> {
        [Self::Plus, Self::Negate, Self::Not, Self::Complement]
            .into_iter()
            .find(|it| it.sign() == sign)
    }

    pub fn sign(self) -> &'static str {
        ["+", "-", "!", "~"][self as usize]
    }
}

macro_rules! binary_operators {
    ($($name:ident $sign:literal $precedence:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Binary { $($name),* }

        impl Binary {
            pub fn of(sign: &str) -> Option<Self> {
                match sign {
                    $($sign => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub fn sign(self) -> &'static str {
                [$($sign),*][self as usize]
            }

            /// Higher binds tighter.
            pub fn precedence(self) -> u8 {
                [$($precedence),*][self as usize]
            }
        }
    };
}

binary_operators! {
    Multiply "*" 10, Divide "/" 10, Remainder "%" 10,
    Add "+" 9, Subtract "-" 9,
    ShiftLeft "<<" 8, ShiftRight ">>" 8,
    Less "<" 7, Greater ">" 7, AtMost "<=" 7, AtLeast ">=" 7,
    Equal "==" 6, Unequal "!=" 6,
    And "&" 5, Xor "^" 4, Or "|" 3,
    LogicalAnd "&&" 2, LogicalOr "||" 1,
}

impl Binary {
    pub fn compares(self) -> bool {
        matches!(self.precedence(), 6 | 7)
    }

    pub fn shifts(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Xor | Self::Or)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::LogicalAnd | Self::LogicalOr)
    }
}

bitflags::bitflags! {
    /// The words before a type.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u32 {
        const CONST = 1;
        const STATIC = 1 << 1;
        const GROUP_SHARED = 1 << 2;
        const TYPEDEF = 1 << 3;
        const IN = 1 << 4;
        const OUT = 1 << 5;
        const PRECISE = 1 << 6;
        const COHERENT = 1 << 7;
        const ROW_MAJOR = 1 << 8;
        const COLUMN_MAJOR = 1 << 9;
        /// Not a word: `#pragma pack_matrix(row_major)` is in force.
        const ROW_MAJOR_DEFAULT = 1 << 10;
        const UNSIGNED = 1 << 11;
        const FLAT = 1 << 12;
        const NO_PERSPECTIVE = 1 << 13;
        const CENTROID = 1 << 14;
        const SAMPLE = 1 << 15;
    }
}

impl Modifiers {
    pub const ORDER: Self = Self::ROW_MAJOR.union(Self::COLUMN_MAJOR);

    /// A keyword that is a modifier. Some mean nothing on Vulkan.
    pub fn reserved(word: &str) -> Option<Self> {
        Some(match word {
            "const" => Self::CONST,
            "constexpr" => Self::CONST | Self::STATIC,
            "static" => Self::STATIC,
            "groupshared" => Self::GROUP_SHARED,
            "typedef" => Self::TYPEDEF,
            "in" => Self::IN,
            "out" => Self::OUT,
            "inout" => Self::IN | Self::OUT,
            "row_major" => Self::ROW_MAJOR,
            "column_major" => Self::COLUMN_MAJOR,
            "unsigned" => Self::UNSIGNED,
            "nointerpolation" => Self::FLAT,
            "noperspective" => Self::NO_PERSPECTIVE,
            "inline" | "uniform" | "extern" | "export" | "volatile" | "snorm" | "unorm"
            | "typename" => Self::empty(),
            _ => return None,
        })
    }

    /// A word that is a modifier before a type, and a name anywhere else.
    pub fn contextual(word: &str) -> Option<Self> {
        Some(match word {
            "precise" => Self::PRECISE,
            "globallycoherent" | "reordercoherent" => Self::COHERENT,
            "centroid" => Self::CENTROID,
            "sample" => Self::SAMPLE,
            "linear" | "center" | "shared" => Self::empty(),
            // Those of other stages, whose functions may share a file with the entry point.
            "point" | "line" | "triangle" | "lineadj" | "triangleadj" | "vertices" | "indices"
            | "primitives" | "payload" => Self::empty(),
            _ => return None,
        })
    }

    /// A groupshared parameter is a reference.
    pub fn is_out(self) -> bool {
        self.intersects(Self::OUT | Self::GROUP_SHARED)
    }

    pub fn is_row_major(self) -> bool {
        self.contains(Self::ROW_MAJOR)
            || (self.contains(Self::ROW_MAJOR_DEFAULT) && !self.contains(Self::COLUMN_MAJOR))
    }
}

/// Whether a word can never be a name.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    Modifiers::reserved(word).is_some()
        || matches!(
            word,
            "auto" | "break" | "case" | "cbuffer" | "class" | "continue" | "default" | "discard"
                | "do" | "else" | "enum" | "false" | "for" | "if" | "interface" | "namespace"
                | "operator" | "return" | "sizeof" | "struct" | "switch" | "tbuffer" | "template"
                | "this" | "true" | "using" | "while"
        )
}

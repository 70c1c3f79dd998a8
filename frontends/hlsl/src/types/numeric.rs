//! Scalars, vectors and matrices.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Bool,
    Signed,
    Unsigned,
    Real,
}

macro_rules! scalars {
    ($($(#[$meta:meta])* $scalar:ident $name:literal $family:ident $bits:literal,)*) => {
        /// Of two that meet in an operation, the later wins.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Scalar { $($(#[$meta])* $scalar),* }

        impl Scalar {
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn family(self) -> Family {
                [$(Family::$family),*][self as usize]
            }

            pub fn bits(self) -> u32 {
                [$($bits),*][self as usize]
            }
        }

        pub const SCALARS: &[Scalar] = &[$(Scalar::$scalar),*];
    };
}

scalars! {
    Bool "bool" Bool 1,
    /// Only constants have the two literal types.
    IntLiteral "literal int" Signed 64,
    MinInt "min16int" Signed 32,
    MinUint "min16uint" Unsigned 32,
    I16 "int16_t" Signed 16,
    U16 "uint16_t" Unsigned 16,
    I32 "int" Signed 32,
    U32 "uint" Unsigned 32,
    I64 "int64_t" Signed 64,
    U64 "uint64_t" Unsigned 64,
    FloatLiteral "literal float" Real 64,
    MinFloat "min16float" Real 32,
    /// `half` without `-enable-16bit-types`.
    Half "half" Real 32,
    F16 "float16_t" Real 16,
    F32 "float" Real 32,
    F64 "double" Real 64,
}

impl Scalar {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "int32_t" => Self::I32,
            "uint32_t" | "dword" | "int8_t4_packed" | "uint8_t4_packed" => Self::U32,
            "float32_t" => Self::F32,
            "float64_t" => Self::F64,
            "min12int" => Self::MinInt,
            "min10float" => Self::MinFloat,
            _ => return SCALARS.iter().copied().find(|it| it.name() == name),
        })
    }

    pub fn is_real(self) -> bool {
        self.family() == Family::Real
    }

    pub fn is_integer(self) -> bool {
        matches!(self.family(), Family::Signed | Family::Unsigned)
    }

    pub fn is_signed(self) -> bool {
        self.family() == Family::Signed
    }

    pub fn is_literal(self) -> bool {
        matches!(self, Self::IntLiteral | Self::FloatLiteral)
    }

    /// What it is when 16-bit types are enabled.
    pub fn narrowed(self) -> Self {
        match self {
            Self::MinInt => Self::I16,
            Self::MinUint => Self::U16,
            Self::MinFloat | Self::Half => Self::F16,
            other => other,
        }
    }

    pub fn unsigned(self) -> Self {
        if self.is_signed() { SCALARS[self as usize + 1] } else { self }
    }

    /// What a literal is when nothing else decides.
    pub fn concrete(self) -> Self {
        match self {
            Self::IntLiteral => Self::I32,
            Self::FloatLiteral => Self::F32,
            other => other,
        }
    }

    /// The type in which an operation on the two is done.
    pub fn common(self, other: Self) -> Self {
        let (lower, higher) = (self.min(other), self.max(other));
        if lower.is_literal() { higher } else { higher.concrete() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u8),
    /// Rows and columns.
    Matrix(u8, u8),
}

impl Shape {
    /// A scalar or a vector.
    pub fn lanes(count: usize) -> Self {
        if count == 1 { Self::Scalar } else { Self::Vector(count as u8) }
    }

    /// The rows and the columns. A vector is one row.
    pub fn grid(self) -> (usize, usize) {
        match self {
            Self::Scalar => (1, 1),
            Self::Vector(lanes) => (1, lanes.into()),
            Self::Matrix(rows, columns) => (rows.into(), columns.into()),
        }
    }

    pub fn count(self) -> usize {
        self.grid().0 * self.grid().1
    }

    pub fn is_matrix(self) -> bool {
        matches!(self, Self::Matrix(..))
    }

    /// Whether it is a single row or column.
    pub fn is_line(self) -> bool {
        self.grid().0.min(self.grid().1) == 1
    }

    /// Whether a value of this shape can become one of another: by repeating its only scalar, by
    /// dropping rows and columns, or as the same scalars in order.
    pub fn converts_to(self, to: Self) -> bool {
        match (self, to) {
            _ if self.count() == 1 || to.count() == 1 => true,
            (Self::Matrix(rows, columns), Self::Matrix(new_rows, new_columns)) => {
                new_rows <= rows && new_columns <= columns
            }
            _ if self.is_line() && to.is_line() => to.count() <= self.count(),
            _ => to.count() == self.count(),
        }
    }

    /// The shape in which an operation on the two is done.
    pub fn common(self, other: Self) -> Option<Self> {
        match (self.count(), other.count()) {
            (1, 1) => Some(if self == Self::Scalar { other } else { self }),
            (1, _) => Some(other),
            (_, 1) => Some(self),
            _ if other.converts_to(self) => Some(self),
            _ => self.converts_to(other).then_some(other),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
}

impl Numeric {
    /// Reads a name such as `float4x3`.
    pub fn named(name: &str) -> Option<Self> {
        let (length, shape) = match *name.as_bytes() {
            [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                (3, Shape::Matrix(rows - b'0', columns - b'0'))
            }
            [.., lanes @ b'1'..=b'4'] => (1, Shape::Vector(lanes - b'0')),
            _ => (0, Shape::Scalar),
        };
        Some(Self { scalar: Scalar::named(&name[..name.len() - length])?, shape })
    }

    pub fn with(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.scalar.name())?;
        match self.shape {
            Shape::Scalar => Ok(()),
            Shape::Vector(lanes) => write!(out, "{lanes}"),
            Shape::Matrix(rows, columns) => write!(out, "{rows}x{columns}"),
        }
    }
}

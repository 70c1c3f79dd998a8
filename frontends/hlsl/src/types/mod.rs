//! HLSL's types.

pub mod fold;
mod numeric;
mod objects;

pub use numeric::{Family, Numeric, SCALARS, Scalar, Shape};
pub use objects::{CLASSES, Class, ORDERED, Object, unsupported};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnumId(pub usize);

/// A type. Whether a matrix is row-major belongs to the variable, and not to this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty<'a> {
    Void,
    Numeric(Numeric),
    Enum(EnumId, Scalar),
    /// A length of 0 is not stated.
    Array(&'a Ty<'a>, u32),
    Struct(StructId),
    Object(&'a Object<'a>),
    /// `vk::BufferPointer`, with its alignment or 0.
    Pointer(&'a Ty<'a>, u32),
    Text,
}

impl<'a> Ty<'a> {
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    pub const INT: Self = Self::scalar(Scalar::I32);
    pub const UINT: Self = Self::scalar(Scalar::U32);

    pub const fn scalar(scalar: Scalar) -> Self {
        Self::Numeric(Numeric { scalar, shape: Shape::Scalar })
    }

    /// A scalar or a vector.
    pub fn lanes(scalar: Scalar, count: usize) -> Self {
        Self::Numeric(Numeric { scalar, shape: Shape::lanes(count) })
    }

    /// An enum counts as its integer.
    pub fn numeric(self) -> Option<Numeric> {
        match self {
            Self::Numeric(numeric) => Some(numeric),
            Self::Enum(_, scalar) => Some(Numeric { scalar, shape: Shape::Scalar }),
            _ => None,
        }
    }

    /// What is left without the dimensions of an array.
    pub fn innermost(self) -> Self {
        match self {
            Self::Array(element, _) => element.innermost(),
            other => other,
        }
    }

    pub fn dimensions(self) -> impl Iterator<Item = u32> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let Self::Array(&element, length) = rest else { return None };
            rest = element;
            Some(length)
        })
    }

    pub fn object(self) -> Option<&'a Object<'a>> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    /// The struct in a `ConstantBuffer` or a `TextureBuffer`.
    pub fn contents(self) -> Option<Self> {
        let holds = |it: &&Object| matches!(it.class, Class::Constants | Class::TextureBuffer);
        self.object().filter(holds).map(|it| it.element)
    }

    /// A literal's type when nothing else decides.
    pub fn concrete(self) -> Self {
        match self {
            Self::Numeric(numeric) => numeric.with(numeric.scalar.concrete()).into(),
            other => other,
        }
    }
}

impl From<Numeric> for Ty<'_> {
    fn from(numeric: Numeric) -> Self {
        Self::Numeric(numeric)
    }
}

/// Whether the language has a type of this name.
pub fn is_type_name(name: &str) -> bool {
    name.len() > 2
        && (matches!(name, "void" | "string" | "vector" | "matrix" | "BufferPointer")
            || matches!(name, "RayDesc" | "RAY_FLAG")
            || Numeric::named(name).is_some()
            || Class::named(name).is_some())
}

/// Whether the language has a type, a function or a method of this name that takes arguments in
/// angle brackets.
pub fn is_template_name(name: &str) -> bool {
    name.len() > 3
        && (matches!(name, "vector" | "matrix" | "BufferPointer" | "Load" | "Store")
            || matches!(name, "RawBufferLoad" | "RawBufferStore")
            || name.ends_with("_pointer_cast")
            || Class::named(name).is_some_and(Class::has_element)
            || unsupported(name).is_some())
}

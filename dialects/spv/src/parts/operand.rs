//! The operands of an instruction, of which only some are SSA values.

use crate::grammar::{Cursor, Word};
use crate::{ConstantKind, ConstantValue};
use shale_define::{Attribute, Context, List, Signedness, Symbol, Type, Value};
use smallvec::SmallVec;

/// The attribute that lists an op's operands in order. `unit` stands for the next SSA value, and
/// those at the end are left out, so most ops do not have it.
pub(crate) const OPERANDS: &str = "operands";

/// One operand of an instruction, a type or a decoration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand<'c> {
    Value(Value<'c>),
    /// A number, an enumerant or a mask. Where an id is expected, an `i32` constant.
    Literal(u32),
    /// A literal string. Where an id is expected, an OpString.
    String(&'c [u8]),
    /// A function, or a `spv.global`.
    Symbol(Symbol<'c>),
    Type(Type<'c>),
    /// A constant in a place that cannot hold an SSA value, or reads better without one.
    Constant(ConstantValue<'c>),
}

pub type Operands<'c> = SmallVec<Operand<'c>, 4>;

/// Lists operands of different kinds: `operands![pointer, MemoryAccess::ALIGNED, 4]`.
#[macro_export]
macro_rules! operands {
    ($($operand:expr),* $(,)?) => {{
        let operands: [$crate::Operand<'_>; _] = [$($crate::Operand::from($operand)),*];
        operands
    }};
}

impl<'c> Operand<'c> {
    /// A string operand from text that does not live as long as the context.
    pub fn string(context: Context<'c>, text: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::String(intern(context, text.as_ref()))
    }

    pub fn as_value(self) -> Option<Value<'c>> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    pub fn as_literal(self) -> Option<u32> {
        if let Self::Literal(word) = self { Some(word) } else { None }
    }

    pub fn as_string(self) -> Option<&'c [u8]> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_symbol(self) -> Option<Symbol<'c>> {
        if let Self::Symbol(symbol) = self { Some(symbol) } else { None }
    }

    pub fn as_type(self) -> Option<Type<'c>> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    /// The integer that this is known to be, whether as a literal or as a constant.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Literal(word) => Some(word.into()),
            Self::Constant(constant) => constant.as_int(),
            Self::Value(value) => ConstantValue::of(value)?.as_int(),
            _ => None,
        }
    }

    /// Moves `cursor` past this operand.
    #[inline]
    pub fn advance(self, cursor: &mut Cursor) {
        match self {
            Self::Literal(word) => cursor.advance(word),
            Self::String(text) => cursor.advance_string(text),
            _ => cursor.advance(0),
        }
    }

    pub(crate) fn to_attribute(self, context: Context<'c>) -> Attribute<'c> {
        // No value has an unsigned type, which tells a literal from a constant.
        let literal = |word: u32| {
            Attribute::number(Type::integer(context, 32, Signedness::Unsigned), word.into())
        };
        match self {
            Self::Value(_) => Attribute::unit(context),
            Self::Literal(word) => literal(word),
            Self::String(text) => Attribute::string(context, text),
            Self::Symbol(symbol) => symbol.attribute(),
            Self::Type(ty) => Attribute::of_type(ty),
            Self::Constant(constant) => {
                Self::from(constant).as_literal().map_or(constant.attribute(), literal)
            }
        }
    }

    pub(crate) fn from_attribute(attribute: Attribute<'c>) -> Option<Self> {
        if let Some(bits) = attribute.as_bits()
            && attribute.ty()?.signedness() == Some(Signedness::Unsigned)
        {
            return bits.try_into().ok().map(Self::Literal);
        }
        (attribute.as_type().map(Self::Type))
            .or_else(|| Symbol::from_reference(attribute).map(Self::Symbol))
            .or_else(|| attribute.as_bytes().map(Self::String))
            .or_else(|| ConstantValue::from_attribute(attribute).map(Self::from))
    }
}

/// A copy of `text` that the context owns.
pub(crate) fn intern<'c>(context: Context<'c>, text: &[u8]) -> &'c [u8] {
    Attribute::string(context, text).as_bytes().unwrap_or_default()
}

/// The value of an [`OPERANDS`] attribute, unless all of the operands are SSA values.
pub(crate) fn pack<'c>(context: Context<'c>, operands: &[Operand<'c>]) -> Option<Attribute<'c>> {
    let last = operands.iter().rposition(|operand| operand.as_value().is_none())?;
    let items: List<_> = operands[..=last].iter().map(|it| it.to_attribute(context)).collect();
    Some(Attribute::array(context, &items))
}

/// The inverse of [`pack`], or `None` if the attribute is malformed.
#[inline]
pub(crate) fn unpack<'c>(
    packed: Option<Attribute<'c>>,
    values: impl IntoIterator<Item = Value<'c>>,
) -> Option<Operands<'c>> {
    let (mut operands, mut values) = (Operands::new(), values.into_iter().map(Operand::Value));
    for &item in packed.map_or(Some(&[][..]), Attribute::as_array)? {
        operands.push(if item.is_unit() { values.next() } else { Operand::from_attribute(item) }?);
    }
    values.for_each(|value| operands.push(value));
    Some(operands)
}

impl<W: Word> From<W> for Operand<'_> {
    fn from(word: W) -> Self {
        Self::Literal(word.word())
    }
}

impl<'c> From<Value<'c>> for Operand<'c> {
    fn from(value: Value<'c>) -> Self {
        Self::Value(value)
    }
}

impl<'c> From<&'c str> for Operand<'c> {
    fn from(text: &'c str) -> Self {
        Self::String(text.as_bytes())
    }
}

impl<'c> From<Symbol<'c>> for Operand<'c> {
    fn from(symbol: Symbol<'c>) -> Self {
        Self::Symbol(symbol)
    }
}

impl<'c> From<Type<'c>> for Operand<'c> {
    fn from(ty: Type<'c>) -> Self {
        Self::Type(ty)
    }
}

/// An `i32` becomes a literal, so that equal types have one spelling.
impl<'c> From<ConstantValue<'c>> for Operand<'c> {
    fn from(constant: ConstantValue<'c>) -> Self {
        match (constant.ty(), constant.kind()) {
            (ty, ConstantKind::Number(bits)) if ty == Type::int(ty.context(), 32) => {
                Self::Literal(bits as u32)
            }
            _ => Self::Constant(constant),
        }
    }
}

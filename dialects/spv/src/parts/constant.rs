//! The values of plain constants, which have neither a name nor decorations.

use shale_define::melior::ir::AttributeLike;
use shale_define::{Attribute, Context, List, Signedness, Type, Value, attribute, param};

attribute! {
    /// An array, a matrix or a struct, or a vector that is not all numbers.
    pub struct Composite = "spv.composite" {
        parameters { of: Type<'c>, parts: Vec<ConstantValue<'c>> }
        syntax "`<` $of `,` `[` $parts `]` `>`"
    }

    /// The zero of any type.
    pub struct Null = "spv.null" {
        parameters { of: Type<'c> }
        syntax "`<` $of `>`"
    }

    /// A value that may be anything.
    pub struct Undef = "spv.undef" {
        parameters { of: Type<'c> }
        syntax "`<` $of `>`"
    }
}

/// A constant's type and value. Scalars and vectors are MLIR's own attributes, as in `arith`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConstantValue<'c>(Attribute<'c>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConstantKind<'c> {
    /// The bits of a bool, an integer or a float.
    Number(u64),
    Composite(List<ConstantValue<'c>>),
    Null,
    Undef,
}

impl<'c> ConstantValue<'c> {
    /// The bool, integer or float that has the low bits of `bits`, in each lane if `ty` is a vector.
    pub fn bits(ty: Type<'c>, bits: u64) -> Self {
        Self(Attribute::splat(ty, Attribute::number(ty.scalar(), bits)))
    }

    /// An integer, in each lane if `ty` is a vector.
    pub fn int(ty: Type<'c>, value: i64) -> Self {
        Self::bits(ty, value as u64)
    }

    /// The nearest float, in each lane if `ty` is a vector.
    pub fn float(ty: Type<'c>, value: f64) -> Self {
        Self(Attribute::splat(ty, Attribute::float(ty.scalar(), value)))
    }

    pub fn u32(context: Context<'c>, value: u32) -> Self {
        Self::bits(Type::int(context, 32), value.into())
    }

    pub fn bool(context: Context<'c>, value: bool) -> Self {
        Self::bits(Type::int(context, 1), value.into())
    }

    pub fn composite(ty: Type<'c>, parts: &[Self]) -> Self {
        let is_dense = ty.as_vector().is_some_and(|(lanes, scalar)| {
            parts.len() == lanes
                && parts.iter().all(|it| it.0.as_bits().is_some() && it.ty() == scalar)
        });
        match is_dense {
            true => Self(Attribute::elements(ty, &List::from_iter(parts.iter().map(|it| it.0)))),
            false => Self(*Composite::new(ty.context(), ty, parts.to_vec())),
        }
    }

    pub fn null(ty: Type<'c>) -> Self {
        Self(*Null::new(ty.context(), ty))
    }

    pub fn undef(ty: Type<'c>) -> Self {
        Self(*Undef::new(ty.context(), ty))
    }

    /// Takes one of the dialect's constants, or what an `arith.constant` holds.
    pub fn from_attribute(attribute: Attribute<'c>) -> Option<Self> {
        let is_number = |ty: Type| ty.width().is_some_and(|width| width <= 64);
        let fits = (attribute.as_bits().is_some() && is_number(attribute.ty()?))
            || (attribute.melior().is_dense_elements()
                && is_number(attribute.ty()?.as_vector()?.1))
            || Self::declared_type(attribute).is_some();
        fits.then_some(Self(attribute))
    }

    pub(crate) fn verified(attribute: Attribute<'c>) -> Self {
        Self(attribute)
    }

    /// What `value` is, if it is a constant.
    pub fn of(value: Value<'c>) -> Option<Self> {
        Self::from_attribute(value.constant()?)
    }

    pub fn attribute(self) -> Attribute<'c> {
        self.0
    }

    fn declared_type(attribute: Attribute<'c>) -> Option<Type<'c>> {
        (attribute.cast().map(Composite::of))
            .or_else(|| attribute.cast().map(Null::of))
            .or_else(|| attribute.cast().map(Undef::of))
    }

    pub fn ty(self) -> Type<'c> {
        self.0.ty().or_else(|| Self::declared_type(self.0)).expect("every constant has a type")
    }

    pub fn kind(self) -> ConstantKind<'c> {
        if let Some(bits) = self.0.as_bits() {
            ConstantKind::Number(bits)
        } else if let Some(lanes) = self.0.as_elements() {
            ConstantKind::Composite(lanes.into_iter().map(Self).collect())
        } else if let Some(composite) = self.0.cast::<Composite>() {
            ConstantKind::Composite(composite.parts().into())
        } else if self.0.cast::<Null>().is_some() {
            ConstantKind::Null
        } else {
            ConstantKind::Undef
        }
    }

    /// The value of an integer. Only `siN` is sign-extended, and `iN` if it has 64 bits.
    pub fn as_int(self) -> Option<i64> {
        match (self.ty().signedness()?, self.kind()) {
            (Signedness::Signed, ConstantKind::Number(_)) => self.0.as_int(),
            (_, ConstantKind::Number(bits)) => Some(bits as i64),
            (_, ConstantKind::Null) => Some(0),
            _ => None,
        }
    }

    /// The words of a number, as OpConstant and OpSwitch hold them.
    pub(crate) fn words(ty: Type, bits: u64) -> List<u32> {
        let width = ty.width().unwrap_or(32).clamp(1, 64);
        let spare = 64 - width;
        let extended = match ty.signedness() {
            Some(Signedness::Signed) => ((bits << spare) as i64 >> spare) as u64,
            _ => bits << spare >> spare,
        };
        [extended as u32, (extended >> 32) as u32]
            .into_iter()
            .take(width.div_ceil(32) as usize)
            .collect()
    }

    /// The inverse of [`Self::words`], if `ty` is a builtin number and `words` are right for it.
    pub(crate) fn from_words(ty: Type<'c>, words: &[u32]) -> Option<Self> {
        ty.width().filter(|width| (2..=64).contains(width))?;
        let bits = words.iter().take(2).rev().fold(0, |high, &word| high << 32 | u64::from(word));
        (*Self::words(ty, bits) == *words).then(|| Self::bits(ty, bits))
    }
}

param! {
    ConstantValue<'c>, "a constant",
    store(value, _) value.0,
    load(attribute) ConstantValue::from_attribute(attribute),
    parse(parser) crate::text::constant::parse_typed(parser),
    print(printer) crate::text::constant::print_typed(value, printer),
}

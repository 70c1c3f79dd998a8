//! Aggregates as values, and reinterpreting bits.

use shale_define::{
    Attribute, Builder, Folded, List, Numbers, Result, Symbol, Symbols, Type, Value, ensure, op,
    stock::{arith, vector},
};

use crate::{Aggregate, SpecConstant, part, part_count, parts, value_type};

fn part_value(ty: Aggregate, index: u32) -> Result<Type, String> {
    part(*ty, index as usize).map(value_type).ok_or_else(|| format!("needs a part {index} in {ty}"))
}

pub fn bit_count(ty: Type) -> usize {
    ty.lanes() * ty.scalar().width().unwrap_or(0) as usize
}

op! {
    /// A constant aggregate: `unit` for zero, or a list that has a constant for each part.
    pub struct Constant = "hlsl.constant" {
        attributes { value: Attribute<'c> }
        results { result: Aggregate }
        traits { PURE, CONSTANT }
        syntax "$value `:` type($result)"
    }

    fn verify(self) -> Result<()> {
        ensure!(Self::fits(self.value(), self.result().ty()), self, "has a value that is not a {}", self.result().ty());
        Ok(())
    }

    fn fold(self, _: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        Some(Folded::Constant(self.value()))
    }

    pub fn fits(value: Attribute<'c>, ty: Type<'c>) -> bool {
        match value.as_array() {
            _ if !ty.is::<Aggregate>() => value.ty() == Some(ty),
            Some(items) => items.len() == part_count(ty) && items.iter().zip(parts(ty)).all(|(&item, ty)| Self::fits(item, value_type(ty))),
            None => value.is_unit(),
        }
    }

    /// The zero of a scalar, a vector or an aggregate.
    pub fn zero(ty: Type<'c>) -> Option<Attribute<'c>> {
        match ty.is::<Numbers>() {
            true => Some(Attribute::splat(ty, Attribute::number(ty.scalar(), 0))),
            false => ty.is::<Aggregate>().then(|| Attribute::unit(ty.context())),
        }
    }

    /// The value of an `hlsl.spec_constant`.
    pub struct Specialized = "hlsl.specialized" {
        attributes { constant: Symbol<'c> }
        results { value: Numbers }
        traits { PURE }
        syntax "$constant `:` type($value)"
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        let declared = symbols.get::<SpecConstant>(self.constant())?.default().ty().map(value_type);
        ensure!(declared == Some(self.value().ty()), self, "has another type than {}", self.constant());
        Ok(())
    }

    /// An aggregate of its parts.
    pub struct Construct = "hlsl.construct" {
        operands { parts: Many<Type> }
        results { result: Aggregate }
        traits { PURE }
        syntax "`(` ($parts `:` type($parts))? `)` `->` type($result)"
    }

    fn verify(self) -> Result<()> {
        let ty = self.result().ty();
        ensure!(self.operands().map(Value::ty).eq(parts(ty).map(value_type)), self, "needs one value for each part of {ty}");
        Ok(())
    }

    /// One part of an aggregate.
    pub struct Extract = "hlsl.extract" {
        operands { aggregate: Aggregate }
        attributes { index: u32 }
        results { value: Type = part_value(aggregate, index)? }
        traits { PURE }
        syntax "$aggregate `[` $index `]` `:` type($aggregate)"
    }

    fn fold(self, constants: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        let (index, mut aggregate) = (self.index(), self.aggregate());
        if let Some(constant) = constants[0] {
            let item = constant.as_array().map(|items| items[index as usize]);
            return item.or_else(|| Constant::zero(self.value().ty()).filter(|_| constant.is_unit())).map(Folded::Constant);
        }
        while let Some(insert) = aggregate.defined_by::<Insert>() {
            if insert.index() == index {
                return Some(Folded::Value(insert.value()));
            }
            aggregate = insert.aggregate();
        }
        Some(Folded::Value(aggregate.defined_by::<Construct>()?.operand(index as usize)))
    }

    /// An aggregate with one part replaced.
    pub struct Insert = "hlsl.insert" {
        operands { aggregate: Aggregate, value: Type = part_value(aggregate, index)? }
        attributes { index: u32 }
        results { result: Type = aggregate }
        traits { PURE }
        syntax "$value `into` $aggregate `[` $index `]` `:` type($aggregate)"
    }

    /// The same bits as another type, lowest lane first: `asuint`, `asfloat`, `asdouble`.
    pub struct Bitcast = "hlsl.bitcast" {
        operands { value: Numbers }
        results { result: Numbers }
        traits { PURE }
        syntax "$value `:` type($value) `->` type($result)"
    }

    fn verify(self) -> Result<()> {
        ensure!(bit_count(self.value().ty()) == bit_count(self.result().ty()), self, "needs two types of the same size");
        Ok(())
    }

    fn fold(self, constants: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        let mut sources = std::iter::successors(Some(self.value()), |value| Some(value.defined_by::<Self>()?.value()));
        let same = sources.find(|source| source.ty() == self.result().ty());
        same.map(Folded::Value).or_else(|| reinterpret(constants[0]?, self.result().ty()).map(Folded::Constant))
    }
}

fn reinterpret<'c>(constant: Attribute<'c>, ty: Type<'c>) -> Option<Attribute<'c>> {
    let (from, to) = (constant.ty()?.scalar().width()?, ty.scalar().width()?);
    let lanes = constant.as_elements().unwrap_or_else(|| List::from([constant]));
    let lanes: List<u64> = lanes
        .into_iter()
        .map(Attribute::as_bits)
        .collect::<Option<_>>()
        .filter(|_| from.max(to) <= 64)?;
    let bits: Vec<u64> =
        lanes.iter().flat_map(|lane| (0..from).map(move |bit| lane >> bit & 1)).collect();
    let number = |bits: &[u64]| {
        Attribute::number(ty.scalar(), bits.iter().rev().fold(0, |number, bit| number << 1 | bit))
    };
    let lanes: List<_> = bits.chunks(to as usize).map(number).collect();
    Some(if ty.as_vector().is_some() { Attribute::elements(ty, &lanes) } else { lanes[0] })
}

/// `value` as a `ty`, which it may be already.
pub fn bitcast<'c>(builder: &Builder<'c>, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
    let value =
        value.defined_by::<Bitcast>().filter(|_| value.ty() != ty).map_or(value, Bitcast::value);
    if value.ty() == ty { value } else { Bitcast::build(builder, value, ty).result() }
}

/// A constant of any type that [`Constant::fits`].
pub fn constant<'c>(builder: &Builder<'c>, value: Attribute<'c>, ty: Type<'c>) -> Value<'c> {
    if ty.is::<Aggregate>() {
        Constant::build(builder, value, ty).result()
    } else {
        arith::constant(builder, value)
    }
}

/// The parts of an aggregate, or the lanes of a vector.
pub fn split<'c>(builder: &Builder<'c>, value: Value<'c>) -> List<Value<'c>> {
    match value.defined_by::<Construct>() {
        Some(joined) => joined.parts(),
        None if !value.ty().is::<Aggregate>() => vector::split(builder, value),
        None => (0..part_count(value.ty()))
            .map(|index| Extract::build(builder, value, index as u32).value())
            .collect(),
    }
}

/// The inverse of [`split`].
pub fn join<'c>(builder: &Builder<'c>, ty: Type<'c>, parts: &[Value<'c>]) -> Value<'c> {
    if ty.is::<Aggregate>() {
        Construct::build(builder, parts, ty).result()
    } else {
        vector::join(builder, ty, parts)
    }
}

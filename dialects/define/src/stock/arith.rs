//! `arith`, `math` and `ub`. Most of their ops need no view, and are built by name with [`apply`].

use crate::{Attribute, Builder, OpParts, Type, Value, op};

op! {
    pub struct Constant = "arith.constant" {
        attributes { value: Attribute<'c> }
        results { result: Type = value.ty().ok_or("needs a number")? }
    }

    /// Any value at all.
    pub struct Poison = "ub.poison" {
        results { result: Type }
    }

    pub struct Select = "arith.select" {
        operands { condition: Type, if_true: Type, if_false: Type }
        results { result: Type = if_true }
    }

    /// `predicate` is an [`IntegerPredicate`].
    pub struct CmpI = "arith.cmpi" {
        operands { lhs: Type, rhs: Type }
        attributes { predicate: u32 }
        results { result: Type = lhs.with_scalar(Type::int(context, 1)) }
    }

    /// `predicate` counts from `false`, `oeq`, `ogt` to `true`, in MLIR's order.
    pub struct CmpF = "arith.cmpf" {
        operands { lhs: Type, rhs: Type }
        attributes { predicate: u32 }
        results { result: Type = lhs.with_scalar(Type::int(context, 1)) }
    }
}

pub use melior::dialect::arith::{
    CmpfPredicate as FloatPredicate, CmpiPredicate as IntegerPredicate,
};

pub fn constant<'c>(builder: &Builder<'c>, value: Attribute<'c>) -> Value<'c> {
    Constant::build(builder, value).result()
}

/// A scalar or vector of type `ty` that has `bits` in each lane.
pub fn bits<'c>(builder: &Builder<'c>, ty: Type<'c>, bits: u64) -> Value<'c> {
    constant(builder, Attribute::splat(ty, Attribute::number(ty.scalar(), bits)))
}

/// A scalar or vector of type `ty` that has `value` in each lane.
pub fn float<'c>(builder: &Builder<'c>, ty: Type<'c>, value: f64) -> Value<'c> {
    constant(builder, Attribute::splat(ty, Attribute::float(ty.scalar(), value)))
}

pub fn i32<'c>(builder: &Builder<'c>, value: i64) -> Value<'c> {
    bits(builder, builder.int(32), value as u64)
}

pub fn poison<'c>(builder: &Builder<'c>, ty: Type<'c>) -> Value<'c> {
    Poison::build(builder, ty).result()
}

/// An op such as `arith.addi`, whose result has the type of its first operand.
pub fn apply<'c>(builder: &Builder<'c>, name: &str, operands: &[Value<'c>]) -> Value<'c> {
    builder
        .create_named(name, &OpParts::new(operands.iter().copied(), [operands[0].ty()]))
        .result(0)
}

/// An op such as `arith.extsi`, unless `value` is a `ty` already.
pub fn cast<'c>(builder: &Builder<'c>, name: &str, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
    if value.ty() == ty {
        value
    } else {
        builder.create_named(name, &OpParts::new([value], [ty])).result(0)
    }
}

/// Integers cut or extended to `width` bits.
pub fn resize<'c>(builder: &Builder<'c>, value: Value<'c>, width: u32, signed: bool) -> Value<'c> {
    let name = match value.ty().scalar().width() > Some(width) {
        true => "arith.trunci",
        false if signed => "arith.extsi",
        false => "arith.extui",
    };
    cast(builder, name, value, value.ty().with_scalar(builder.int(width)))
}

pub fn compare<'c>(
    builder: &Builder<'c>,
    predicate: IntegerPredicate,
    lhs: Value<'c>,
    rhs: Value<'c>,
) -> Value<'c> {
    CmpI::build(builder, lhs, rhs, predicate as u32).result()
}

pub fn select<'c>(
    builder: &Builder<'c>,
    condition: Value<'c>,
    if_true: Value<'c>,
    if_false: Value<'c>,
) -> Value<'c> {
    Select::build(builder, condition, if_true, if_false).result()
}

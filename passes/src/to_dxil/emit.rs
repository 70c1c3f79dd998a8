//! Building scalar arithmetic and `dx.op` calls.

use std::cell::RefCell;

use shale_define::{
    Builder, Diagnostic, Float, Located, Location, Result, Type, Value,
    stock::arith::{self, FloatPredicate, IntegerPredicate},
};
use shale_dxil::{self as dxil, Operation};

use super::{
    Scalars,
    arguments::{Argument, arguments},
};

pub struct Emit<'c> {
    builder: Builder<'c>,
    /// The minor number of the shader model.
    pub minor: u32,
    /// The first call that DXIL does not have. Keeping it here lets formulas be plain expressions.
    refusal: RefCell<Option<Diagnostic>>,
}

impl<'c> std::ops::Deref for Emit<'c> {
    type Target = Builder<'c>;

    fn deref(&self) -> &Builder<'c> {
        &self.builder
    }
}

impl<'c> Emit<'c> {
    pub fn new(location: Location<'c>, minor: u32) -> Self {
        Self { builder: Builder::new(location), minor, refusal: RefCell::default() }
    }

    /// Fails if anything that was built is not valid DXIL.
    pub fn finish(&self) -> Result<()> {
        self.refusal.take().map_or(Ok(()), Err)
    }

    pub fn refuse(&self, why: String) {
        self.refusal.borrow_mut().get_or_insert_with(|| self.builder.error(why));
    }

    pub fn needs_model(&self, minor: u32, what: impl std::fmt::Display) {
        if self.minor < minor {
            self.refuse(format!("{what} needs shader model 6.{minor}"));
        }
    }

    /// `overload` is ignored if the operation has none.
    pub fn call(
        &self,
        operation: Operation,
        overload: Type<'c>,
        arguments: Vec<Argument<'c>>,
    ) -> Scalars<'c> {
        let overload = operation.is_overloaded().then_some(overload);
        operation.check(overload).unwrap_or_else(|why| self.refuse(why));
        self.needs_model(operation.since(), format_args!("DXIL's {operation:?}"));
        let [parameters, results] = operation.signature(self.context(), overload);
        let typed = arguments.into_iter().zip(parameters).map(|(argument, ty)| match argument {
            Argument::Value(value) => value,
            Argument::Number(number) => self.bits(ty, number.into()),
            Argument::Unused => self.undefined(ty),
        });
        dxil::Call::build(self, &Vec::from_iter(typed), operation, overload, &results)
            .results()
            .collect()
    }

    /// A call whose overload is i32, if it has one.
    pub fn plain(&self, operation: Operation, arguments: Vec<Argument<'c>>) -> Scalars<'c> {
        self.call(operation, self.int(32), arguments)
    }

    /// A call that has one result, and the type of its first argument as its overload.
    pub fn on(&self, operation: Operation, values: &[Value<'c>]) -> Value<'c> {
        self.call(operation, values[0].ty(), arguments![values])[0]
    }

    /// An `arith` op without its dialect, such as `addi`.
    pub fn binary(&self, name: &str, lhs: Value<'c>, rhs: Value<'c>) -> Value<'c> {
        arith::apply(self, &format!("arith.{name}"), &[lhs, rhs])
    }

    /// The same with a constant integer on the right.
    pub fn with(&self, name: &str, lhs: Value<'c>, rhs: u64) -> Value<'c> {
        self.binary(name, lhs, self.bits(lhs.ty(), rhs))
    }

    pub fn scaled(&self, value: Value<'c>, factor: f64) -> Value<'c> {
        self.binary("mulf", value, self.real(value.ty(), factor))
    }

    pub fn reduce(&self, name: &str, values: impl IntoIterator<Item = Value<'c>>) -> Value<'c> {
        values.into_iter().reduce(|all, one| self.binary(name, all, one)).expect("there is a lane")
    }

    /// `constant`, plus each i32 times its factor.
    pub fn sum(&self, terms: &[(Value<'c>, u32)], mut constant: u32) -> Value<'c> {
        let mut parts = Vec::new();
        for &(value, factor) in terms {
            match value.as_int() {
                Some(known) => {
                    constant = constant.wrapping_add((known as u32).wrapping_mul(factor))
                }
                None if factor == 1 => parts.push(value),
                None => parts.push(self.with("muli", value, factor.into())),
            }
        }
        if constant != 0 || parts.is_empty() {
            parts.push(self.bits(self.int(32), constant.into()));
        }
        self.reduce("addi", parts)
    }

    pub fn bits(&self, ty: Type<'c>, bits: u64) -> Value<'c> {
        arith::bits(self, ty, bits)
    }

    pub fn real(&self, ty: Type<'c>, value: f64) -> Value<'c> {
        arith::float(self, ty, value)
    }

    pub fn undefined(&self, ty: Type<'c>) -> Value<'c> {
        arith::poison(self, ty)
    }

    pub fn single(&self) -> Type<'c> {
        self.float(Float::F32)
    }

    pub fn compare(&self, predicate: IntegerPredicate, lhs: Value<'c>, rhs: u64) -> Value<'c> {
        arith::compare(self, predicate, lhs, self.bits(lhs.ty(), rhs))
    }

    pub fn compare_reals(
        &self,
        predicate: FloatPredicate,
        lhs: Value<'c>,
        rhs: Value<'c>,
    ) -> Value<'c> {
        arith::CmpF::build(self, lhs, rhs, predicate as u32).result()
    }

    pub fn is_negative(&self, value: Value<'c>) -> Value<'c> {
        self.compare_reals(FloatPredicate::Olt, value, self.real(value.ty(), 0.0))
    }

    pub fn is_not_zero(&self, value: Value<'c>) -> Value<'c> {
        match value.ty() {
            ty if ty.is_bool() => value,
            ty if ty.is_float() => {
                self.compare_reals(FloatPredicate::Une, value, self.real(ty, 0.0))
            }
            _ => self.compare(IntegerPredicate::Ne, value, 0),
        }
    }

    pub fn select(
        &self,
        condition: Value<'c>,
        if_true: Value<'c>,
        if_false: Value<'c>,
    ) -> Value<'c> {
        arith::select(self, condition, if_true, if_false)
    }

    pub fn resize(&self, value: Value<'c>, width: u32, signed: bool) -> Value<'c> {
        arith::resize(self, value, width, signed)
    }

    /// `lanes[index]`.
    pub fn pick(&self, lanes: &[Value<'c>], index: Value<'c>) -> Value<'c> {
        if let Some(known) = index.as_int() {
            return lanes
                .get(known as usize)
                .copied()
                .unwrap_or_else(|| self.undefined(lanes[0].ty()));
        }
        lanes.iter().zip(0..).skip(1).fold(lanes[0], |others, (&value, lane)| {
            self.select(self.compare(IntegerPredicate::Eq, index, lane), value, others)
        })
    }

    /// `lanes`, with `value` at `index`.
    pub fn replace(&self, lanes: &[Value<'c>], index: Value<'c>, value: Value<'c>) -> Scalars<'c> {
        let each = lanes.iter().zip(0..).map(|(&old, lane)| match index.as_int() {
            Some(known) if known as u64 == lane => value,
            Some(_) => old,
            None => self.select(self.compare(IntegerPredicate::Eq, index, lane), value, old),
        });
        each.collect()
    }

    /// In memory a bool is an i32.
    pub fn stored_type(&self, scalar: Type<'c>) -> Type<'c> {
        if scalar.is_bool() { self.int(32) } else { shale_hlsl::value_type(scalar) }
    }

    pub fn for_storing(&self, value: Value<'c>) -> Value<'c> {
        if value.ty().is_bool() { self.resize(value, 32, false) } else { value }
    }

    pub fn after_loading(&self, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        if ty.is_bool() { self.is_not_zero(value) } else { value }
    }
}

//! Rust functions that a pattern can call.

use std::ffi::c_void;

use crate::{Attribute, Builder, Op, Type, Value, ffi};

/// What a parameter of a native function takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Value,
    Op,
    Type,
    Attribute,
}

impl Kind {
    pub fn pdl_type(self) -> &'static str {
        ["!pdl.value", "!pdl.operation", "!pdl.type", "!pdl.attribute"][self as usize]
    }

    pub fn pdll_type(self) -> &'static str {
        ["Value", "Op", "Type", "Attr"][self as usize]
    }
}

/// A constraint for `pdl.apply_native_constraint`, or a rewrite for `pdl.apply_native_rewrite`.
pub struct Native<'c> {
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: Parameters,
    pub(super) body: Body<'c>,
}

type Parameters = &'static [(&'static str, Kind)];

/// An error says what is wrong with the call, and fails the whole application.
type Function<'c, T> = Box<dyn Fn(&Call<'_, 'c>) -> Result<T, String> + 'c>;

pub(super) enum Body<'c> {
    Constraint(Function<'c, bool>),
    Rewrite(Function<'c, Value<'c>>),
}

impl<'c> Native<'c> {
    /// A test, which changes nothing.
    pub fn constraint(
        name: &'static str,
        summary: &'static str,
        parameters: Parameters,
        holds: impl Fn(&Call<'_, 'c>) -> Result<bool, String> + 'c,
    ) -> Self {
        Self { name, summary, parameters, body: Body::Constraint(Box::new(holds)) }
    }

    /// A function that makes one value with [`Call::builder`].
    pub fn rewrite(
        name: &'static str,
        summary: &'static str,
        parameters: Parameters,
        build: impl Fn(&Call<'_, 'c>) -> Result<Value<'c>, String> + 'c,
    ) -> Self {
        Self { name, summary, parameters, body: Body::Rewrite(Box::new(build)) }
    }

    pub fn is_constraint(&self) -> bool {
        matches!(self.body, Body::Constraint(_))
    }
}

/// One call of a native function. Asking for an argument of another kind than was declared panics.
pub struct Call<'a, 'c> {
    /// The op that the pattern is being tried on.
    pub root: Op<'c>,
    pub(super) parameters: Parameters,
    pub(super) arguments: &'a [*mut c_void],
}

impl<'c> Call<'_, 'c> {
    /// A builder just before the root.
    pub fn builder(&self) -> Builder<'c> {
        Builder::before(self.root)
    }

    pub fn value(&self, index: usize) -> Value<'c> {
        Value::wrap(ffi::MlirValue { ptr: self.argument(index, Kind::Value) })
    }

    pub fn op(&self, index: usize) -> Op<'c> {
        Op::wrap(ffi::MlirOperation { ptr: self.argument(index, Kind::Op) })
    }

    pub fn ty(&self, index: usize) -> Type<'c> {
        Type::wrap(ffi::MlirType { ptr: self.argument(index, Kind::Type) })
    }

    pub fn attribute(&self, index: usize) -> Attribute<'c> {
        Attribute::wrap(ffi::MlirAttribute { ptr: self.argument(index, Kind::Attribute) })
    }

    #[track_caller]
    fn argument(&self, index: usize, kind: Kind) -> *mut c_void {
        assert_eq!(self.parameters[index].1, kind, "argument {index} is of another kind");
        self.arguments[index]
    }
}

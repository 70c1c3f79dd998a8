//! Reading and changing the name and the decorations of an op or a value.

use crate::parts::annotations::{DECORATIONS, NAME};
use crate::{Annotations, Constant, Decoration, Function, Opcode, Phi, Ref, emit};
use shale_define::{Attribute, Builder, Op, Value};

impl<'c> Annotations<'c> {
    #[inline]
    pub fn of(op: impl Into<Op<'c>>) -> Self {
        Self::from_entries(op.into().attributes()).unwrap_or_default()
    }

    /// Those of a result, a function's parameter or a phi.
    pub fn of_value(value: Value<'c>) -> Self {
        match parameter(value) {
            Some((function, index)) => function.parameter_annotations(index),
            None => value.op().or_else(|| phi_op(value)).map_or_default(Self::of),
        }
    }

    /// Replaces those of `op`. A `spv.Constant` and a `spv.ref` have no id of their own, so they
    /// are left alone.
    pub fn apply(&self, op: impl Into<Op<'c>>) {
        let op = op.into();
        if !op.is::<Constant>() && !op.is::<Ref>() {
            let entries = self.entries(op.context());
            for name in [NAME, DECORATIONS] {
                let entry = entries.iter().find(|entry| entry.name() == name);
                op.set(name, entry.map(|entry| entry.value));
            }
        }
    }

    /// Replaces those of a result, a function's parameter or a phi.
    pub fn apply_to_value(&self, value: Value<'c>) {
        if let Some((function, index)) = parameter(value) {
            function.set_parameter_annotations(index, self);
        } else if let Some(op) = value.op().or_else(|| phi_op(value)) {
            self.apply(op);
        } else if let Some(block) = value.block().filter(|_| !self.is_empty()) {
            let label = block.first().filter(|op| op.is::<crate::Label>());
            let builder =
                label.map_or_else(|| Builder::at_start(block, value.location()), Builder::after);
            self.apply(emit(&builder, Opcode::Phi, None, [value]));
        }
    }
}

/// Adds a decoration to the result of an op, or to a symbol.
pub fn decorate<'c>(op: impl Into<Op<'c>>, decoration: impl Into<Decoration<'c>>) {
    let op = op.into();
    Annotations::of(op).with(decoration).apply(op);
}

/// Sets the OpName of the result of an op, or of a symbol.
pub fn set_name<'c>(op: impl Into<Op<'c>>, name: &(impl AsRef<[u8]> + ?Sized)) {
    let op = op.into();
    let name = Attribute::string(op.context(), name).as_bytes();
    Annotations { name, ..Annotations::of(op) }.apply(op);
}

/// Changes the annotations of any value, be it a result or an argument.
pub fn annotate<'c>(value: Value<'c>, change: impl FnOnce(&mut Annotations<'c>)) {
    let mut annotations = Annotations::of_value(value);
    change(&mut annotations);
    annotations.apply_to_value(value);
}

fn parameter(value: Value) -> Option<(Function, usize)> {
    let (block, index) = value.as_argument()?;
    let function: Function = block.parent()?.cast()?;
    (function.region(0).entry() == Some(block)).then_some((function, index))
}

/// A block's argument holds no attributes, so a `spv.Phi` that uses it holds them.
fn phi_op(argument: Value) -> Option<Op> {
    argument.uses().into_iter().map(|at| at.op).find(|op| op.is::<Phi>())
}

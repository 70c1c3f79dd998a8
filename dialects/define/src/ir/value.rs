//! SSA values and their uses.

use melior::ir::ValueLike;

use crate::{
    Attribute, Block, Located, Location, Op, OpView, Position, Traits, Type,
    ffi::{call, display_through_melior, handle},
};

handle! {
    /// An op's result or a block's argument.
    Value(MlirValue) as melior::ir::Value<'c, 'c>
}
display_through_melior!(Value);

/// One operand of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use<'c> {
    pub op: Op<'c>,
    pub index: usize,
}

impl<'c> Use<'c> {
    pub fn get(self) -> Value<'c> {
        self.op.operand(self.index)
    }

    pub fn set(self, value: Value<'c>) {
        self.op.set_operand(self.index, value);
    }
}

impl<'c> Value<'c> {
    pub fn ty(self) -> Type<'c> {
        self.melior().r#type().into()
    }

    pub fn set_type(self, ty: Type<'c>) {
        self.melior().set_type(ty.melior());
    }

    pub fn location(self) -> Location<'c> {
        Location::wrap(self.melior().location().to_raw())
    }

    /// The op that this is a result of.
    pub fn op(self) -> Option<Op<'c>> {
        self.melior()
            .is_operation_result()
            .then(|| Op::wrap(call!(mlirOpResultGetOwner(self.raw()))))
    }

    /// The op that this is a result of, if it is a `T`.
    pub fn defined_by<T: OpView<'c>>(self) -> Option<T> {
        self.op()?.cast()
    }

    /// The block that this is an argument of, and its place there.
    pub fn as_argument(self) -> Option<(Block<'c>, usize)> {
        self.melior().is_block_argument().then(|| {
            let block = Block::wrap(call!(mlirBlockArgumentGetOwner(self.raw())));
            (block, call!(mlirBlockArgumentGetArgNumber(self.raw())) as usize)
        })
    }

    /// The block in which this is defined.
    pub fn block(self) -> Option<Block<'c>> {
        self.op().map_or_else(|| Some(self.as_argument()?.0), Op::block)
    }

    /// The value of an `arith.constant`, or of a declared op with the constant trait.
    pub fn constant(self) -> Option<Attribute<'c>> {
        let op = self.op()?;
        match op.definition() {
            Some(definition) if definition.traits.contains(Traits::CONSTANT) => {
                definition.behavior.fold(op, &[])?.constant()
            }
            None if op.is_named("arith.constant") => op.attribute("value"),
            _ => None,
        }
    }

    /// The value of an integer constant.
    pub fn as_int(self) -> Option<i64> {
        self.constant()?.as_int()
    }

    pub fn is_used(self) -> bool {
        !call!(mlirValueGetFirstUse(self.raw())).ptr.is_null()
    }

    pub fn has_one_use(self) -> bool {
        self.each_use().take(2).count() == 1
    }

    /// The present uses. The list is a copy, so they can be changed while it is walked.
    pub fn uses(self) -> crate::List<Use<'c>> {
        self.each_use().collect()
    }

    pub(crate) fn each_use(self) -> impl Iterator<Item = Use<'c>> {
        let present = |at: crate::ffi::MlirOpOperand| (!at.ptr.is_null()).then_some(at);
        let first = present(call!(mlirValueGetFirstUse(self.raw())));
        std::iter::successors(first, move |&at| present(call!(mlirOpOperandGetNextUse(at)))).map(
            |at| Use {
                op: Op::wrap(call!(mlirOpOperandGetOwner(at))),
                index: call!(mlirOpOperandGetOperandNumber(at)) as usize,
            },
        )
    }

    pub fn replace_uses(self, with: Self) {
        if self != with {
            call!(mlirValueReplaceAllUsesOfWith(self.raw(), with.raw()));
        }
    }
}

impl Located for Value<'_> {
    fn position(&self) -> Option<Position> {
        self.location().position()
    }
}

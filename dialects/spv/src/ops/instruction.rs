//! Building and reading any instruction.

use super::behavior::FromGrammar;
use super::{definition, located};
use crate::grammar::Opcode;
use crate::parts::operand::{OPERANDS, pack, unpack};
use crate::{Operand, Operands};
use shale_define::{Builder, List, Op, OpParts, Type, Value};

/// An op that stands for an instruction, whatever its opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction<'c> {
    op: Op<'c>,
    opcode: Opcode,
}

/// Builds any instruction but a branch or a constant. One that returns void has no result.
///
/// `operands` are those of the specification after the result, in its order:
/// `emit(b, Op::Store, None, operands![pointer, value, MemoryAccess::ALIGNED, 4])`.
///
/// # Panics
/// If the opcode has no op, as with types and specialization constants.
pub fn emit<'c>(
    builder: &Builder<'c>,
    opcode: impl Into<Opcode>,
    result: impl Into<Option<Type<'c>>>,
    operands: impl IntoIterator<Item: Into<Operand<'c>>>,
) -> Instruction<'c> {
    let operands: Operands = operands.into_iter().map(Into::into).collect();
    let mut parts = OpParts::new(operands.iter().filter_map(|it| it.as_value()), result.into());
    parts.set_param(builder.context(), OPERANDS, pack(builder.context(), &operands));
    Instruction::create(builder, opcode.into(), &parts)
}

/// [`emit`] for an instruction that has a result, which it returns.
pub fn compute<'c>(
    builder: &Builder<'c>,
    opcode: impl Into<Opcode>,
    result: impl Into<Type<'c>>,
    operands: impl IntoIterator<Item: Into<Operand<'c>>>,
) -> Value<'c> {
    emit(builder, opcode, result.into(), operands).value()
}

impl<'c> Instruction<'c> {
    #[inline]
    pub fn of(op: Op<'c>) -> Option<Self> {
        let &FromGrammar(opcode) = op.definition()?.behavior_as()?;
        Some(Self { op, opcode })
    }

    /// The instruction whose result is `value`.
    pub fn defining(value: Value<'c>) -> Option<Self> {
        Self::of(value.op()?)
    }

    pub(super) fn known(op: Op<'c>, opcode: Opcode) -> Self {
        Self { op, opcode }
    }

    pub(crate) fn create(builder: &Builder<'c>, opcode: Opcode, parts: &OpParts<'c>) -> Self {
        Self { op: builder.create(definition(opcode), parts), opcode }
    }

    pub fn opcode(self) -> Opcode {
        self.opcode
    }

    /// The result.
    #[track_caller]
    pub fn value(self) -> Value<'c> {
        self.op.result(0)
    }

    /// The operands that are SSA values.
    pub fn values(self) -> impl ExactSizeIterator<Item = Value<'c>> + Clone {
        self.op.operands()
    }

    /// All operands, as [`emit`] takes them.
    #[inline]
    pub fn operands(self) -> Operands<'c> {
        self.try_operands().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn try_operands(self) -> Option<Operands<'c>> {
        let packed = self.op.attributes().iter().find(|entry| entry.is(OPERANDS));
        unpack(packed.map(|entry| entry.value), self.op.operands())
    }

    /// Replaces all operands. In a pattern, do this inside `Rewriter::modify`.
    pub fn set_operands(self, operands: &[Operand<'c>]) {
        self.op.set_operands(&List::from_iter(operands.iter().filter_map(|it| it.as_value())));
        self.op.set(OPERANDS, pack(self.op.context(), operands));
    }
}

impl<'c> std::ops::Deref for Instruction<'c> {
    type Target = Op<'c>;

    fn deref(&self) -> &Op<'c> {
        &self.op
    }
}

impl<'c> From<Instruction<'c>> for Op<'c> {
    fn from(instruction: Instruction<'c>) -> Self {
        instruction.op
    }
}

located!(Instruction<'_>);

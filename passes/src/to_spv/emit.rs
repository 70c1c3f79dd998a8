//! Shorthands for building SPIR-V instructions.

use shale_define::{Builder, List, Signedness, Type, Value};
use shale_spv::{self as spv, ConstantValue, Opcode, Operand, Version, operands, spirv::Op};

pub struct Emit<'c> {
    builder: Builder<'c>,
    pub version: Version,
}

impl<'c> std::ops::Deref for Emit<'c> {
    type Target = Builder<'c>;

    fn deref(&self) -> &Builder<'c> {
        &self.builder
    }
}

impl<'c> Emit<'c> {
    pub fn new(builder: Builder<'c>, version: Version) -> Self {
        Self { builder, version }
    }

    /// An instruction with a result of type `ty`.
    pub fn op(
        &self,
        opcode: impl Into<Opcode>,
        ty: impl Into<Type<'c>>,
        operands: impl IntoIterator<Item: Into<Operand<'c>>>,
    ) -> Value<'c> {
        spv::compute(self, opcode, ty, operands)
    }

    /// An instruction without a result.
    pub fn effect(&self, opcode: Op, operands: impl IntoIterator<Item: Into<Operand<'c>>>) {
        spv::emit(self, opcode, None, operands);
    }

    /// An instruction whose result has the type of its first operand.
    pub fn same(&self, opcode: impl Into<Opcode>, operands: &[Value<'c>]) -> Value<'c> {
        self.op(opcode, operands[0].ty(), operands.iter().copied())
    }

    /// [`Self::same`] on a value and a constant.
    pub fn with(&self, opcode: Op, value: Value<'c>, bits: u64) -> Value<'c> {
        self.same(opcode, &[value, self.bits(value.ty(), bits)])
    }

    /// An instruction that gives a bool for each lane of its first operand.
    pub fn test(&self, opcode: Op, operands: &[Value<'c>]) -> Value<'c> {
        self.op(opcode, operands[0].ty().with_scalar(self.int(1)), operands.iter().copied())
    }

    pub fn bits(&self, ty: Type<'c>, bits: u64) -> Value<'c> {
        spv::constant(self, ConstantValue::bits(ty, bits))
    }

    pub fn real(&self, ty: Type<'c>, value: f64) -> Value<'c> {
        spv::constant(self, ConstantValue::float(ty, value))
    }

    pub fn u32(&self, value: u32) -> Value<'c> {
        self.bits(self.int(32), value.into())
    }

    pub fn bitcast(&self, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        if value.ty() == ty { value } else { self.op(Op::Bitcast, ty, [value]) }
    }

    /// Integers or bools as integers of `width` bits.
    pub fn resize(&self, value: Value<'c>, width: u32, signed: bool) -> Value<'c> {
        let ty = value.ty().with_scalar(self.int(width));
        match value.ty().scalar().width() {
            own if own == Some(width) => self.bitcast(value, ty),
            Some(1) => self.select(
                value,
                self.bits(ty, if signed { u64::MAX } else { 1 }),
                self.bits(ty, 0),
            ),
            _ if width == 1 => self.is_not_zero(self.with(Op::BitwiseAnd, value, 1)),
            _ => self.op(if signed { Op::SConvert } else { Op::UConvert }, ty, [value]),
        }
    }

    /// Numbers as `ty`, which is of the same kind. Either may be a signed type.
    pub fn convert(&self, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        let is_signed =
            [value.ty(), ty].iter().any(|it| it.scalar().signedness() == Some(Signedness::Signed));
        match ty.scalar().width() {
            _ if value.ty() == ty => value,
            _ if ty.scalar().is_float() => self.op(Op::FConvert, ty, [value]),
            Some(1) => self.is_not_zero(value),
            width => self.bitcast(
                self.resize(
                    value,
                    width.unwrap_or(32),
                    is_signed && !value.ty().scalar().is_bool(),
                ),
                ty,
            ),
        }
    }

    pub fn is_not_zero(&self, value: Value<'c>) -> Value<'c> {
        self.test(Op::INotEqual, &[value, self.bits(value.ty(), 0)])
    }

    /// Chooses between scalars or vectors.
    pub fn select(
        &self,
        mut condition: Value<'c>,
        if_true: Value<'c>,
        if_false: Value<'c>,
    ) -> Value<'c> {
        let ty = if_true.ty();
        if self.version < Version::v1(4) && condition.ty().lanes() != ty.lanes() {
            condition = self.splat(ty.with_scalar(condition.ty()), condition);
        }
        self.op(Op::Select, ty, [condition, if_true, if_false])
    }

    pub fn extract(&self, composite: Value<'c>, index: usize, ty: Type<'c>) -> Value<'c> {
        self.op(Op::CompositeExtract, ty, operands![composite, index as u32])
    }

    /// The lanes of a vector. A scalar is its own only lane.
    pub fn lanes(&self, value: Value<'c>) -> List<Value<'c>> {
        match value.ty().as_vector() {
            Some((lanes, scalar)) => {
                (0..lanes).map(|lane| self.extract(value, lane, scalar)).collect()
            }
            None => List::from([value]),
        }
    }

    /// A composite of `parts`, or the one part if `ty` is its own.
    pub fn join(&self, ty: Type<'c>, parts: &[Value<'c>]) -> Value<'c> {
        match parts {
            [only] if only.ty() == ty => *only,
            _ => self.op(Op::CompositeConstruct, ty, parts.iter().copied()),
        }
    }

    /// As many copies of `part` as fill `ty`.
    pub fn splat(&self, ty: Type<'c>, part: Value<'c>) -> Value<'c> {
        self.join(ty, &List::from_iter(std::iter::repeat_n(part, ty.lanes() / part.ty().lanes())))
    }

    /// `count` lanes of a vector, from `first` on.
    pub fn slice(&self, vector: Value<'c>, first: usize, count: usize) -> Value<'c> {
        let scalar = vector.ty().scalar();
        match count {
            _ if count == vector.ty().lanes() => vector,
            1 => self.extract(vector, first, scalar),
            _ => {
                let lanes = (first..first + count).map(|lane| Operand::from(lane as u32));
                self.op(
                    Op::VectorShuffle,
                    Type::vector(count, scalar),
                    operands![vector, vector].into_iter().chain(lanes),
                )
            }
        }
    }
}

/// Decorates the instruction that makes `value` as NonUniform, if `is_nonuniform`.
pub fn mark(value: Value, is_nonuniform: bool) -> Value {
    value
        .op()
        .filter(|_| is_nonuniform)
        .inspect(|&op| spv::decorate(op, spv::spirv::Decoration::NonUniform));
    value
}

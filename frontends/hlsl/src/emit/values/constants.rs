//! Constants, and how they enter the IR.

use shale_define::Attribute;

use super::*;
use crate::{
    Version,
    syntax::Expression,
    text::{Literal, Suffix},
    types::fold,
};

impl<'a> Emitter<'a> {
    pub(in crate::emit) fn constant(&self, ty: Ty<'a>, numbers: &[u64]) -> Operand<'a> {
        Operand::new(ty, Held::Constant(self.unit.list(numbers)))
    }

    /// A literal, which takes the type of what it meets.
    pub(in crate::emit) fn integer(&self, value: u64) -> Operand<'a> {
        self.constant(Ty::scalar(Scalar::IntLiteral), &[value])
    }

    pub(in crate::emit) fn real(&self, value: f64) -> Operand<'a> {
        self.constant(Ty::scalar(Scalar::FloatLiteral), &[value.to_bits()])
    }

    pub(in crate::emit) fn zero(&mut self, ty: Ty<'a>) -> Result<Operand<'a>> {
        self.cast(self.integer(0), ty)
    }

    pub(in crate::emit) fn literal(&self, literal: Literal) -> Operand<'a> {
        use Scalar::*;
        // The library's formulas rely on literals that adapt.
        let adapts = self.options.version < Version::V202x || self.body.in_library;
        let (scalar, value) = match literal {
            Literal::Bool(truth) => (Bool, truth.into()),
            Literal::Real(value, suffix) => {
                let scalar = match suffix {
                    Suffix::None if adapts => FloatLiteral,
                    Suffix::Half if self.options.enable_16bit_types => F16,
                    Suffix::Half => Half,
                    Suffix::Long => F64,
                    _ => F32,
                };
                (scalar, fold::real(scalar, value))
            }
            Literal::Integer { value, suffix, is_decimal } => {
                let choices: &[Scalar] = match suffix {
                    Suffix::None if adapts => &[IntLiteral],
                    Suffix::None if is_decimal => &[I32, I64],
                    Suffix::None => &[I32, U32, I64],
                    Suffix::Unsigned => &[U32],
                    Suffix::Long => &[I64],
                    _ => &[],
                };
                let fits = |it: &Scalar| {
                    value.checked_ilog2().unwrap_or(0) + u32::from(it.is_signed()) < it.bits()
                };
                (choices.iter().copied().find(fits).unwrap_or(U64), value)
            }
        };
        self.constant(Ty::scalar(scalar), &[value])
    }

    /// A literal in the type that it has when nothing else decides.
    pub(in crate::emit) fn concrete(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        match (operand.ty, operand.numbers()) {
            (Ty::Numeric(numeric), Some(numbers)) if numeric.scalar == Scalar::IntLiteral => {
                let fits =
                    |&scalar: &Scalar| numbers.iter().all(|&it| fold::wrap(scalar, it) == it);
                let scalar =
                    [Scalar::I32, Scalar::U32].into_iter().find(fits).unwrap_or(Scalar::I64);
                self.cast(operand, numeric.with(scalar).into())
            }
            _ => self.cast(operand, operand.ty.concrete()),
        }
    }

    /// The value of a constant expression.
    pub(in crate::emit) fn constant_as(
        &mut self,
        expression: &'a Expression<'a>,
        scalar: Scalar,
    ) -> Result<u64> {
        let operand = self.read(expression)?;
        self.at = expression.at;
        match self.convert(operand, Ty::scalar(scalar))?.held {
            Held::Constant(&[value]) => Ok(value),
            _ => fail!(self, "this must be a constant"),
        }
    }

    /// The value of a length, an index or the like.
    pub(in crate::emit) fn count(&mut self, expression: &'a Expression<'a>) -> Result<u32> {
        let value = self.constant_as(expression, Scalar::I64)? as i64;
        value.try_into().map_err(|_| self.error(format!("{value} is out of range here")))
    }

    pub(in crate::emit) fn attribute(&self, ty: Ty<'a>, numbers: &[u64]) -> Attribute<'a> {
        let ir = self.value_type(ty);
        if let Some(numeric) = ty.numeric().filter(|it| !it.shape.is_matrix()) {
            let scalar = ir.scalar();
            let lanes =
                List::from_iter(numbers.iter().map(|&number| match numeric.scalar.is_real() {
                    true => Attribute::float(scalar, f64::from_bits(number)),
                    false => Attribute::number(scalar, number),
                }));
            return if lanes.len() == 1 { lanes[0] } else { Attribute::elements(ir, &lanes) };
        } else if numbers.iter().all(|&number| number == 0) {
            return Attribute::unit(self.context);
        }
        let mut rest = numbers;
        let parts = Vec::from_iter((0..self.part_count(ty)).map(|index| {
            let part = self.part_type(ty, index);
            let own = rest.split_off(..self.census(part).leaves as usize).unwrap_or_default();
            self.attribute(part, own)
        }));
        Attribute::array(self.context, &parts)
    }

    /// Each function has one op for each of its constants, at its start.
    pub(super) fn materialize(&mut self, ty: Ty<'a>, numbers: &'a [u64]) -> Value<'a> {
        if let Some(&known) = self.body.constants.get(&(ty, numbers)) {
            return known;
        }
        let builder = Builder::at_start(self.body.function.body(), self.builder.location());
        let value = hlsl::constant(&builder, self.attribute(ty, numbers), self.value_type(ty));
        self.body.constants.insert((ty, numbers), value);
        value
    }

    /// A constant in memory, so that it can be indexed.
    pub(super) fn table(&mut self, ty: Ty<'a>, numbers: &'a [u64]) -> Result<Operand<'a>> {
        let symbol = self.tables.get(&(ty, numbers.as_ptr())).copied().unwrap_or_else(|| {
            let (symbol, stored) = (self.fresh("table"), self.memory_type(ty, false));
            let global = hlsl::Global::declare(
                &self.module_builder(),
                hlsl::Space::Constant,
                symbol,
                stored,
            );
            global.set_initial(Some(self.attribute(ty, numbers)));
            symbol
        });
        self.tables.insert((ty, numbers.as_ptr()), symbol);
        self.open(Operand::new(
            ty,
            Held::Global(self.unit.keep(Global::Variable(symbol, Storage::Static))),
        ))
    }
}

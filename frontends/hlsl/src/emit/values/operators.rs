//! The built-in operators.

use shale_define::stock::arith::{self, FloatPredicate as F, IntegerPredicate as I};

use super::*;
use crate::{
    syntax::Unary,
    types::{Family, fold},
};

/// The ops for floats, for signed integers and for the rest.
const ARITHMETIC: &[(Binary, [&str; 3])] = &[
    (Binary::Add, ["arith.addf", "arith.addi", "arith.addi"]),
    (Binary::Multiply, ["arith.mulf", "arith.muli", "arith.muli"]),
    (Binary::Subtract, ["arith.subf", "arith.subi", "arith.subi"]),
    (Binary::Divide, ["arith.divf", "arith.divsi", "arith.divui"]),
    (Binary::Remainder, ["arith.remf", "arith.remsi", "arith.remui"]),
    (Binary::ShiftLeft, ["", "arith.shli", "arith.shli"]),
    (Binary::ShiftRight, ["", "arith.shrsi", "arith.shrui"]),
    (Binary::And, ["", "arith.andi", "arith.andi"]),
    (Binary::Or, ["", "arith.ori", "arith.ori"]),
    (Binary::Xor, ["", "arith.xori", "arith.xori"]),
    (Binary::LogicalAnd, ["", "", "arith.andi"]),
    (Binary::LogicalOr, ["", "", "arith.ori"]),
];

const COMPARISONS: &[(Binary, [u32; 3])] = &[
    (Binary::Less, [F::Olt as u32, I::Slt as u32, I::Ult as u32]),
    (Binary::Greater, [F::Ogt as u32, I::Sgt as u32, I::Ugt as u32]),
    (Binary::AtMost, [F::Ole as u32, I::Sle as u32, I::Ule as u32]),
    (Binary::AtLeast, [F::Oge as u32, I::Sge as u32, I::Uge as u32]),
    (Binary::Equal, [F::Oeq as u32, I::Eq as u32, I::Eq as u32]),
    (Binary::Unequal, [F::Une as u32, I::Ne as u32, I::Ne as u32]),
];

impl Scalar {
    /// Of one thing for floats, one for signed integers and one for the rest, its own.
    pub fn choose<T: Copy>(self, choices: [T; 3]) -> T {
        match self.family() {
            Family::Real => choices[0],
            Family::Signed => choices[1],
            _ => choices[2],
        }
    }

    /// Arithmetic takes a bool as an int.
    fn promoted(self) -> Self {
        if self == Self::Bool { Self::I32 } else { self }
    }
}

impl<'a> Emitter<'a> {
    /// The type in which operands of these types meet.
    pub(in crate::emit) fn common(&self, one: Numeric, other: Numeric) -> Result<Numeric> {
        let Some(shape) = one.shape.common(other.shape) else {
            fail!(self, "'{one}' and '{other}' have no shape in common")
        };
        Ok(Numeric { scalar: one.scalar.common(other.scalar), shape })
    }

    pub(in crate::emit) fn binary(
        &mut self,
        operator: Binary,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let refuse = |this: &Self| {
            let (sign, left, right) = (operator.sign(), this.show(left.ty), this.show(right.ty));
            this.error(format!("'{sign}' cannot take '{left}' and '{right}'"))
        };
        let (one, other) = left.ty.numeric().zip(right.ty.numeric()).ok_or_else(|| refuse(self))?;
        let mut ty = self.common(one, other)?;
        if (operator.shifts() || operator.is_bitwise()) && ty.scalar.is_real() {
            return Err(refuse(self));
        }
        ty.scalar = match operator {
            _ if operator.is_logical() => Scalar::Bool,
            _ if operator.shifts() && right.numbers().is_some() => one.scalar.promoted(),
            _ if operator.shifts() && one.scalar.is_literal() && other.scalar.bits() == 64 => {
                Scalar::I64
            }
            _ if operator.shifts() && one.scalar.is_literal() => {
                self.concrete(left).and_then(|it| self.numeric(it))?.scalar
            }
            _ if operator.shifts() => one.scalar.promoted(),
            Binary::Equal | Binary::Unequal | Binary::And | Binary::Or | Binary::Xor => ty.scalar,
            _ => ty.scalar.promoted(),
        };
        let (left, mut right) = (self.convert(left, ty.into())?, self.convert(right, ty.into())?);
        let result = if operator.compares() { ty.with(Scalar::Bool) } else { ty };
        if let Some((left, right)) = left.numbers().zip(right.numbers()) {
            let numbers = left
                .iter()
                .zip(right)
                .map(|(&left, &right)| fold::binary(operator, ty.scalar, left, right));
            match numbers.collect::<Option<List<_>>>() {
                Some(numbers) => return Ok(self.constant(result.into(), &numbers)),
                None => {
                    self.unit.warn(self.at, "this divides by zero");
                    return self.cast(self.integer(u64::MAX), result.into());
                }
            }
        } else if operator.shifts() {
            right = self.binary(Binary::And, right, self.integer((ty.scalar.bits() - 1).into()))?;
        }
        let name = ARITHMETIC.iter().find(|it| it.0 == operator).map(|it| ty.scalar.choose(it.1));
        let predicate = || {
            COMPARISONS.iter().find(|it| it.0 == operator).map_or(0, |it| ty.scalar.choose(it.1))
        };
        self.by_rows(&[left, right], result, &|this, x, _| match name {
            Some(name) => arith::apply(&this.builder, name, x),
            None if ty.scalar.is_real() => {
                arith::CmpF::build(&this.builder, x[0], x[1], predicate()).result()
            }
            None => arith::CmpI::build(&this.builder, x[0], x[1], predicate()).result(),
        })
    }

    pub(in crate::emit) fn unary(
        &mut self,
        operator: Unary,
        operand: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let fits = |it: &Numeric| operator != Unary::Complement || !it.scalar.is_real();
        let Some(own) = operand.ty.numeric().filter(fits) else {
            fail!(self, "'{}' cannot take '{}'", operator.sign(), self.show(operand.ty))
        };
        let ty =
            own.with(if operator == Unary::Not { Scalar::Bool } else { own.scalar.promoted() });
        let operand = self.cast(operand, ty.into())?;
        if let Some(numbers) = operand.numbers() {
            return Ok(self.constant(
                ty.into(),
                &List::from_iter(numbers.iter().map(|&it| fold::unary(operator, ty.scalar, it))),
            ));
        }
        match operator {
            Unary::Plus => Ok(operand),
            Unary::Negate if ty.scalar.is_real() => self.by_rows(&[operand], ty, &|this, x, _| {
                arith::apply(&this.builder, "arith.negf", x)
            }),
            Unary::Negate => self.binary(Binary::Subtract, self.integer(0), operand),
            Unary::Not => self.binary(Binary::Xor, operand, self.constant(Ty::BOOL, &[1])),
            Unary::Complement => self.binary(Binary::Xor, operand, self.integer(u64::MAX)),
        }
    }

    /// The type of a choice between two operands that is made at run time.
    pub(in crate::emit) fn either_type(
        &mut self,
        one: Operand<'a>,
        other: Operand<'a>,
    ) -> Result<Ty<'a>> {
        match (one.ty.numeric().zip(other.ty.numeric()), self.cost(one.ty, other.ty)) {
            (Some((left, right)), _) if left.scalar.is_literal() && right.scalar.is_literal() => {
                let (one, other) = (self.concrete(one)?, self.concrete(other)?);
                self.either_type(one, other)
            }
            _ if one.ty == other.ty => Ok(one.ty),
            (Some((left, right)), _) => Ok(self.common(left, right)?.into()),
            (_, Some(_)) => Ok(other.ty),
            _ if self.cost(other.ty, one.ty).is_some() => Ok(one.ty),
            _ => fail!(
                self,
                "cannot choose between '{}' and '{}'",
                self.show(one.ty),
                self.show(other.ty)
            ),
        }
    }

    /// Chooses lane by lane between operands that are both evaluated.
    pub(in crate::emit) fn select(
        &mut self,
        condition: Operand<'a>,
        one: Operand<'a>,
        other: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let (tested, mut ty) = (self.numeric(condition)?, self.either_type(one, other)?);
        let mut truth = Numeric { scalar: Scalar::Bool, shape: Shape::Scalar };
        if let Some(numeric) = ty.numeric().filter(|_| tested.shape.count() > 1) {
            truth.shape = self.common(numeric, tested)?.shape;
            ty = truth.with(numeric.scalar).into();
        }
        let condition = self.convert(condition, truth.into())?;
        if let Some(&[holds]) = condition.numbers() {
            let both_literal = one.ty == other.ty && one.ty != one.ty.concrete();
            return self.convert(
                if holds != 0 { one } else { other },
                if both_literal { one.ty } else { ty },
            );
        }
        let operands = [condition, self.convert(one, ty)?, self.convert(other, ty)?];
        if let [Some(truths), Some(one), Some(other)] = operands.map(Operand::numbers) {
            let chosen = truths
                .iter()
                .enumerate()
                .map(|(lane, &it)| if it != 0 { one[lane] } else { other[lane] });
            return Ok(self.constant(ty, &List::from_iter(chosen)));
        }
        let select =
            |this: &mut Self, x: &[Value<'a>], _| arith::select(&this.builder, x[0], x[1], x[2]);
        if let Some(numeric) = ty.numeric().filter(|_| truth.shape.is_matrix()) {
            return self.by_rows(&operands, numeric, &select);
        }
        let values = operands.into_iter().map(|it| self.value(it)).collect::<Result<List<_>>>()?;
        Ok(Operand::of(ty, select(self, &values, values[1].ty())))
    }
}

//! Implicit conversions and casts.

use shale_define::stock::arith::{self, FloatPredicate, IntegerPredicate};

use super::*;
use crate::types::{Family, StructId, fold};

/// The steps of a conversion's cost, each worse than any number of those before it.
const WIDENS: u64 = 1 << 8;
const CHANGES_SIGN: u64 = 1 << 14;
const CHANGES_KIND: u64 = 1 << 20;
const NARROWS: u64 = 1 << 26;
/// From here on a conversion changes the shape.
pub const REPEATS: u64 = 1 << 32;
const DROPS: u64 = 1 << 40;

fn scalar_cost(from: Scalar, to: Scalar) -> u64 {
    let (own, distance) = (from.concrete(), (from.concrete() as u64).abs_diff(to as u64));
    match (own.family(), to.family()) {
        _ if own == to => 0,
        _ if from.is_literal() && own.is_real() == to.is_real() && to != Scalar::Bool => distance,
        (one, other) if one == other => distance + if to > own { WIDENS } else { NARROWS },
        (Family::Signed, Family::Unsigned) | (Family::Unsigned, Family::Signed) => {
            distance + CHANGES_SIGN + if to.bits() < own.bits() { NARROWS } else { 0 }
        }
        // Between kinds, `int` and `float` are the nearest.
        _ => {
            let usual = if to.is_real() { Scalar::F32 } else { Scalar::I32 };
            CHANGES_KIND + (usual as u64).abs_diff(to as u64) + if to < own { NARROWS } else { 0 }
        }
    }
}

impl<'a> Emitter<'a> {
    /// How far an implicit conversion is from none, if there is one.
    pub(in crate::emit) fn cost(&self, from: Ty<'a>, to: Ty<'a>) -> Option<u64> {
        match (from, to) {
            _ if from == to => Some(0),
            (Ty::Numeric(_) | Ty::Enum(..), Ty::Numeric(Numeric { scalar, shape })) => {
                let own = from.numeric().filter(|it| it.shape.converts_to(shape))?;
                let reshaping = match own.shape.count().cmp(&shape.count()) {
                    std::cmp::Ordering::Less => REPEATS,
                    std::cmp::Ordering::Equal => {
                        u64::from(own.shape != shape || from != own.into())
                    }
                    std::cmp::Ordering::Greater => {
                        DROPS * (own.shape.count() - shape.count()) as u64
                    }
                };
                Some(reshaping + scalar_cost(own.scalar, scalar))
            }
            (Ty::Struct(one), Ty::Struct(other)) if !self.derives(one, other) => {
                // DXC lets a struct become another that has the same fields.
                let fields =
                    |id: StructId| self.structs[id.0].fields.iter().map(|it| (it.ty, it.bits));
                (self.structs[other.0].ir.is_some() && fields(one).eq(fields(other)))
                    .then_some(REPEATS)
            }
            (Ty::Struct(derived), Ty::Struct(base)) => {
                let ancestors = std::iter::successors(Some(derived), |id| self.structs[id.0].base);
                ancestors.into_iter().position(|it| it == base).map(|steps| WIDENS + steps as u64)
            }
            (Ty::Object(_), Ty::Struct(_)) => Some(1 + self.cost(from.contents()?, to)?),
            (Ty::Array(element, _), Ty::Array(other, 0)) => (element == other).then_some(1),
            (Ty::Array(&element, length), Ty::Array(&other, wanted)) if length == wanted => {
                let same_shape = self.census(element).leaves == self.census(other).leaves;
                self.cost(element, other).filter(|_| same_shape)
            }
            _ => None,
        }
    }

    /// An implicit conversion.
    pub(in crate::emit) fn convert(
        &mut self,
        operand: Operand<'a>,
        to: Ty<'a>,
    ) -> Result<Operand<'a>> {
        match self.cost(operand.ty, to) {
            None if let Some(converted) = self.call_conversion(operand, to)? => {
                return self.cast(converted, to);
            }
            None if matches!((operand.ty, to), (Ty::Pointer(..), Ty::BOOL)) => {}
            // DXC lets an integer become an enum.
            None if matches!(to, Ty::Enum(..)) && operand.ty.numeric().is_some() => {}
            None => {
                fail!(self, "cannot convert '{}' to '{}'", self.show(operand.ty), self.show(to))
            }
            Some(DROPS..) if !self.body.in_library => {
                let (from, to) = (self.show(operand.ty.concrete()), self.show(to));
                self.unit.warn(self.at, format!("this truncates '{from}' to '{to}'"));
            }
            Some(_) => {}
        }
        self.cast(operand, to)
    }

    /// An explicit conversion, which gives a constant or a value.
    pub(in crate::emit) fn cast(
        &mut self,
        operand: Operand<'a>,
        to: Ty<'a>,
    ) -> Result<Operand<'a>> {
        match (operand.ty, to) {
            (from, _) if from == to => return self.load(operand),
            (_, Ty::Void) => return Ok(Operand::VOID),
            (from, _)
                if let Some((own, wanted)) = from.numeric().zip(to.numeric())
                    && own.shape.converts_to(wanted.shape) =>
            {
                let operand = Operand { ty: own.into(), ..self.load(operand)? };
                return Ok(Operand { ty: to, ..self.change_numeric(operand, own, wanted)? });
            }
            (Ty::Struct(derived), Ty::Struct(base)) if self.derives(derived, base) => {
                return self.upcast(operand, to).and_then(|it| self.load(it));
            }
            (Ty::Struct(_), Ty::Numeric(_))
                if let Some(converted) = self.call_conversion(operand, to)? =>
            {
                return self.cast(converted, to);
            }
            (Ty::Object(_), _) if operand.ty.contents().is_some() && to.object().is_none() => {
                return self.unwrap_contents(operand).and_then(|it| self.cast(it, to));
            }
            (Ty::Pointer(..), Ty::Numeric(_) | Ty::Pointer(..)) => {
                let pointer = self.value(operand)?;
                let address = hlsl::ToAddress::build(&self.builder, pointer).address();
                return self.cast(Operand::of(Ty::scalar(Scalar::U64), address), to);
            }
            (Ty::Numeric(_), Ty::Pointer(..)) => {
                let address =
                    self.convert(operand, Ty::scalar(Scalar::U64)).and_then(|it| self.value(it))?;
                return Ok(Operand::of(
                    to,
                    hlsl::FromAddress::build(&self.builder, address, self.value_type(to)).pointer(),
                ));
            }
            _ => {}
        }
        self.require_complete(to)?;
        let (given, wanted) = (self.census(operand.ty).leaves, self.census(to).leaves);
        let is_scalar = operand.ty.numeric().is_some_and(|it| it.shape.count() == 1);
        let is_flat =
            (is_scalar || given >= wanted) && !(Self::is_leaf(operand.ty) && Self::is_leaf(to));
        if !is_flat || operand.ty.numeric().zip(to.numeric()).is_some() {
            fail!(self, "cannot convert '{}' to '{}'", self.show(operand.ty), self.show(to));
        }
        let operand = self.load(operand)?;
        if is_scalar {
            return self.repeat(operand, to);
        }
        let mut items = if to.numeric().is_some() { self.words(operand)? } else { vec![operand] };
        items.reverse();
        self.assemble(to, &mut items)
    }

    /// As in DXC, a struct that is cast to a number gives the words that hold its bit-fields.
    fn words(&mut self, whole: Operand<'a>) -> Result<Vec<Operand<'a>>> {
        let Some(id) = (if let Ty::Struct(id) = whole.ty { Some(id) } else { None })
            .filter(|_| self.census(whole.ty).is_opaque)
        else {
            return Ok(vec![whole]);
        };
        let mut words = Vec::new();
        for (index, ty) in self.structs[id.0].slots.clone().into_iter().enumerate() {
            let slot = Operand::new(ty, self.slot(whole, index)?);
            self.spend(1)?;
            words.extend(self.words(slot)?);
        }
        Ok(words)
    }

    /// A `ty` that has `scalar` everywhere. Its resources have no value.
    fn repeat(&mut self, scalar: Operand<'a>, ty: Ty<'a>) -> Result<Operand<'a>> {
        let is_zero = scalar.numbers() == Some(&[0]);
        let parts = match ty {
            Ty::Object(_) => {
                return Ok(Operand::of(ty, arith::poison(&self.builder, self.value_type(ty))));
            }
            Ty::Array(..)
                if is_zero && self.census(ty).leaves > 4096 && !self.census(ty).is_opaque =>
            {
                let zero = shale_define::Attribute::unit(self.context);
                return Ok(Operand::of(
                    ty,
                    hlsl::constant(&self.builder, zero, self.value_type(ty)),
                ));
            }
            Ty::Array(&element, length) => {
                self.spend(length as usize)?;
                vec![self.repeat(scalar, element)?; length as usize]
            }
            Ty::Struct(_) => {
                self.spend(self.part_count(ty))?;
                (0..self.part_count(ty))
                    .map(|index| self.repeat(scalar, self.part_type(ty, index)))
                    .collect::<Result<_>>()?
            }
            _ => return self.cast(scalar, ty),
        };
        self.compose(ty, &parts)
    }

    /// The part of a struct that is its base `to`.
    pub(in crate::emit) fn upcast(
        &mut self,
        mut operand: Operand<'a>,
        to: Ty<'a>,
    ) -> Result<Operand<'a>> {
        while operand.ty != to {
            match operand.ty {
                Ty::Struct(id) if self.structs[id.0].base.is_some() => {
                    operand = self.part(operand, 0)?
                }
                other => {
                    fail!(self, "'{}' does not derive from '{}'", self.show(other), self.show(to))
                }
            }
        }
        Ok(operand)
    }

    /// Whichever step leaves less to convert comes first.
    fn change_numeric(
        &mut self,
        operand: Operand<'a>,
        from: Numeric,
        to: Numeric,
    ) -> Result<Operand<'a>> {
        if from.shape.count() < to.shape.count() {
            let scalar = self.change_scalar(operand, from, to.scalar)?;
            self.change_shape(scalar, from.with(to.scalar), to.shape)
        } else {
            let smaller = self.change_shape(operand, from, to.shape)?;
            self.change_scalar(smaller, to.with(from.scalar), to.scalar)
        }
    }

    fn change_shape(
        &mut self,
        operand: Operand<'a>,
        from: Numeric,
        shape: Shape,
    ) -> Result<Operand<'a>> {
        let (ty, (rows, columns)) = (Numeric { shape, ..from }.into(), shape.grid());
        let source = |row: usize, column: usize| match from.shape {
            _ if from.shape.count() == 1 => 0,
            Shape::Matrix(_, stride) if shape.is_matrix() => {
                (row * usize::from(stride) + column) as u8
            }
            _ => (row * columns + column) as u8,
        };
        if from.shape == shape {
            return Ok(operand);
        }
        let row_type = self.part_type(ty, 0);
        let rows = (0..rows).map(|row| match (from.shape, shape) {
            (Shape::Matrix(2.., _), Shape::Matrix(..)) => {
                let row = self.part(operand, row)?;
                self.pick(row, &[0, 1, 2, 3][..columns])
            }
            _ => {
                self.pick(operand, &List::from_iter((0..columns).map(|column| source(row, column))))
            }
        });
        let rows = rows.collect::<Result<List<_>>>()?;
        match shape {
            Shape::Matrix(..) => self.compose(
                ty,
                &List::from_iter(rows.iter().map(|&it| Operand { ty: row_type, ..it })),
            ),
            _ => Ok(Operand { ty, ..rows[0] }),
        }
    }

    fn change_scalar(
        &mut self,
        operand: Operand<'a>,
        from: Numeric,
        to: Scalar,
    ) -> Result<Operand<'a>> {
        let (own, result) = (from.scalar, from.with(to));
        if own == to
            || (own.bits() == to.bits() && own.is_real() == to.is_real())
                && operand.numbers().is_none()
        {
            return Ok(Operand { ty: result.into(), ..operand });
        } else if let Some(numbers) = operand.numbers() {
            return Ok(self.constant(
                result.into(),
                &List::from_iter(numbers.iter().map(|&it| fold::convert(own, to, it))),
            ));
        }
        self.by_rows(&[operand], result, &|this, values, ty| {
            let (builder, value) = (&this.builder, values[0]);
            let zero = || arith::bits(builder, value.ty(), 0);
            let name = match (own.family(), to.family()) {
                (Family::Real, Family::Bool) => {
                    return arith::CmpF::build(builder, value, zero(), FloatPredicate::Une as u32)
                        .result();
                }
                (_, Family::Bool) => {
                    return arith::compare(builder, IntegerPredicate::Ne, value, zero());
                }
                (Family::Real, Family::Real) if own.bits() < to.bits() => "arith.extf",
                (Family::Real, Family::Real) => "arith.truncf",
                (Family::Real, Family::Signed) => "arith.fptosi",
                (Family::Real, Family::Unsigned) => "arith.fptoui",
                (Family::Signed, Family::Real) => "arith.sitofp",
                (_, Family::Real) => "arith.uitofp",
                _ => return arith::resize(builder, value, to.bits(), own.is_signed()),
            };
            arith::cast(builder, name, value, ty)
        })
    }
}

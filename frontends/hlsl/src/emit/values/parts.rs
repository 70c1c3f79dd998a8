//! Taking values and places apart, and putting values together.

use super::*;
use crate::emit::declare::{Field, word_type};

impl<'a> Emitter<'a> {
    /// How many lanes, rows, elements or fields a type has.
    pub(in crate::emit) fn part_count(&self, ty: Ty<'a>) -> usize {
        match ty {
            Ty::Numeric(Numeric {
                shape: Shape::Vector(count) | Shape::Matrix(count, _), ..
            }) => count.into(),
            Ty::Array(_, length) => length as usize,
            Ty::Struct(id) => self.structs[id.0].fields.len(),
            _ => 0,
        }
    }

    pub(in crate::emit) fn part_type(&self, ty: Ty<'a>, index: usize) -> Ty<'a> {
        match ty {
            Ty::Numeric(Numeric { scalar, shape: Shape::Matrix(_, columns) }) => {
                Numeric { scalar, shape: Shape::Vector(columns) }.into()
            }
            Ty::Numeric(numeric) => Ty::scalar(numeric.scalar),
            Ty::Array(&element, _) => element,
            Ty::Struct(id) => self.structs[id.0].fields[index].ty,
            other => other,
        }
    }

    pub(super) fn is_leaf(ty: Ty) -> bool {
        !matches!(ty, Ty::Array(..) | Ty::Struct(_))
            && ty.numeric().is_none_or(|it| it.shape == Shape::Scalar)
    }

    /// A part of a place is a place.
    pub(in crate::emit) fn part(
        &mut self,
        whole: Operand<'a>,
        index: usize,
    ) -> Result<Operand<'a>> {
        let ty = self.part_type(whole.ty, index);
        let held = match (whole.held, whole.ty) {
            (
                held,
                Ty::Numeric(Numeric { shape: Shape::Scalar | Shape::Vector(1), .. }) | Ty::Enum(..),
            ) => held,
            (Held::Constant(numbers), _) => {
                let length = self.census(ty).leaves as usize;
                let start = match whole.ty {
                    Ty::Struct(id) => self.structs[id.0].fields[index].start,
                    _ => index * length,
                };
                Held::Constant(&numbers[start..start + length])
            }
            (Held::Parts(parts), _) => return self.open(parts[index]),
            (Held::Resources(..), _) => return self.element(whole, self.integer(index as u64)),
            (Held::Register(_) | Held::Picked(..), _) => return self.pick(whole, &[index as u8]),
            (_, Ty::Struct(id)) => {
                let Field { slot, bits, .. } = self.structs[id.0].fields[index];
                let word = Operand {
                    ty: self.structs[id.0].slots[slot],
                    held: self.slot(whole, slot)?,
                    ..whole
                };
                bits.map_or(word.held, |(offset, width)| {
                    Held::Bits(self.unit.keep(word), offset, width)
                })
            }
            _ => self.slot(whole, index)?,
        };
        Ok(Operand { ty, held, ..whole })
    }

    /// A part as the IR counts them.
    pub(super) fn slot(&mut self, whole: Operand<'a>, index: usize) -> Result<Held<'a>> {
        let value = match whole.held {
            Held::Memory(pointer, storage) if matches!(whole.ty, Ty::Struct(_)) => {
                return Ok(Held::Memory(
                    hlsl::part_pointer(&self.builder, pointer, index),
                    storage,
                ));
            }
            Held::Memory(pointer, storage) => {
                let index = self.value(self.constant(Ty::UINT, &[index as u64]))?;
                return Ok(Held::Memory(
                    hlsl::Index::build(&self.builder, pointer, index).pointer(),
                    storage,
                ));
            }
            Held::Value(value) => value,
            _ => self.value(whole)?,
        };
        let joined =
            value.op().filter(|op| op.is::<hlsl::Construct>() || op.is::<vector::FromElements>());
        Ok(Held::Value(match joined {
            Some(joined) => joined.operand(index),
            None if value.ty().is::<hlsl::Aggregate>() => {
                hlsl::Extract::build(&self.builder, value, index as u32).value()
            }
            None => vector::extract(&self.builder, value, Lane::Fixed(index)),
        }))
    }

    /// `whole[index]`, for an array, a matrix or a vector.
    pub(in crate::emit) fn element(
        &mut self,
        whole: Operand<'a>,
        index: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let (count, ty) = (self.part_count(whole.ty), self.part_type(whole.ty, 0));
        let index = self.convert(index, Ty::INT)?;
        match (index.numbers(), whole.held) {
            (Some(&[fixed]), held) if fixed >= count as u64 && count > 0 => {
                let message =
                    format!("index {} is outside of '{}'", fixed as i64, self.show(whole.ty));
                // As in DXC, this is allowed of an array, since the code may never run.
                if whole.ty.numeric().is_some() || matches!(held, Held::Resources(..)) {
                    return Err(self.error(message));
                }
                self.unit.warn(self.at, message);
            }
            (_, Held::Resources(resources, indices)) => {
                let indices = self.unit.list(&[indices, &[self.value(index)?]].concat());
                return self.open(Operand::new(ty, Held::Resources(resources, indices)));
            }
            (Some(&[fixed]), _) => return self.part(whole, fixed as usize),
            _ if count == 1 && whole.ty.numeric().is_some() => return self.part(whole, 0),
            _ => {}
        }
        let (index, is_const) = (self.value(index)?, whole.is_const || !whole.is_place());
        let is_vector = whole.ty.numeric().is_some_and(|it| !it.shape.is_matrix());
        let held = if is_vector && !matches!(whole.held, Held::Memory(..)) {
            let whole = self.concrete_place(whole)?;
            return Ok(Operand {
                ty: ty.concrete(),
                held: Held::Lane(self.unit.keep(whole), index),
                is_const,
            });
        } else {
            let (pointer, storage) = self.address(whole)?;
            Held::Memory(hlsl::Index::build(&self.builder, pointer, index).pointer(), storage)
        };
        Ok(Operand { ty, held, is_const })
    }

    fn concrete_place(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        if operand.is_place() { Ok(operand) } else { self.cast(operand, operand.ty.concrete()) }
    }

    /// Scalar `index` of a vector or a matrix, row after row.
    pub(in crate::emit) fn scalar_at(
        &mut self,
        whole: Operand<'a>,
        index: usize,
    ) -> Result<Operand<'a>> {
        match self.numeric(whole)?.shape {
            Shape::Matrix(_, columns) => {
                let row = self.part(whole, index / usize::from(columns))?;
                self.part(row, index % usize::from(columns))
            }
            _ => self.part(whole, index),
        }
    }

    /// A swizzle.
    pub(in crate::emit) fn pick(
        &mut self,
        whole: Operand<'a>,
        picks: &[u8],
    ) -> Result<Operand<'a>> {
        let Numeric { scalar, shape } = self.numeric(whole)?;
        let ty = Ty::lanes(scalar, picks.len());
        let held = match (whole.held, picks) {
            (held, _)
                if !shape.is_matrix()
                    && picks.iter().map(|&it| usize::from(it)).eq(0..shape.count()) =>
            {
                held
            }
            (Held::Constant(numbers), _) => Held::Constant(
                self.unit
                    .arena
                    .alloc_slice_fill_iter(picks.iter().map(|&it| numbers[usize::from(it)])),
            ),
            (Held::Picked(&inner, earlier), _) => {
                return self.pick(
                    inner,
                    &List::from_iter(picks.iter().map(|&it| earlier[usize::from(it)])),
                );
            }
            (Held::Memory(..) | Held::Value(_), &[only]) => {
                return self.scalar_at(whole, only.into());
            }
            _ if whole.is_place() => Held::Picked(self.unit.keep(whole), self.unit.list(picks)),
            (Held::Value(value), _) if matches!(shape, Shape::Vector(2..)) => {
                let mask = List::from_iter(picks.iter().map(|&it| i64::from(it)));
                Held::Value(vector::shuffle(&self.builder, value, value, &mask))
            }
            _ => {
                let scalars = picks
                    .iter()
                    .map(|&it| self.scalar_at(whole, it.into()))
                    .collect::<Result<List<_>>>()?;
                return self.compose(ty, &scalars);
            }
        };
        Ok(Operand { ty, held, ..whole })
    }

    pub(in crate::emit) fn split(&mut self, whole: Operand<'a>) -> Result<Vec<Operand<'a>>> {
        let count = self.part_count(whole.ty);
        if whole.ty.numeric().is_none() {
            self.spend(count)?;
        }
        (0..count).map(|index| self.part(whole, index)).collect()
    }

    /// The inverse of [`Self::split`].
    pub(in crate::emit) fn compose(
        &mut self,
        ty: Ty<'a>,
        parts: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        if parts.iter().all(|it| it.numbers().is_some()) && !self.census(ty).is_opaque {
            let numbers =
                List::from_iter(parts.iter().filter_map(|it| it.numbers()).flatten().copied());
            return self.spend(numbers.len() / 16).map(|()| self.constant(ty, &numbers));
        }
        let (ir, mut slots) = (self.value_type(ty), List::<Operand>::new());
        for (index, &part) in parts.iter().enumerate() {
            let bits =
                if let Ty::Struct(id) = ty { self.structs[id.0].fields[index].bits } else { None };
            let slot = match bits {
                None => part,
                Some((offset, width)) => {
                    let word = (offset > 0)
                        .then(|| slots.pop())
                        .flatten()
                        .map_or_else(|| self.zero(word_type(part.ty)), Ok)?;
                    self.with_bits(word, part, offset, width)?
                }
            };
            slots.push(slot);
        }
        let values = slots.into_iter().enumerate().map(|(index, slot)| {
            let value = self.value(slot)?;
            hlsl::part(ir, index).map_or(Ok(value), |stored| self.reorder(value, stored))
        });
        let values = values.collect::<Result<List<_>>>()?;
        Ok(Operand::of(ty, hlsl::join(&self.builder, ir, &values)))
    }

    /// Builds a `ty` from the scalars of `items`, which is a stack. An item that is just what is
    /// needed is taken whole.
    pub(in crate::emit) fn assemble(
        &mut self,
        ty: Ty<'a>,
        items: &mut Vec<Operand<'a>>,
    ) -> Result<Operand<'a>> {
        if let Some(item) = items.pop_if(|it| it.ty == ty) {
            return self.load(item);
        } else if !Self::is_leaf(ty) {
            self.spend(if ty.numeric().is_some() { 0 } else { self.part_count(ty) })?;
            let parts = (0..self.part_count(ty))
                .map(|index| self.assemble(self.part_type(ty, index), items));
            let parts = parts.collect::<Result<List<_>>>()?;
            return self.compose(ty, &parts);
        }
        loop {
            match items.pop() {
                Some(item) if Self::is_leaf(item.ty) => return self.cast(item, ty),
                Some(item) => items.extend(self.split(item)?.into_iter().rev()),
                None => fail!(self, "there are too few values"),
            }
        }
    }

    /// A `ty` of exactly the scalars of `items`. An array of no length gets the length that fits.
    pub(in crate::emit) fn fill(
        &mut self,
        mut ty: Ty<'a>,
        mut items: Vec<Operand<'a>>,
    ) -> Result<Operand<'a>> {
        let given: u64 = items.iter().map(|it| self.census(it.ty).leaves).sum();
        if let Ty::Array(element, 0) = ty {
            let length = given.div_ceil(self.census(*element).leaves.max(1));
            ty = Ty::Array(element, length.min(limits::TYPE_LEAVES) as u32);
        }
        self.require_complete(ty)?;
        let wanted = self.census(ty).leaves;
        if given != wanted {
            fail!(self, "'{}' takes {wanted} values, not {given}", self.show(ty));
        }
        items.reverse();
        self.assemble(ty, &mut items)
    }

    /// Works on scalars and vectors as they are, and on matrices row by row. All operands have the
    /// same shape, which the result has too.
    pub(in crate::emit) fn by_rows(
        &mut self,
        operands: &[Operand<'a>],
        result: Numeric,
        work: &impl Fn(&mut Self, &[Value<'a>], Type<'a>) -> Value<'a>,
    ) -> Result<Operand<'a>> {
        let Shape::Matrix(rows, columns) = result.shape else {
            let values = operands.iter().map(|&it| self.value(it)).collect::<Result<List<_>>>()?;
            let ty = self.value_type(result.into());
            return Ok(Operand::of(result, work(self, &values, ty)));
        };
        let row = Numeric { shape: Shape::Vector(columns), ..result };
        let rows = (0..rows.into()).map(|index| {
            let parts =
                operands.iter().map(|&it| self.part(it, index)).collect::<Result<List<_>>>()?;
            self.by_rows(&parts, row, work)
        });
        let rows = rows.collect::<Result<List<_>>>()?;
        self.compose(result.into(), &rows)
    }
}

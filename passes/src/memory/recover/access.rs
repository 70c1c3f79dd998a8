//! Reads and writes a value at a traced address.
//!
//! An access that matches no part is taken apart until its pieces do, down to parts of a scalar.

use std::rc::Rc;

use shale_define::{List, Located, Numbers, Result, Type, Value, bail, ensure, stock::arith};
use shale_hlsl::{
    self as hlsl, Load, Store,
    layout::{Layout, Parts},
};

use super::{
    Recovery,
    dispatch::on_each,
    locate::{Access, Spot},
    trace::Traced,
};

impl<'c> Recovery<'c> {
    pub(super) fn locate(&self, at: &Traced<'c>, access: Access<'c>) -> Result<Spot<'c>> {
        Spot::new(Rc::clone(&at.layout), at.bytes.clone()).descend(&self.builder, access).map_err(|_| {
            self.builder.error(format!("this could be either of two members of {}: clang 22 gives wrong offsets inside a padded struct of a cbuffer", at.layout.ty))
        })
    }

    fn integer(&self, size: u32) -> Rc<Layout<'c>> {
        Rc::new(Layout { ty: self.builder.int(size * 8), size, align: 1, parts: Parts::None })
    }

    /// A scalar's bytes as a vector of narrower integers, unless it is one byte.
    fn narrower(&self, scalar: &Layout<'c>) -> Option<Layout<'c>> {
        let stride = [4, 2, 1].into_iter().find(|&unit| {
            unit < scalar.size && scalar.size.is_multiple_of(unit) && scalar.ty.is::<Numbers>()
        })?;
        let (count, element) = (scalar.size / stride, self.integer(stride));
        Some(Layout {
            ty: Type::vector(count as usize, element.ty),
            size: scalar.size,
            align: 1,
            parts: Parts::Sequence { count, stride, element },
        })
    }

    fn to_bits(&self, value: Value<'c>, width: u32) -> Result<Value<'c>> {
        let Some(own) = value.ty().width() else {
            bail!(self.builder, "the bytes of {} cannot be reinterpreted", value.ty())
        };
        Ok(arith::resize(
            &self.builder,
            hlsl::bitcast(&self.builder, value, self.builder.int(own)),
            width,
            false,
        ))
    }

    fn with_bits(&self, bits: Value<'c>, ty: Type<'c>) -> Result<Value<'c>> {
        let Some(width) = ty.width() else {
            bail!(self.builder, "other bytes cannot be reinterpreted as {ty}")
        };
        Ok(hlsl::bitcast(&self.builder, self.to_bits(bits, width)?, ty))
    }

    /// If the access lies inside one scalar, the bit at which it starts.
    fn inside_scalar(spot: &Spot, value: &Layout) -> Option<u64> {
        let offset = u32::try_from(spot.rest.as_constant()?).ok()?;
        let is_scalar = |layout: &Layout| matches!(layout.parts, Parts::None);
        (is_scalar(&spot.layout) && is_scalar(value) && offset + value.size <= spot.layout.size)
            .then_some(u64::from(offset) * 8)
    }

    /// Whether the access need not be taken apart, wherever it turns out to be.
    fn is_direct(spot: &Spot<'c>, value: &Layout, access: Access<'c>) -> bool {
        spot.all().all(|it| it.is(access) || Self::inside_scalar(it, value).is_some())
    }

    pub(super) fn read(&self, at: &Traced<'c>, value: &Layout<'c>) -> Result<Value<'c>> {
        let (builder, ty) = (&self.builder, hlsl::value_type(value.ty));
        let access = Access { size: value.size, ty: Some(ty) };
        let spot = self.locate(at, access)?;
        if Self::is_direct(&spot, value, access) {
            let loaded = on_each(builder, &spot, |spot| {
                let loaded = Load::build(builder, spot.pointer(builder, at.root)).value();
                let Some(shift) = Self::inside_scalar(spot, value).filter(|_| !spot.is(access))
                else {
                    return Ok(Some(loaded));
                };
                let bits = self.to_bits(loaded, spot.layout.size * 8)?;
                let shift = arith::bits(builder, bits.ty(), shift);
                self.with_bits(arith::apply(builder, "arith.shrui", &[bits, shift]), ty).map(Some)
            })?;
            Ok(loaded.expect("each spot gives a value"))
        } else if value.part(0).is_some() {
            let parts = value.each_part().map(|(offset, part)| self.read(&at.plus(offset), part));
            Ok(hlsl::join(builder, ty, &parts.collect::<Result<List<_>>>()?))
        } else if let Some(units) = self.narrower(value) {
            self.with_bits(
                hlsl::bitcast(builder, self.read(at, &units)?, builder.int(value.size * 8)),
                ty,
            )
        } else {
            self.check_padding(at, &spot, ty)?;
            Ok(hlsl::Constant::zero(ty).map_or_else(
                || arith::poison(builder, ty),
                |zero| hlsl::constant(builder, zero, ty),
            ))
        }
    }

    pub(super) fn write(
        &self,
        at: &Traced<'c>,
        layout: &Layout<'c>,
        value: Value<'c>,
    ) -> Result<()> {
        let (builder, access) = (&self.builder, Access { size: layout.size, ty: Some(value.ty()) });
        let spot = self.locate(at, access)?;
        if Self::is_direct(&spot, layout, access) {
            on_each(builder, &spot, |spot| {
                match Self::inside_scalar(spot, layout).filter(|_| !spot.is(access)) {
                    Some(shift) => self.write_bits(at, spot, layout, value, shift)?,
                    None => _ = Store::build(builder, spot.pointer(builder, at.root), value),
                }
                Ok(None)
            })?;
        } else if layout.part(0).is_some() {
            let mut parts = layout.each_part().zip(hlsl::split(builder, value));
            parts.try_for_each(|((offset, part), value)| {
                self.write(&at.plus(offset), part, value)
            })?;
        } else if let Some(units) = self.narrower(layout) {
            self.write(
                at,
                &units,
                hlsl::bitcast(builder, self.to_bits(value, layout.size * 8)?, units.ty),
            )?;
        } else {
            self.check_padding(at, &spot, value.ty())?;
        }
        Ok(())
    }

    /// Writes `value` into the scalar at `spot`, from bit `shift` on.
    fn write_bits(
        &self,
        at: &Traced<'c>,
        spot: &Spot<'c>,
        layout: &Layout<'c>,
        value: Value<'c>,
        shift: u64,
    ) -> Result<()> {
        let builder = &self.builder;
        let (pointer, width) = (spot.pointer(builder, at.root), spot.layout.size * 8);
        let mut bits = self.to_bits(value, width)?;
        if layout.size < spot.layout.size {
            let number = |number| arith::bits(builder, bits.ty(), number);
            let mask = !(u64::MAX >> (64 - layout.size * 8) << shift);
            let kept = arith::apply(
                builder,
                "arith.andi",
                &[self.to_bits(Load::build(builder, pointer).value(), width)?, number(mask)],
            );
            bits = arith::apply(
                builder,
                "arith.ori",
                &[kept, arith::apply(builder, "arith.shli", &[bits, number(shift)])],
            );
        }
        Store::build(builder, pointer, self.with_bits(bits, hlsl::value_type(spot.layout.ty))?);
        Ok(())
    }

    /// A byte that is in no scalar is padding, unless its place is not known.
    fn check_padding(&self, at: &Traced<'c>, spot: &Spot<'c>, ty: Type<'c>) -> Result<()> {
        let is_padding = spot.rest.terms.is_empty() && !hlsl::is_reference(ty);
        ensure!(
            is_padding,
            self.builder,
            "cannot tell which part of {} this access means",
            at.layout.ty
        );
        Ok(())
    }

    /// The largest whole parts in `size` bytes at `at`, with their offsets from there.
    pub(super) fn pieces(&self, at: &Traced<'c>, size: u32) -> Result<Vec<(u32, Rc<Layout<'c>>)>> {
        let spot = self.locate(at, Access { size, ty: None })?;
        let Some(start) = spot.rest.as_constant().filter(|_| spot.others.is_empty()) else {
            let unit = [4, 2, 1]
                .into_iter()
                .find(|&unit| size.is_multiple_of(unit) && spot.layout.scalar_size() >= unit)
                .unwrap_or(1);
            return Ok((0..size)
                .step_by(unit as usize)
                .map(|offset| (offset, self.integer(unit)))
                .collect());
        };
        let (mut pieces, mut work) = (Vec::new(), vec![(-start, &spot.layout)]);
        while let Some((offset, layout)) = work.pop() {
            let (low, high) = (offset.max(0), (offset + i64::from(layout.size)).min(size.into()));
            if high - low == i64::from(layout.size) {
                pieces.push((low as u32, Rc::clone(layout)));
            } else if low < high && layout.part(0).is_none() {
                pieces.push((low as u32, self.integer((high - low) as u32)));
            } else if low < high {
                work.extend(
                    layout.each_part().map(|(inner, part)| (offset + i64::from(inner), part)),
                );
            }
        }
        pieces.reverse();
        Ok(pieces)
    }

    /// The value whose every byte is `byte`.
    pub(super) fn filled(&self, ty: Type<'c>, byte: u8) -> Value<'c> {
        let builder = &self.builder;
        match hlsl::Constant::zero(ty) {
            None => arith::poison(builder, ty),
            Some(_) if ty.is::<Numbers>() => {
                arith::bits(builder, ty, u64::from_le_bytes([byte; 8]))
            }
            Some(zero) if byte == 0 && !hlsl::holds_reference(ty) => {
                hlsl::constant(builder, zero, ty)
            }
            Some(_) => hlsl::join(
                builder,
                ty,
                &List::from_iter(
                    hlsl::parts(ty).map(|part| self.filled(hlsl::value_type(part), byte)),
                ),
            ),
        }
    }
}

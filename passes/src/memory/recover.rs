//! Turns accesses to addresses into accesses through typed pointers.
//!
//! An access that matches no part is taken apart until its pieces do, down to parts of a scalar.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shale_define::{
    Attribute, Builder, List, Located, Numbers, Op, Result, Type, Value, bail, ensure,
    stock::{arith, func::Func},
};
use shale_hlsl::{
    self as hlsl, AddressOf, AsPointer, CopyBytes, Load, Offset, Peek, Poke, SetBytes, Store,
    layout::{Layout, Parts},
};

use super::{
    dispatch::on_each,
    locate::{Access, Bytes, Spot, Term},
};
use crate::edit;

/// An address, as bytes into a typed variable.
#[derive(Clone)]
struct Traced<'c> {
    root: Value<'c>,
    layout: Rc<Layout<'c>>,
    bytes: Bytes<'c>,
}

impl Traced<'_> {
    fn plus(&self, bytes: u32) -> Self {
        Self { bytes: self.bytes.plus(bytes), ..self.clone() }
    }
}

struct Recovery<'c> {
    builder: Builder<'c>,
    layouts: FxHashMap<(Type<'c>, Attribute<'c>), Rc<Layout<'c>>>,
}

/// Leaves the accesses whose addresses cannot be traced yet.
pub fn recover(function: Func) -> Result<()> {
    let mut recovery =
        Recovery { builder: Builder::new(function.location()), layouts: FxHashMap::default() };
    let takes_address =
        |op: &Op| op.operands().next().is_some_and(|first| first.ty().is::<hlsl::Address>());
    for op in Vec::from_iter(function.blocks().ops().filter(takes_address)) {
        if op.block().is_some() {
            recovery.builder.move_before(op);
            recovery.builder.set_location(op.location());
            if op.is_dead() || recovery.rewrite(op)? {
                edit::erase_with_operands(op);
            }
        }
    }
    edit::all::<AddressOf>(function.blocks()).into_iter().for_each(|it| edit::erase_if_dead(*it));
    Ok(())
}

/// Adds `index * stride`. An index that counts single bytes is searched for its real strides.
fn add_term<'c>(bytes: &mut Bytes<'c>, index: Value<'c>, stride: i64, search: bool) {
    if let Some(constant) = index.as_int() {
        bytes.constant = bytes.constant.wrapping_add(constant.wrapping_mul(stride));
        return;
    }
    let op = index.op().filter(|_| search);
    let operands: List<_> = op.into_iter().flat_map(Op::operands).collect();
    match (op.map_or("", Op::name), &operands[..], operands.get(1).and_then(|it| it.as_int())) {
        ("arith.trunci", &[wide], _) if index.ty().width() == Some(32) => {
            add_term(bytes, wide, stride, true)
        }
        ("arith.extsi" | "arith.extui", &[narrow], _) if narrow.ty().width() == Some(32) => {
            add_term(bytes, narrow, stride, true)
        }
        ("arith.muli", &[value, _], Some(factor @ 1..=0xFFFFFF)) => {
            add_term(bytes, value, stride.wrapping_mul(factor), stride * factor < 4)
        }
        ("arith.shli", &[value, _], Some(shift @ 0..24)) => {
            add_term(bytes, value, stride << shift, stride << shift < 4)
        }
        ("arith.addi", &[lhs, rhs], _) => {
            [lhs, rhs].into_iter().for_each(|part| add_term(bytes, part, stride, true))
        }
        _ => {
            bytes.terms.push(Term { value: index, bias: 0, stride, spills: false, is_vague: false })
        }
    }
}

impl<'c> Recovery<'c> {
    fn layout(&mut self, ty: Type<'c>, source: Attribute<'c>) -> Rc<Layout<'c>> {
        let make = || Layout::of_source(ty, source.cast().expect("the op is verified"));
        Rc::clone(self.layouts.entry((ty, source)).or_insert_with(make))
    }

    fn trace(&mut self, mut address: Value<'c>) -> Option<Traced<'c>> {
        let mut moves = List::new();
        while let Some(offset) = address.defined_by::<Offset>() {
            moves.push(offset);
            address = offset.base();
        }
        let origin = address.defined_by::<AddressOf>()?;
        let mut bytes = Bytes::default();
        for offset in moves.into_iter().rev().filter(|offset| offset.bytes() != 0) {
            match (offset.index(), bytes.terms.last_mut()) {
                (Some(index), _) => {
                    let (before, counts_bytes) = (bytes.terms.len(), offset.bytes() == 1);
                    add_term(&mut bytes, index, offset.bytes(), counts_bytes);
                    let spills = counts_bytes || offset.strays();
                    bytes.terms[before..].iter_mut().for_each(|term| term.spills = spills);
                }
                // LLVM writes `a[i - 1]` as `a[i]` and a step back, which may seem to leave `a`.
                (None, Some(term)) if term.stride > 0 && offset.bytes() < 0 => {
                    (term.bias, term.spills) =
                        (term.bias + offset.bytes().div_euclid(term.stride), true);
                    bytes.constant += offset.bytes().rem_euclid(term.stride);
                }
                (None, last) => {
                    last.into_iter().for_each(|term| term.spills |= offset.bytes() >= term.stride);
                    bytes.constant = bytes.constant.wrapping_add(offset.bytes());
                }
            }
        }
        Some(Traced {
            root: origin.pointer(),
            layout: self.layout(origin.pointer_type().pointee(), origin.layout()),
            bytes,
        })
    }

    /// Says whether `op` has been replaced.
    fn rewrite(&mut self, op: Op<'c>) -> Result<bool> {
        if let Some(distance) = op.cast::<hlsl::Distance>() {
            let ends = self.trace(distance.end()).zip(self.trace(distance.start()));
            let Some((end, start)) = ends.filter(|(end, start)| end.root == start.root) else {
                return Ok(false);
            };
            let bytes = [end, start].map(|at| at.bytes.count(&self.builder, 1));
            distance.bytes().replace_uses(arith::apply(&self.builder, "arith.subi", &bytes));
            return Ok(true);
        }
        let is_access = op.is::<Peek>()
            || op.is::<Poke>()
            || op.is::<CopyBytes>()
            || op.is::<SetBytes>()
            || op.is::<AsPointer>();
        let Some(at) = is_access.then(|| self.trace(op.operand(0))).flatten() else {
            return Ok(false);
        };
        // Folding can leave a dead access past the end of a local. Elsewhere it would be a neighbour's bytes.
        let is_inside = at
            .bytes
            .as_constant()
            .is_none_or(|offset| (0..i64::from(at.layout.size.max(1))).contains(&offset));
        let is_texel = at
            .root
            .defined_by::<hlsl::Element>()
            .is_some_and(|it| it.resource().ty().is::<hlsl::Image>());
        ensure!(
            is_inside || is_texel || at.root.defined_by::<hlsl::Local>().is_some(),
            self.builder,
            "this access is outside its {}",
            at.layout.ty
        );

        if let Some(peek) = op.cast::<Peek>() {
            let layout = self.layout(peek.value().ty(), peek.layout());
            peek.value().replace_uses(self.read(&at, &layout)?);
        } else if let Some(poke) = op.cast::<Poke>() {
            let layout = self.layout(poke.value().ty(), poke.layout());
            self.write(&at, &layout, poke.value())?;
        } else if let Some(copy) = op.cast::<CopyBytes>() {
            let Some(source) = self.trace(copy.source()) else { return Ok(false) };
            let pieces = self.pieces(&at, copy.bytes())?;
            let values = pieces
                .iter()
                .map(|(offset, piece)| self.read(&source.plus(*offset), piece))
                .collect::<Result<Vec<_>>>()?;
            pieces.iter().zip(values).try_for_each(|((offset, piece), value)| {
                self.write(&at.plus(*offset), piece, value)
            })?;
        } else if let Some(set) = op.cast::<SetBytes>() {
            for (offset, piece) in self.pieces(&at, set.bytes())? {
                self.write(
                    &at.plus(offset),
                    &piece,
                    self.filled(hlsl::value_type(piece.ty), set.byte() as u8),
                )?;
            }
        } else if let Some(cast) = op.cast::<AsPointer>() {
            let ty = cast.pointer_type().pointee();
            let access = Access { size: ty.width().unwrap_or(0) / 8, ty: Some(ty) };
            let spot = self.locate(&at, access)?;
            let Some(first) = spot.all().find(|it| it.is(access)) else {
                bail!(self.builder, "an atomic operation on {ty} needs a whole {ty} in memory")
            };
            let (builder, others) =
                (&self.builder, spot.others.iter().filter(|it| it.spot.is(access)));
            let pointer = others.fold(first.pointer(builder, at.root), |otherwise, other| {
                let pointer = other.spot.pointer(builder, at.root);
                arith::select(builder, other.holds(builder), pointer, otherwise)
            });
            cast.pointer().replace_uses(pointer);
        }
        Ok(true)
    }

    fn locate(&self, at: &Traced<'c>, access: Access<'c>) -> Result<Spot<'c>> {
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

    fn read(&self, at: &Traced<'c>, value: &Layout<'c>) -> Result<Value<'c>> {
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

    fn write(&self, at: &Traced<'c>, layout: &Layout<'c>, value: Value<'c>) -> Result<()> {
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
    fn pieces(&self, at: &Traced<'c>, size: u32) -> Result<Vec<(u32, Rc<Layout<'c>>)>> {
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
    fn filled(&self, ty: Type<'c>, byte: u8) -> Value<'c> {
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

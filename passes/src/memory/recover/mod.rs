//! Turns accesses to addresses into accesses through typed pointers.

mod access;
mod bytes;
mod dispatch;
mod locate;
mod trace;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shale_define::{
    Attribute, Builder, Op, Result, Type, Value, bail, ensure,
    stock::{arith, func::Func},
};
use shale_hlsl::{
    self as hlsl, AddressOf, AsPointer, CopyBytes, Peek, Poke, SetBytes, layout::Layout,
};

use self::{locate::Access, trace::Traced};
use crate::edit;

struct Recovery<'c> {
    builder: Builder<'c>,
    layouts: FxHashMap<(Type<'c>, Attribute<'c>), Rc<Layout<'c>>>,
}

/// Leaves the accesses whose addresses cannot be traced yet.
pub fn recover(function: Func) -> Result<()> {
    if !edit::can_exist::<AddressOf>(function.context()) {
        return Ok(());
    }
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

impl<'c> Recovery<'c> {
    fn layout(&mut self, ty: Type<'c>, source: Attribute<'c>) -> Rc<Layout<'c>> {
        let make = || Layout::of_source(ty, source.cast().expect("the op is verified"));
        Rc::clone(self.layouts.entry((ty, source)).or_insert_with(make))
    }

    /// Says whether `op` has been replaced.
    fn rewrite(&mut self, op: Op<'c>) -> Result<bool> {
        if let Some(distance) = op.cast::<hlsl::Distance>() {
            return Ok(self
                .measure(distance)
                .map(|it| distance.bytes().replace_uses(it))
                .is_some());
        }
        let is_access = op.is::<Peek>()
            || op.is::<Poke>()
            || op.is::<CopyBytes>()
            || op.is::<SetBytes>()
            || op.is::<AsPointer>();
        let Some(at) = is_access.then(|| self.trace(op.operand(0))).flatten() else {
            return Ok(false);
        };
        self.check_inside(&at)?;
        if let Some(peek) = op.cast::<Peek>() {
            let layout = self.layout(peek.value().ty(), peek.layout());
            peek.value().replace_uses(self.read(&at, &layout)?);
        } else if let Some(poke) = op.cast::<Poke>() {
            let layout = self.layout(poke.value().ty(), poke.layout());
            self.write(&at, &layout, poke.value())?;
        } else if let Some(copy) = op.cast::<CopyBytes>() {
            let Some(source) = self.trace(copy.source()) else { return Ok(false) };
            self.copy(&at, &source, copy.bytes())?;
        } else if let Some(set) = op.cast::<SetBytes>() {
            for (offset, piece) in self.pieces(&at, set.bytes())? {
                let value = self.filled(hlsl::value_type(piece.ty), set.byte() as u8);
                self.write(&at.plus(offset), &piece, value)?;
            }
        } else if let Some(cast) = op.cast::<AsPointer>() {
            cast.pointer().replace_uses(self.atomic_pointer(&at, cast.pointer_type().pointee())?);
        }
        Ok(true)
    }

    /// `None` unless both ends are known to be in one variable.
    fn measure(&mut self, distance: hlsl::Distance<'c>) -> Option<Value<'c>> {
        let ends = [self.trace(distance.end())?, self.trace(distance.start())?];
        (ends[0].root == ends[1].root).then(|| {
            let bytes = ends.map(|at| at.bytes.count(&self.builder, 1));
            arith::apply(&self.builder, "arith.subi", &bytes)
        })
    }

    /// Folding can leave a dead access past the end of a local. Elsewhere it would be a neighbour's bytes.
    fn check_inside(&self, at: &Traced<'c>) -> Result<()> {
        let extent = 0..i64::from(at.layout.size.max(1));
        let is_inside = at.bytes.as_constant().is_none_or(|offset| extent.contains(&offset));
        let element = at.root.defined_by::<hlsl::Element>();
        let is_texel = element.is_some_and(|it| it.resource().ty().is::<hlsl::Image>());
        ensure!(
            is_inside || is_texel || at.root.defined_by::<hlsl::Local>().is_some(),
            self.builder,
            "this access is outside its {}",
            at.layout.ty
        );
        Ok(())
    }

    /// Reads every piece before it writes any, since the two may overlap.
    fn copy(&self, target: &Traced<'c>, source: &Traced<'c>, size: u32) -> Result<()> {
        let pieces = self.pieces(target, size)?;
        let values = pieces.iter().map(|(offset, piece)| self.read(&source.plus(*offset), piece));
        for (value, (offset, piece)) in values.collect::<Result<Vec<_>>>()?.into_iter().zip(&pieces)
        {
            self.write(&target.plus(*offset), piece, value)?;
        }
        Ok(())
    }

    fn atomic_pointer(&self, at: &Traced<'c>, ty: Type<'c>) -> Result<Value<'c>> {
        let access = Access { size: ty.width().unwrap_or(0) / 8, ty: Some(ty) };
        let (builder, spot) = (&self.builder, self.locate(at, access)?);
        let Some(first) = spot.all().find(|it| it.is(access)) else {
            bail!(builder, "an atomic operation on {ty} needs a whole {ty} in memory")
        };
        let others = spot.others.iter().filter(|it| it.spot.is(access));
        Ok(others.fold(first.pointer(builder, at.root), |otherwise, other| {
            let pointer = other.spot.pointer(builder, at.root);
            arith::select(builder, other.holds(builder), pointer, otherwise)
        }))
    }
}

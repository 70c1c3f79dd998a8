//! The bytes of structured buffers, byte buffers and cbuffers.

use std::rc::Rc;

use shale_define::{Result, Type, Value};
use shale_dxil::Operation;
use shale_hlsl::{
    AnyResource,
    layout::{Layout, Memory, Parts, ROW},
};

use super::{
    Lowering, Scalars,
    arguments::{arguments, padded},
    bits::width,
    emit::Emit,
    places::{Read, STATUS},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Addressing<'c> {
    /// Bytes into the element at this index.
    Element(Value<'c>),
    Bytes,
    /// Whole rows of a cbuffer.
    Rows,
}

/// Where something lies in a buffer.
#[derive(Clone)]
pub struct Span<'c> {
    pub handle: Value<'c>,
    pub is_writable: bool,
    addressing: Addressing<'c>,
    layout: Rc<Layout<'c>>,
    /// The offset is this, plus each index times its stride.
    bytes: u32,
    terms: Vec<(Value<'c>, u32)>,
}

/// Scalars of one type that lie side by side, and that one call can move.
struct Run<'c> {
    offset: u32,
    ty: Type<'c>,
    count: u32,
}

/// The offset and the type of each scalar.
fn leaves<'c>(layout: &Layout<'c>, start: u32) -> Vec<(u32, Type<'c>)> {
    match layout.parts {
        Parts::None => vec![(start, layout.ty)],
        _ => layout.each_part().flat_map(|(offset, part)| leaves(part, start + offset)).collect(),
    }
}

impl<'c> Lowering<'c> {
    pub fn span(
        &self,
        resource: Value<'c>,
        addressing: Addressing<'c>,
        ty: Type<'c>,
    ) -> Result<Span<'c>> {
        let memory = if addressing == Addressing::Rows { Memory::Uniform } else { Memory::Storage };
        Ok(Span {
            handle: self.scalar(resource)?,
            is_writable: resource.ty().cast().is_some_and(AnyResource::is_writable),
            addressing,
            layout: self.layouts.of(ty, memory, self)?,
            bytes: 0,
            terms: Vec::new(),
        })
    }
}

impl<'c> Span<'c> {
    pub fn moved(mut self, index: Value<'c>, stride: u32) -> Self {
        match index.as_int() {
            Some(known) => {
                self.bytes = self.bytes.wrapping_add((known as u32).wrapping_mul(stride))
            }
            None => self.terms.push((index, stride)),
        }
        self
    }

    pub fn member(self, index: usize) -> Self {
        let (offset, layout) = self.layout.part(index).expect("the op is verified");
        Self { bytes: self.bytes.wrapping_add(offset), layout: Rc::clone(layout), ..self }
    }

    pub fn element(self, index: Value<'c>) -> Self {
        let stride = self.layout.stride().unwrap_or(0);
        self.member(0).moved(index, stride)
    }

    /// The coordinates of the byte that is `offset` further on.
    pub fn position(&self, e: &Emit<'c>, offset: u32) -> Scalars<'c> {
        let bytes = e.sum(&self.terms, self.bytes.wrapping_add(offset));
        match self.addressing {
            Addressing::Element(index) => vec![index, bytes],
            _ => vec![bytes],
        }
    }

    fn runs(&self, e: &Emit<'c>) -> Vec<Run<'c>> {
        let mut runs: Vec<Run> = Vec::new();
        for (offset, ty) in leaves(&self.layout, 0) {
            let ty = e.stored_type(ty);
            let most = if carrier(e, ty) == ty { 4 } else { 2 };
            match runs.last_mut() {
                Some(run)
                    if run.ty == ty
                        && run.count < most
                        && run.offset + run.count * width(ty) / 8 == offset =>
                {
                    run.count += 1
                }
                _ => runs.push(Run { offset, ty, count: 1 }),
            }
        }
        runs
    }

    pub fn read(&self, e: &Emit<'c>) -> Read<'c> {
        if self.addressing == Addressing::Rows {
            return (self.read_rows(e), Vec::new());
        }
        let (mut scalars, mut statuses) = (Vec::new(), Vec::new());
        for Run { offset, ty, count } in self.runs(e) {
            let (unit, position) = (carrier(e, ty), padded(&self.position(e, offset), 2));
            let units = count * width(ty) / width(unit);
            let loaded = match has_raw_calls(e, ty) {
                true => e.call(
                    Operation::RawBufferLoad,
                    unit,
                    arguments![self.handle, position, mask(units), width(ty) / 8],
                ),
                false => e.call(Operation::BufferLoad, unit, arguments![self.handle, position]),
            };
            scalars.extend(e.reinterpret(&loaded[..units as usize], ty));
            statuses.push(loaded[STATUS]);
        }
        (scalars, statuses)
    }

    pub fn write(&self, e: &Emit<'c>, mut scalars: &[Value<'c>]) {
        for Run { offset, ty, count } in self.runs(e) {
            let (unit, position) = (carrier(e, ty), padded(&self.position(e, offset), 2));
            let (own, rest) = scalars.split_at(count as usize);
            let units = e.reinterpret(own, unit);
            let common =
                arguments![self.handle, position, padded(&units, 4), mask(units.len() as u32)];
            match has_raw_calls(e, ty) {
                true => e.call(Operation::RawBufferStore, unit, arguments![common, width(ty) / 8]),
                false => e.call(Operation::BufferStore, unit, common),
            };
            scalars = rest;
        }
    }

    fn read_rows(&self, e: &Emit<'c>) -> Scalars<'c> {
        let load = |row, ty| e.call(Operation::CBufferLoadLegacy, ty, arguments![self.handle, row]);
        let steps_by_rows = self.terms.iter().all(|(_, stride)| stride.is_multiple_of(ROW));
        let rows = Vec::from_iter(self.terms.iter().map(|&(index, stride)| (index, stride / ROW)));
        let mut loaded = rustc_hash::FxHashMap::default();
        let scalar = |(offset, ty): (u32, Type<'c>)| {
            let (offset, ty) = (self.bytes.wrapping_add(offset), e.stored_type(ty));
            let size = width(ty) / 8;
            if size < 4 {
                e.needs_model(2, "a 16-bit scalar in a buffer");
            }
            if steps_by_rows {
                let row = loaded
                    .entry((offset / ROW, ty))
                    .or_insert_with(|| load(e.sum(&rows, offset / ROW), ty));
                return row[(offset % ROW / size) as usize];
            }
            let bytes = e.sum(&self.terms, offset);
            let lane =
                e.with("shrui", e.with("andi", bytes, (ROW - 1).into()), size.ilog2().into());
            e.pick(&load(e.with("shrui", bytes, ROW.ilog2().into()), ty), lane)
        };
        leaves(&self.layout, 0).into_iter().map(scalar).collect()
    }
}

fn mask(lanes: u32) -> u32 {
    (1 << lanes) - 1
}

fn has_raw_calls(e: &Emit, ty: Type) -> bool {
    let since = Operation::RawBufferLoad.since();
    if width(ty) < 32 {
        e.needs_model(since, "a 16-bit scalar in a buffer");
    }
    e.minor >= since
}

/// Before shader model 6.3 a 64-bit scalar moves as two words.
fn carrier<'c>(e: &Emit<'c>, ty: Type<'c>) -> Type<'c> {
    if width(ty) == 64 && e.minor < 3 { e.int(32) } else { ty }
}

//! Memory that is declared as plain words, and read and written one scalar at a time. This puts
//! every byte in its place, whatever the layout, and needs no feature of the device.

use std::rc::Rc;

use shale_define::{List, Result, Type, Value, ensure};
use shale_hlsl::{
    self as hlsl,
    layout::{Layout, ROW},
};
use shale_spv::{
    Operand, PointerType, operands,
    spirv::{Op, Scope, StorageClass},
};

use super::{
    Lowering,
    descriptors::Descriptor,
    places::{Chain, align_after, fixed},
};

#[derive(Clone)]
pub enum Words<'c> {
    /// A storage buffer or push constants, as an array of integers.
    Array(Chain<'c>, Descriptor<'c>),
    /// A cbuffer, as an array of four integers each.
    Rows(Chain<'c>),
    /// A 64-bit device address.
    Device(Value<'c>),
}

#[derive(Clone)]
pub struct Bytes<'c> {
    pub words: Words<'c>,
    pub layout: Rc<Layout<'c>>,
    /// The offset is the sum of these two.
    pub constant: u32,
    pub dynamic: Option<Value<'c>>,
    /// What the start of the words plus the dynamic part is a multiple of.
    pub align: u32,
}

impl<'c> Bytes<'c> {
    pub fn new(words: Words<'c>, layout: Rc<Layout<'c>>) -> Self {
        Self { words, layout, constant: 0, dynamic: None, align: ROW }
    }

    pub fn is_writable(&self) -> bool {
        match &self.words {
            Words::Array(chain, _) | Words::Rows(chain) => chain.is_writable,
            Words::Device(_) => true,
        }
    }

    /// Moves on by `index` times `stride`.
    pub fn advance(mut self, cx: &Lowering<'c>, index: Operand<'c>, stride: u32) -> Self {
        if let Some(index) = fixed(index) {
            self.constant = self.constant.wrapping_add((index as u32).wrapping_mul(stride));
        } else if let Some(index) = index.as_value() {
            let bytes = if stride == 1 { index } else { cx.with(Op::IMul, index, stride.into()) };
            self.dynamic =
                Some(self.dynamic.map_or(bytes, |before| cx.same(Op::IAdd, &[before, bytes])));
            self.align = align_after(self.align, stride);
        }
        self
    }

    fn at(&self, offset: u32, layout: &Rc<Layout<'c>>) -> Self {
        Self {
            layout: Rc::clone(layout),
            constant: self.constant.wrapping_add(offset),
            ..self.clone()
        }
    }

    pub fn step(self, cx: &Lowering<'c>, index: Operand<'c>) -> Self {
        let member = self.layout.stride().map_or(fixed(index), |_| Some(0));
        let (offset, part) =
            member.and_then(|member| self.layout.part(member)).expect("the pointee has parts");
        self.layout
            .stride()
            .into_iter()
            .fold(self.at(offset, part), |first, stride| first.advance(cx, index, stride))
    }

    /// `offset / unit`, where the offset is `more` bytes on from here.
    pub fn count(&self, cx: &Lowering<'c>, more: u32, unit: u32) -> Operand<'c> {
        let constant = self.constant.wrapping_add(more);
        let Some(dynamic) = self.dynamic else { return (constant / unit).into() };
        let sum = if constant == 0 { dynamic } else { cx.with(Op::IAdd, dynamic, constant.into()) };
        (if unit == 1 { sum } else { cx.with(Op::ShiftRightLogical, sum, unit.ilog2().into()) })
            .into()
    }

    /// `offset % whole / unit`.
    fn within(&self, cx: &Lowering<'c>, more: u32, whole: u32, unit: u32) -> Operand<'c> {
        match (self.dynamic.is_some() && self.align < whole)
            .then(|| self.count(cx, more, unit).as_value())
            .flatten()
        {
            Some(units) => cx.with(Op::BitwiseAnd, units, (whole / unit - 1).into()).into(),
            None => (self.constant.wrapping_add(more) % whole / unit).into(),
        }
    }

    /// The size of the words in which a scalar here is reached.
    pub fn unit(&self) -> u32 {
        match &self.words {
            Words::Array(chain, _) => {
                shale_spv::element_type(chain.ty).and_then(Type::width).unwrap_or(32) / 8
            }
            Words::Rows(_) => 4,
            Words::Device(_) => align_after(self.align, self.constant).min(self.layout.size),
        }
    }

    /// The word that holds the byte that is `more` on from here. Behind a device pointer it is a `ty`.
    pub fn word(&self, cx: &Lowering<'c>, more: u32, ty: Type<'c>) -> Chain<'c> {
        match &self.words {
            Words::Array(chain, _) => chain.clone().step(cx, self.count(cx, more, self.unit())),
            Words::Rows(chain) => chain
                .clone()
                .step(cx, self.count(cx, more, ROW))
                .step(cx, self.within(cx, more, ROW, 4)),
            Words::Device(base) => {
                let address = cx.same(
                    Op::IAdd,
                    &[*base, cx.resize(as_value(cx, self.count(cx, more, 1)), 64, true)],
                );
                let pointer = cx.op(
                    Op::ConvertUToPtr,
                    PointerType::new(StorageClass::PhysicalStorageBuffer, ty),
                    [address],
                );
                Chain {
                    device: Some((Rc::clone(&self.layout), self.unit())),
                    ..Chain::new(pointer, true)
                }
            }
        }
    }

    /// Where a scalar that is smaller than a word starts in it, in bits.
    fn shift(&self, cx: &Lowering<'c>) -> Value<'c> {
        cx.with(Op::ShiftLeftLogical, as_value(cx, self.within(cx, 0, self.unit(), 1)), 3)
    }

    /// The words of a scalar of at least one, as one scalar or vector type.
    fn units(&self, cx: &Lowering<'c>) -> Result<(u32, Type<'c>)> {
        let (size, unit) = (self.layout.size, self.unit());
        ensure!(
            size / unit <= 4,
            *cx.emit,
            "a {} cannot be reached through a pointer that is aligned to {unit}",
            self.layout.ty
        );
        Ok((unit, hlsl::vector_or_scalar((size / unit) as usize, cx.int(unit * 8))))
    }

    /// Reads the pointee, as a value of the SPIR-V type `ty`.
    pub fn load(&self, cx: &Lowering<'c>, ty: Type<'c>) -> Result<Value<'c>> {
        let layout = &self.layout;
        if let (Words::Rows(rows), Some(4), true) =
            (&self.words, layout.stride(), ty.scalar().width() == Some(32) && self.align >= ROW)
            && self.constant % ROW + layout.size <= ROW
        {
            let row = rows.clone().step(cx, self.count(cx, 0, ROW)).load(cx);
            return Ok(
                cx.bitcast(cx.slice(row, (self.constant % ROW / 4) as usize, ty.lanes()), ty)
            );
        }
        if layout.ty.is::<hlsl::Aggregate>() || ty.as_vector().is_some() {
            let parts = layout.each_part().enumerate().map(|(index, (offset, part))| {
                self.at(offset, part).load(cx, cx.types.part(ty, index))
            });
            return Ok(cx.op(Op::CompositeConstruct, ty, parts.collect::<Result<List<_>>>()?));
        }
        let bits = if layout.size < self.unit() {
            let word = self.word(cx, 0, ty).load(cx);
            cx.resize(
                cx.same(Op::ShiftRightLogical, &[word, self.shift(cx)]),
                layout.size * 8,
                false,
            )
        } else {
            let (unit, units) = self.units(cx)?;
            cx.join(
                units,
                &List::from_iter(
                    (0..layout.size)
                        .step_by(unit as usize)
                        .map(|more| self.word(cx, more, units.scalar()).load(cx)),
                ),
            )
        };
        Ok(match ty.width() {
            Some(1) => cx.is_not_zero(cx.bitcast(bits, cx.int(32))),
            Some(_) => cx.bitcast(bits, ty),
            None => cx.op(Op::ConvertUToPtr, ty, [cx.bitcast(bits, cx.int(64))]),
        })
    }

    pub fn store(&self, cx: &Lowering<'c>, value: Value<'c>) -> Result<()> {
        let (layout, ty) = (&self.layout, value.ty());
        if layout.ty.is::<hlsl::Aggregate>() || ty.as_vector().is_some() {
            let mut parts = layout.each_part().enumerate();
            return parts.try_for_each(|(index, (offset, part))| {
                self.at(offset, part).store(cx, cx.extract(value, index, cx.types.part(ty, index)))
            });
        }
        let value = match ty.width() {
            Some(1) => cx.resize(value, 32, false),
            Some(_) => value,
            None => cx.op(Op::ConvertPtrToU, cx.int(64), [value]),
        };
        if layout.size < self.unit() {
            // Another invocation may be writing the rest of the word.
            let (pointer, shift) = (self.word(cx, 0, ty).pointer(cx), self.shift(cx));
            let placed = |bits| cx.same(Op::ShiftLeftLogical, &[bits, shift]);
            let hole = cx.same(Op::Not, &[placed(cx.u32((1 << (layout.size * 8)) - 1))]);
            let bits = placed(cx.resize(cx.bitcast(value, cx.int(layout.size * 8)), 32, false));
            for (opcode, operand) in [(Op::AtomicAnd, hole), (Op::AtomicOr, bits)] {
                cx.op(opcode, cx.int(32), operands![pointer, Scope::Device, 0_u32, operand]);
            }
            return Ok(());
        }
        let (unit, units) = self.units(cx)?;
        for (word, more) in
            cx.lanes(cx.bitcast(value, units)).into_iter().zip((0..).step_by(unit as usize))
        {
            self.word(cx, more, units.scalar()).store(cx, word);
        }
        Ok(())
    }
}

pub fn as_value<'c>(cx: &Lowering<'c>, index: Operand<'c>) -> Value<'c> {
    index.as_value().unwrap_or_else(|| cx.u32(fixed(index).unwrap_or(0) as u32))
}

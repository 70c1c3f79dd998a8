//! Pointers, and the instructions that use them.

use shale_define::{
    Result, Value, bail, ensure,
    stock::arith::{self, IntegerPredicate},
};
use shale_hlsl::{self as hlsl, AtomicKind, SourceLayout};

use crate::{
    function::Function,
    llvm::{AtomicOp, Ty, Val},
    types::as_layout,
};

const ATOMICS: &[(AtomicOp, AtomicKind)] = &[
    (AtomicOp::LLVMAtomicRMWBinOpAdd, AtomicKind::Add),
    (AtomicOp::LLVMAtomicRMWBinOpFAdd, AtomicKind::Add),
    (AtomicOp::LLVMAtomicRMWBinOpAnd, AtomicKind::And),
    (AtomicOp::LLVMAtomicRMWBinOpOr, AtomicKind::Or),
    (AtomicOp::LLVMAtomicRMWBinOpXor, AtomicKind::Xor),
    (AtomicOp::LLVMAtomicRMWBinOpMin, AtomicKind::SignedMin),
    (AtomicOp::LLVMAtomicRMWBinOpMax, AtomicKind::SignedMax),
    (AtomicOp::LLVMAtomicRMWBinOpUMin, AtomicKind::UnsignedMin),
    (AtomicOp::LLVMAtomicRMWBinOpUMax, AtomicKind::UnsignedMax),
    (AtomicOp::LLVMAtomicRMWBinOpXchg, AtomicKind::Exchange),
];

impl<'m, 'c> Function<'_, 'm, 'c> {
    pub fn typed(&mut self, pointer: Value<'c>, layout: SourceLayout<'c>) -> Value<'c> {
        self.layouts.insert(pointer, layout);
        pointer
    }

    /// A typed pointer as an address, and any other value as it is.
    pub fn untyped(&self, value: Value<'c>) -> Value<'c> {
        self.layouts.get(&value).map_or(value, |layout| {
            hlsl::AddressOf::build(&self.builder, value, **layout).address()
        })
    }

    pub fn local(&mut self, ty: Ty<'m>, name: &str) -> Result<Value<'c>> {
        let stored = self.importer.types.variable(ty, &self.builder)?;
        let local = hlsl::Local::build(&self.builder, stored.ty);
        // Inlining and optimisation add suffixes to the source's name.
        if let Some(name) = name.split('.').next().filter(|name| !name.is_empty()) {
            local.set_location(local.location().named(name));
        }
        Ok(self.typed(local.pointer(), stored.layout))
    }

    /// A local that starts as a copy of the `ty` at `source`.
    pub fn copy_of(&mut self, source: Value<'c>, ty: Ty<'m>) -> Result<Value<'c>> {
        let copy = self.local(ty, "")?;
        hlsl::CopyBytes::build(
            &self.builder,
            self.untyped(copy),
            source,
            self.importer.types.size(ty) as u32,
        );
        Ok(copy)
    }

    pub fn element_pointer(&mut self, gep: Val<'m>, mut ty: Ty<'m>) -> Result<Value<'c>> {
        self.ty(gep)?;
        // LLVM drops `inbounds` when it merges the -1 of `s.b[i - 1]` into the offset of `b`, which
        // then lies in another member. In a cbuffer clang never writes the flag.
        let may_stray = !gep.is_in_bounds() && !self.importer.is_in_cbuffer(gep);
        let (mut address, mut bytes) = (self.value(gep.operand(0))?, 0_i64);
        for (depth, index) in gep.operands().skip(1).enumerate() {
            let types = &self.importer.types;
            ty = as_layout(ty).filter(|_| depth > 0).map_or(ty, |(inner, _)| inner);
            if depth > 0
                && let Some((offset, field)) =
                    types.meant_field(ty, index.as_int().unwrap_or(0) as usize)
            {
                (bytes, ty) = (bytes.wrapping_add(offset as i64), field);
                continue;
            }
            ty = ty
                .as_array()
                .or(ty.as_vector())
                .filter(|_| depth > 0)
                .map_or(ty, |(_, element)| element);
            let stride = types.size(ty) as i64;
            if let Some(index) = index.as_int() {
                bytes = bytes.wrapping_add(index.wrapping_mul(stride));
            } else {
                let index = self.value(index)?;
                let index = arith::resize(&self.builder, index, 32, true);
                address = self.moved(address, std::mem::take(&mut bytes));
                address =
                    hlsl::Offset::build(&self.builder, address, Some(index), stride, may_stray)
                        .address();
            }
        }
        Ok(self.moved(address, bytes))
    }

    fn moved(&self, address: Value<'c>, bytes: i64) -> Value<'c> {
        if bytes == 0 {
            address
        } else {
            hlsl::Offset::build(&self.builder, address, None, bytes, false).address()
        }
    }

    pub fn load(&mut self, pointer: Value<'c>, ty: Ty<'m>) -> Result<Value<'c>> {
        let wanted = self.importer.types.value(ty, &self.builder)?;
        if points_to(pointer, wanted) {
            return Ok(hlsl::Load::build(&self.builder, pointer).value());
        }
        let held = self.importer.types.accessed(ty, &self.builder)?;
        let peek = hlsl::Peek::build(&self.builder, self.untyped(pointer), *held.layout, held.ty);
        Ok(hlsl::bitcast(&self.builder, peek.value(), wanted))
    }

    /// A load that clang knows to be of a bool. Any number but 0 in a buffer means true.
    pub fn normalize_bool(&self, load: Val<'m>, value: Value<'c>) -> Value<'c> {
        let range = load
            .metadata("range")
            .map(|range| [0, 1].map(|end| range.item(end).and_then(Val::as_int)));
        match value.ty().width().filter(|_| range == Some([Some(0), Some(2)])) {
            Some(width) => arith::resize(&self.builder, self.is_not_zero(value), width, false),
            None => value,
        }
    }

    pub fn is_not_zero(&self, value: Value<'c>) -> Value<'c> {
        arith::compare(
            &self.builder,
            IntegerPredicate::Ne,
            value,
            arith::bits(&self.builder, value.ty(), 0),
        )
    }

    pub fn store(&mut self, pointer: Value<'c>, value: Val<'m>) -> Result<()> {
        let (ty, value) = (value.ty(), self.value(value)?);
        if points_to(pointer, value.ty()) {
            hlsl::Store::build(&self.builder, pointer, value);
        } else {
            let held = self.importer.types.accessed(ty, &self.builder)?;
            let value = hlsl::bitcast(&self.builder, value, held.ty);
            hlsl::Poke::build(&self.builder, self.untyped(pointer), value, *held.layout);
        }
        Ok(())
    }

    fn atomic_pointer(&mut self, instruction: Val<'m>, value: Value<'c>) -> Result<Value<'c>> {
        let pointer = self.value_or_pointer(instruction.operand(0))?;
        ensure!(
            matches!(value.ty().width(), Some(32 | 64)),
            self.builder,
            "an atomic operation on {} is not supported",
            value.ty()
        );
        Ok(match points_to(pointer, value.ty()) {
            true => pointer,
            false => hlsl::AsPointer::build(
                &self.builder,
                self.untyped(pointer),
                *hlsl::Ptr::to(value.ty()),
            )
            .pointer(),
        })
    }

    pub fn atomic(&mut self, instruction: Val<'m>) -> Result<Value<'c>> {
        let (mut value, mut op) = (self.value(instruction.operand(1))?, instruction.atomic_op());
        if op == Some(AtomicOp::LLVMAtomicRMWBinOpSub) {
            value = arith::apply(
                &self.builder,
                "arith.subi",
                &[arith::bits(&self.builder, value.ty(), 0), value],
            );
            op = Some(AtomicOp::LLVMAtomicRMWBinOpAdd);
        }
        let Some(&(_, kind)) = ATOMICS.iter().find(|(known, _)| Some(known) == op.as_ref()) else {
            bail!(self.builder, "`{instruction}` is not supported");
        };
        let pointer = self.atomic_pointer(instruction, value)?;
        Ok(hlsl::Atomic::build(&self.builder, pointer, value, kind).before())
    }

    pub fn compare_exchange(&mut self, instruction: Val<'m>) -> Result<Value<'c>> {
        let (expected, value) =
            (self.value(instruction.operand(1))?, self.value(instruction.operand(2))?);
        let pointer = self.atomic_pointer(instruction, value)?;
        let before = hlsl::CompareExchange::build(&self.builder, pointer, expected, value).before();
        let swapped = arith::compare(&self.builder, IntegerPredicate::Eq, before, expected);
        Ok(hlsl::join(&self.builder, self.ty(instruction)?, &[before, swapped]))
    }
}

fn points_to<'c>(pointer: Value<'c>, ty: shale_define::Type<'c>) -> bool {
    pointer.ty().cast::<hlsl::Ptr>().is_some_and(|it| hlsl::value_type(it.pointee()) == ty)
}

//! The `Aligned` operand, which every access through a device pointer must have.

use rustc_hash::FxHashMap;
use shale_define::{Type, Value};
use shale_spv::{
    self as spv, ArrayType, Instruction, Opcode, Operand, Operands, PointerType,
    grammar::{Enum, Kind},
    spirv::{Decoration, MemoryAccess},
};

use super::{Conversion, table::ADDRESS_ALIGNMENT};

const MASK: Kind = Kind::Enum(Enum::MemoryAccess);

struct Alignments<'a, 'c> {
    cx: &'a Conversion<'c>,
    /// What the offsets and strides on the way from a buffer's start leave of its alignment.
    known: FxHashMap<Value<'c>, u32>,
    scalar_sizes: FxHashMap<Type<'c>, u32>,
}

impl Conversion<'_> {
    pub(super) fn align_accesses(&self) {
        let known = self.origins.keys().map(|&buffer| (buffer, ADDRESS_ALIGNMENT)).collect();
        let mut alignments = Alignments { cx: self, known, scalar_sizes: FxHashMap::default() };
        let ops = self.module.all().flat_map(|it: spv::Function| it.region(0).ops());
        for instruction in ops.filter_map(Instruction::of) {
            let Some(pointer) = instruction.values().take(2).find(|it| self.converted.contains(it))
            else {
                continue;
            };
            let align = match instruction.opcode() {
                Opcode::AccessChain | Opcode::InBoundsAccessChain | Opcode::CopyObject => {
                    let align = alignments.after(instruction);
                    alignments.known.extend(align.map(|align| (instruction.value(), align)));
                    continue;
                }
                // The pointer is what is stored.
                Opcode::Store if pointer != instruction.operand(0) => continue,
                Opcode::Load | Opcode::Store => alignments.known.get(&pointer).copied(),
                // These have a second pointer, or add an offset of their own.
                _ => None,
            };
            if instruction.opcode().slots().iter().any(|slot| slot.kind == MASK) {
                let least = pointer
                    .ty()
                    .cast()
                    .map_or(1, |it: PointerType| alignments.scalar_size(it.pointee()));
                set_alignment(instruction, least.max(align.unwrap_or(1)));
            }
        }
    }
}

impl<'c> Alignments<'_, 'c> {
    fn after(&self, chain: Instruction<'c>) -> Option<u32> {
        let base = chain.operand(0);
        let (mut align, mut ty) =
            (*self.known.get(&base)?, base.ty().cast::<PointerType>()?.pointee());
        for index in chain.operands().into_iter().skip(1) {
            let fixed = index.as_int().map(|it| it as u32);
            let bytes = match spv::Struct::of_type(ty, &self.cx.symbols) {
                Some(declared) => {
                    declared.member(fixed? as usize)?.annotations.literal(Decoration::Offset)?
                }
                // Nothing is claimed inside a matrix, whose layout its type does not tell.
                None => {
                    let lane = || Some(ty.as_vector()?.1.width()? / 8);
                    ty.cast()
                        .and_then(ArrayType::stride)
                        .or_else(lane)?
                        .wrapping_mul(fixed.unwrap_or(1))
                }
            };
            align = 1 << (align | bytes).trailing_zeros();
            ty = spv::part_type(ty, fixed.map(|it| it as usize), &self.cx.symbols)?;
        }
        Some(align)
    }

    /// The bytes of the widest scalar in `ty`, to which any layout aligns it.
    fn scalar_size(&mut self, ty: Type<'c>) -> u32 {
        if let Some(&known) = self.scalar_sizes.get(&ty) {
            return known;
        }
        // This also ends the recursion in a malformed struct that holds itself.
        self.scalar_sizes.insert(ty, 1);
        let size = if let Some(bits) = ty.width() {
            bits.div_ceil(8).next_power_of_two()
        } else if let Some(declared) = spv::Struct::of_type(ty, &self.cx.symbols) {
            declared.members().iter().map(|it| self.scalar_size(it.ty)).max().unwrap_or(1)
        } else if let Some(form) = spv::TypeForm::of(ty).filter(|_| !ty.is::<PointerType>()) {
            match form.operands.first() {
                Some(&Operand::Type(element)) => self.scalar_size(element),
                Some(&Operand::Literal(bits)) if form.opcode == Opcode::TypeFloat => {
                    bits.div_ceil(8).next_power_of_two()
                }
                _ => 8,
            }
        } else {
            8
        };
        self.scalar_sizes.insert(ty, size);
        size
    }
}

/// Adds `Aligned` to each of the instruction's memory operands that lacks it.
fn set_alignment(instruction: Instruction, align: u32) {
    let aligned = MemoryAccess::ALIGNED.bits();
    let (mut cursor, mut operands, mut has_mask) =
        (instruction.opcode().cursor(), Operands::new(), false);
    for operand in instruction.operands() {
        let is_mask = cursor.peek().is_some_and(|slot| slot.kind == MASK);
        has_mask |= is_mask;
        match operand.as_literal().filter(|mask| is_mask && mask & aligned == 0) {
            // No lower bit has a parameter, so this one comes first.
            Some(mask) => operands.extend([mask | aligned, align].map(Operand::Literal)),
            None => operands.push(operand),
        }
        operand.advance(&mut cursor);
    }
    if !has_mask {
        // A cooperative matrix may leave out its stride, which comes before the mask.
        if cursor.peek().is_some_and(|slot| slot.kind == Kind::Id) {
            operands.push(Operand::Literal(0));
        }
        operands.extend([aligned, align].map(Operand::Literal));
    }
    instruction.set_operands(&operands);
}

//! Declares the address tables, and loads from their slots.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use shale_define::{Builder, Result, Type, Value, bail};
use shale_spv::{
    self as spv, Annotations, ArrayType, Member, Operand, Operands, PointerType, operands,
    spirv::{Decoration, MemoryAccess, Op, StorageClass},
};

use super::{
    Conversion,
    buffers::{Buffer, refusal},
    classes::device_pointer,
    table::{SIZE_OFFSET, SLOT, SLOT_SIZE, SLOTS, TABLE, first_free_set},
};
use crate::analysis::descriptors::display_name;

/// The descriptor set of the tables.
pub(super) fn choose_set(
    module: spv::Module,
    buffers: &[Buffer],
    asked: Option<u32>,
) -> Result<u32> {
    let set_of = |variable: spv::Global| {
        let annotations = Annotations::of(variable);
        let set = annotations.literal(Decoration::DescriptorSet);
        set.or(annotations.has(Decoration::Binding).then_some(0))
    };
    let Some(set) = asked else {
        return Ok(first_free_set(module.all().filter_map(set_of)));
    };
    let converted: FxHashSet<_> = buffers.iter().map(|buffer| buffer.variable).collect();
    if let Some(holder) =
        module.all().find(|it| set_of(*it) == Some(set) && !converted.contains(it))
    {
        let name = display_name(holder);
        bail!(
            holder.location(),
            "the address tables cannot have set {set}, since '{name}' is in it"
        );
    }
    Ok(set)
}

/// Where an old variable is in its table.
#[derive(Clone, Copy)]
pub(super) struct Entry<'c> {
    pub variable: spv::Global<'c>,
    pub table: spv::Global<'c>,
    /// The member that has the address, and its type.
    pub member: u32,
    pub address: Type<'c>,
    /// Whether that is the address of more slots.
    pub is_array: bool,
}

/// A slot that a function has reached: member `member` of what `indices` lead to from `base`.
#[derive(Clone)]
pub(super) struct Slot<'c> {
    pub base: Value<'c>,
    pub indices: Operands<'c>,
    pub member: u32,
}

impl<'c> Slot<'c> {
    pub fn address(&self, builder: &Builder<'c>, ty: Type<'c>) -> Value<'c> {
        self.load(builder, self.member, ty, SLOT_SIZE)
    }

    pub fn size(&self, builder: &Builder<'c>) -> Value<'c> {
        self.load(builder, self.member + 1, builder.int(32), SIZE_OFFSET)
    }

    fn load(&self, builder: &Builder<'c>, member: u32, ty: Type<'c>, align: u32) -> Value<'c> {
        let class =
            self.base.ty().cast().map_or(StorageClass::StorageBuffer, PointerType::storage_class);
        let path = self.indices.iter().copied().chain([member.into()]);
        let chain = [Operand::from(self.base)].into_iter().chain(path);
        let pointer = spv::compute(builder, Op::AccessChain, PointerType::new(class, ty), chain);
        match class {
            StorageClass::StorageBuffer => spv::compute(builder, Op::Load, ty, [pointer]),
            _ => spv::compute(
                builder,
                Op::Load,
                ty,
                operands![pointer, MemoryAccess::ALIGNED, align],
            ),
        }
    }
}

impl<'c> Conversion<'c> {
    fn member(&self, name: &str, ty: Type<'c>, offset: u32) -> Member<'c> {
        let named = Annotations::named(ty.context(), name);
        Member::new(ty, named.with((Decoration::Offset, offset)).with(Decoration::NonWritable))
    }

    fn slot_members(&self, name: &str, address: Type<'c>, offset: u32) -> [Member<'c>; 2] {
        let size =
            self.member(&format!("{name}_size"), self.declarations.int(32), offset + SIZE_OFFSET);
        [self.member(name, address, offset), size]
    }

    fn declare_struct(&mut self, marker: &str, members: &[Member<'c>]) -> Type<'c> {
        let context = self.module.context();
        let mut annotations = Annotations::named(context, marker);
        if marker != SLOT {
            annotations.add(Decoration::Block);
        }
        let symbol = self.symbols.fresh(context, marker.trim_start_matches("shale."));
        let declared = spv::Struct::build(&self.declarations, symbol, members, &annotations);
        self.symbols.insert(*declared);
        *declared.ty()
    }

    /// The slot for a block, or the slots for an array of them, and how many bytes they take if that
    /// is known. `None` if the length of an inner array is not a plain number.
    pub(super) fn slots_for(&mut self, descriptors: Type<'c>) -> Option<(Type<'c>, Option<u32>)> {
        let (ty, size) = match descriptors.cast::<ArrayType>() {
            Some(array) => {
                let (element, stride) = self.slots_for(array.element())?;
                let (stride, length) = (Some(stride?), array.length());
                let count = length.and_then(|it| u32::try_from(it.as_int()?).ok());
                let ty = length.map_or_else(
                    || ArrayType::runtime(element, stride),
                    |length| ArrayType::new(element, length, stride),
                );
                (*ty, count.and_then(|count| count.checked_mul(stride?)))
            }
            None => {
                let known = self.slots.get(&descriptors).copied();
                let slot = known.unwrap_or_else(|| {
                    let members = self.slot_members("buffer", device_pointer(descriptors), 0);
                    self.declare_struct(SLOT, &members)
                });
                self.slots.insert(descriptors, slot);
                (slot, Some(SLOT_SIZE))
            }
        };
        self.slot_types.insert(ty);
        Some((ty, size))
    }

    pub(super) fn declare_tables(&mut self, buffers: &[Buffer<'c>], set: u32) -> Result<()> {
        let mut sets: BTreeMap<u32, BTreeMap<u32, Vec<&Buffer>>> = BTreeMap::new();
        for buffer in buffers {
            sets.entry(buffer.set).or_default().entry(buffer.binding).or_default().push(buffer);
        }
        sets.into_iter().try_for_each(|(old, bindings)| self.declare_table(set, old, &bindings))
    }

    fn declare_table(
        &mut self,
        set: u32,
        old_set: u32,
        bindings: &BTreeMap<u32, Vec<&Buffer<'c>>>,
    ) -> Result<()> {
        let (context, mut members) = (self.module.context(), Vec::new());
        for (&binding, aliases) in bindings {
            // Variables that share a binding share its slot, and a single one is element 0.
            let buffer = aliases.iter().find(|it| it.is_array()).unwrap_or(&aliases[0]);
            let offset = binding.checked_mul(SLOT_SIZE).filter(|&it| it <= i32::MAX as u32);
            let offset =
                offset.ok_or_else(|| refusal(buffer.variable, "its binding is too high"))?;
            let mut address = self.types[&*buffer.pointer];
            if let Some(slots) =
                address.cast().map(PointerType::pointee).filter(|_| buffer.is_array())
            {
                address =
                    device_pointer(self.declare_struct(SLOTS, &[self.member("slots", slots, 0)]));
            }
            members.extend(self.slot_members(&display_name(buffer.variable), address, offset));
        }
        let pointer =
            PointerType::new(StorageClass::StorageBuffer, self.declare_struct(TABLE, &members));
        let name = format!("set{old_set}_addresses");
        let table = spv::Global::variable(
            &self.declarations,
            self.symbols.fresh(context, &name),
            pointer,
            None,
        );
        Annotations::named(context, &name)
            .with((Decoration::DescriptorSet, set))
            .with((Decoration::Binding, old_set))
            .apply(table);
        for (member, aliases) in (0..).step_by(2).zip(bindings.values()) {
            let (address, is_array) =
                (members[member as usize].ty, aliases.iter().any(|it| it.is_array()));
            for &&Buffer { variable, .. } in aliases {
                self.entries.insert(
                    variable.symbol(),
                    Entry { variable, table, member, address, is_array },
                );
            }
        }
        Ok(())
    }
}

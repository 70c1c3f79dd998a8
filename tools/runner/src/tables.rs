//! Gives storage buffers to a shader through tables of addresses, in place of descriptors.

use ash::vk::DescriptorType;

use crate::pipeline::{Content, Descriptor};
use crate::shader::Variable;
use crate::{Misfit, Pipeline, fit};

/// A storage buffer with a slot for each binding of the descriptor set `binding`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddressTable {
    pub set: u32,
    pub binding: u32,
    pub slot: SlotLayout,
    /// The buffers that the shader uses.
    pub buffers: Vec<TableEntry>,
}

/// A slot starts with a 64-bit address, and has the buffer's size in 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotLayout {
    pub stride: usize,
    pub size_offset: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableEntry {
    pub name: String,
    pub binding: u32,
    /// For an array, the least number of buffers. Its slot has the address of a slot for each.
    pub array: Option<usize>,
}

impl Pipeline {
    /// Moves the storage buffers into `tables`. Whatever else is in their set is left unbound.
    /// Where the tables of two stages have the same binding, they become one.
    pub fn use_address_tables(&mut self, tables: &[AddressTable]) -> Result<(), Misfit> {
        let mut filled: Vec<Descriptor> = Vec::new();
        for table in tables {
            let slots = table.buffers.iter().map(|entry| self.slot(table.binding, entry));
            let mut slots: Vec<_> = slots.collect::<Result<_, _>>()?;
            let is_same = |it: &Descriptor| (it.set, it.binding) == (table.set, table.binding);
            if let Some(at) = filled.iter().position(is_same)
                && let Content::Table { slots: earlier, .. } = filled.remove(at).content
            {
                slots.retain(|(new, _)| earlier.iter().all(|(old, _)| old.binding != new.binding));
                slots.extend(earlier);
            }
            let Some(location) = slots.first().map(|(first, _)| first.location) else { continue };
            filled.push(Descriptor {
                location,
                name: format!("the addresses of set {}", table.binding),
                set: table.set,
                binding: table.binding,
                ty: DescriptorType::STORAGE_BUFFER,
                count: 1,
                content: Content::Table { layout: table.slot, slots },
            });
        }
        if !filled.is_empty() {
            self.descriptors.retain(|it| {
                it.ty != DescriptorType::STORAGE_BUFFER
                    && tables.iter().all(|table| table.set != it.set)
            });
            self.descriptors.append(&mut filled);
        }
        Ok(())
    }

    fn slot(&self, set: u32, entry: &TableEntry) -> Result<(Descriptor, bool), Misfit> {
        let wanted = Variable {
            name: entry.name.clone(),
            set,
            binding: entry.binding,
            count: entry.array.unwrap_or(1),
            descriptor: Some((DescriptorType::STORAGE_BUFFER, None)),
        };
        let given = fit::check_variable(&wanted, self.descriptor(set, entry.binding))?;
        Ok((given.clone(), entry.array.is_some()))
    }
}

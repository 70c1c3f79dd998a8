//! The address tables: their layout, and reading them back from a module.
//!
//! Binding `n` has the slot at byte `n * SLOT_SIZE`, whatever else the shader uses, so shaders that
//! shared a descriptor set can share its table.

use std::collections::BTreeSet;

use shale_define::{SymbolTable, Type};
use shale_spv::{self as spv, Annotations, ArrayType, Member, PointerType, spirv::Decoration};

use crate::analysis::descriptors::{contents, without_arrays};

/// A slot holds a buffer's 64-bit address, then its size. That of an array of buffers holds the
/// address of a slot for each of them.
pub const SLOT_SIZE: u32 = 16;
/// Where in a slot the size is: the buffer's bytes, in 32 bits.
pub const SIZE_OFFSET: u32 = 8;
/// What the host promises each address to be a multiple of.
pub(super) const ADDRESS_ALIGNMENT: u32 = 16;

/// The names that mark the structs. No source language can spell them.
pub(super) const TABLE: &str = "shale.AddressTable";
pub(super) const SLOTS: &str = "shale.Slots";
pub(super) const SLOT: &str = "shale.Slot";

pub(super) fn is_table(block: spv::Struct) -> bool {
    Annotations::of(block).name == Some(TABLE.as_bytes())
}

/// A buffer that a table holds, as reflection and a host see it.
pub struct Listed<'c> {
    pub name: String,
    pub binding: u32,
    /// Which member of the table's struct has its address.
    pub member: usize,
    /// The array of slots, if it is an array of buffers.
    pub array: Option<ArrayType<'c>>,
    pub block: Type<'c>,
}

/// The buffers that `variable` lists, if it is a table. Its binding is the set that they were in.
pub fn listed<'c>(variable: spv::Global<'c>, symbols: &SymbolTable<'c>) -> Option<Vec<Listed<'c>>> {
    let declared = |ty| spv::Struct::of_type(ty, symbols);
    let table = declared(contents(variable)?).filter(|&it| is_table(it))?;
    let read = |(index, member): (usize, &Member<'c>)| {
        let pointee = member.ty.cast::<PointerType>()?.pointee();
        let slots =
            declared(pointee).filter(|&it| Annotations::of(it).name == Some(SLOTS.as_ref()));
        let array: Option<ArrayType> = slots.and_then(|it| it.member_type(0)?.cast());
        let element = |array: ArrayType<'c>| {
            declared(without_arrays(*array))?.member_type(0)?.cast().map(PointerType::pointee)
        };
        Some(Listed {
            name: String::from_utf8_lossy(member.annotations.name.unwrap_or_default()).into_owned(),
            binding: member.annotations.literal(Decoration::Offset)? / SLOT_SIZE,
            member: index,
            array,
            block: array.map_or(Some(pointee), element)?,
        })
    };
    Some(table.members().iter().enumerate().filter_map(read).collect())
}

/// Where the tables go by default.
pub fn first_free_set(used: impl IntoIterator<Item = u32>) -> u32 {
    let used = BTreeSet::from_iter(used);
    (0..).zip(used).take_while(|(free, used)| free == used).count() as u32
}

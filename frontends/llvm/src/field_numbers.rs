//! The indices that clang 22 gives to the members of a struct in a cbuffer.
//!
//! They are those of the struct as it is outside a cbuffer. That has no padding fields, but for
//! DirectX it may have fillers: there LLVM's vector of three is shorter than clang's.

use crate::{
    llvm::{self, Ty},
    types::{Types, as_padded_array, is_padding},
};

/// A type as it is outside a cbuffer.
#[derive(Clone, Copy)]
struct Extent {
    /// The bytes that clang sets aside.
    reserved: u64,
    /// By LLVM's data layout.
    size: u64,
    align: u64,
}

pub fn is_filler(llvm: &llvm::Module, field: Ty) -> bool {
    field.as_array().is_some_and(|(_, it)| it.int_width() == Some(8)) && llvm.is_for_directx()
}

fn as_any_array(ty: Ty) -> Option<(u64, Ty)> {
    ty.as_array().or_else(|| as_padded_array(ty).map(|(count, element, _)| (count, element)))
}

impl<'m> Types<'m, '_> {
    fn extent(&self, ty: Ty<'m>) -> Extent {
        if let Some((count, element)) = as_any_array(ty) {
            let Extent { reserved, size, align } = self.extent(element);
            let [reserved, size] = [reserved, size].map(|it| it.saturating_mul(count).min(1 << 32));
            return Extent { reserved, size, align };
        } else if let Some(fields) = ty.fields() {
            return self.record(&fields).0;
        }
        let size = self.llvm.size_of(ty);
        let reserved = if ty.as_vector().is_some() { size.next_power_of_two() } else { size };
        Extent { reserved, size, align: self.llvm.align_of(ty).max(1) }
    }

    /// A struct's extent, and the index of each member. clang lays the members end to end, and adds
    /// a filler wherever LLVM would not put the next one there by itself.
    fn record(&self, fields: &[Ty<'m>]) -> (Extent, Vec<usize>) {
        let (mut members, mut size) = (Vec::new(), 0);
        for extent in fields.iter().filter(|&&it| !is_padding(it)).map(|&it| self.extent(it)) {
            members.push((size, extent));
            size += extent.reserved;
        }
        let widest = members.iter().map(|(_, it)| it.align).max().unwrap_or(1);
        let is_packed = size % widest != 0 || members.iter().any(|(at, it)| at % it.align != 0);
        let (mut numbers, mut end, mut fillers) = (Vec::new(), 0_u64, 0);
        for (index, (at, member)) in members.into_iter().enumerate() {
            let natural = if is_packed { end } else { end.next_multiple_of(member.align) };
            fillers += usize::from(at != natural);
            numbers.push(index + fillers);
            end = at + member.size;
        }
        (Extent { reserved: size, size, align: if is_packed { 1 } else { widest } }, numbers)
    }

    /// clang's index for each field that is not padding.
    pub fn clang_numbers(&self, ty: Ty<'m>, fields: &[Ty<'m>]) -> Vec<usize> {
        let has_fillers = fields.iter().any(|&field| is_filler(self.llvm, field));
        let is_twin = ty.is_packed() && ty.struct_name().is_some() && !has_fillers;
        match is_twin && self.miscounts_fields && self.llvm.is_for_directx() {
            true => self.record(fields).1,
            false => (0..fields.len()).collect(),
        }
    }

    /// For each index that a GEP can have in `ty`, the field that it means.
    fn meant_fields(&self, ty: Ty<'m>, fields: &[Ty<'m>]) -> Vec<usize> {
        let mut meant = Vec::from_iter(0..fields.len());
        if self.miscounts_fields && !self.is_optimized {
            let members = (0..fields.len()).filter(|&field| !is_padding(fields[field]));
            let numbered = members.zip(self.clang_numbers(ty, fields));
            numbered
                .filter(|it| it.1 < fields.len())
                .for_each(|(field, number)| meant[number] = field);
        }
        meant
    }

    /// The offset and the type of the field that a GEP means by `index`, if `ty` is a struct.
    pub fn meant_field(&self, ty: Ty<'m>, index: usize) -> Option<(u64, Ty<'m>)> {
        let mut known = self.meant_fields.borrow_mut();
        let all = known.entry(ty).or_insert_with(|| {
            let fields = ty.fields().unwrap_or_default();
            let meant = self.meant_fields(ty, &fields).into_iter();
            meant.map(|field| (self.offset(ty, field), fields[field])).collect()
        });
        all.get(index).copied()
    }

    /// Whether an index may lie past the last field, which the optimiser turns into any offset at all.
    pub fn has_wild_offsets(&self, ty: Ty<'m>) -> bool {
        if let Some((_, element)) = as_any_array(ty) {
            return self.has_wild_offsets(element);
        }
        let fields = ty.fields().filter(|_| self.is_optimized).unwrap_or_default();
        self.clang_numbers(ty, &fields).last().is_some_and(|&last| last >= fields.len())
            || fields.iter().any(|&field| self.has_wild_offsets(field))
    }
}

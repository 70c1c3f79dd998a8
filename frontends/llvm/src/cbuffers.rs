//! What `!hlsl.cbs` and the padding in a cbuffer's struct say, and what they get wrong.

use shale_define::{Result, bail, ensure};
use shale_hlsl::layout::ROW;

use crate::{
    handle_types,
    llvm::{Ty, Val},
    module::Importer,
    types::{Types, as_layout, is_member, is_padding},
};

impl<'m> Types<'m, '_> {
    /// The offsets of a struct's members if its padding shows `packoffset`.
    ///
    /// Padding that clang 22 would add by itself is not to be believed: it aligns a float2 to 8 and
    /// counts a float3 in a struct as 16 bytes. Those members get Direct3D's offsets later.
    pub fn explicit_offsets(&self, ty: Ty<'m>) -> Option<Vec<u32>> {
        let fields = ty.fields().filter(|fields| fields.iter().any(|&field| is_padding(field)))?;
        let (mut offsets, mut at, mut end, mut is_automatic) = (Vec::new(), 0, 0_u64, true);
        for field in fields {
            let size = self.llvm.stored_size_of(field);
            if !is_padding(field) {
                let is_aggregate = field.fields().is_some() || field.as_array().is_some();
                let align = |align: u64| {
                    let aligned = end.next_multiple_of(align.max(1));
                    let crosses = aligned % u64::from(ROW) + size > ROW.into();
                    if is_aggregate || crosses {
                        aligned.next_multiple_of(ROW.into())
                    } else {
                        aligned
                    }
                };
                let scalar = field.as_vector().map_or(field, |(_, scalar)| scalar);
                is_automatic &=
                    [field, scalar].iter().any(|&it| at == align(self.llvm.align_of(it)));
                offsets.push(at as u32);
                end = at + size;
            }
            at += size;
        }
        (!is_automatic).then_some(offsets)
    }

    /// clang 22 writes a matrix as a flat array, with no padding and no word of its shape. Only
    /// 16 scalars of 4 or 8 bytes must be a 4x4 whose rows need none.
    fn has_shapeless_matrix(&self, ty: Ty<'m>) -> bool {
        match (ty.as_array(), ty.fields()) {
            (Some((count, element)), _) if element.is_scalar() => {
                count > 1 && !(count == 16 && self.llvm.size_of(element) >= 4)
            }
            (Some((_, element)), _) => self.has_shapeless_matrix(element),
            (_, fields) => {
                fields.into_iter().flatten().any(|field| self.has_shapeless_matrix(field))
            }
        }
    }
}

impl<'m> Importer<'m, '_> {
    /// Records which global is which member of which cbuffer.
    pub fn find_cbuffer_members(&mut self) -> Result<()> {
        let root = self.line(0);
        ensure!(
            self.llvm.metadata("hlsl.cbufs").is_empty(),
            root,
            "cbuffers from clang 20 (!hlsl.cbufs) are not supported; use clang 21 or 22"
        );
        for node in self.llvm.metadata("hlsl.cbs") {
            let items = node.items();
            // A cbuffer that nothing uses may have lost its handle.
            let Some((&Some(handle), members)) = items.split_first() else { continue };
            let contents = handle.held_type().and_then(handle_types::contents);
            let structure = contents.map(|it| as_layout(it).map_or(it, |(inner, _)| inner));
            let Some((structure, mut fields)) = structure.and_then(|it| Some((it, it.fields()?)))
            else {
                bail!(
                    self.location_of(handle),
                    "!hlsl.cbs names @{}, which is not a cbuffer",
                    handle.name()
                );
            };
            fields.retain(|&field| !is_padding(field));
            ensure!(
                members.len() <= fields.len(),
                self.location_of(handle),
                "!hlsl.cbs lists more members than @{} has",
                handle.name()
            );
            self.types
                .member_names
                .insert(structure, members.iter().map(|member| member.map(Val::name)).collect());

            let (is_padded_form, mut index, mut lost) = (contents == Some(structure), 0, false);
            for (field, member) in
                fields.into_iter().zip(members).filter(|(field, _)| is_member(self.llvm, *field))
            {
                lost |= is_padded_form && self.types.has_shapeless_matrix(field);
                if let Some(member) = member.filter(|member| member.users().next().is_some()) {
                    ensure!(
                        !lost,
                        self.location_of(member),
                        "the bytes of '{}' cannot be found: it is or follows a matrix in a cbuffer, whose shape clang 22 does not record; only 4x4 matrices are supported there",
                        member.name()
                    );
                    ensure!(
                        !self.types.has_wild_offsets(field),
                        self.location_of(member),
                        "the members of '{}' cannot be told apart: in a cbuffer, clang 22 miscounts those that follow a vector of three; use a vector of four",
                        member.name()
                    );
                    self.members.insert(member, (handle, index));
                }
                index += 1;
            }
        }
        Ok(())
    }
}

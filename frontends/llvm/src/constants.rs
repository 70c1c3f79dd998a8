//! Constants as attributes.

use shale_define::{Attribute, List, Type};
use shale_hlsl::{self as hlsl, Aggregate};

use crate::{llvm::Val, module::Importer};

impl<'m, 'c> Importer<'m, 'c> {
    /// `value` as a constant of type `ty`, unless it has an expression or an address in it.
    /// Undefined parts are zero.
    pub fn constant(&self, value: Val<'m>, ty: Type<'c>) -> Option<Attribute<'c>> {
        if value.is_zero() || value.is_undefined() {
            return hlsl::Constant::zero(ty);
        }
        if let Some(width) = ty.width() {
            // In memory a vector of one lane is its scalar.
            let value = if value.ty().as_vector().is_some() { value.part(0)? } else { value };
            let bits = if ty.is_float() { value.float_bits(width) } else { value.as_int() };
            return Some(Attribute::number(ty, bits? as u64));
        }
        let fields = value.ty().fields().map(|fields| {
            (0..fields.len())
                .filter(|&it| self.types.member_index(value.ty(), it).is_some())
                .collect()
        });
        let indices: Vec<_> = fields.unwrap_or_else(|| (0..hlsl::part_count(ty)).collect());
        let parts = indices
            .into_iter()
            .zip(hlsl::parts(ty))
            .map(|(index, ty)| self.constant(value.part(index)?, ty));
        let parts: List<_> = parts
            .collect::<Option<_>>()
            .filter(|parts: &List<_>| !parts.is_empty() && parts.len() == hlsl::part_count(ty))?;
        Some(if ty.is::<Aggregate>() {
            Attribute::array(self.context, &parts)
        } else {
            Attribute::elements(ty, &parts)
        })
    }
}

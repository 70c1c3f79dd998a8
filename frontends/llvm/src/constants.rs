//! Constants, as attributes and as ops.

use shale_define::{Attribute, List, Result, Type, Value, bail, stock::arith};
use shale_hlsl::{self as hlsl, Aggregate};

use crate::{
    function::Function,
    llvm::{Opcode, Val},
    module::Importer,
    types::is_bit_vector,
};

impl<'m, 'c> Importer<'m, 'c> {
    /// `value` as a constant of type `ty`, unless it has an expression or an address in it.
    /// Undefined parts are zero.
    pub fn constant(&self, value: Val<'m>, ty: Type<'c>) -> Option<Attribute<'c>> {
        if value.is_zero() || value.is_undefined() {
            return hlsl::Constant::zero(ty);
        }
        if ty.width().is_some() && is_bit_vector(value.ty()) {
            return Some(Attribute::number(ty, packed_bits(value)?));
        } else if ty.width().is_some() {
            // In memory a vector of one lane is its scalar.
            let value = if value.ty().as_vector().is_some() { value.part(0)? } else { value };
            let bits = value.as_int().or_else(|| value.float_bits());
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

impl<'m, 'c> Function<'_, 'm, 'c> {
    pub fn build_constant(&mut self, value: Val<'m>) -> Result<Value<'c>> {
        if let Some(text) = value
            .initializer()
            .filter(|_| value.is_read_only() && is_only_a_name(value))
            .and_then(Val::as_c_string)
        {
            return Ok(
                hlsl::Text::build(&self.builder, self.importer.types.intern(text).0).address()
            );
        }
        if value.held_type().is_some() || value.is_function() {
            let global = self.importer.global(value)?;
            return Ok(self.typed(global.pointer(&self.builder), global.layout));
        }
        let ty = self.ty(value)?;
        if let Some(constant) = self.importer.constant(value, ty) {
            Ok(hlsl::constant(&self.builder, constant, ty))
        } else if let Some(computed) =
            value.opcode().map(|_| self.instruction(value)).transpose()?.flatten()
        {
            Ok(computed)
        } else if hlsl::is_reference(ty) && value.is_zero() {
            Ok(arith::poison(&self.builder, ty))
        } else if let Some(parts) = (0..hlsl::part_count(ty))
            .map(|index| value.part(index))
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())
        {
            let parts = self.values(&parts)?;
            Ok(hlsl::join(&self.builder, ty, &parts))
        } else {
            bail!(self.builder, "the constant {value} is not supported")
        }
    }
}

/// A vector of up to 64 bools as it is in memory, with lane 0 in the lowest bit.
fn packed_bits(vector: Val) -> Option<u64> {
    let (lanes, _) = vector.ty().as_vector().filter(|&(lanes, _)| lanes <= 64)?;
    (0..lanes as usize).try_fold(0, |bits, lane| {
        let part = vector.part(lane)?;
        let is_set = !part.is_undefined() && part.as_int()? != 0;
        Some(bits | u64::from(is_set) << lane)
    })
}

/// A table of bytes can look like a string, but is indexed.
fn is_only_a_name(global: Val) -> bool {
    global.users().all(|user| match user.as_call() {
        Some((callee, _)) => !callee.name().starts_with("llvm.mem"),
        None => user.opcode() == Some(Opcode::LLVMStore),
    })
}

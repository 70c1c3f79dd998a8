//! LLVM's types as `hlsl` types, with the offsets at which the IR expects their parts.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use shale_define::{Context, Float, Located, Name, Result, Type, ensure};
use shale_hlsl::{Address, Array, Member, SourceLayout, Struct};

use crate::{
    field_numbers::is_filler,
    llvm::{self, Ty, TypeKind, Val},
};

/// A type in memory.
#[derive(Clone, Copy)]
pub struct Stored<'c> {
    pub ty: Type<'c>,
    pub layout: SourceLayout<'c>,
}

pub type Converted<T> = Result<T, String>;

pub struct Types<'m, 'c> {
    pub context: Context<'c>,
    pub llvm: &'m llvm::Module,
    /// What `!llvm.ident` says.
    pub producer: &'m str,
    /// The names of the members of each cbuffer's struct, as far as they are known.
    pub member_names: FxHashMap<Ty<'m>, Vec<Option<&'m str>>>,
    /// Inside a cbuffer, clang 22 addresses member k of a struct as field k, as if there were no
    /// padding. Its optimiser then turns those fields into byte offsets.
    pub miscounts_fields: bool,
    pub is_optimized: bool,
    known: RefCell<FxHashMap<(Ty<'m>, bool), Stored<'c>>>,
    offsets: RefCell<FxHashMap<Ty<'m>, Vec<u64>>>,
    pub meant_fields: RefCell<FxHashMap<Ty<'m>, Vec<(u64, Ty<'m>)>>>,
}

/// Whether a field of a struct is a member that the user declared.
pub fn is_member(llvm: &llvm::Module, field: Ty) -> bool {
    !is_padding(field) && !is_filler(llvm, field) && llvm.size_of(field) != 0
}

pub fn is_padding(ty: Ty) -> bool {
    ty.as_target().is_some_and(|(name, ..)| matches!(name, "spirv.Padding" | "dx.Padding"))
}

/// In memory, each lane of such a vector is one bit.
pub fn is_bit_vector(ty: Ty) -> bool {
    ty.as_vector().is_some_and(|(lanes, scalar)| lanes > 1 && scalar.int_width() == Some(1))
}

fn holds_bit_vector(ty: Ty) -> bool {
    let parts = ty.as_array().map(|(_, element)| vec![element]).or_else(|| ty.fields());
    parts.into_iter().flatten().any(|part| is_bit_vector(part) || holds_bit_vector(part))
}

/// The struct and the offsets of LLVM 21's `target("spirv.Layout", %T, size, offsets..)`.
pub fn as_layout(ty: Ty) -> Option<(Ty, Vec<u32>)> {
    let (_, types, numbers) =
        ty.as_target().filter(|(name, ..)| matches!(*name, "spirv.Layout" | "dx.Layout"))?;
    Some((*types.first()?, numbers.get(1..)?.to_vec()))
}

/// LLVM 22 writes an array in a cbuffer as `<{ [n-1 x <{ T, padding }>], T }>`. Gives n, `T` and the
/// padded element.
pub fn as_padded_array(ty: Ty) -> Option<(u64, Ty, Ty)> {
    let [most, last] = ty.fields().filter(|_| ty.struct_name().is_none())?[..] else { return None };
    let (count, padded) = most.as_array()?;
    matches!(padded.fields()?[..], [element, padding] if element == last && is_padding(padding))
        .then_some((count.saturating_add(1), last, padded))
}

impl<'m, 'c> Types<'m, 'c> {
    pub fn new(context: Context<'c>, llvm: &'m llvm::Module) -> Self {
        let producer = llvm
            .metadata("llvm.ident")
            .first()
            .and_then(|node| node.item(0))
            .map_or("", Val::as_metadata_text);
        Self {
            context,
            llvm,
            producer,
            member_names: FxHashMap::default(),
            miscounts_fields: producer.contains("clang version 22."),
            is_optimized: !llvm.functions().any(Val::is_unoptimized),
            known: RefCell::default(),
            offsets: RefCell::default(),
            meant_fields: RefCell::default(),
        }
    }

    pub fn value(&self, ty: Ty<'m>, at: &impl Located) -> Result<Type<'c>> {
        match ty.as_vector() {
            Some((_, scalar)) if scalar.address_space().is_some() => {
                Err(at.error("vectors of pointers are not supported"))
            }
            Some((lanes, scalar)) => Ok(Type::vector(lanes as usize, self.value(scalar, at)?)),
            None => Ok(self.stored(ty, at)?.ty),
        }
    }

    pub fn stored(&self, ty: Ty<'m>, at: &impl Located) -> Result<Stored<'c>> {
        self.convert(ty).map_err(|why| at.error(why))
    }

    /// The bytes that a GEP steps over for each `ty`.
    pub fn size(&self, ty: Ty<'m>) -> u64 {
        match (as_layout(ty), ty.as_array()) {
            (Some((inner, _)), _) => self.size(inner),
            (_, Some((count, element))) => count.saturating_mul(self.size(element)),
            _ if ty.is_packed() => self.offset(ty, usize::MAX),
            _ => self.llvm.size_of(ty),
        }
    }

    /// The offset of a struct's field, or of its end.
    pub fn offset(&self, ty: Ty<'m>, field: usize) -> u64 {
        if let Some(offsets) = self.offsets.borrow().get(&ty) {
            return offsets[field.min(offsets.len() - 1)];
        }
        let (mut offsets, mut end) = (Vec::new(), 0_u64);
        for field in ty.fields().unwrap_or_default() {
            let offset =
                if ty.is_packed() { end } else { end.next_multiple_of(self.llvm.align_of(field)) };
            offsets.push(offset);
            end = offset.saturating_add(self.size(field)).min(u32::MAX.into());
        }
        offsets.push(end);
        self.offsets.borrow_mut().insert(ty, offsets);
        self.offset(ty, field)
    }

    pub fn convert(&self, ty: Ty<'m>) -> Converted<Stored<'c>> {
        self.convert_in(ty, false)
    }

    /// The contents of a cbuffer.
    pub fn convert_rows(&self, ty: Ty<'m>) -> Converted<Stored<'c>> {
        self.convert_in(ty, as_layout(ty).is_none())
    }

    /// `is_padded` is set inside a cbuffer of LLVM 22's form, where an array of scalars is a matrix.
    fn convert_in(&self, ty: Ty<'m>, is_padded: bool) -> Converted<Stored<'c>> {
        if let Some(&known) = self.known.borrow().get(&(ty, is_padded)) {
            return Ok(known);
        }
        let size = u32::try_from(self.size(ty))
            .ok()
            .filter(|&size| size <= 1 << 30)
            .ok_or_else(|| format!("{ty} is larger than 1 GiB"))?;
        let stored = if let Some((lanes, scalar)) = ty.as_vector() {
            self.vector(lanes as u32, self.convert(scalar)?)
        } else if let Some((16, scalar)) =
            ty.as_array().filter(|(_, it)| is_padded && it.is_scalar())
        {
            let column = self.vector(4, self.convert(scalar)?);
            self.sequence(*Array::new(self.context, 4, column.ty), size, size / 4, column)
        } else if let Some((count @ 1.., element, padded)) =
            ty.as_array().map(|(count, it)| (count, it, it)).or_else(|| as_padded_array(ty))
        {
            let element = self.convert_in(element, is_padded)?;
            let count = u32::try_from(count).map_err(|_| format!("{ty} has too many elements"))?;
            self.sequence(
                *Array::new(self.context, count, element.ty),
                size,
                self.size(padded) as u32,
                element,
            )
        } else if let Some((inner, offsets)) = as_layout(ty) {
            self.structure(inner, size, Some(offsets), false)?
        } else if ty.fields().is_some() {
            self.structure(ty, size, self.explicit_offsets(ty), is_padded)?
        } else {
            self.leaf(self.scalar(ty)?, self.llvm.stored_size_of(ty) as u32)
        };
        self.known.borrow_mut().insert((ty, is_padded), stored);
        Ok(stored)
    }

    fn scalar(&self, ty: Ty<'m>) -> Converted<Type<'c>> {
        Ok(match ty.kind() {
            TypeKind::LLVMIntegerTypeKind => Type::int(self.context, ty.int_width().unwrap_or(32)),
            TypeKind::LLVMHalfTypeKind => Type::float(self.context, Float::F16),
            TypeKind::LLVMFloatTypeKind => Type::float(self.context, Float::F32),
            TypeKind::LLVMDoubleTypeKind => Type::float(self.context, Float::F64),
            TypeKind::LLVMPointerTypeKind => *Address::new(self.context),
            _ => self.handle(ty)?.ok_or_else(|| format!("the type {ty} is not supported"))?,
        })
    }

    pub fn leaf(&self, ty: Type<'c>, size: u32) -> Stored<'c> {
        Stored { ty, layout: SourceLayout::new(self.context, size, Vec::new(), Vec::new()) }
    }

    fn sequence(&self, ty: Type<'c>, size: u32, stride: u32, element: Stored<'c>) -> Stored<'c> {
        Stored {
            ty,
            layout: SourceLayout::new(self.context, size, vec![stride], vec![element.layout]),
        }
    }

    /// In memory, a vector of a length that shaders lack is a scalar or an array.
    pub fn vector(&self, lanes: u32, scalar: Stored<'c>) -> Stored<'c> {
        let stride = scalar.layout.size();
        match lanes {
            1 => scalar,
            2..=4 => self.sequence(
                Type::vector(lanes as usize, scalar.ty),
                lanes * stride,
                stride,
                scalar,
            ),
            _ => self.sequence(
                *Array::new(self.context, lanes, scalar.ty),
                lanes * stride,
                stride,
                scalar,
            ),
        }
    }

    /// The type and the layout in which a value is loaded and stored. Bools in a vector are bits.
    pub fn accessed(&self, ty: Ty<'m>, at: &impl Located) -> Result<Stored<'c>> {
        let (value, stored) = (self.value(ty, at)?, self.stored(ty, at)?);
        Ok(match value.as_vector() {
            Some((lanes, scalar)) if scalar.is_bool() => {
                self.leaf(Type::int(self.context, lanes as u32), lanes.div_ceil(8) as u32)
            }
            Some((1, _)) => {
                self.sequence(value, stored.layout.size(), stored.layout.size(), stored)
            }
            _ => Stored { ty: value, ..stored },
        })
    }

    /// The type of an alloca or a global.
    pub fn variable(&self, ty: Ty<'m>, at: &impl Located) -> Result<Stored<'c>> {
        if !is_bit_vector(ty) {
            let stored = self.stored(ty, at)?;
            ensure!(
                !holds_bit_vector(ty),
                at,
                "a variable cannot be a {ty}: it holds a vector of i1"
            );
            return Ok(stored);
        }
        let size = self.llvm.size_of(ty) as u32;
        Ok(self.leaf(Type::int(self.context, size * 8), size))
    }

    /// `offsets` has one for each member, if the IR fixes where they end up.
    fn structure(
        &self,
        ty: Ty<'m>,
        size: u32,
        offsets: Option<Vec<u32>>,
        is_padded: bool,
    ) -> Converted<Stored<'c>> {
        let fields = ty.fields().ok_or_else(|| format!("{ty} is not a struct"))?;
        let skips_padding = !(self.miscounts_fields && self.is_optimized);
        let (mut members, mut steps, mut inner) = (Vec::new(), Vec::new(), Vec::new());
        let numbers = self.clang_numbers(ty, &fields);
        let declared =
            fields.iter().enumerate().filter(|(_, field)| !is_padding(**field)).enumerate();
        for (index, (field_index, &field)) in
            declared.filter(|(_, (_, field))| is_member(self.llvm, **field))
        {
            let stored = self.convert_in(field, is_padded)?;
            let name = self.member_names.get(&ty).and_then(|names| *names.get(index)?);
            let name = self.intern(&name.map_or_else(|| format!("_{index}"), str::to_owned));
            let offset = offsets.as_ref().map(|it| {
                it.get(index).copied().ok_or_else(|| format!("{ty} has more members than offsets"))
            });
            members.push(Member::new(self.context, name, stored.ty, offset.transpose()?));
            let counted = if skips_padding { field_index } else { numbers[index] };
            steps.push(self.offset(ty, counted) as u32);
            inner.push(stored.layout);
        }
        let name = ty.struct_name().unwrap_or_default();
        let name = ["struct.", "class.", "__cblayout_"]
            .iter()
            .fold(name, |name, prefix| name.trim_prefix(prefix));
        Ok(Stored {
            ty: *Struct::new(self.context, self.intern(name), members),
            layout: SourceLayout::new(self.context, size, steps, inner),
        })
    }

    /// Which member a struct's field is, unless it is padding or empty.
    pub fn member_index(&self, ty: Ty<'m>, field: usize) -> Option<u32> {
        let fields = as_layout(ty).map_or(ty, |(inner, _)| inner).fields()?;
        let is_member = |field: &&Ty| is_member(self.llvm, **field);
        fields
            .get(field)
            .filter(is_member)
            .map(|_| fields[..field].iter().filter(is_member).count() as u32)
    }

    pub fn intern(&self, name: &str) -> Name<'c> {
        Name(shale_define::Attribute::string(self.context, name).as_str().unwrap_or_default())
    }
}

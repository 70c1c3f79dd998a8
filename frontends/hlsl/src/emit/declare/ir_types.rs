//! Facts about types, and their counterparts in the IR.

use shale_define::{Float, Signedness, SymbolName, Type};

use super::*;
use crate::types::{Class, Family, Object};

/// What a type holds, at any depth.
#[derive(Clone, Copy, Default)]
pub struct Census {
    /// Scalars, pointers and resources.
    pub leaves: u64,
    /// The leaves and the empty structs, which take as long to walk.
    weight: u64,
    depth: u32,
    pub has_resources: bool,
    /// It has something that a list of numbers cannot stand for.
    pub is_opaque: bool,
}

impl Census {
    /// With one more field.
    pub fn with(self, field: Self) -> Self {
        Self {
            leaves: self.leaves + field.leaves,
            weight: self.weight + field.weight.max(1),
            depth: self.depth.max(field.depth + 1),
            has_resources: self.has_resources || field.has_resources,
            is_opaque: self.is_opaque || field.is_opaque,
        }
    }
}

impl<'a> Emitter<'a> {
    pub(in crate::emit) fn census(&self, ty: Ty<'a>) -> Census {
        let one = Census { leaves: 1, weight: 1, ..Census::default() };
        match ty {
            Ty::Struct(id) => self.structs[id.0].census,
            Ty::Array(&element, length) => {
                let (each, length) = (self.census(element), u64::from(length));
                let (leaves, weight) = (each.leaves * length, each.weight.max(1) * length);
                Census { leaves, weight, depth: each.depth + 1, ..each }
            }
            Ty::Numeric(numeric) => Census { leaves: numeric.shape.count() as u64, ..one },
            Ty::Enum(..) => one,
            Ty::Object(_) => Census { has_resources: true, is_opaque: true, ..one },
            Ty::Pointer(&pointee, _) => {
                Census { is_opaque: true, depth: self.census(pointee).depth + 1, ..one }
            }
            Ty::Void | Ty::Text => Census { is_opaque: true, ..one },
        }
    }

    pub(super) fn require_modest(&self, ty: Ty<'a>) -> Result {
        match self.census(ty) {
            Census { weight, .. } if weight > limits::TYPE_LEAVES => {
                fail!(self, "a type can have at most {} parts", limits::TYPE_LEAVES)
            }
            Census { depth, .. } if depth > limits::TYPE_DEPTH => {
                fail!(self, "a type can nest at most {} deep", limits::TYPE_DEPTH)
            }
            _ => Ok(()),
        }
    }

    /// Fails unless a variable can have this type.
    pub(in crate::emit) fn require_complete(&self, ty: Ty<'a>) -> Result {
        match ty {
            Ty::Void | Ty::Text => fail!(self, "'{}' cannot be used here", self.show(ty)),
            Ty::Array(_, 0) => fail!(self, "'{}' needs a length", self.show(ty)),
            Ty::Struct(id) if self.structs[id.0].ir.is_none() => {
                fail!(self, "'{}' is not completely defined", self.show(ty))
            }
            _ => Ok(()),
        }
    }

    /// Fails unless a buffer can hold this type.
    pub(in crate::emit) fn require_data(&self, ty: Ty<'a>) -> Result {
        self.require_complete(ty)?;
        if self.census(ty).has_resources {
            fail!(self, "a buffer cannot hold '{}', which is or has a resource", self.show(ty));
        }
        Ok(())
    }

    fn scalar_type(&self, scalar: Scalar, is_stored: bool) -> Type<'a> {
        let sign = match (scalar.family(), scalar.bits()) {
            (Family::Real, 16) => return Type::float(self.context, Float::F16),
            (Family::Real, 32) => return Type::float(self.context, Float::F32),
            (Family::Real, _) => return Type::float(self.context, Float::F64),
            (Family::Signed, _) if is_stored => Signedness::Signed,
            (Family::Unsigned, _) if is_stored => Signedness::Unsigned,
            _ => Signedness::Signless,
        };
        Type::integer(self.context, scalar.bits(), sign)
    }

    fn numeric_type(&self, numeric: Numeric, is_stored: bool, row_major: bool) -> Type<'a> {
        let scalar = self.scalar_type(numeric.scalar, is_stored);
        match numeric.shape {
            Shape::Matrix(rows, columns) => {
                *hlsl::Matrix::new(self.context, rows.into(), columns.into(), scalar, row_major)
            }
            shape => hlsl::vector_or_scalar(shape.count(), scalar),
        }
    }

    /// The type of an SSA value.
    pub(in crate::emit) fn value_type(&self, ty: Ty<'a>) -> Type<'a> {
        match ty.numeric() {
            Some(numeric) => self.numeric_type(numeric, false, false),
            None => self.memory_type(ty, false),
        }
    }

    pub(in crate::emit) fn memory_type(&self, ty: Ty<'a>, row_major: bool) -> Type<'a> {
        let context = self.context;
        match ty {
            Ty::Numeric(numeric) => self.numeric_type(numeric, true, row_major),
            Ty::Enum(_, scalar) => self.scalar_type(scalar, true),
            Ty::Array(&element, length) => {
                *hlsl::Array::new(context, length.max(1), self.memory_type(element, row_major))
            }
            Ty::Struct(id) => self.structs[id.0].ir.unwrap_or(Type::none(context)),
            Ty::Object(object) => self.handle_type(object),
            Ty::Pointer(&pointee, align) => {
                let pointee = match pointee {
                    Ty::Struct(id) => {
                        self.structs[id.0].is_pointee.set(true);
                        *hlsl::Declared::new(context, self.structs[id.0].symbol)
                    }
                    _ => self.memory_type(pointee, self.options.row_major),
                };
                *hlsl::DevicePtr::new(context, pointee, Some(align).filter(|&it| it != 0))
            }
            Ty::Void | Ty::Text => Type::none(context),
        }
    }

    pub(in crate::emit) fn handle_type(&self, object: &Object<'a>) -> Type<'a> {
        let (context, element) = (self.context, self.memory_type(object.element, object.row_major));
        let texture = |shape, rw| *hlsl::Texture::new(context, shape, element, rw, None);
        match object.class {
            Class::Structured(access) => *hlsl::StructuredBuffer::new(context, element, access),
            Class::TextureBuffer => *hlsl::TextureBuffer::new(context, element),
            Class::Bytes { rw } => *hlsl::ByteBuffer::new(context, rw),
            Class::Typed { rw } => *hlsl::TypedBuffer::new(context, element, rw, None),
            Class::Texture { shape, rw } => texture(shape, rw),
            Class::Subpass { multisampled } => {
                *hlsl::SubpassInput::new(context, element, multisampled)
            }
            Class::Sampler { comparison } => *hlsl::Sampler::new(context, comparison),
            Class::AccelerationStructure => *hlsl::AccelerationStructure::new(context),
            Class::Constants => *hlsl::ConstantBuffer::new(context, element),
            Class::Combined(shape) => {
                let sampler = |comparison| *hlsl::Sampler::new(context, comparison);
                let parts = [
                    ("texture", texture(shape, false)),
                    ("sampler", sampler(false)),
                    ("comparer", sampler(true)),
                ];
                let members = parts.map(|(name, ty)| {
                    hlsl::Member::new(context, shale_define::Name(name), ty, None)
                });
                *hlsl::Struct::new(context, shale_define::Name("SampledTexture"), members.to_vec())
            }
        }
    }

    /// Names the structs that device pointers point to.
    pub(in crate::emit) fn declare_pointees(&mut self) {
        for record in self.structs.iter().filter(|it| it.is_pointee.get()) {
            let empty =
                || *hlsl::Struct::new(self.context, shale_define::Name(record.name), vec![]);
            let builder = Builder::at_start(self.module.body(), self.module.location());
            hlsl::Declare::build(
                &builder,
                SymbolName(record.symbol),
                record.ir.unwrap_or_else(empty),
            );
        }
    }
}

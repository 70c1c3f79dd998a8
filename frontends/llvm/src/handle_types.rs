//! The types of handles, for Vulkan and for DirectX, and what they point to.

use rspirv::spirv::{Dim, ImageFormat};
use shale_define::{Located, Result, Signedness, Type};
use shale_hlsl::{self as hlsl, Access, Shape, vector_or_scalar};

use crate::{
    llvm::{Ty, Val},
    types::{Converted, Stored, Types},
};

/// The storage classes in `spirv.VulkanBuffer`.
const UNIFORM: u32 = 2;
const STORAGE_BUFFER: u32 = 12;

/// By SPIR-V's dimension, whether it is an array, and whether it is multisampled.
const VULKAN_SHAPES: &[((Dim, u32, u32), Shape)] = &[
    ((Dim::Dim1D, 0, 0), Shape::Line),
    ((Dim::Dim1D, 1, 0), Shape::LineArray),
    ((Dim::Dim2D, 0, 0), Shape::Plane),
    ((Dim::Dim2D, 1, 0), Shape::PlaneArray),
    ((Dim::Dim2D, 0, 1), Shape::Multisampled),
    ((Dim::Dim2D, 1, 1), Shape::MultisampledArray),
    ((Dim::Dim3D, 0, 0), Shape::Volume),
    ((Dim::DimCube, 0, 0), Shape::Cube),
    ((Dim::DimCube, 1, 0), Shape::CubeArray),
];

/// By DXIL's resource kind, from 1.
const DIRECTX_SHAPES: [Shape; 9] = [
    Shape::Line,
    Shape::Plane,
    Shape::Multisampled,
    Shape::Volume,
    Shape::Cube,
    Shape::LineArray,
    Shape::PlaneArray,
    Shape::MultisampledArray,
    Shape::CubeArray,
];

impl<'m, 'c> Types<'m, 'c> {
    /// `None` if `ty` is not a handle that Shale knows.
    pub fn handle(&self, ty: Ty<'m>) -> Converted<Option<Type<'c>>> {
        let Some((name, types, numbers)) = ty.as_target() else { return Ok(None) };
        let context = self.context;
        Ok(match (name, &types[..], &numbers[..]) {
            ("spirv.VulkanBuffer", &[contents], [UNIFORM, _]) => self.cbuffer(contents)?,
            ("spirv.VulkanBuffer", &[contents], &[STORAGE_BUFFER, rw]) => match contents.as_array()
            {
                Some((0, element)) if element.int_width() == Some(8) => {
                    Some(*hlsl::ByteBuffer::new(context, rw != 0))
                }
                Some((0, element)) => Some(*hlsl::StructuredBuffer::new(
                    context,
                    self.convert(element)?.ty,
                    (rw != 0).then_some(Access::ReadWrite),
                )),
                _ => (contents.int_width() == Some(32)).then(|| *hlsl::Counter::new(context)),
            },
            (
                "spirv.Image" | "spirv.SignedImage",
                &[scalar],
                &[dim, _, arrayed, multisampled, sampled, format, ..],
            ) => {
                let (dim, format) = (
                    Dim::from_u32(dim),
                    ImageFormat::from_u32(format).filter(|&it| it != ImageFormat::Unknown),
                );
                let format = format.map(|format| format!("{format:?}"));
                let texel =
                    self.texel(ty, scalar, name == "spirv.SignedImage", format.as_deref())?;
                // clang guesses the format from the texel, which is wrong once the host binds another.
                let is_guess = self.producer.contains("clang");
                let (format, rw) =
                    (format.filter(|_| !is_guess).map(|format| self.intern(&format)), sampled == 2);
                let shape = VULKAN_SHAPES
                    .iter()
                    .find(|(key, _)| dim.is_some_and(|dim| *key == (dim, arrayed, multisampled)));
                let texture =
                    shape.map(|&(_, shape)| *hlsl::Texture::new(context, shape, texel, rw, format));
                texture.or_else(|| {
                    (dim == Some(Dim::DimBuffer))
                        .then(|| *hlsl::TypedBuffer::new(context, texel, rw, format))
                })
            }
            ("spirv.Sampler", ..) => Some(*hlsl::Sampler::new(context, false)),
            _ => self.directx_handle(name, &types, &numbers)?,
        })
    }

    fn directx_handle(
        &self,
        name: &str,
        types: &[Ty<'m>],
        numbers: &[u32],
    ) -> Converted<Option<Type<'c>>> {
        let context = self.context;
        let texel = |ty: Ty<'m>, is_signed: u32| match ty.as_vector().unwrap_or((1, ty)) {
            (lanes @ 1..=4, scalar) => {
                Ok(vector_or_scalar(lanes as usize, self.texel_scalar(scalar, is_signed != 0)?))
            }
            _ => Err(format!("an image cannot have texels of {ty}")),
        };
        Ok(match (name, types, numbers) {
            ("dx.CBuffer", &[contents], _) => self.cbuffer(contents)?,
            ("dx.RawBuffer", &[element], &[rw, _])
                if element.is_void() || element.int_width() == Some(8) =>
            {
                Some(*hlsl::ByteBuffer::new(context, rw != 0))
            }
            ("dx.RawBuffer", &[element], &[rw, _]) => {
                let access = (rw != 0).then_some(Access::ReadWrite);
                Some(*hlsl::StructuredBuffer::new(context, self.convert(element)?.ty, access))
            }
            ("dx.TypedBuffer", &[element], &[rw, _, is_signed]) => {
                Some(*hlsl::TypedBuffer::new(context, texel(element, is_signed)?, rw != 0, None))
            }
            // The `hlsl` dialect has no word for a stated number of samples.
            ("dx.Texture", &[element], &[rw, _, is_signed, kind])
            | ("dx.MSTexture", &[element], &[rw, 0, is_signed, kind]) => {
                let (texel, shape) = (
                    texel(element, is_signed)?,
                    DIRECTX_SHAPES.get((kind as usize).wrapping_sub(1)),
                );
                shape.map(|&shape| *hlsl::Texture::new(context, shape, texel, rw != 0, None))
            }
            ("dx.Sampler", [], &[kind @ (0 | 1)]) => Some(*hlsl::Sampler::new(context, kind == 1)),
            _ => None,
        })
    }

    fn cbuffer(&self, contents: Ty<'m>) -> Converted<Option<Type<'c>>> {
        let contents = self.convert_rows(contents)?.ty;
        Ok(contents
            .is::<hlsl::Struct>()
            .then(|| *hlsl::ConstantBuffer::new(self.context, contents)))
    }

    /// An image's type has only the scalar. The format or the accesses may give the lanes. If they
    /// do not there are four, and a narrower store keeps the other lanes.
    fn texel(
        &self,
        image: Ty<'m>,
        scalar: Ty<'m>,
        is_signed: bool,
        format: Option<&str>,
    ) -> Converted<Type<'c>> {
        let by_format = format
            .map(|format| format.find(|it: char| it.is_ascii_digit()).unwrap_or(4))
            .filter(|_| {
                format != Some("R11fG11fB10f") && !format.is_some_and(|it| it.starts_with("Rgb10"))
            });
        let by_accesses = || {
            let getters = self.llvm.functions().filter(|it| {
                it.name().starts_with("llvm.spv.resource.")
                    && it.parameters().next().map(Val::ty) == Some(image)
            });
            let mut calls =
                getters.filter(|it| !it.name().contains("getdimensions")).flat_map(Val::users);
            let bytes =
                calls.try_fold(0, |most: u64, call| Some(most.max(call.dereferenceable()?)))?;
            Some((bytes / self.llvm.size_of(scalar).max(1)) as usize)
        };
        let lanes =
            by_format.or_else(by_accesses).filter(|lanes| (1..=4).contains(lanes)).unwrap_or(4);
        Ok(vector_or_scalar(lanes, self.texel_scalar(scalar, is_signed)?))
    }

    fn texel_scalar(&self, scalar: Ty<'m>, is_signed: bool) -> Converted<Type<'c>> {
        Ok(match (self.convert(scalar)?.ty, scalar.int_width()) {
            (_, Some(width @ (16 | 32 | 64))) => Type::integer(
                self.context,
                width,
                if is_signed { Signedness::Signed } else { Signedness::Unsigned },
            ),
            (float, None) if float.is_float() => float,
            _ => return Err(format!("an image cannot have texels of {scalar}")),
        })
    }

    /// A member of the cbuffer that a handle of this type refers to.
    pub fn cbuffer_member(
        &self,
        handle: Ty<'m>,
        member: u32,
        at: &impl Located,
    ) -> Result<Stored<'c>> {
        let rows = contents(handle)
            .map(|it| self.convert_rows(it))
            .transpose()
            .map_err(|why| at.error(why))?;
        let found = rows.and_then(|it| {
            Some((hlsl::part(it.ty, member as usize)?, it.layout.part(member as usize)?))
        });
        found
            .map(|(ty, layout)| Stored { ty, layout })
            .ok_or_else(|| at.error(format!("{handle} has no member {member}")))
    }

    /// What `getpointer` on this handle points to.
    pub fn element(&self, handle: Ty<'m>, at: &impl Located) -> Result<Stored<'c>> {
        if let Some(image) = self.stored(handle, at)?.ty.cast::<hlsl::Image>() {
            let scalar = image.texel().scalar();
            return Ok(self.vector(
                image.texel().lanes() as u32,
                self.leaf(scalar, scalar.width().unwrap_or(32) / 8),
            ));
        }
        let contents =
            contents(handle).ok_or_else(|| at.error(format!("{handle} has no elements")))?;
        // Vulkan's buffer holds an array of no length, and DirectX's names the element.
        let elements = contents.as_array().filter(|&(length, _)| length == 0);
        self.stored(elements.map_or(contents, |(_, element)| element), at)
    }
}

/// The first parameter of a handle's type.
pub fn contents(handle: Ty) -> Option<Ty> {
    handle.as_target()?.1.first().copied()
}

pub fn is_rasterizer_ordered(handle: Ty) -> bool {
    handle.as_target().is_some_and(|(name, _, numbers)| {
        matches!(
            (name, &numbers[..]),
            ("dx.TypedBuffer" | "dx.RawBuffer" | "dx.Texture", [_, 1, ..])
        )
    })
}

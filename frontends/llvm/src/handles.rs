//! The types of handles, and the intrinsics that make and use them.

use rspirv::spirv::{Dim, ImageFormat};
use shale_define::{Located, Result, Signedness, Type, Value, bail, ensure};
use shale_hlsl::{self as hlsl, Access, Shape, vector_or_scalar};

use crate::{
    function::Function,
    llvm::{Ty, Val},
    types::{Converted, Stored, Types},
};

/// The storage classes in `spirv.VulkanBuffer`.
const UNIFORM: u32 = 2;
const STORAGE_BUFFER: u32 = 12;

/// By SPIR-V's dimension, whether it is an array, and whether it is multisampled.
const SHAPES: &[((Dim, u32, u32), Shape)] = &[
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
                let shape = SHAPES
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

    pub fn cbuffer(&self, contents: Ty<'m>) -> Converted<Option<Type<'c>>> {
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

    pub fn texel_scalar(&self, scalar: Ty<'m>, is_signed: bool) -> Converted<Type<'c>> {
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
            Some((hlsl::part(it.ty, member as usize)?, *it.layout.inner().get(member as usize)?))
        });
        found
            .map(|(ty, layout)| Stored { ty, layout })
            .ok_or_else(|| at.error(format!("{handle} has no member {member}")))
    }

    /// What `getpointer` on this handle points to.
    fn element(&self, handle: Ty<'m>, at: &impl Located) -> Result<Stored<'c>> {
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

fn contents(handle: Ty) -> Option<Ty> {
    handle.as_target()?.1.first().copied()
}

impl<'m, 'c> Function<'_, 'm, 'c> {
    /// LLVM 20 ends the arguments with a flag for a non-uniform index, 22 with a name, and 21 with both.
    pub fn handle_from_binding(
        &mut self,
        call: Val<'m>,
        arguments: &[Val<'m>],
        implicit: bool,
    ) -> Result<Option<Value<'c>>> {
        let is_int = |argument: &Val, width| argument.ty().int_width() == Some(width);
        let Some((head, tail)) = arguments
            .split_first_chunk::<4>()
            .filter(|(head, _)| head.iter().all(|it| is_int(it, 32)))
        else {
            bail!(
                self.builder,
                "a handle needs a space, a register, a range and an index, each an i32"
            );
        };
        let [first, second, range, mut index] = [
            self.value(head[0])?,
            self.value(head[1])?,
            self.value(head[2])?,
            self.value(head[3])?,
        ];
        if tail.iter().any(|flag| is_int(flag, 1) && !flag.is_zero()) {
            index = hlsl::NonUniform::build(&self.builder, index).result();
        }
        let name = tail.iter().find(|name| name.ty().address_space().is_some() && !name.is_zero());
        let name = name.map(|&name| self.value(name)).transpose()?;
        let (space, number) = if implicit { (second, first) } else { (first, second) };
        let ty = self.ty(call)?;
        ensure!(
            ty.is::<hlsl::AnyResource>(),
            self.builder,
            "a resource of type {} is not supported",
            call.ty()
        );
        let made = hlsl::FromBinding::build(
            &self.builder,
            space,
            number,
            range,
            index,
            name,
            implicit,
            ty,
        );
        made.set(hlsl::RASTERIZER_ORDERED, crate::directx::is_rasterizer_ordered(call.ty()));
        Ok(Some(made.handle()))
    }

    pub fn counter_from_binding(
        &mut self,
        arguments: &[Val<'m>],
        implicit: bool,
    ) -> Result<Option<Value<'c>>> {
        let [buffer, first, second] = self.values(arguments)?[..] else {
            bail!(self.builder, "a counter needs three arguments")
        };
        let (space, number) = if implicit { (second, first) } else { (first, second) };
        ensure!(
            buffer.ty().is::<hlsl::StructuredBuffer>(),
            self.builder,
            "only a structured buffer has a counter"
        );
        Ok(Some(
            hlsl::CounterFromBinding::build(&self.builder, buffer, space, number, implicit)
                .counter(),
        ))
    }

    /// Before LLVM 22 this takes the buffer, and not its counter.
    pub fn update_counter(&mut self, arguments: &[Val<'m>]) -> Result<Option<Value<'c>>> {
        let mut counter = self.value(arguments[0])?;
        if counter.ty().is::<hlsl::StructuredBuffer>() {
            counter = hlsl::CounterOf::build(&self.builder, counter).counter();
        }
        ensure!(
            counter.ty().is::<hlsl::Counter>(),
            self.builder,
            "only a structured buffer has a counter"
        );
        Ok(Some(match arguments[1].as_int() {
            Some(1) => hlsl::Increment::build(&self.builder, counter).before(),
            Some(-1) => hlsl::Decrement::build(&self.builder, counter).after(),
            _ => bail!(self.builder, "a counter can change only by 1 or -1"),
        }))
    }

    pub fn get_pointer(&mut self, handle: Val<'m>, index: Val<'m>) -> Result<Value<'c>> {
        let resource = self.value(handle)?;
        if resource.ty().is::<hlsl::ConstantBuffer>() {
            let field = contents(handle.ty()).zip(index.as_int());
            let Some(member) =
                field.and_then(|(ty, field)| self.importer.types.member_index(ty, field as usize))
            else {
                bail!(
                    self.builder,
                    "a pointer into a cbuffer needs the constant index of a member"
                );
            };
            let contents = hlsl::Contents::build(&self.builder, resource).pointer();
            let pointer = hlsl::MemberPtr::build(&self.builder, contents, member).pointer();
            return Ok(self.typed(
                pointer,
                self.importer.types.cbuffer_member(handle.ty(), member, &self.builder)?.layout,
            ));
        }
        let is_flat =
            resource.ty().cast::<hlsl::Image>().is_none_or(|image| image.position().lanes() == 1);
        ensure!(
            resource.ty().is::<hlsl::Indexable>() && is_flat,
            self.builder,
            "a pointer into {} is not supported",
            handle.ty()
        );
        let index = self.value(index)?;
        let pointer = hlsl::Element::build(&self.builder, resource, index).pointer();
        Ok(self.typed(pointer, self.importer.types.element(handle.ty(), &self.builder)?.layout))
    }

    pub fn get_dimension(&mut self, handle: Val<'m>) -> Result<Option<Value<'c>>> {
        let buffer = self.value(handle)?;
        ensure!(
            buffer.ty().is::<hlsl::AnyBuffer>(),
            self.builder,
            "the size of {} is not supported",
            handle.ty()
        );
        Ok(Some(hlsl::Length::build(&self.builder, buffer).length()))
    }
}

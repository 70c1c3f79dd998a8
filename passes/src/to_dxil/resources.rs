//! Resource records, handles, and what a buffer's handle alone can do.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use shale_define::{Builder, Located, Module, Result, Rewrite, Signedness, Type, Value, decline};
use shale_dxil::{self as dxil, Class, Component, Kind, Operation};
use shale_hlsl::{
    self as hlsl, Packing, Shape,
    layout::{Layout, Layouts, Memory},
};

use super::{
    Lowering, Rules,
    arguments::arguments,
    registers::{self, Assigned},
};
use crate::edit;

/// Direct3D's two rules. A module's own packing is a choice for Vulkan.
pub struct Packings<'c> {
    rows: Layouts<'c>,
    storage: Layouts<'c>,
}

impl Default for Packings<'_> {
    fn default() -> Self {
        let [rows, storage] =
            [Memory::Uniform, Memory::Storage].map(|it| Layouts::new(Packing::Direct3D, it));
        Self { rows, storage }
    }
}

impl<'c> Packings<'c> {
    pub fn of(&self, ty: Type<'c>, memory: Memory, at: &impl Located) -> Result<Rc<Layout<'c>>> {
        let rule = if memory == Memory::Uniform { &self.rows } else { &self.storage };
        rule.of(ty).map_err(|why| at.error(why))
    }
}

const CLASSES: [(char, Class); 4] =
    [('t', Class::Srv), ('u', Class::Uav), ('b', Class::Cbv), ('s', Class::Sampler)];

fn class(ty: Type) -> Class {
    let letter = ty.cast().map(hlsl::AnyResource::register_class);
    CLASSES.into_iter().find(|it| Some(it.0) == letter).map_or(Class::Srv, |it| it.1)
}

fn kind(ty: Type) -> Option<Kind> {
    Some(match ty.cast().map(hlsl::Texture::shape) {
        Some(Shape::Line) => Kind::Texture1D,
        Some(Shape::LineArray) => Kind::Texture1DArray,
        Some(Shape::Plane) => Kind::Texture2D,
        Some(Shape::PlaneArray) => Kind::Texture2DArray,
        Some(Shape::Multisampled) => Kind::Texture2DMs,
        Some(Shape::MultisampledArray) => Kind::Texture2DMsArray,
        Some(Shape::Volume) => Kind::Texture3D,
        Some(Shape::Cube) => Kind::TextureCube,
        Some(Shape::CubeArray) => Kind::TextureCubeArray,
        None if ty.is::<hlsl::TypedBuffer>() => Kind::Typed,
        None if ty.is::<hlsl::ByteBuffer>() => Kind::Raw,
        None if ty.is::<hlsl::StructuredBuffer>() => Kind::Structured,
        None if ty.is::<hlsl::Sampler>() => Kind::Sampler,
        None if ty.is::<hlsl::TextureBuffer>() => return None,
        None if ty.is::<hlsl::Constants>() => Kind::CBuffer,
        None => return None,
    })
}

fn component(scalar: Type) -> Component {
    let widths = match scalar.signedness() {
        None => [Component::F16, Component::F32, Component::F64],
        Some(Signedness::Signed) => [Component::I16, Component::I32, Component::I64],
        Some(_) => [Component::U16, Component::U32, Component::U64],
    };
    widths[scalar.width().unwrap_or(32) as usize / 32]
}

pub fn add(rules: &mut Rules) {
    rules
        .add(handle)
        // On Direct3D a counter shares its owner's handle.
        .add(|op: hlsl::CounterOf, cx| cx.define(op, cx.scalars(op.buffer())?))
        .add(|op: hlsl::Increment, cx| cx.define(op, [cx.update_counter(op.counter(), 1)?]))
        .add(|op: hlsl::Decrement, cx| cx.define(op, [cx.update_counter(op.counter(), -1)?]))
        .add(|op: hlsl::Length, cx| cx.define(op, [cx.dimensions(op.buffer(), None)?[0]]))
        .add(|op: hlsl::Stride, cx| {
            let layout = cx.layouts.of(op.buffer_type().element(), Memory::Storage, cx)?;
            cx.define(op, [cx.sum(&[], layout.array_stride())])
        });
}

fn handle<'c>(op: hlsl::Handle<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let declared = cx.source.get::<hlsl::Resource>(op.resource());
    let Some((declared, &(record, id))) = declared.zip(cx.records.get(&op.resource())) else {
        return decline("its resource is not declared");
    };
    let lengths = declared.dimensions();
    let strides = (1..=lengths.len()).map(|inner| lengths[inner..].iter().product());
    let terms = Vec::from_iter(cx.flat(op.indices())?.into_iter().zip(strides));
    // The index counts from the start of the space, and not of the array.
    let index = cx.sum(&terms, record.register());
    let (class, nonuniform) =
        (record.class() as u32, u32::from(op.nonuniform() && record.count() != 1));
    if cx.minor < Operation::CreateHandleFromBinding.since() {
        return cx.define(
            op,
            cx.plain(Operation::CreateHandle, arguments![class, id, index, nonuniform]),
        );
    }
    let binding = arguments![record.register(), record.upper_bound(), record.space(), class];
    let bare =
        cx.plain(Operation::CreateHandleFromBinding, arguments![binding, index, nonuniform])[0];
    let [first, second] = record.properties();
    cx.define(op, cx.plain(Operation::AnnotateHandle, arguments![bare, first, second]))
}

impl<'c> Lowering<'c> {
    pub fn declare_resources(&mut self, module: &Module<'c>) -> Result<()> {
        let (used, counted) = crate::assign_bindings::usage(module);
        let mut resources = edit::all::<hlsl::Resource>(module.op().region(0));
        resources.retain(|it| used.contains(&it.symbol()));
        let mut assigned = registers::assign(resources)?;
        assigned.sort_by_key(|it| (class(it.resource.ty()), it.space, it.register));
        for members in
            assigned.chunk_by(|lhs, rhs| class(lhs.resource.ty()) == class(rhs.resource.ty()))
        {
            for (&member, id) in members.iter().zip(0..) {
                let record = self.record(member, &counted)?;
                self.records.insert(member.resource.symbol(), (record, id));
            }
        }
        Ok(())
    }

    fn record(
        &self,
        assigned: Assigned<'c>,
        counted: &FxHashSet<shale_define::Symbol<'c>>,
    ) -> Result<dxil::Resource<'c>> {
        let Assigned { resource, space, register } = assigned;
        let (ty, at) = (resource.ty(), resource.location());
        let texel = ty.cast().map(hlsl::Image::texel);
        let element = ty
            .cast()
            .map(|it: hlsl::StructuredBuffer| self.layouts.of(it.element(), Memory::Storage, &at))
            .transpose()?;
        let rows = ty
            .cast()
            .map(|it: hlsl::Constants| self.layouts.of(it.contents(), Memory::Uniform, &at))
            .transpose()?;
        let builder = Builder::before(*self.target);
        builder.set_location(at);
        Ok(dxil::Resource::build(
            &builder,
            resource.sym_name(),
            class(ty),
            kind(ty).ok_or_else(|| at.error(format!("{ty} is not supported in DXIL")))?,
            register,
            space,
            resource.array_length().unwrap_or(1),
            texel.map(|it| component(it.scalar())),
            texel.map(|it| it.lanes() as u32),
            element.as_ref().map(|it| it.array_stride()).or(rows.map(|it| it.size)),
            element.map(|it| it.align),
            resource.attribute(hlsl::RASTERIZER_ORDERED).is_some(),
            resource.coherent(),
            counted.contains(&resource.symbol()),
            ty.cast().is_some_and(hlsl::Sampler::comparison),
        ))
    }

    /// Gives the count from before a step up, or from after a step down.
    pub fn update_counter(&self, buffer: Value<'c>, step: i8) -> Result<Value<'c>> {
        let arguments = arguments![self.scalar(buffer)?, step as u32];
        Ok(self.plain(Operation::BufferUpdateCounter, arguments)[0])
    }

    pub fn dimensions(
        &self,
        resource: Value<'c>,
        level: Option<Value<'c>>,
    ) -> Result<Vec<Value<'c>>> {
        Ok(self.plain(Operation::GetDimensions, arguments![self.scalar(resource)?, level]))
    }
}

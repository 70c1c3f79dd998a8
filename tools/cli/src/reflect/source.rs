//! The resources of the `hlsl` level. It still has their registers, their types, those that are
//! unused, and the members of blocks that become plain words.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shale_define::{Located, Module, Result, Type};
use shale_hlsl::{
    self as hlsl, AnyResource, Packing,
    layout::{Layout, Layouts, Memory},
};
use shale_spv::ArrayType;

use super::{Kind, Resource, layouts, members::Found, spelling};

fn kind(ty: AnyResource) -> Kind {
    match ty.cast::<hlsl::Image>().map(|image| (image.shape().is_some(), image.rw())) {
        Some((true, true)) => Kind::StorageImage,
        Some((true, false)) => Kind::SampledImage,
        Some((false, true)) => Kind::StorageTexelBuffer,
        Some((false, false)) => Kind::UniformTexelBuffer,
        None if ty.is::<hlsl::ConstantBuffer>() => Kind::UniformBuffer,
        None if ty.is::<hlsl::PushConstants>() => Kind::PushConstants,
        None if ty.is::<hlsl::Sampler>() => Kind::Sampler,
        None if ty.is::<hlsl::SubpassInput>() => Kind::InputAttachment,
        None if ty.is::<hlsl::AccelerationStructure>() => Kind::AccelerationStructure,
        None => Kind::StorageBuffer,
    }
}

fn block<'c>(ty: Type<'c>, packing: Packing) -> Result<Option<Rc<Layout<'c>>>, String> {
    let memory = ty.cast().map_or(Memory::Storage, |it: hlsl::Constants| it.memory(packing));
    let rules = Layouts::new(packing, memory);
    let Some(buffer) = ty.cast::<hlsl::StructuredBuffer>() else {
        return ty.cast().map(|it: hlsl::Constants| rules.of(it.contents())).transpose();
    };
    let element = rules.of(buffer.element())?;
    let array = *ArrayType::runtime(element.ty, None);
    let elements = layouts::open_array(array, element.array_stride(), element);
    Ok(Some(layouts::structure(ty.context(), "", vec![(String::new(), 0, elements)])))
}

/// The resources and their counters. They must have their bindings.
pub fn resources<'c>(module: &Module<'c>, packing: Option<Packing>) -> Result<Vec<Found<'c>>> {
    let packing = packing.or(module.op().get(Packing::ATTRIBUTE)).unwrap_or(Packing::Relaxed);
    let mut all = Vec::new();
    for declared in module.body().ops().filter_map(|op| op.cast::<hlsl::Resource>()) {
        let ty = declared.ty().cast::<AnyResource>().filter(|_| !declared.is_sampler_half());
        let Some(ty) = ty else { continue };
        let (name, location) = (declared.symbol().name(), declared.location());
        let placed = |slot: Option<hlsl::Slot>| Resource {
            kind: if declared.combined() { Kind::CombinedImageSampler } else { kind(ty) },
            set: slot.map(hlsl::Slot::space),
            binding: slot.map(hlsl::Slot::number),
            array: declared.dimensions().into_iter().map(Some).collect(),
            ..Resource::default()
        };
        let resource = Resource {
            name: name.to_owned(),
            ty: spelling::resource(ty),
            register: declared
                .register()
                .map(|it| format!("{}{}", ty.register_class(), it.number())),
            space: declared.register().map(hlsl::Slot::space).or(declared.space()),
            ..placed(declared.binding())
        };
        let block = block(*ty, packing).map_err(|why| location.error(why))?;
        all.push(Found { resource, location, block, declared: None });
        if declared.counter_binding().is_some() {
            let resource = Resource {
                name: format!("{name}_counter"),
                ty: "uint".to_owned(),
                counter_of: Some(name.to_owned()),
                ..placed(declared.counter_binding())
            };
            all.push(Found { resource, location, block: None, declared: None });
        }
    }
    Ok(all)
}

/// Adds to each of the `declared` resources what has become of it.
pub fn merge<'c>(mut declared: Vec<Found<'c>>, compiled: Vec<Found<'c>>) -> Vec<Found<'c>> {
    // A table has one slot for all buffers that share a binding, under the name of one.
    let key =
        |it: &Resource, has_name: bool| (it.set, it.binding, has_name.then(|| it.name.clone()));
    let compiled = compiled.iter().map(|it| (key(&it.resource, !it.resource.in_address_table), it));
    let compiled: FxHashMap<_, _> = compiled.collect();
    for each in &mut declared {
        let in_table = || {
            compiled
                .get(&key(&each.resource, false))
                .filter(|_| each.resource.kind == Kind::StorageBuffer)
        };
        if let Some(result) = compiled.get(&key(&each.resource, true)).or_else(in_table) {
            each.resource.used_by = result.resource.used_by.clone();
            each.resource.in_address_table = result.resource.in_address_table;
            each.declared = result.declared.clone();
        }
    }
    declared
}

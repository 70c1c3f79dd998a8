//! The variables of resources: their types, bindings and decorations.

use shale_define::{Located, Result, Type, Value};
use shale_hlsl::{
    self as hlsl,
    layout::{Memory, ROW},
};
use shale_spv::{
    self as spv, ArrayType, Operand, PointerType, SampledImageType,
    spirv::{Decoration, StorageClass},
};

use super::{Lowering, places::align_after, variables::Key};

/// Which of a resource's variables is meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    Main,
    Counter,
    /// The same binding as 64-bit words, for atomics on a buffer that is declared as words.
    Wide,
}

pub fn is_ordered(resource: hlsl::Resource) -> bool {
    resource.attribute(hlsl::RASTERIZER_ORDERED).is_some()
}

impl<'c> Lowering<'c> {
    pub fn resource_variable(
        &mut self,
        resource: hlsl::Resource<'c>,
        view: View,
    ) -> Result<Value<'c>> {
        self.resource_global(resource, view).map(|global| self.reference(global))
    }

    /// Declares each resource that has a binding, and each counter, whether or not it is used.
    pub fn keep_bindings(&mut self, resources: Vec<hlsl::Resource<'c>>) -> Result<()> {
        let is_kept = |it: &hlsl::Resource| {
            it.binding().is_some()
                && !it.is_sampler_half()
                && !it.ty().is::<hlsl::AccelerationStructure>()
        };
        for resource in resources.into_iter().filter(is_kept) {
            self.resource_global(resource, View::Main)?;
            if resource.counter_binding().is_some() {
                self.resource_global(resource, View::Counter)?;
            }
        }
        Ok(())
    }

    fn resource_global(
        &mut self,
        resource: hlsl::Resource<'c>,
        view: View,
    ) -> Result<spv::Global<'c>> {
        let key = Key::Declared(resource.symbol(), view);
        self.declared(key, |cx| {
            let user_type = resource.get::<&str>(hlsl::USER_TYPE).filter(|_| view != View::Counter);
            // A decoration can name only what is declared before its target.
            let counter = user_type.and(resource.counter_binding());
            let counter =
                counter.map(|_| cx.resource_global(resource, View::Counter)).transpose()?;
            let (class, ty) =
                cx.descriptor_type(resource, view).map_err(|why| resource.location().error(why))?;
            let ty = match resource.array_length() {
                None => ty,
                Some(0) => *ArrayType::runtime(ty, None),
                Some(length) => *ArrayType::new(ty, length, None),
            };
            let name =
                resource.symbol().name().to_owned() + ["", "_counter", "_wide"][view as usize];
            let global = cx.declare(&name, resource.location(), PointerType::new(class, ty), None);
            if class != StorageClass::PushConstant {
                let slot = if view == View::Counter {
                    resource.counter_binding()
                } else {
                    resource.binding()
                };
                let slot = slot.ok_or_else(|| {
                    resource.error("has no binding yet; run --hlsl-assign-bindings first")
                })?;
                spv::decorate(global, (Decoration::DescriptorSet, slot.space()));
                spv::decorate(global, (Decoration::Binding, slot.number()));
            }
            if resource.ty().is::<hlsl::SubpassInput>() {
                let why = || resource.location().error("this needs a vk::input_attachment_index");
                let index = resource.attachment().ok_or_else(why)?;
                spv::decorate(global, (Decoration::InputAttachmentIndex, index));
            }
            if (resource.coherent() || is_ordered(resource)) && view != View::Counter {
                spv::decorate(global, Decoration::Coherent);
            }
            if let Some(&main) = cx
                .variables
                .get(&Key::Declared(resource.symbol(), View::Main))
                .filter(|_| view == View::Wide)
            {
                [main, global].into_iter().for_each(|it| spv::decorate(it, Decoration::Aliased));
            }
            let described = [
                user_type.map(|it| (Decoration::UserTypeGOOGLE, Operand::String(it.as_bytes()))),
                counter.map(|it| (Decoration::CounterBuffer, it.symbol().into())),
            ];
            for (kind, parameter) in described.into_iter().flatten() {
                spv::decorate(global, spv::Decoration::new(kind, [parameter]));
            }
            Ok(global)
        })
    }

    /// The storage class and the type of one descriptor.
    fn descriptor_type(
        &mut self,
        resource: hlsl::Resource<'c>,
        view: View,
    ) -> Result<(StorageClass, Type<'c>), String> {
        let (ty, int) = (resource.ty(), self.int(32));
        let is_writable = ty.cast().is_some_and(hlsl::AnyResource::is_writable);
        let (name, context) = (format!("{}_block", resource.symbol().name()), self.context());
        let words = |size: u32| *ArrayType::runtime(Type::int(context, size * 8), Some(size));
        if let Some(constants) = ty.cast::<hlsl::Constants>() {
            let (layout, is_natural) = self.types.constants(constants)?;
            let (class, word, size) = match () {
                () if ty.is::<hlsl::ConstantBuffer>() => {
                    (StorageClass::Uniform, Type::vector(4, int), ROW)
                }
                () if ty.is::<hlsl::PushConstants>() => (StorageClass::PushConstant, int, 4),
                () => (self.types.storage_buffer_class(), int, 4),
            };
            let fixed = || *ArrayType::new(word, layout.size.div_ceil(size).max(1), Some(size));
            let block = match ty.is::<hlsl::TextureBuffer>() {
                _ if is_natural => self.types.block(constants, &layout)?,
                true => self.types.buffer_block(&name, words(size), None, false),
                false => self.types.wrapper(&name, fixed(), None, true, Decoration::Block),
            };
            return Ok((class, block));
        }
        let block = match (view, ty.cast::<hlsl::StructuredBuffer>()) {
            (View::Counter, _) => self.types.buffer_block("Counter", int, None, true),
            (View::Wide, _) => self.types.buffer_block(&name, words(8), None, true),
            (View::Main, Some(buffer)) => {
                let layout = self.types.layout(buffer.element(), Memory::Storage)?;
                if self.types.is_accepted(&layout, None) {
                    let array = ArrayType::runtime(
                        self.types.stored(&layout, Memory::Storage)?,
                        Some(layout.array_stride()),
                    );
                    self.types.buffer_block(&name, *array, Some(&layout), is_writable)
                } else {
                    // The buffer may end in the middle of a 32-bit word.
                    self.types.buffer_block(
                        &name,
                        words(align_after(4, layout.array_stride())),
                        None,
                        is_writable,
                    )
                }
            }
            (View::Main, None) if ty.is::<hlsl::ByteBuffer>() => {
                self.types.buffer_block(&name, words(4), None, is_writable)
            }
            (View::Main, None) => {
                let image = ty.cast().map(|image| {
                    super::images::image_type(
                        image,
                        resource.spirv_format(),
                        self.atomic_images.contains(&resource.symbol()),
                    )
                });
                let combine =
                    |it| if resource.combined() { *SampledImageType::new(it) } else { it };
                let image = image.map(|it| it.map(combine));
                let image = image.or(ty.cast().map(super::images::subpass_type));
                return Ok((
                    StorageClass::UniformConstant,
                    image.unwrap_or(Ok(spv::sampler_type(context)))?,
                ));
            }
        };
        Ok((self.types.storage_buffer_class(), block))
    }
}

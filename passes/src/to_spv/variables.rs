//! Module-level variables, each declared when it is first used.

use shale_define::{Builder, Located, Location, Result, Rewrite, Symbol, Type, Value, ensure};
use shale_hlsl::{
    self as hlsl, Interpolation, Space, System,
    layout::{Memory, ROW},
};
use shale_spv::{
    self as spv, Annotations, ArrayType, ConstantValue, PointerType,
    spirv::{BuiltIn, Decoration, StorageClass},
};

use super::{
    Lowering, Rules,
    places::{Chain, Place, align_after},
};

/// Which of a resource's variables is meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    Main,
    Counter,
    /// The same binding as 64-bit words, for atomics on a buffer that is declared as words.
    Wide,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key<'c> {
    Declared(Symbol<'c>, View),
    BuiltIn(BuiltIn, StorageClass),
}

/// In the order of [`System`].
const SYSTEM_VALUES: [BuiltIn; 9] = [
    BuiltIn::GlobalInvocationId,
    BuiltIn::WorkgroupId,
    BuiltIn::LocalInvocationId,
    BuiltIn::NumWorkgroups,
    BuiltIn::LocalInvocationIndex,
    BuiltIn::SubgroupLocalInvocationId,
    BuiltIn::SubgroupSize,
    BuiltIn::SubgroupId,
    BuiltIn::NumSubgroups,
];

/// In the order of [`Interpolation`].
const INTERPOLATIONS: [Decoration; 4] =
    [Decoration::Flat, Decoration::NoPerspective, Decoration::Centroid, Decoration::Sample];

pub fn add(rules: &mut Rules) {
    rules.add(variable).add(system_value).add(specialized);
}

pub fn memory_of(constants: hlsl::Constants) -> Memory {
    if constants.is::<hlsl::ConstantBuffer>() { Memory::Uniform } else { Memory::Storage }
}

/// Vulkan wants to be told that a variable's device pointers may alias.
pub fn holds_device_pointers(ty: Type) -> bool {
    ty.is::<hlsl::DevicePtr>()
        || ty.cast::<hlsl::Array>().is_some_and(|array| holds_device_pointers(array.element()))
}

impl<'c> Lowering<'c> {
    /// The value of a global in this function. `declare` makes the global if this is its first use.
    fn global(
        &mut self,
        key: Key<'c>,
        declare: impl FnOnce(&mut Self) -> Result<spv::Global<'c>>,
    ) -> Result<Value<'c>> {
        let global = self.variables.get(&key).copied().map_or_else(|| declare(self), Ok)?;
        self.variables.insert(key, global);
        let (start, location) =
            (self.body.function.expect("a function is being lowered").body(), self.location());
        Ok(*self
            .body
            .references
            .entry(global)
            .or_insert_with(|| global.value(&Builder::at_start(start, location))))
    }

    fn declare(
        &mut self,
        name: &str,
        at: Location<'c>,
        ty: PointerType<'c>,
        initial: Option<ConstantValue<'c>>,
    ) -> spv::Global<'c> {
        let (symbol, builder) = (self.types.fresh(name), self.types.declarations());
        builder.set_location(at);
        let global = spv::Global::variable(&builder, symbol, ty, initial.map(Into::into));
        spv::set_name(global, name);
        global
    }

    pub fn resource_variable(
        &mut self,
        resource: hlsl::Resource<'c>,
        view: View,
    ) -> Result<Value<'c>> {
        let key = Key::Declared(resource.symbol(), view);
        self.global(key, |cx| {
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
            let is_ordered = resource.attribute(hlsl::RASTERIZER_ORDERED).is_some();
            if (resource.coherent() || is_ordered) && view != View::Counter {
                spv::decorate(global, Decoration::Coherent);
            }
            if let Some(&main) = cx
                .variables
                .get(&Key::Declared(resource.symbol(), View::Main))
                .filter(|_| view == View::Wide)
            {
                [main, global].into_iter().for_each(|it| spv::decorate(it, Decoration::Aliased));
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
            let memory = memory_of(constants);
            let layout = self.types.layout(constants.contents(), memory)?;
            let (class, word, size) = match memory {
                Memory::Uniform => (StorageClass::Uniform, Type::vector(4, int), ROW),
                Memory::Storage => (StorageClass::PushConstant, int, 4),
            };
            if self.types.device.accepts(&layout, memory) {
                return Ok((class, self.types.block(&layout, memory)?));
            }
            return Ok((
                class,
                self.types.wrapper(
                    &name,
                    *ArrayType::new(word, layout.size.div_ceil(size).max(1), Some(size)),
                    None,
                    true,
                    Decoration::Block,
                ),
            ));
        }
        let block = match (view, ty.cast::<hlsl::StructuredBuffer>()) {
            (View::Counter, _) => self.types.buffer_block("Counter", int, None, true),
            (View::Wide, _) => self.types.buffer_block(&name, words(8), None, true),
            (View::Main, Some(buffer)) => {
                let layout = self.types.layout(buffer.element(), Memory::Storage)?;
                if self.types.device.accepts_array(&layout) {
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
                let image = image.or(ty.cast().map(super::images::subpass_type));
                return Ok((
                    StorageClass::UniformConstant,
                    image.unwrap_or(Ok(spv::sampler_type(context)))?,
                ));
            }
        };
        Ok((self.types.storage_buffer_class(), block))
    }

    fn declare_global(
        &mut self,
        global: hlsl::Global<'c>,
        class: StorageClass,
    ) -> Result<spv::Global<'c>> {
        let (ty, builtin) = (global.ty(), global.spirv_builtin());
        let is_bool = matches!(
            builtin,
            Some(BuiltIn::FrontFacing | BuiltIn::HelperInvocation | BuiltIn::FullyCoveredEXT)
        );
        let lowered = match class {
            StorageClass::Input | StorageClass::Output => {
                self.types.interface(if is_bool { self.int(1) } else { ty }, is_bool)
            }
            _ => self.types.value(ty),
        };
        let lowered = lowered.map_err(|why| global.location().error(why))?;
        ensure!(
            global.initial().is_none() || !hlsl::holds_device_pointer(ty),
            global,
            "cannot give a device pointer an initial value"
        );
        let is_per_vertex = self.is_per_vertex(global);
        let lowered = if is_per_vertex { *ArrayType::new(lowered, 3, None) } else { lowered };
        let initial = global.initial().map(|initial| self.constant_value(initial, lowered));
        let declared = self.declare(
            global.symbol().name(),
            global.location(),
            PointerType::new(class, lowered),
            initial,
        );
        global.at().inspect(|&location| spv::decorate(declared, (Decoration::Location, location)));
        global.blend_index().inspect(|&index| spv::decorate(declared, (Decoration::Index, index)));
        builtin.inspect(|&builtin| spv::decorate(declared, (Decoration::BuiltIn, builtin)));
        let modes = global
            .interpolation()
            .into_iter()
            .map(|mode: Interpolation| INTERPOLATIONS[mode as usize]);
        modes
            .filter(|_| !is_per_vertex)
            .chain(is_per_vertex.then_some(Decoration::PerVertexKHR))
            .chain(holds_device_pointers(ty).then_some(Decoration::AliasedPointer))
            .for_each(|it| spv::decorate(declared, it));
        Ok(declared)
    }

    fn is_per_vertex(&self, global: hlsl::Global<'c>) -> bool {
        is_located_input(global) && self.per_vertex_inputs.contains(&global.symbol())
    }

    pub fn system_value(&mut self, which: System, ty: Type<'c>) -> Result<Value<'c>> {
        let builtin = SYSTEM_VALUES[which as usize];
        let variable = self.global(Key::BuiltIn(builtin, StorageClass::Input), |cx| {
            let global = cx.declare(
                which.word(),
                cx.location(),
                PointerType::new(StorageClass::Input, ty),
                None,
            );
            spv::decorate(global, (Decoration::BuiltIn, builtin));
            Ok(global)
        })?;
        Ok(self.convert(Chain::new(variable, false).load(self), ty))
    }
}

/// The key of the variable that an op uses, if it is a global or a system value.
pub fn key_of<'c>(op: shale_define::Op<'c>, cx: &Lowering<'c>) -> Option<Key<'c>> {
    if let Some(value) = op.cast::<hlsl::SystemValue>() {
        return Some(Key::BuiltIn(SYSTEM_VALUES[value.which() as usize], StorageClass::Input));
    }
    let global: hlsl::Global = cx.source.get(op.cast::<hlsl::Variable>()?.global())?;
    // A shader may declare each built-in only once.
    let builtin = global.spirv_builtin().zip(class_of(global.space()));
    Some(builtin.map_or(Key::Declared(global.symbol(), View::Main), |(builtin, class)| {
        Key::BuiltIn(builtin, class)
    }))
}

fn is_located_input(global: hlsl::Global) -> bool {
    global.space() == Space::Input && global.at().is_some()
}

fn class_of(space: Space) -> Option<StorageClass> {
    Some(match space {
        Space::Static | Space::Constant => StorageClass::Private,
        Space::GroupShared => StorageClass::Workgroup,
        Space::Input => StorageClass::Input,
        Space::Output => StorageClass::Output,
        Space::Member => return None,
    })
}

fn variable<'c>(op: hlsl::Variable<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let global: hlsl::Global = cx.source.get(op.global()).expect("the op is verified");
    let Some((key, class)) = key_of(*op, cx).zip(class_of(global.space())) else {
        return shale_define::decline("run --hlsl-cbuffer-members first");
    };
    let mut chain = Chain::new(
        cx.global(key, |cx| cx.declare_global(global, class))?,
        !matches!(global.space(), Space::Constant | Space::Input),
    );
    chain.is_varying = is_located_input(global);
    if cx.is_per_vertex(global) {
        // What is not interpolated comes from the first vertex.
        chain = chain.step(cx, 0_u32);
    }
    let has_same_shape = chain.ty.lanes() == global.ty().lanes()
        && chain.ty.scalar().is_float() == global.ty().scalar().is_float();
    ensure!(has_same_shape, global, "declares a built-in again, with another type");
    cx.give_place(op.pointer(), Place::Typed(chain))
}

fn system_value<'c>(op: hlsl::SystemValue<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let value = cx.system_value(op.which(), op.value().ty())?;
    cx.give(op.value(), value)
}

fn specialized<'c>(op: hlsl::Specialized<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (constant, ty): (hlsl::SpecConstant, _) =
        (cx.source.get(op.constant()).expect("the op is verified"), cx.type_of(op.value())?);
    let value = cx.global(Key::Declared(op.constant(), View::Main), |cx| {
        let declared = constant
            .default()
            .ty()
            .filter(|it| !it.is_bool())
            .and_then(|it| super::types::stored_number(it).ok());
        let default =
            ConstantValue::bits(declared.unwrap_or(ty), constant.default().as_bits().unwrap_or(0));
        let (name, symbol) = (op.constant().name(), cx.types.fresh(op.constant().name()));
        let global = spv::Global::spec_constant(&cx.types.declarations(), symbol, default);
        Annotations::named(cx.context(), name)
            .with((Decoration::SpecId, constant.id()))
            .apply(global);
        Ok(global)
    })?;
    cx.give(op.value(), cx.convert(value, ty))
}

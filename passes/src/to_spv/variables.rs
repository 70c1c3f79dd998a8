//! Module-level variables, each declared when it is first used.

use shale_define::{Builder, Located, Location, Result, Rewrite, Symbol, Type, Value, ensure};
use shale_hlsl::{self as hlsl, Interpolation, Space, System};
use shale_spv::{
    self as spv, Annotations, ArrayType, ConstantValue, PointerType,
    spirv::{BuiltIn, Decoration, StorageClass},
};

use super::{
    Lowering, Rules,
    places::{Chain, Place},
    resources::View,
};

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

/// Vulkan wants to be told that a variable's device pointers may alias.
pub fn holds_device_pointers(ty: Type) -> bool {
    ty.is::<hlsl::DevicePtr>()
        || ty.cast::<hlsl::Array>().is_some_and(|array| holds_device_pointers(array.element()))
}

impl<'c> Lowering<'c> {
    /// The value of a global in this function. `declare` makes the global if this is its first use.
    pub fn global(
        &mut self,
        key: Key<'c>,
        declare: impl FnOnce(&mut Self) -> Result<spv::Global<'c>>,
    ) -> Result<Value<'c>> {
        self.declared(key, declare).map(|global| self.reference(global))
    }

    pub fn declared(
        &mut self,
        key: Key<'c>,
        declare: impl FnOnce(&mut Self) -> Result<spv::Global<'c>>,
    ) -> Result<spv::Global<'c>> {
        let global = self.variables.get(&key).copied().map_or_else(|| declare(self), Ok)?;
        self.variables.insert(key, global);
        Ok(global)
    }

    pub fn reference(&mut self, global: spv::Global<'c>) -> Value<'c> {
        let (start, location) =
            (self.body.function.expect("a function is being lowered").body(), self.location());
        let reference = self.body.references.entry(global);
        *reference.or_insert_with(|| global.value(&Builder::at_start(start, location)))
    }

    /// Declares the inputs and outputs among `globals`, whether or not they are used.
    pub fn keep_interface(
        &mut self,
        globals: Vec<hlsl::Global<'c>>,
    ) -> Result<Vec<(hlsl::Global<'c>, spv::Global<'c>)>> {
        let crossing =
            globals.into_iter().filter(|it| matches!(it.space(), Space::Input | Space::Output));
        let keep = |global: hlsl::Global<'c>| {
            let class = class_of(global.space()).expect("inputs and outputs have a class");
            Ok((global, self.declared(global_key(global), |cx| cx.declare_global(global, class))?))
        };
        crossing.map(keep).collect()
    }

    pub fn declare(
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
        if let Some(semantic) = global.get::<&str>(hlsl::SEMANTIC) {
            let text = spv::Operand::String(semantic.as_bytes());
            spv::decorate(declared, spv::Decoration::new(Decoration::UserSemantic, [text]));
        }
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
    cx.source.get(op.cast::<hlsl::Variable>()?.global()).map(global_key)
}

fn global_key(global: hlsl::Global) -> Key {
    // A shader may declare each built-in only once.
    let builtin = global.spirv_builtin().zip(class_of(global.space()));
    builtin.map_or(Key::Declared(global.symbol(), View::Main), |(builtin, class)| {
        Key::BuiltIn(builtin, class)
    })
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

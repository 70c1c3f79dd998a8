//! The capabilities that depend on types and on how things are used, which the grammar cannot say.

use super::survey::Survey;
use crate::grammar::{Opcode, Version};
use crate::{
    Annotations, ArrayType, EntryPoint, Global, ImageType, MemoryModel, Operand, PointerType,
    Struct, TypeForm, element_type,
};
use shale_define::{Float, Symbol, Type};
use spirv::Capability::{self, *};
use spirv::{
    BuiltIn, Decoration, Dim, ExecutionModel, GroupOperation, ImageFormat, Scope, StorageClass,
};

/// What lets 8-bit and 16-bit scalars be held in a storage class without arithmetic on them.
const NARROW_STORAGE: [(StorageClass, Option<Capability>, Capability); 6] = [
    (StorageClass::StorageBuffer, Some(StorageBuffer8BitAccess), StorageBuffer16BitAccess),
    (StorageClass::PhysicalStorageBuffer, Some(StorageBuffer8BitAccess), StorageBuffer16BitAccess),
    (
        StorageClass::Uniform,
        Some(UniformAndStorageBuffer8BitAccess),
        UniformAndStorageBuffer16BitAccess,
    ),
    (StorageClass::PushConstant, Some(StoragePushConstant8), StoragePushConstant16),
    (StorageClass::Input, None, StorageInputOutput16),
    (StorageClass::Output, None, StorageInputOutput16),
];

/// Types whose first operand is a scalar that the device computes with.
const HOLD_COMPONENTS: [Opcode; 4] = [
    Opcode::TypeCooperativeMatrixKHR,
    Opcode::TypeCooperativeMatrixNV,
    Opcode::TypeVectorIdEXT,
    Opcode::TypeTensorARM,
];

/// What arithmetic on a scalar needs.
fn arithmetic(scalar: Type) -> Option<Capability> {
    match (scalar.as_float(), scalar.width()?) {
        (Some(Float::F16), _) => Some(Float16),
        (Some(Float::F64), _) => Some(Float64),
        (None, 8) => Some(Int8),
        (None, 16) => Some(Int16),
        (None, 64) => Some(Int64),
        _ => None,
    }
}

/// Stands for the storage class of a Workgroup variable that is a block.
const LAID_OUT_WORKGROUP: u32 = u32::MAX;

fn storage(scalar: Type, class: u32) -> Option<Capability> {
    let (for_8, for_16) = match class {
        LAID_OUT_WORKGROUP => (
            Some(WorkgroupMemoryExplicitLayout8BitAccessKHR),
            WorkgroupMemoryExplicitLayout16BitAccessKHR,
        ),
        _ => NARROW_STORAGE.iter().find(|it| it.0 as u32 == class).map(|it| (it.1, it.2))?,
    };
    match arithmetic(scalar)? {
        Int8 => for_8,
        Int16 | Float16 => Some(for_16),
        _ => None,
    }
}

impl<'c> Survey<'_, 'c> {
    /// What the mere declaration of a type needs.
    pub fn declares(&mut self, ty: Type<'c>) {
        if ty.width() == Some(64) {
            self.computes_with(ty);
        } else if ty.lanes() > 4 && !self.module.capabilities().any(|it| it == Vector16 as u32) {
            self.capability(LongVectorEXT);
        } else if let Some(pointer) = ty
            .cast::<PointerType>()
            .filter(|it| it.storage_class() == StorageClass::PhysicalStorageBuffer)
        {
            self.holds(pointer.pointee(), Some(pointer.storage_class() as u32));
        } else if let Some(image) = ty.cast().map(ImageType::describe) {
            let is_storage = image.is_storage()
                && !matches!(image.dim, Dim::DimSubpassData | Dim::DimTileImageDataEXT);
            let needed = [
                (is_storage && image.dim == Dim::Dim1D, Image1D),
                (is_storage && image.dim == Dim::DimBuffer, ImageBuffer),
                (is_storage && image.dim == Dim::DimRect, ImageRect),
                (
                    image.dim == Dim::DimCube && image.arrayed,
                    if is_storage { ImageCubeArray } else { SampledCubeArray },
                ),
                (is_storage && image.multisampled, StorageImageMultisample),
                (is_storage && image.multisampled && image.arrayed, ImageMSArray),
                (
                    image.sampled_type.is_integer() && image.sampled_type.width() == Some(64),
                    Int64ImageEXT,
                ),
            ];
            needed.into_iter().filter(|it| it.0).for_each(|it| self.capability(it.1));
            self.computes_with(image.sampled_type);
        } else if let Some(form) =
            TypeForm::of(ty).filter(|it| HOLD_COMPONENTS.contains(&it.opcode))
            && let Some(component) = form.operands[0].as_type()
        {
            self.computes_with(component);
            match (form.opcode, component.as_float()) {
                (Opcode::TypeCooperativeMatrixKHR, Some(Float::BF16)) => {
                    self.capability(BFloat16CooperativeMatrixKHR)
                }
                (Opcode::TypeCooperativeMatrixKHR, Some(Float::F8E4M3FN | Float::F8E5M2)) => {
                    self.capability(Float8CooperativeMatrixEXT)
                }
                _ => {}
            }
        }
    }

    pub fn computes_with(&mut self, ty: Type<'c>) {
        self.holds(ty, None);
    }

    /// Notes that the scalars in `ty` live in a storage class, or with `None` are computed with.
    fn holds(&mut self, ty: Type<'c>, class: Option<u32>) {
        let mut pending = shale_define::List::from([ty]);
        while let Some(ty) = pending.pop() {
            if !self.seen_contents.insert((ty, class)) {
                continue;
            }
            pending.extend(element_type(ty));
            if let Some(declared) = Struct::of_type(ty, self.symbols) {
                let is_storage_buffer = class == Some(StorageClass::Uniform as u32)
                    && Annotations::of(declared).has(Decoration::BufferBlock);
                match is_storage_buffer {
                    true => self.holds(ty, Some(StorageClass::StorageBuffer as u32)),
                    false => pending.extend(declared.members().iter().map(|it| it.ty)),
                }
            }
            class
                .and_then(|class| storage(ty, class))
                .or_else(|| arithmetic(ty))
                .into_iter()
                .for_each(|it| self.capability(it));
        }
    }

    /// Notes that a phi, a selection or a call decides at run time which `ty` is meant.
    pub fn chooses(&mut self, ty: Type<'c>) {
        match ty.cast().map(PointerType::storage_class) {
            Some(StorageClass::StorageBuffer) => self.capability(VariablePointersStorageBuffer),
            Some(StorageClass::Workgroup) if !self.is_kernel() => self.capability(VariablePointers),
            _ => {}
        }
    }

    pub fn is_kernel(&self) -> bool {
        self.seen_capabilities.contains(&(Addresses as u32))
            || self.seen_capabilities.contains(&(Kernel as u32))
    }

    /// What an instruction needs for the types that it works on.
    pub fn usage(&mut self, opcode: Opcode, result: Option<Type<'c>>, operands: &[Operand<'c>]) {
        let types = operands.iter().filter_map(|it| Some(it.as_value()?.ty()));
        let only_moves = matches!(opcode, Opcode::Load | Opcode::Store | Opcode::CopyObject)
            || opcode.within(Opcode::UConvert, Opcode::FConvert);
        if !only_moves {
            types.clone().chain(result).for_each(|ty| self.computes_with(ty));
        }
        let first = types.clone().next();
        match opcode {
            Opcode::Variable if let Some(pointer) = result.and_then(Type::cast::<PointerType>) => {
                self.holds(pointer.pointee(), Some(pointer.storage_class() as u32));
                if pointer.storage_class() == StorageClass::Workgroup {
                    self.shares(pointer.pointee());
                }
                let is_unbounded =
                    pointer.pointee().cast::<ArrayType>().is_some_and(|it| it.length().is_none());
                if is_unbounded && self.indexing(pointer).is_some() {
                    self.capability(RuntimeDescriptorArray);
                }
            }
            Opcode::AccessChain | Opcode::InBoundsAccessChain
                if let [Operand::Value(base), Operand::Value(index), ..] = *operands =>
            {
                self.indexes(base, index);
            }
            Opcode::Select | Opcode::PtrAccessChain => {
                result.into_iter().for_each(|ty| self.chooses(ty))
            }
            Opcode::FunctionCall => {
                let in_buffer = |ty: &Type| {
                    ty.cast().map(PointerType::storage_class) == Some(StorageClass::StorageBuffer)
                };
                types.filter(in_buffer).chain(result).for_each(|ty| self.chooses(ty));
            }
            Opcode::ImageRead | Opcode::ImageSparseRead if self.lacks_format(first) => {
                self.capability(StorageImageReadWithoutFormat)
            }
            Opcode::ImageWrite if self.lacks_format(first) => {
                self.capability(StorageImageWriteWithoutFormat)
            }
            _ if opcode.name().starts_with("Atomic") => {
                let pointee = first.and_then(Type::cast).map(PointerType::pointee);
                pointee
                    .and_then(|ty| atomic(opcode, ty))
                    .into_iter()
                    .for_each(|it| self.capability(it));
            }
            // The grammar lets the capability of a ballot, or of a cluster, stand in for this one.
            _ if opcode.within(Opcode::GroupNonUniformIAdd, Opcode::GroupNonUniformLogicalXor)
                && let Operand::Literal(operation) = operands[1]
                && operation <= GroupOperation::ExclusiveScan as u32 =>
            {
                self.capability(GroupNonUniformArithmetic);
            }
            Opcode::Dot if result.and_then(Type::as_float) == Some(Float::BF16) => {
                self.capability(BFloat16DotProductKHR)
            }
            Opcode::GroupNonUniformBallotBitCount => self.capability(GroupNonUniformBallot),
            _ if opcode.within(Opcode::SDot, Opcode::SUDotAccSat)
                && let Some(input) = first =>
            {
                self.capability(match (input.lanes(), input.scalar().width()) {
                    (1, _) => DotProductInput4x8BitPacked,
                    (4, Some(8)) => DotProductInput4x8Bit,
                    _ => DotProductInputAll,
                });
            }
            _ => {}
        }
    }

    fn lacks_format(&self, image: Option<Type<'c>>) -> bool {
        let shape =
            image.and_then(Type::cast).map(ImageType::describe).filter(|_| !self.is_kernel());
        shape.is_some_and(|it| it.format == ImageFormat::Unknown && it.dim != Dim::DimSubpassData)
    }

    /// Workgroup memory has a layout of its own if it is a block.
    fn shares(&mut self, ty: Type<'c>) {
        if Struct::of_type(ty, self.symbols)
            .is_some_and(|it| Annotations::of(it).has(Decoration::Block))
        {
            self.capability(WorkgroupMemoryExplicitLayoutKHR);
            self.holds(ty, Some(LAID_OUT_WORKGROUP));
        }
    }

    /// The rules that look at the whole module.
    pub fn finish(&mut self) {
        self.at = *self.module;
        // A narrow type that nothing holds or computes with must still be allowed by something.
        for ty in Vec::from_iter(self.seen_types.iter().copied()) {
            let is_stored = NARROW_STORAGE
                .iter()
                .filter_map(|it| storage(ty, it.0 as u32))
                .any(|it| self.seen_capabilities.contains(&(it as u32)));
            if ty.width().is_some() && !is_stored && !self.is_kernel() {
                self.computes_with(ty);
            }
        }
        let has_vulkan_model = self.seen_capabilities.contains(&(VulkanMemoryModel as u32))
            || self
                .module
                .all::<MemoryModel>()
                .any(|it| it.operands()[1] == spirv::MemoryModel::Vulkan.into());
        if has_vulkan_model && self.has_seen(crate::grammar::Enum::Scope, Scope::Device as u32) {
            self.capability(VulkanMemoryModelDeviceScope);
        }
        for entry in self.module.all::<EntryPoint>() {
            let is_before_geometry = matches!(
                entry.model(),
                Some(ExecutionModel::Vertex | ExecutionModel::TessellationEvaluation)
            );
            self.at = entry.into();
            for variable in entry.interface().into_iter().filter(|_| is_before_geometry) {
                self.layer_output(variable);
            }
        }
    }

    /// SPIR-V 1.5 has a capability of its own for each half of the extension's.
    fn layer_output(&mut self, variable: Symbol<'c>) {
        let builtin = self
            .symbols
            .get::<Global>(variable)
            .and_then(|it| Annotations::of(it).literal(Decoration::BuiltIn));
        let own = match builtin.and_then(BuiltIn::from_u32) {
            Some(BuiltIn::Layer) => ShaderLayer,
            Some(BuiltIn::ViewportIndex) => ShaderViewportIndex,
            _ => return,
        };
        let has = |it: Capability| self.seen_capabilities.contains(&(it as u32));
        let is_core = self.module.version() >= Version::v1(5) && !has(ShaderViewportIndexLayerEXT);
        self.capability(if is_core { own } else { ShaderViewportIndexLayerEXT });
    }
}

fn atomic(opcode: Opcode, ty: Type) -> Option<Capability> {
    let by_width = |choices: [Capability; 3]| {
        Some(choices[[16, 32, 64].iter().position(|&it| Some(it) == ty.width())?])
    };
    match opcode {
        _ if ty.lanes() > 1 => Some(AtomicFloat16VectorNV),
        Opcode::AtomicFAddEXT => {
            by_width([AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT])
        }
        Opcode::AtomicFMinEXT | Opcode::AtomicFMaxEXT => {
            by_width([AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT])
        }
        _ => (ty.is_integer() && ty.width() == Some(64)).then_some(Int64Atomics),
    }
}

//! Where divergence starts. What is not known to be free of it is a source.

use shale_define::{SymbolTable, Value};
use shale_spv::{
    self as spv, Annotations, ImageType, Instruction, Opcode, PointerType,
    spirv::{BuiltIn, Decoration, Dim, MemoryAccess, StorageClass},
};

/// The inputs that a whole workgroup, draw or launch shares.
const UNIFORM_INPUTS: [BuiltIn; 10] = [
    BuiltIn::BaseInstance,
    BuiltIn::BaseVertex,
    BuiltIn::DeviceIndex,
    BuiltIn::DrawIndex,
    BuiltIn::LaunchSizeKHR,
    BuiltIn::NumSubgroups,
    BuiltIn::NumWorkgroups,
    BuiltIn::SubgroupSize,
    BuiltIn::WorkgroupId,
    BuiltIn::WorkgroupSize,
];

/// Memory in which one address holds one value for all. Only a race could make it two.
const SHARED_CLASSES: [StorageClass; 8] = [
    StorageClass::PhysicalStorageBuffer,
    StorageClass::PushConstant,
    StorageClass::ShaderRecordBufferKHR,
    StorageClass::StorageBuffer,
    StorageClass::TaskPayloadWorkgroupEXT,
    StorageClass::Uniform,
    StorageClass::UniformConstant,
    StorageClass::Workgroup,
];

/// Whether the result depends only on the operands, and for a load on the memory that it reads.
pub fn follows_operands(instruction: Instruction) -> bool {
    match instruction.opcode() {
        Opcode::Load => {
            let mask = instruction.operands().get(1).and_then(|it| it.as_literal());
            mask.is_none_or(|mask| mask & MemoryAccess::VOLATILE.bits() == 0)
        }
        Opcode::ImageRead => {
            let image = instruction.values().next().and_then(|it| it.ty().cast::<ImageType>());
            image.is_some_and(|it| it.describe().dim != Dim::DimSubpassData)
        }
        // A subgroup agrees on a broadcast, but a workgroup has many subgroups.
        Opcode::GroupNonUniformBroadcast | Opcode::GroupNonUniformBroadcastFirst => true,
        Opcode::Constant | Opcode::Variable | Opcode::ExpectKHR => true,
        Opcode::ArrayLength | Opcode::UntypedArrayLengthKHR => true,
        Opcode::GL_Modf | Opcode::GL_Frexp => true,
        opcode => {
            opcode.is_pure()
                || opcode.within(Opcode::SampledImage, Opcode::ImageQuerySamples)
                || opcode.is_untyped_access_chain()
        }
    }
}

/// The pointer that `pointer` is reached from by access chains and copies.
pub fn base_of(mut pointer: Value) -> Value {
    let derives =
        |it: &Instruction| it.opcode().is_access_chain() || it.opcode() == Opcode::CopyObject;
    while let Some(base) =
        Instruction::defining(pointer).filter(derives).and_then(|it| it.values().next())
    {
        pointer = base;
    }
    pointer
}

/// Whether all invocations find the same value behind equal pointers of this kind.
pub fn is_shared<'c>(pointer: Value<'c>, symbols: &SymbolTable<'c>) -> bool {
    let typed = pointer.ty().cast().map(PointerType::storage_class);
    let untyped =
        || StorageClass::from_u32(spv::TypeForm::of(pointer.ty())?.operands.first()?.as_literal()?);
    match typed.or_else(untyped) {
        Some(StorageClass::Input) => {
            let reference = base_of(pointer).defined_by::<spv::Ref>();
            let variable = reference.and_then(|it| symbols.op(it.global()));
            let builtin = variable.and_then(|it| Annotations::of(it).literal(Decoration::BuiltIn));
            UNIFORM_INPUTS.iter().any(|&it| Some(it as u32) == builtin)
        }
        class => class.is_some_and(|class| SHARED_CLASSES.contains(&class)),
    }
}

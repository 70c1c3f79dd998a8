//! Deduces what a module must declare: its version, memory model, capabilities, extensions and
//! entry-point interfaces.

mod descriptors;
mod interface;
mod resolve;
mod rules;
mod survey;

pub(crate) use resolve::implies;

use crate::grammar::{Opcode, Version};
use crate::{MemoryModel, Module, Operand, operands};
use shale_define::{Result, SymbolTable, keywords};
use spirv::{AddressingModel, Capability};

keywords! {
    /// A version of Vulkan, spelt as spirv-val's `--target-env` spells it.
    pub enum Target {
        Vulkan1_0 = "vulkan1.0",
        Vulkan1_1 = "vulkan1.1",
        Vulkan1_1Spirv1_4 = "vulkan1.1spv1.4",
        Vulkan1_2 = "vulkan1.2",
        Vulkan1_3 = "vulkan1.3",
        Vulkan1_4 = "vulkan1.4",
    }
}

impl Target {
    /// The newest SPIR-V that it accepts.
    pub fn version(self) -> Version {
        Version::v1([0, 3, 4, 5, 6, 6][self as usize])
    }
}

/// Sets the module's version to that of `target`, and adds all that it then needs.
///
/// The module must verify. What the target cannot have is an error at the op that asks for it.
pub fn deduce(module: Module, target: Target) -> Result<()> {
    module.set_version(target.version());
    complete(module, &target.to_string())
}

/// Adds what a module lacks after a rewrite. Its version and what it declares stay as they are.
pub fn add_missing(module: Module) -> Result<()> {
    complete(module, "this module")
}

fn complete(module: Module, target: &str) -> Result<()> {
    let symbols = SymbolTable::new(*module);
    interface::complete(module, &symbols);
    let declared = resolve::resolve(module, survey::survey(module, &symbols), target)?;
    for &capability in &declared.new_capabilities {
        module.declare(Opcode::Capability, &[Operand::Literal(capability)]);
    }
    for &extension in &declared.new_extensions {
        module.declare(Opcode::Extension, &[extension.into()]);
    }

    let has = |capability: Capability| declared.has(capability as u32);
    let model = module.all::<MemoryModel>().next().map(|it| *it).unwrap_or_else(|| {
        let memory = if has(Capability::VulkanMemoryModel) {
            spirv::MemoryModel::Vulkan
        } else {
            spirv::MemoryModel::GLSL450
        };
        module.declare(Opcode::MemoryModel, &operands![AddressingModel::Logical, memory])
    });
    if let [addressing, memory] = model.operands()[..]
        && addressing == AddressingModel::Logical.into()
        && has(Capability::PhysicalStorageBufferAddresses)
    {
        model.set_operands(&[AddressingModel::PhysicalStorageBuffer64.into(), memory]);
    }
    Ok(())
}

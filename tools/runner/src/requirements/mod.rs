//! What a module needs of a Vulkan device. Working this out takes no device.

mod features;
pub(crate) mod float_controls;
mod tables;

use std::ffi::CStr;
use std::fmt;

use ash::vk;
use rspirv::spirv::{Capability, ExecutionMode};

pub use features::Feature;
pub(crate) use features::{FeatureSet, RELAXED_INSTRUCTIONS, relaxed_instructions};
pub(crate) use tables::{UNANNOUNCED, companion};

use crate::pipeline::{AddressMode, Content};
use crate::shader::Module;
use crate::{Pipeline, ShaderError, Stage};

/// Something that a device has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// Vulkan 1.`n` or later.
    Version(u32),
    Feature(Feature),
    Extension(&'static CStr),
    SubgroupOperations(vk::SubgroupFeatureFlags),
    /// Subgroup operations in this stage.
    SubgroupStage(Stage),
    /// This mode for floats of this width.
    FloatControl(ExecutionMode, u32),
}

/// What brings a need about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    SpirvVersion(u8, u8),
    Capability(u32),
    Extension(String),
    ExecutionMode(ExecutionMode),
    /// A part of the pipeline file.
    Pipeline(&'static str),
}

/// A device must meet at least one of `any_of`, which is empty when no way is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    pub cause: Cause,
    pub any_of: Vec<Requirement>,
}

/// What the module's version, capabilities, extensions and float modes need beyond Vulkan 1.0.
pub fn requirements(words: &[u32]) -> Result<Vec<Need>, ShaderError> {
    Ok(of_module(&Module::parse(words)?))
}

fn of_module(module: &Module) -> Vec<Need> {
    let (major, minor) = module.version;
    let version = (Cause::SpirvVersion(major, minor), tables::spirv_version(major, minor));
    let capabilities = module.capabilities().map(|number| {
        (Cause::Capability(number), Capability::from_u32(number).and_then(tables::capability))
    });
    let extensions = module.extensions().map(|name| {
        let any_of = tables::extension(&name);
        (Cause::Extension(name), any_of)
    });
    let modes = module.execution_modes().filter_map(|(_, mode, operands)| {
        Some((Cause::ExecutionMode(mode), Some(vec![float_controls::needed(mode, operands)?])))
    });
    let all = [version].into_iter().chain(capabilities).chain(extensions).chain(modes);
    all.map(|(cause, any_of)| Need { cause, any_of: any_of.unwrap_or_default() })
        .filter(|need| need.any_of != [Requirement::Version(0)])
        .collect()
}

/// The needs of a module that runs in this stage.
pub(crate) fn of_stage(module: &Module, stage: Stage) -> Vec<Need> {
    let mut needs = of_module(module);
    let has_subgroups =
        |need: &&Need| matches!(need.any_of[..], [Requirement::SubgroupOperations(_)]);
    if let Some(Need { cause, .. }) = needs.iter().find(has_subgroups) {
        needs.push(Need { cause: cause.clone(), any_of: vec![Requirement::SubgroupStage(stage)] });
    }
    needs
}

/// The needs of the resources that the pipeline creates.
pub(crate) fn of_resources(pipeline: &Pipeline) -> Vec<Need> {
    let contents = || pipeline.descriptors.iter().map(|descriptor| &descriptor.content);
    let has_cube_array = contents()
        .any(|it| matches!(it, Content::Texture { view: vk::ImageViewType::CUBE_ARRAY, .. }));
    let mirrors_once = contents().any(|content| match content {
        Content::Sampler(sampler) | Content::Texture { sampler: Some(sampler), .. } => {
            sampler.address == AddressMode::MirrorOnce
        }
        _ => false,
    });
    let uses = [
        (!pipeline.addresses.is_empty(), "Addresses", Feature::bufferDeviceAddress),
        (has_cube_array, "TextureCubeArray", Feature::imageCubeArray),
        (mirrors_once, "MirrorOnce", Feature::samplerMirrorClampToEdge),
    ];
    let mut needs = Vec::new();
    for (_, part, feature) in uses.into_iter().filter(|&(is_used, ..)| is_used) {
        needs.push(Need {
            cause: Cause::Pipeline(part),
            any_of: vec![Requirement::Feature(feature)],
        });
    }
    needs
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Version(minor) => write!(f, "Vulkan 1.{minor}"),
            Self::Feature(feature) => write!(f, "{feature:?}"),
            Self::Extension(name) => f.write_str(&name.to_string_lossy()),
            Self::SubgroupOperations(kind) => write!(f, "VK_SUBGROUP_FEATURE_{kind:?}_BIT"),
            Self::SubgroupStage(stage) => write!(f, "subgroup operations in the {stage} stage"),
            Self::FloatControl(mode, width) => write!(f, "shader{mode:?}Float{width}"),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::SpirvVersion(major, minor) => write!(f, "SPIR-V {major}.{minor}"),
            Self::Capability(number) => match Capability::from_u32(*number) {
                Some(capability) => write!(f, "capability {capability:?}"),
                None => write!(f, "capability {number}"),
            },
            Self::Extension(name) => write!(f, "extension {name}"),
            Self::ExecutionMode(mode) => write!(f, "execution mode {mode:?}"),
            Self::Pipeline(part) => write!(f, "the pipeline's {part}"),
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ways: Vec<_> = self.any_of.iter().map(Requirement::to_string).collect();
        if ways.is_empty() {
            write!(f, "{} has no known counterpart in Vulkan", self.cause)
        } else {
            write!(f, "{} needs {}", self.cause, ways.join(" or "))
        }
    }
}

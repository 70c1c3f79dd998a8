//! The stages that a pipeline can have.

use std::fmt;

use ash::vk::ShaderStageFlags;
use rspirv::spirv::ExecutionModel;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stage {
    Compute,
    Vertex,
    Pixel,
}

impl Stage {
    pub(crate) fn model(self) -> ExecutionModel {
        self.description().1
    }

    pub(crate) fn flag(self) -> ShaderStageFlags {
        self.description().2
    }

    fn description(self) -> (&'static str, ExecutionModel, ShaderStageFlags) {
        match self {
            Self::Compute => ("compute", ExecutionModel::GLCompute, ShaderStageFlags::COMPUTE),
            Self::Vertex => ("vertex", ExecutionModel::Vertex, ShaderStageFlags::VERTEX),
            Self::Pixel => ("pixel", ExecutionModel::Fragment, ShaderStageFlags::FRAGMENT),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.description().0)
    }
}

//! Checks that the pipeline gives the shader what it uses. A driver would just crash.

use ash::vk::DescriptorType;

use crate::pipeline::{Content, Descriptor, kind_name};
use crate::shader::{Interface, Variable};
use crate::{Location, Pipeline};

/// A way in which a pipeline does not suit a shader.
#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error(
        "the shader uses '{variable}', a {kind}, but set {set} has nothing at binding {binding}"
    )]
    Unbound { variable: String, kind: String, set: u32, binding: u32 },
    #[error("the shader uses '{variable}', whose kind of resource is not supported")]
    Unsupported { variable: String },
    #[error("the shader's '{variable}' takes a {kind}, which '{resource}' is not")]
    Kind { location: Location, variable: String, kind: String, resource: String },
    #[error(
        "the shader's '{variable}' is an array of {needed}, but '{resource}' has ArraySize {given}"
    )]
    Count { location: Location, variable: String, needed: usize, resource: String, given: usize },
    #[error("the shader uses push constants, but there is no PushConstants section")]
    PushConstants,
    #[error(
        "specialization constant {id} takes {needed} bytes in the shader, but this Type has {given}"
    )]
    Specialization { location: Location, id: u32, needed: usize, given: usize },
}

impl Misfit {
    /// The entry of the pipeline file that is at fault, unless it is missing.
    pub fn location(&self) -> Option<Location> {
        match *self {
            Self::Kind { location, .. }
            | Self::Count { location, .. }
            | Self::Specialization { location, .. } => Some(location),
            Self::Unbound { .. } | Self::Unsupported { .. } | Self::PushConstants => None,
        }
    }
}

pub(crate) fn check(pipeline: &Pipeline, interface: &Interface) -> Result<(), Misfit> {
    for variable in &interface.variables {
        check_variable(variable, pipeline.descriptor(variable.set, variable.binding))?;
    }
    if interface.uses_push_constants && pipeline.push_constants.is_empty() {
        return Err(Misfit::PushConstants);
    }
    for constant in &pipeline.specializations {
        let (location, id, given) = (constant.location, constant.id, constant.bytes.len());
        if let Some(&needed) = interface.specialization_sizes.get(&id)
            && needed != given
        {
            return Err(Misfit::Specialization { location, id, needed, given });
        }
    }
    Ok(())
}

pub(crate) fn check_variable<'p>(
    wanted: &Variable,
    given: Option<&'p Descriptor>,
) -> Result<&'p Descriptor, Misfit> {
    let &Variable { set, binding, count: needed, .. } = wanted;
    let variable = wanted.name.clone();
    let Some((ty, view)) = wanted.descriptor else {
        return Err(Misfit::Unsupported { variable });
    };
    let kind = kind_name(ty, view).unwrap_or_else(|| format!("{ty:?}"));
    let Some(given) = given else {
        return Err(Misfit::Unbound { variable, kind, set, binding });
    };

    // Either half of a combined image and sampler can be used by itself.
    let type_fits = given.ty == ty
        || given.ty == DescriptorType::COMBINED_IMAGE_SAMPLER
            && matches!(ty, DescriptorType::SAMPLED_IMAGE | DescriptorType::SAMPLER);
    let shape_fits = match (&given.content, view) {
        (Content::Texture { view: given, .. }, Some(wanted)) => *given == wanted,
        _ => true,
    };
    let (location, resource) = (given.location, given.name.clone());
    if !type_fits || !shape_fits {
        Err(Misfit::Kind { location, variable, kind, resource })
    } else if given.count < needed {
        Err(Misfit::Count { location, variable, needed, resource, given: given.count })
    } else {
        Ok(given)
    }
}

//! Checks that the pipeline gives its shaders what they use. A driver would just crash.

use ash::vk::DescriptorType;

use crate::pipeline::{Content, Descriptor, Draw, Work, kind_name};
use crate::shader::{Component, Interface, Number, Variable};
use crate::{Format, Location, Pipeline, Scalar, Shader, Stage};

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

    #[error("Shaders has {needed}, but {given} files are given")]
    Modules { location: Location, needed: usize, given: usize },
    #[error("in the {stage} stage, {misfit}")]
    InStage { location: Location, stage: Stage, misfit: Box<Misfit> },
    #[error("the shader reads '{variable}' at location {input}, which no vertex attribute has")]
    NoAttribute { variable: String, input: u32 },
    #[error("the shader's '{variable}' holds {scalar}, but '{resource}' has Format {format}")]
    Format {
        location: Location,
        variable: String,
        scalar: Scalar,
        resource: String,
        format: Format,
    },
    #[error(
        "the shader reads '{variable}' at location {input}, whose component {component} the vertex shader does not write"
    )]
    NotWritten { variable: String, input: u32, component: u32 },
    #[error(
        "the shader reads '{variable}' at location {input} as {scalar}, but the vertex shader's '{output}' holds {given}"
    )]
    Varying { variable: String, input: u32, scalar: Scalar, output: String, given: Scalar },
}

impl Misfit {
    /// The entry of the pipeline file that is at fault, unless it is missing.
    pub fn location(&self) -> Option<Location> {
        match *self {
            Self::Kind { location, .. }
            | Self::Count { location, .. }
            | Self::Specialization { location, .. }
            | Self::Modules { location, .. }
            | Self::InStage { location, .. }
            | Self::Format { location, .. } => Some(location),
            Self::Unbound { .. }
            | Self::Unsupported { .. }
            | Self::PushConstants
            | Self::NoAttribute { .. }
            | Self::NotWritten { .. }
            | Self::Varying { .. } => None,
        }
    }
}

impl Pipeline {
    pub(crate) fn check_module_count(&self, given: usize) -> Result<(), Misfit> {
        let (location, needed) = (self.shaders[0].location, self.shaders.len());
        if given == needed { Ok(()) } else { Err(Misfit::Modules { location, needed, given }) }
    }
}

/// `interfaces` has one for each of the pipeline's shaders.
pub(crate) fn check(pipeline: &Pipeline, interfaces: &[Interface]) -> Result<(), Misfit> {
    let mut stages = pipeline.shaders.iter().zip(interfaces);
    stages.try_for_each(|(shader, interface)| {
        let resources = check_resources(pipeline, shader, interface);
        let Work::Draw(draw) = &pipeline.work else { return resources };
        let fit = resources.and_then(|()| match shader.stage {
            Stage::Vertex => check_attributes(draw, interface),
            _ => check_varyings(Interface::of(Stage::Vertex, interfaces), interface)
                .and_then(|()| check_target(pipeline, draw, interface)),
        });
        fit.map_err(|misfit| Misfit::InStage {
            location: misfit.location().unwrap_or(shader.location),
            stage: shader.stage,
            misfit: Box::new(misfit),
        })
    })
}

fn check_attributes(draw: &Draw, vertex: &Interface) -> Result<(), Misfit> {
    vertex.inputs.iter().try_for_each(|(&(input, _), wanted)| {
        match draw.attributes.iter().find(|attribute| attribute.input == input) {
            Some(given) => check_format(wanted, given.location, &given.name, given.format),
            None => Err(Misfit::NoAttribute { variable: wanted.variable.clone(), input }),
        }
    })
}

fn check_varyings(vertex: &Interface, pixel: &Interface) -> Result<(), Misfit> {
    // Drivers do not mind the sign, and clang's IR has none.
    let shape = |scalar: Scalar| (scalar.number == Number::Float, scalar.bits);
    for (&(input, component), &Component { ref variable, scalar }) in &pixel.inputs {
        let variable = variable.clone();
        let Some(written) = vertex.outputs.get(&(input, component)) else {
            return Err(Misfit::NotWritten { variable, input, component });
        };
        if shape(written.scalar) != shape(scalar) {
            let (output, given) = (written.variable.clone(), written.scalar);
            return Err(Misfit::Varying { variable, input, scalar, output, given });
        }
    }
    Ok(())
}

fn check_target(pipeline: &Pipeline, draw: &Draw, pixel: &Interface) -> Result<(), Misfit> {
    let target = &pipeline.buffers[draw.target];
    pixel.colors().try_for_each(|(_, written)| {
        check_format(written, draw.target_location, &target.name, target.format)
    })
}

/// Vulkan converts between the widths of up to 32 bits, but not between kinds of number.
fn check_format(
    &Component { ref variable, scalar }: &Component,
    location: Location,
    resource: &str,
    format: Format,
) -> Result<(), Misfit> {
    if scalar.number == format.number() && (scalar.bits > 32) == (format.bits() > 32) {
        return Ok(());
    }
    let (variable, resource) = (variable.clone(), resource.to_owned());
    Err(Misfit::Format { location, variable, scalar, resource, format })
}

fn check_resources(
    pipeline: &Pipeline,
    shader: &Shader,
    interface: &Interface,
) -> Result<(), Misfit> {
    for variable in &interface.variables {
        check_variable(variable, pipeline.descriptor(variable.set, variable.binding))?;
    }
    if interface.uses_push_constants && pipeline.push_constants.is_empty() {
        return Err(Misfit::PushConstants);
    }
    for constant in &shader.specializations {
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

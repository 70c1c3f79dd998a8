//! Runs shaders on Vulkan, with the resources that a pipeline file describes.
//!
//! The file's format is that of LLVM's offload test suite. Vulkan is loaded by [`run`] and
//! [`devices`] alone, so everything else works on a machine without a driver.
//!
//! ```no_run
//! use shale_runner::{Options, Pipeline, run, words_from_bytes};
//!
//! let pipeline = Pipeline::parse(&std::fs::read("saxpy.yaml")?)?;
//! let words = words_from_bytes(&std::fs::read("saxpy.spv")?)?;
//! let outcome = run(&pipeline, &words, &Options::default())?;
//! println!("{outcome}");
//! assert!(pipeline.failures(&outcome).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod compare;
mod fit;
mod pipeline;
mod report;
mod requirements;
mod shader;
mod tables;
#[allow(unsafe_code)]
mod vulkan;

use std::time::Duration;

pub use command::{Args, Loaded, run_command};
pub use compare::{Difference, Failure};
pub use fit::Misfit;
pub use pipeline::{Buffer, Format, Location, Pipeline, PipelineError, Problem, Shader, Stage};
pub use requirements::{Cause, Feature, Need, Requirement, requirements};
pub use shader::{Scalar, ShaderError, words_from_bytes};
pub use tables::{AddressTable, SlotLayout, TableEntry};
pub use vulkan::{DeviceInfo, VulkanError, devices};

/// How to run a shader.
#[derive(Clone, Debug)]
pub struct Options {
    /// An index into [`devices`], or part of a name. Without it, a GPU is preferred to a CPU.
    pub device: Option<String>,
    /// Whether Khronos' validation layer watches the run. Its errors fail the run.
    pub validation_layer: bool,
    /// How long the dispatch or the draw may take.
    pub timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { device: None, validation_layer: false, timeout: Duration::from_secs(30) }
    }
}

/// What a run leaves behind. It prints as YAML.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Every buffer of the pipeline, in the file's order.
    pub buffers: Vec<Buffer>,
    /// What the validation layer warned of, or that it could not be loaded.
    pub warnings: Vec<String>,
}

impl Outcome {
    /// The buffer of that name.
    pub fn buffer(&self, name: &str) -> Option<&Buffer> {
        self.buffers.iter().find(|buffer| buffer.name == name)
    }
}

/// Why a shader did not run to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// With an index into [`Pipeline::shaders`].
    #[error("{1}")]
    Shader(usize, ShaderError),
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error(transparent)]
    Vulkan(#[from] VulkanError),
}

/// Runs the pipeline once, with every entry point from the SPIR-V module `words`.
/// [`Pipeline::failures`] judges the outcome.
///
/// The module must be valid: a driver may crash on one that is not.
pub fn run(pipeline: &Pipeline, words: &[u32], options: &Options) -> Result<Outcome, Error> {
    run_modules(pipeline, &vec![words; pipeline.shaders.len()], options)
}

/// Like [`run`], with a module for each of [`Pipeline::shaders`].
pub fn run_modules(
    pipeline: &Pipeline,
    modules: &[&[u32]],
    options: &Options,
) -> Result<Outcome, Error> {
    pipeline.check_module_count(modules.len())?;
    let (mut interfaces, mut needs) = (Vec::new(), Vec::new());
    for (index, (shader, words)) in pipeline.shaders.iter().zip(modules).enumerate() {
        let unreadable = |error| Error::Shader(index, error);
        let module = shader::Module::parse(words).map_err(unreadable)?;
        interfaces.push(module.interface(shader).map_err(unreadable)?);
        needs.extend(requirements::of_stage(&module, shader.stage));
    }
    fit::check(pipeline, &interfaces)?;
    needs.extend(requirements::of_resources(pipeline));
    let job = vulkan::Job { pipeline, modules, interfaces: &interfaces, needs };
    Ok(job.run(options)?)
}

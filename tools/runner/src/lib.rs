//! Runs a compute shader on Vulkan, with the resources that a pipeline file describes.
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
pub use pipeline::{Buffer, Format, Location, Pipeline, PipelineError, Problem};
pub use requirements::{Cause, Feature, Need, Requirement, requirements};
pub use shader::{ShaderError, words_from_bytes};
pub use tables::{AddressTable, SlotLayout, TableEntry};
pub use vulkan::{DeviceInfo, VulkanError, devices};

/// How to run a shader.
#[derive(Clone, Debug)]
pub struct Options {
    /// An index into [`devices`], or part of a name. Without it, a GPU is preferred to a CPU.
    pub device: Option<String>,
    /// Whether Khronos' validation layer watches the run. Its errors fail the run.
    pub validation_layer: bool,
    /// How long the dispatch may take.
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
    #[error(transparent)]
    Shader(#[from] ShaderError),
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error(transparent)]
    Vulkan(#[from] VulkanError),
}

/// Dispatches the SPIR-V module `words` once. [`Pipeline::failures`] judges the outcome.
///
/// The module must be valid: a driver may crash on one that is not.
pub fn run(pipeline: &Pipeline, words: &[u32], options: &Options) -> Result<Outcome, Error> {
    let module = shader::Module::parse(words)?;
    let interface = module.interface(pipeline)?;
    fit::check(pipeline, &interface)?;
    let job = vulkan::Job {
        pipeline,
        words,
        needs: requirements::of_run(&module, pipeline),
        workgroup: interface.workgroup,
    };
    Ok(job.run(options)?)
}

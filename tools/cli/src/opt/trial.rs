//! Runs the IR as it stands on Vulkan, and compares what two runs leave.

use std::path::Path;

use shale_define::{Located, Module, Position, Result, isolate};
use shale_passes::pipelines;
use shale_runner::{AddressTable, Buffer, Options, Pipeline};
use shale_spv as spv;

use crate::{Source, lowered, programs, reflect, spirv};

pub struct Shader {
    pub words: Vec<u32>,
    tables: Vec<AddressTable>,
}

/// What a run leaves, in a form that can come back from another process.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    /// The values and the counters of each buffer.
    buffers: Vec<(Vec<u64>, Vec<u32>)>,
    /// The names of the results that do not hold.
    pub failures: Vec<String>,
}

/// A pipeline file, and the device to run it on.
pub struct Trial {
    pub file: Source,
    pipeline: Pipeline,
    options: Options,
}

impl Trial {
    pub fn new(path: &Path, device: Option<String>) -> Result<Self> {
        let file = Source::read(path)?;
        let pipeline = Pipeline::parse(&file.bytes)
            .map_err(|error| place(&file, Some(error.location)).error(error.problem.to_string()))?;
        let options = Options { device, ..Options::default() };
        Ok(Self { file, pipeline, options })
    }

    pub fn compile(&self, module: &Module) -> Result<Shader> {
        let copy = lowered::spv_copy(module)?;
        // Without the guards, lavapipe crashes on some valid shaders.
        pipelines::finish_spv(None, false, true).run(&copy)?;
        let module = spv::Module::only_in(&copy)?;
        let tables = reflect::tables_for_run(module, self.pipeline.entry())?;
        Ok(Shader { words: spv::write(module)?, tables })
    }

    pub fn run(&self, shader: &Shader) -> Result<Outcome> {
        // A driver may crash on an invalid module.
        if programs::find("spirv-val").is_some() {
            spirv::validate(&spv::binary::bytes(&shader.words), "", &self.file)?;
        }
        // On a CPU device, a stray pointer in the shader ends the process.
        let reply = isolate("the Vulkan driver", &self.file, || {
            let outcome = self.dispatch(shader).map_err(|error| {
                let location = match &error {
                    shale_runner::Error::Misfit(misfit) => misfit.location(),
                    _ => None,
                };
                place(&self.file, location).error(error.to_string())
            })?;
            serde_json::to_vec(&outcome).map_err(|why| self.file.error(why.to_string()))
        })?;
        serde_json::from_slice(&reply).map_err(|why| self.file.error(why.to_string()))
    }

    fn dispatch(&self, shader: &Shader) -> Result<Outcome, shale_runner::Error> {
        let mut pipeline = self.pipeline.clone();
        pipeline.use_address_tables(&shader.tables)?;
        let outcome = shale_runner::run(&pipeline, &shader.words, &self.options)?;
        let contents = |it: &Buffer| (it.values().collect(), it.counters().to_vec());
        Ok(Outcome {
            buffers: outcome.buffers.iter().map(contents).collect(),
            failures: pipeline.failures(&outcome).iter().map(|it| it.name().to_owned()).collect(),
        })
    }

    /// A line for each value that differs by more than the file's results allow.
    pub fn changes(&self, before: &Outcome, after: &Outcome) -> Vec<String> {
        let mut changes = Vec::new();
        let pairs = before.buffers.iter().zip(&after.buffers);
        for (number, (buffer, (old, new))) in self.pipeline.buffers().iter().zip(pairs).enumerate()
        {
            let Buffer { name, format, .. } = buffer;
            for (index, (&was, &is)) in old.0.iter().zip(&new.0).enumerate() {
                if !self.pipeline.tolerates(number, is, was) {
                    let [was, is] = [was, is].map(|bits| format.spell(bits));
                    changes.push(format!("{name}[{index}] was {was}, and is now {is}"));
                }
            }
            let counters = old.1.iter().zip(&new.1).filter(|(was, is)| was != is);
            changes.extend(
                counters
                    .map(|(was, is)| format!("the counter of {name} was {was}, and is now {is}")),
            );
        }
        changes
    }
}

fn place(file: &Source, location: Option<shale_runner::Location>) -> Position {
    let (line, column) = location.map_or((0, 0), |it| (it.line as u32, it.column as u32));
    Position { file: file.name.clone(), line, column }
}

//! `--check-with`: finds the first pass that changes what a shader computes.

use std::path::Path;

use shale_define::{
    Context, Diagnostic, Located, Module, Position, Result, Severity, ensure, isolate,
};
use shale_passes::pipelines;
use shale_runner::{AddressTable, Buffer, Options, Pipeline};
use shale_spv as spv;

use crate::{Source, lowered, programs, reflect, spirv};

/// How many changed values are listed.
const MOST_LISTED: usize = 8;

struct Shader {
    words: Vec<u32>,
    tables: Vec<AddressTable>,
}

/// What a run leaves, in a form that can come back from another process.
#[derive(serde::Serialize, serde::Deserialize)]
struct Outcome {
    /// The values and the counters of each buffer.
    buffers: Vec<(Vec<u64>, Vec<u32>)>,
    /// The names of the results that do not hold.
    failures: Vec<String>,
}

pub struct Checker {
    file: Source,
    pipeline: Pipeline,
    options: Options,
    /// The first shader that could run, and what it left.
    first: Option<(Shader, Outcome)>,
    /// The words that are last known to give the same.
    latest: Vec<u32>,
    comparisons: usize,
    /// The passes since the last comparison.
    unchecked: Vec<String>,
}

impl Checker {
    pub fn start(path: &Path, device: Option<String>, module: &Module) -> Result<Self> {
        let file = Source::read(path)?;
        let pipeline = Pipeline::parse(&file.bytes)
            .map_err(|error| place(&file, Some(error.location)).error(error.problem.to_string()))?;
        let options = Options { device, ..Options::default() };
        let (first, latest, comparisons, unchecked) = Default::default();
        let mut checker = Self { file, pipeline, options, first, latest, comparisons, unchecked };
        checker.visit("before the passes", module, |error| error)?;
        Ok(checker)
    }

    pub fn after(&mut self, pass: &str, module: &Module) -> Result<()> {
        let (comparisons, had_run) = (self.comparisons, self.first.is_some());
        let suspects = self.unchecked.iter().map(|it| {
            let message = format!("{it} could not be checked, so the fault may be there");
            Diagnostic::new(Severity::Note, None, message)
        });
        let related = Vec::from_iter(suspects);
        self.visit(&format!("after {pass}"), module, |error| Diagnostic {
            message: format!("{pass} {}", error.message),
            related: related.clone(),
            ..error
        })?;
        match self.comparisons == comparisons && had_run {
            true => self.unchecked.push(pass.to_owned()),
            false => self.unchecked.clear(),
        }
        Ok(())
    }

    /// A check that compared nothing must not look like one that passed.
    pub fn finish(self, context: Context) -> Result<()> {
        let count = self.comparisons;
        ensure!(
            count > 0,
            self.file,
            "nothing was checked: the IR must be able to run before and after a pass"
        );
        if let Some(pass) = self.unchecked.first() {
            self.file.warning(format!("nothing was checked from {pass} on")).emit(context);
        }
        let passes = if count == 1 { "pass" } else { "passes" };
        let message = format!("the results are unchanged after {count} checked {passes}");
        Diagnostic::new(Severity::Remark, self.file.position(), message).emit(context);
        Ok(())
    }

    /// `blame` words an error for which a pass is at fault.
    fn visit(
        &mut self,
        when: &str,
        module: &Module,
        blame: impl Fn(Diagnostic) -> Diagnostic,
    ) -> Result<()> {
        let context = module.context();
        let shader = match self.compile(module) {
            Ok(shader) => shader,
            Err(why) => {
                let message = format!("the IR cannot run {when}: {}", why.message);
                Diagnostic::new(Severity::Remark, self.file.position(), message).emit(context);
                return Ok(());
            }
        };
        let Some((first, expected)) = &self.first else {
            let outcome = self.run(&shader)?;
            for name in &outcome.failures {
                let message = format!("the result '{name}' does not hold even {when}");
                self.file.warning(message).emit(context);
            }
            self.latest.clone_from(&shader.words);
            self.first = Some((shader, outcome));
            return Ok(());
        };
        if shader.words != self.latest {
            let outcome = self.run(&shader).map_err(|error| {
                blame(Diagnostic {
                    message: format!("breaks the shader: {}", error.message),
                    ..error
                })
            })?;
            let changes = self.changes(expected, &outcome);
            if !changes.is_empty() {
                if let Some(change) = self.changes(expected, &self.run(first)?).first() {
                    let message = format!(
                        "two runs of the same shader differ, so no pass can be judged: {change}"
                    );
                    return Err(self.file.error(message));
                }
                return Err(blame(self.file.error(summary(&changes))));
            }
            self.latest = shader.words;
        }
        self.comparisons += 1;
        Ok(())
    }

    fn compile(&self, module: &Module) -> Result<Shader> {
        let copy = lowered::spv_copy(module)?;
        // Without the guards, lavapipe crashes on some valid shaders.
        pipelines::finish_spv(None, false, true).run(&copy)?;
        let module = spv::Module::only_in(&copy)?;
        let tables = reflect::tables_for_run(module, self.pipeline.entry())?;
        Ok(Shader { words: spv::write(module)?, tables })
    }

    fn run(&self, shader: &Shader) -> Result<Outcome> {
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
    fn changes(&self, before: &Outcome, after: &Outcome) -> Vec<String> {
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

fn summary(changes: &[String]) -> String {
    let count = changes.len();
    let mut text = format!("changes {count} value{}:", if count == 1 { "" } else { "s" });
    text.extend(changes.iter().take(MOST_LISTED).map(|change| format!("\n  {change}")));
    if count > MOST_LISTED {
        text += &format!("\n  and {} more", count - MOST_LISTED);
    }
    text
}

fn place(file: &Source, location: Option<shale_runner::Location>) -> Position {
    let (line, column) = location.map_or((0, 0), |it| (it.line as u32, it.column as u32));
    Position { file: file.name.clone(), line, column }
}

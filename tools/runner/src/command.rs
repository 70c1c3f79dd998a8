//! The command line of `shale run`.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use crate::{AddressTable, Error, Options, Pipeline, Shader, devices, run_modules};

/// Run shaders on Vulkan, print their buffers and check the results
#[derive(Clone, Debug, clap::Args)]
pub struct Args {
    /// The buffers, bindings and expected results, as YAML
    #[arg(required_unless_present = "list_devices")]
    pub pipeline: Option<PathBuf>,

    /// A file for each of the pipeline's shaders, or one for all
    #[arg(required_unless_present = "list_devices", value_name = "SHADER")]
    pub shaders: Vec<PathBuf>,

    /// List the Vulkan devices, and run nothing
    #[arg(long)]
    pub list_devices: bool,

    /// The device's number in that list, or part of its name [default: a GPU, if there is one]
    #[arg(long)]
    pub device: Option<String>,

    /// Run under Vulkan's validation layer, and fail on its errors
    #[arg(long, overrides_with = "validation_layer")]
    pub validation_layer: bool,

    // The offloader takes `-validation-layer` too, which to clap is `-v` with a value.
    #[arg(short = 'v', hide = true, value_parser = ["alidation-layer"])]
    validation_layer_with_one_dash: Option<String>,

    /// Give up on a dispatch or a draw that takes longer
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(default_value = Options::default().timeout.as_secs().to_string())]
    pub timeout: Duration,

    /// Do not print the buffers
    #[arg(long, short)]
    pub quiet: bool,
}

impl Args {
    /// The part of the command line that [`run_modules`] takes.
    pub fn options(&self) -> Options {
        Options {
            device: self.device.clone(),
            validation_layer: self.validation_layer
                || self.validation_layer_with_one_dash.is_some(),
            timeout: self.timeout,
        }
    }
}

/// A shader that is ready to run.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    pub words: Vec<u32>,
    /// Where it looks for its storage buffers, unless they are descriptors.
    pub tables: Vec<AddressTable>,
}

/// Does what the command line asks, and reports on the standard streams.
///
/// `load` is given each shader of the pipeline, with its path. Its error is printed as it is.
pub fn run_command<E: Display>(
    args: &Args,
    load: impl Fn(&Path, &Shader, &Pipeline) -> Result<Loaded, E>,
) -> ExitCode {
    let output = match &args.pipeline {
        Some(pipeline) if !args.list_devices => run_files(args, pipeline, load),
        _ => list_devices(),
    };
    match output.and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(diagnostics) => {
            complain(diagnostics.trim_end());
            ExitCode::FAILURE
        }
    }
}

/// The text for standard output, or the diagnostics.
fn run_files<E: Display>(
    args: &Args,
    pipeline_path: &Path,
    load: impl Fn(&Path, &Shader, &Pipeline) -> Result<Loaded, E>,
) -> Result<String, String> {
    let file = pipeline_path.display();
    let bytes = fs::read(pipeline_path).map_err(|error| format!("{file}: error: {error}"))?;
    let mut pipeline = Pipeline::parse(&bytes).map_err(|error| format!("{file}:{error}"))?;
    let paths = match &args.shaders[..] {
        [for_all] => vec![for_all; pipeline.shaders.len()],
        each => each.iter().collect(),
    };
    let report = |error| match error {
        Error::Shader(index, error) => format!("{}: error: {error}", paths[index].display()),
        Error::Misfit(error) => match error.location() {
            Some(location) => format!("{file}:{location}: error: {error}"),
            None => format!("{file}: error: {error}"),
        },
        Error::Vulkan(error) => format!("error: {error}"),
    };
    pipeline.check_module_count(paths.len()).map_err(|misfit| report(misfit.into()))?;
    let (mut modules, mut tables) = (Vec::new(), Vec::new());
    for (path, shader) in paths.iter().zip(&pipeline.shaders) {
        let loaded = load(path, shader, &pipeline).map_err(|error| error.to_string())?;
        modules.push(loaded.words);
        tables.extend(loaded.tables);
    }

    pipeline.use_address_tables(&tables).map_err(|misfit| report(misfit.into()))?;
    let modules: Vec<_> = modules.iter().map(Vec::as_slice).collect();
    let outcome = run_modules(&pipeline, &modules, &args.options()).map_err(report)?;
    for warning in &outcome.warnings {
        complain(&format!("warning: {warning}"));
    }

    let failures = pipeline.failures(&outcome);
    if !failures.is_empty() {
        return Err(failures.iter().map(|it| format!("{file}:{it}")).collect());
    }
    Ok(if args.quiet { String::new() } else { outcome.to_string() })
}

fn list_devices() -> Result<String, String> {
    let devices = devices().map_err(|error| format!("error: {error}"))?;
    let lines = devices.iter().enumerate();
    Ok(lines.map(|(index, device)| format!("{index}: {device}\n")).collect())
}

fn print(text: &str) -> Result<(), String> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` may leave when it has seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("error: cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn parse_seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use pretty_assertions::assert_eq;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        args: super::Args,
    }

    #[test]
    fn takes_validation_layer_with_one_dash_or_two() {
        let validates = |flag| {
            let command = Command::try_parse_from(["run", flag, "p.yaml", "s.spv"]).ok()?;
            Some(command.args.options().validation_layer)
        };
        assert_eq!(
            ["--validation-layer", "-validation-layer", "--quiet", "-verbose"].map(validates),
            [Some(true), Some(true), Some(false), None]
        );
    }
}

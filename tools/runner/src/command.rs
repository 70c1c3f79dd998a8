//! The command line of `shale run`.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use crate::{AddressTable, Error, Options, Pipeline, devices, run};

/// Run a compute shader on Vulkan, print its buffers and check its results
#[derive(Clone, Debug, clap::Args)]
pub struct Args {
    /// The buffers, bindings and expected results, as YAML
    #[arg(required_unless_present = "list_devices")]
    pub pipeline: Option<PathBuf>,

    /// The shader to run
    #[arg(required_unless_present = "list_devices")]
    pub shader: Option<PathBuf>,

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

    /// Give up on a dispatch that takes longer
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(default_value = Options::default().timeout.as_secs().to_string())]
    pub timeout: Duration,

    /// Do not print the buffers
    #[arg(long, short)]
    pub quiet: bool,
}

impl Args {
    /// The part of the command line that [`run`] takes.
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
/// `load` is given the shader's path and the entry point's name. Its error is printed as it is.
pub fn run_command<E: Display>(
    args: &Args,
    load: impl FnOnce(&Path, &str) -> Result<Loaded, E>,
) -> ExitCode {
    let output = match (&args.pipeline, &args.shader) {
        (Some(pipeline), Some(shader)) if !args.list_devices => {
            run_files(args, pipeline, shader, load)
        }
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
    shader_path: &Path,
    load: impl FnOnce(&Path, &str) -> Result<Loaded, E>,
) -> Result<String, String> {
    let file = pipeline_path.display();
    let bytes = fs::read(pipeline_path).map_err(|error| format!("{file}: error: {error}"))?;
    let mut pipeline = Pipeline::parse(&bytes).map_err(|error| format!("{file}:{error}"))?;
    let Loaded { words, tables } =
        load(shader_path, pipeline.entry()).map_err(|error| error.to_string())?;

    let filled = pipeline.use_address_tables(&tables).map_err(Error::from);
    let outcome = filled.and_then(|()| run(&pipeline, &words, &args.options()));
    let outcome = outcome.map_err(|error| match error {
        Error::Shader(error) => format!("{}: error: {error}", shader_path.display()),
        Error::Misfit(error) => match error.location() {
            Some(location) => format!("{file}:{location}: error: {error}"),
            None => format!("{file}: error: {error}"),
        },
        Error::Vulkan(error) => format!("error: {error}"),
    })?;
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

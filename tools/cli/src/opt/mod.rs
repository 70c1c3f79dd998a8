//! `shale-opt`: runs passes on IR, as mlir-opt does.

mod catalog;
mod check;
mod pipeline;
mod stage;
mod trial;
mod watch;

use std::{path::PathBuf, process::ExitCode};

use clap::{ArgAction, CommandFactory, Parser, builder::BoolishValueParser, error::ErrorKind};
use shale_define::{Context, Diagnostic, PrintOptions, Result};

use self::{check::Checker, stage::Stage, watch::Watch};
use crate::{
    Emit, Format, Source, Toolchain, command_line,
    job::{Job, Positions},
    patterns,
};

const EXAMPLES: &str = "\
Examples:
  shale-opt blur.hlsl --convert-hlsl-to-spv
  shale-opt blur.spv --apply-patterns=fuse.pdll --check-with=blur.yaml --emit=spirv -o fused.spv
  shale-opt blur.spv --emit=dot | dot -Tsvg -o blur.svg";

/// Runs passes on a shader at any level, in the order in which they are given.
#[derive(Parser)]
#[command(name = "shale-opt", version, args_override_self = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    job: Job,
    /// What to write
    #[arg(long, value_enum, default_value = "mlir")]
    emit: Emit,
    /// Write MLIR as bytecode
    #[arg(long)]
    emit_bytecode: bool,
    /// Verify the IR after each pass, and not only after the last
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, default_value = "true", default_missing_value = "true")]
    verify_each: bool,
    /// Accepted for mlir-opt's sake: passes always run on one thread
    #[arg(long)]
    mlir_disable_threading: bool,
    #[command(flatten, next_help_heading = "Patterns")]
    patterns: patterns::Settings,
    /// Run the shader on Vulkan before the passes and after each, and fail at the first that changes a result
    #[arg(long, value_name = "PIPELINE.yaml", help_heading = "Checking")]
    check_with: Option<PathBuf>,
    /// The Vulkan device's number, or part of its name [default: a GPU, if there is one]
    #[arg(long, requires = "check_with", help_heading = "Checking")]
    device: Option<String>,
    #[command(flatten, next_help_heading = "Watching the passes")]
    watch: watch::Settings,
    #[command(flatten, next_help_heading = "Looking things up")]
    catalog: catalog::Request,
}

impl Arguments {
    fn run(
        &self,
        toolchain: &Toolchain,
        stages: &[Stage],
        source: &Source,
        context: Context,
    ) -> Result<Vec<u8>> {
        let (job, format) = (&self.job, source.format().unwrap_or(Format::Mlir));
        let mut watch = Watch::new(&self.watch, job.print_options());
        let module = watch.time("Input", || job.load(source, context, format))?;
        let start = |path| Checker::start(path, self.device.clone(), &module);
        let checker = self.check_with.as_deref().map(|path| watch.time("Check", || start(path)));
        let mut checker = checker.transpose()?;
        for (number, stage) in (1..).zip(stages) {
            // Only valid IR can be compiled for a check, or written.
            let verifies = self.verify_each || checker.is_some() || number == stages.len();
            watch
                .pass(stage, &module, verifies, || stage.run(toolchain, &module, &self.patterns))?;
            if let Some(checker) = &mut checker {
                watch.time("Check", || {
                    checker.after(&format!("pass {number} ({stage})"), &module)
                })?;
            }
        }
        checker.map(|it| it.finish(context)).transpose()?;
        let options = PrintOptions { bytecode: self.emit_bytecode, ..job.print_options() };
        watch.time("Output", || job.finish(source, module, self.emit, options))
    }
}

/// All of an opt tool's `main`.
pub fn main(toolchain: &Toolchain) -> ExitCode {
    crate::heap::limit_huge_pages();
    let mut command = Arguments::command().args(stage::flags(toolchain));
    let (arguments, matches) = command_line::parse::<Arguments>(&mut command);
    if let Some(code) = arguments.catalog.answer(toolchain) {
        return code;
    }
    let stages =
        arguments.watch.check_names(toolchain).and_then(|()| stage::given(toolchain, &matches));
    let stages = stages.unwrap_or_else(|Diagnostic { message, .. }| {
        command.error(ErrorKind::InvalidValue, message).exit()
    });
    arguments.job.run(toolchain, Positions::Anything, |source, context| {
        arguments.run(toolchain, &stages, source, context)
    })
}

//! What `shale-opt` and `shale-translate` share: one input, perhaps in parts, and one output.

use std::{mem::ManuallyDrop, path::PathBuf, process::ExitCode};

use shale_define::{Context, Module, PrintOptions, Result, Session, ensure};

use crate::{Emit, Format, Source, Toolchain, expectations, output, report, spirv};

#[derive(clap::Args)]
pub(crate) struct Job {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// The file to write, or - for standard output
    #[arg(short, default_value = "-", value_name = "FILE")]
    output: PathBuf,
    /// Read and print one top-level op, without a builtin.module around it
    #[arg(long)]
    no_implicit_module: bool,
    /// Treat each part between `// -----` lines as an input of its own
    #[arg(long)]
    split_input_file: bool,
    /// Succeed if the diagnostics are those that `expected-error {{...}}` comments name
    #[arg(long)]
    verify_diagnostics: bool,
    /// Accept ops of unknown dialects, in generic form
    #[arg(long)]
    allow_unregistered_dialect: bool,
    /// Also run spirv-val on the result, under the rules of ENV (such as vulkan1.3) if it is given
    #[arg(long, value_name = "ENV", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    validate: Option<String>,
    /// Print ops in generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long)]
    mlir_print_debuginfo: bool,
}

/// What may show the line and column of an op.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Positions {
    Anything,
    /// The work has no other effects, so it runs without them, and again if it reports anything.
    Diagnostics,
}

impl Job {
    pub fn print_options(&self) -> PrintOptions {
        PrintOptions {
            generic: self.mlir_print_op_generic,
            debug_info: self.mlir_print_debuginfo,
            bare: self.no_implicit_module,
            ..PrintOptions::default()
        }
    }

    pub fn load<'c>(
        &self,
        source: &Source,
        context: Context<'c>,
        format: Format,
    ) -> Result<Module<'c>> {
        let module = source.load(context, format)?;
        let is_bare = module.only_op().is_some() || format != Format::Mlir;
        ensure!(
            is_bare || !self.no_implicit_module,
            source,
            "--no-implicit-module needs exactly one top-level op"
        );
        Ok(module)
    }

    /// The output for one part, which is the last that is done with its module.
    pub fn finish(
        &self,
        source: &Source,
        module: Module,
        emit: Emit,
        options: PrintOptions,
    ) -> Result<Vec<u8>> {
        // The process is about to end, and freeing a large module takes a tenth of its time.
        let mut module = ManuallyDrop::new(module);
        // Text is some three times as long as the binary that it stands for.
        let bytes =
            emit.bytes(&mut module, PrintOptions { room: 4 * source.bytes.len(), ..options })?;
        if let Some(environment) = &self.validate {
            let binary = if emit == Emit::Spirv { &bytes } else { &spirv::serialize(&module)? };
            spirv::validate(binary, environment, source)?;
        }
        Ok(bytes)
    }

    /// Runs `work` on each part. A file is written only if all of them succeed.
    pub fn run(
        &self,
        toolchain: &Toolchain,
        positions: Positions,
        work: impl Fn(&Source, Context) -> Result<Vec<u8>>,
    ) -> ExitCode {
        let source = match Source::read(&self.input) {
            Ok(source) => source,
            Err(error) => return report::finish(Err(error), None),
        };
        let parts = if self.split_input_file { source.split() } else { vec![source] };
        let outputs: Vec<_> =
            parts.iter().map(|part| self.run_part(toolchain, part, positions, &work)).collect();
        let Some(mut outputs) = outputs.into_iter().collect::<Option<Vec<_>>>() else {
            return ExitCode::FAILURE;
        };
        let output =
            if outputs.len() == 1 { outputs.remove(0) } else { outputs.join(&b"\n// -----\n"[..]) };
        report::finish(output::write(&self.output, &output), None)
    }

    fn run_part(
        &self,
        toolchain: &Toolchain,
        part: &Source,
        positions: Positions,
        work: impl Fn(&Source, Context) -> Result<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        let attempt = || {
            let session = ManuallyDrop::new(Session::new(&toolchain.dialects));
            session.melior().set_allow_unregistered_dialects(self.allow_unregistered_dialect);
            let outcome = crate::crash::guard(&part.name, || work(part, session.context()));
            let mut reported = session.take_warnings();
            if self.split_input_file {
                drop(ManuallyDrop::into_inner(session));
            }
            reported.extend(outcome.as_ref().err().cloned());
            (outcome, reported)
        };
        let quick =
            (positions == Positions::Diagnostics).then(|| Module::without_positions(attempt));
        let (outcome, reported) =
            quick.filter(|(_, reported)| reported.is_empty()).unwrap_or_else(attempt);
        if self.verify_diagnostics {
            expectations::check(part, &reported)
                .map_err(|faults| report::print(&[faults], Some(part)))
                .ok()?;
            return Some(outcome.unwrap_or_default());
        }
        report::print(&reported, Some(part));
        outcome.ok()
    }
}

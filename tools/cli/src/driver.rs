//! `shale`: compiles shaders with DXC's command line, and runs them.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser};
use shale_define::{Result, Session};
use shale_hlsl::{Packing, Stage};
use shale_spv::Target;

use crate::{
    Format, Source, Toolchain,
    compile::{Settings, compile},
    output, report,
};

/// Compiles shaders to SPIR-V, and runs them on Vulkan.
#[derive(Parser)]
#[command(name = "shale", version)]
enum Command {
    /// Compile LLVM IR (.ll, .bc) or MLIR (.mlir, .mlirbc) to SPIR-V. Long flags take one dash too
    Compile(Compile),
    /// Run a compute shader on Vulkan, and print the buffers. A source is compiled first
    Run(shale_runner::Args),
}

#[derive(clap::Args)]
struct Compile {
    input: PathBuf,
    /// The file to write; by default the input's name with the ending .spv
    #[arg(long = "Fo", short = 'o', value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write SPIR-V, which is the default
    #[arg(long)]
    spirv: bool,
    /// Keep only the entry points of this profile's stage, such as cs_6_0
    #[arg(short = 'T', value_name = "PROFILE", value_parser = stage)]
    stage: Option<Stage>,
    /// Keep only this entry point
    #[arg(short = 'E', value_name = "NAME")]
    entry: Option<String>,
    /// vulkan1.0 to vulkan1.4; by default what the input says, or vulkan1.1
    #[arg(long, value_name = "TARGET")]
    fspv_target_env: Option<Target>,
    /// Oblige the driver to reconverge lanes as HLSL says
    #[arg(long)]
    fspv_enable_maximal_reconvergence: bool,
    /// Pack by Direct3D's rules, on a device that has scalarBlockLayout
    #[arg(long, group = "packing")]
    fvk_use_dx_layout: bool,
    /// Pack by std140 and std430
    #[arg(long, group = "packing")]
    fvk_use_gl_layout: bool,
    /// Pack by scalar alignment, on a device that has scalarBlockLayout
    #[arg(long, group = "packing")]
    fvk_use_scalar_layout: bool,
}

fn stage(profile: &str) -> Result<Stage, String> {
    let stages = [("cs_", Stage::Compute), ("vs_", Stage::Vertex), ("ps_", Stage::Pixel)];
    let found = stages.into_iter().find(|(prefix, _)| profile.starts_with(prefix));
    found.map(|(_, stage)| stage).ok_or_else(|| "only cs_*, vs_* and ps_* are supported".to_owned())
}

impl Compile {
    fn settings(&self) -> Settings {
        let packings = [
            (self.fvk_use_dx_layout, Packing::Direct3D),
            (self.fvk_use_gl_layout, Packing::Gl),
            (self.fvk_use_scalar_layout, Packing::Scalar),
        ];
        Settings {
            entry: self.entry.clone(),
            stage: self.stage,
            target: self.fspv_target_env,
            packing: packings
                .into_iter()
                .find_map(|(is_given, packing)| is_given.then_some(packing)),
            maximal_reconvergence: self.fspv_enable_maximal_reconvergence,
        }
    }

    fn run(&self, toolchain: &Toolchain) -> ExitCode {
        let source = match Source::read(&self.input) {
            Ok(source) => source,
            Err(error) => return report::finish(Err(error), None),
        };
        let output = self.output.clone().unwrap_or_else(|| self.input.with_extension("spv"));
        let words = compile_and_warn(toolchain, &source, &self.settings());
        report::finish(
            words.and_then(|words| output::write(&output, &shale_spv::binary::bytes(&words))),
            Some(&source),
        )
    }
}

fn compile_and_warn(
    toolchain: &Toolchain,
    source: &Source,
    settings: &Settings,
) -> Result<Vec<u32>> {
    let session = Session::new(&toolchain.dialects);
    let words = compile(source, session.context(), settings);
    session.take_warnings().iter().for_each(|warning| report::print(warning, Some(source)));
    words
}

/// A binary goes to the driver as it is.
fn shader_words(toolchain: &Toolchain, path: &Path) -> Result<Vec<u32>> {
    let source = Source::read(path)?;
    match source.format() {
        Some(Format::Spirv) | None => shale_runner::words_from_bytes(&source.bytes)
            .map_err(|why| shale_define::Located::error(&source, why.to_string())),
        Some(_) => compile_and_warn(toolchain, &source, &Settings::default()),
    }
}

/// DXC writes its long flags with one dash.
fn with_two_dashes(command: &clap::Command, argument: OsString) -> OsString {
    let flags = || {
        command
            .get_subcommands()
            .flat_map(clap::Command::get_arguments)
            .filter_map(clap::Arg::get_long)
    };
    let name = argument.to_str().and_then(|it| it.strip_prefix('-')?.split('=').next());
    if name.is_some_and(|name| flags().any(|flag| flag == name)) {
        OsString::from_iter(["-".into(), argument])
    } else {
        argument
    }
}

/// All of `shale`'s `main`.
pub fn main(toolchain: &Toolchain) -> ExitCode {
    let command = Command::command();
    let arguments: Vec<_> =
        std::env::args_os().map(|argument| with_two_dashes(&command, argument)).collect();
    match Command::from_arg_matches(&command.get_matches_from(arguments))
        .unwrap_or_else(|error| error.exit())
    {
        Command::Compile(compile) => compile.run(toolchain),
        Command::Run(arguments) => {
            shale_runner::run_command(&arguments, |path| shader_words(toolchain, path))
        }
    }
}

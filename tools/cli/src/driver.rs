//! `shale`: compiles shaders with DXC's command line, and runs them.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser};
use shale_define::{Context, Result, Session};
use shale_hlsl::{Packing, Stage};
use shale_runner::Loaded;
use shale_spv::Target;

use crate::{
    Format, Source, Toolchain,
    compile::{Settings, compile, lower},
    output, reflect, report,
};

/// Compiles shaders to SPIR-V, and runs them on Vulkan.
#[derive(Parser)]
#[command(name = "shale", version)]
enum Command {
    /// Compile LLVM IR (.ll, .bc) or MLIR (.mlir, .mlirbc) to SPIR-V. Long flags take one dash too
    Compile(Compile),
    /// Run a compute shader on Vulkan, and print the buffers. A source is compiled first
    Run(Run),
    /// Show the entry points, resources, layouts and needs of a shader, source or binary
    Reflect(Reflect),
}

#[derive(clap::Args)]
struct Run {
    #[command(flatten)]
    arguments: shale_runner::Args,
    /// Give the shader its storage buffers through tables of addresses, and convert it if need be
    #[arg(long)]
    buffer_pointers: bool,
}

#[derive(clap::Args)]
#[command(mut_arg("output", |it| it.help("The file to write; by default standard output")))]
struct Reflect {
    #[command(flatten)]
    compile: Compile,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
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
    /// Reach storage buffers through a table of device addresses for each descriptor set
    #[arg(long)]
    buffer_pointers: bool,
    /// The descriptor set of those tables; by default the first that the shader does not use
    #[arg(long, value_name = "SET", requires = "buffer_pointers")]
    address_table_set: Option<u32>,
    /// Do not check that accesses through those addresses stay inside their buffers
    #[arg(long, requires = "buffer_pointers")]
    no_bounds_checks: bool,
    /// Do not mark NonUniform the descriptor indices that depend on the invocation
    #[arg(long)]
    no_infer_nonuniform: bool,
    /// Do not work around lavapipe's loads through device pointers that are tested for null
    #[arg(long)]
    no_guard_null_loads: bool,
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
            buffer_pointers: self.buffer_pointers,
            table_set: self.address_table_set,
            no_bounds_checks: self.no_bounds_checks,
            no_infer_nonuniform: self.no_infer_nonuniform,
            no_guard_null_loads: self.no_guard_null_loads,
        }
    }

    fn run(&self, toolchain: &Toolchain) -> ExitCode {
        let source = match Source::read(&self.input) {
            Ok(source) => source,
            Err(error) => return report::finish(Err(error), None),
        };
        let output = self.output.clone().unwrap_or_else(|| self.input.with_extension("spv"));
        let words = with_warnings(toolchain, &source, |cx| compile(&source, cx, &self.settings()));
        report::finish(
            words.and_then(|words| output::write(&output, &shale_spv::binary::bytes(&words))),
            Some(&source),
        )
    }
}

fn with_warnings<T>(toolchain: &Toolchain, source: &Source, work: impl FnOnce(Context) -> T) -> T {
    // The process ends soon, which frees everything at once.
    let session = std::mem::ManuallyDrop::new(Session::new(&toolchain.dialects));
    let outcome = work(session.context());
    session.take_warnings().iter().for_each(|warning| report::print(warning, Some(source)));
    outcome
}

/// A binary is run or reflected as it is, without the repairs that compiling makes.
fn without_repairs(settings: Settings, source: &Source) -> Settings {
    match source.format() {
        Some(Format::Spirv) => {
            Settings { no_infer_nonuniform: true, no_guard_null_loads: true, ..settings }
        }
        _ => settings,
    }
}

impl Run {
    fn load(&self, toolchain: &Toolchain, path: &Path, entry: &str) -> Result<Loaded> {
        let (source, buffer_pointers) = (Source::read(path)?, self.buffer_pointers);
        if source.format().is_none_or(|it| it == Format::Spirv && !buffer_pointers) {
            let words = shale_runner::words_from_bytes(&source.bytes)
                .map_err(|why| shale_define::Located::error(&source, why.to_string()))?;
            return Ok(Loaded { words, tables: Vec::new() });
        }
        let settings =
            without_repairs(Settings { buffer_pointers, ..Settings::default() }, &source);
        with_warnings(toolchain, &source, |context| {
            let root = lower(&source, context, &settings, |_| {})?;
            let module = shale_spv::Module::only_in(&root)?;
            Ok(Loaded {
                words: shale_spv::write(module)?,
                tables: reflect::tables_for_run(module, entry)?,
            })
        })
    }
}

impl Reflect {
    fn run(&self, toolchain: &Toolchain) -> ExitCode {
        let source = match Source::read(&self.compile.input) {
            Ok(source) => source,
            Err(error) => return report::finish(Err(error), None),
        };
        let settings = without_repairs(self.compile.settings(), &source);
        let found =
            with_warnings(toolchain, &source, |cx| reflect::reflect(&source, cx, &settings));
        let text = found.map(|found| if self.json { found.to_json() } else { found.to_string() });
        let output = self.compile.output.as_deref().unwrap_or(Path::new("-"));
        report::finish(text.and_then(|text| output::write(output, text.as_bytes())), Some(&source))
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
        Command::Run(run) => shale_runner::run_command(&run.arguments, |path, entry| {
            run.load(toolchain, path, entry)
        }),
        Command::Reflect(reflect) => reflect.run(toolchain),
    }
}

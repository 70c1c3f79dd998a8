//! `shale`: compiles shaders with DXC's command line, runs them and reflects on them.

mod batch;
mod compile;
mod flags;
mod ignored;
mod language;
mod products;
mod reflect;
mod run;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, error::ErrorKind};
use shale_define::{Context, Session};

use crate::{Format, Source, Toolchain, command_line, compile::Settings, crash, report};

const EXAMPLES: &str = "\
Examples:
  shale compile -T cs_6_0 -E main blur.hlsl -Fo blur.spv
  shale compile shaders/*.hlsl --out-dir build
  shale run blur.yaml blur.spv
  shale reflect blur.spv --json";

/// Compiles shaders to SPIR-V, and runs them on Vulkan.
#[derive(Parser)]
#[command(name = "shale", version, after_help = EXAMPLES, defer = true)]
enum Command {
    /// Compile HLSL, LLVM IR (.ll, .bc) or MLIR (.mlir, .mlirbc) to SPIR-V. Long flags take one dash too
    Compile(Box<compile::Compile>),
    /// Run shaders on Vulkan, and print the buffers. A source is compiled first
    Run(run::Run),
    /// Show the entry points, resources, layouts and needs of a shader, source or binary
    Reflect(Box<reflect::Reflect>),
}

fn with_warnings<T>(toolchain: &Toolchain, source: &Source, work: impl FnOnce(Context) -> T) -> T {
    // The process ends soon, which frees everything at once.
    let session = std::mem::ManuallyDrop::new(Session::new(&toolchain.dialects));
    let outcome = crash::guard(&source.name, || work(session.context()));
    report::print(&session.take_warnings(), Some(source));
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

/// All of `shale`'s `main`.
pub fn main(toolchain: &Toolchain) -> ExitCode {
    crate::heap::limit_huge_pages();
    let mut command = Command::command();
    match command_line::parse_refusing(&mut command, ignored::refusal).0 {
        Command::Compile(mut compile) => match compile.settle() {
            Some(why) => command.error(ErrorKind::ArgumentConflict, why).exit(),
            None => compile.run(toolchain),
        },
        Command::Run(run) => run.run(toolchain),
        Command::Reflect(reflect) => reflect.run(toolchain),
    }
}

//! `shale-translate`: converts between IR and other formats, as mlir-translate does.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use shale_define::Session;

use crate::{
    Emit, Format, Toolchain,
    job::{Job, Positions},
    spirv,
};

const EXAMPLES: &str = "\
Examples:
  shale-translate --deserialize-spirv blur.spv -o blur.mlir
  shale-translate --serialize-spirv --validate blur.mlir -o blur.spv";

/// Converts a shader between MLIR and another format.
#[derive(Parser)]
#[command(name = "shale-translate", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    translation: Translation,
    #[command(flatten)]
    job: Job,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Translation {
    /// The spv or the spirv dialect to a SPIR-V binary
    #[arg(long)]
    serialize_spirv: bool,
    /// A SPIR-V binary to the spv dialect
    #[arg(long)]
    deserialize_spirv: bool,
    /// MLIR to a SPIR-V binary and back to the same dialect
    #[arg(long)]
    test_spirv_roundtrip: bool,
    /// clang's LLVM IR, as text or bitcode, to the hlsl dialect
    #[arg(long)]
    import_llvm: bool,
    /// The function main of HLSL source to the hlsl dialect
    #[arg(long)]
    import_hlsl: bool,
    /// The dxil dialect to LLVM IR text
    #[arg(long)]
    export_llvm: bool,
}

/// All of `shale-translate`'s `main`.
pub fn main(toolchain: &Toolchain) -> ExitCode {
    crate::heap::limit_huge_pages();
    let (Arguments { translation, job }, _) = crate::command_line::parse(&mut Arguments::command());
    let (format, emit) = match translation {
        Translation { deserialize_spirv: true, .. } => (Format::Spirv, Emit::Mlir),
        Translation { import_llvm: true, .. } => (Format::Llvm, Emit::Mlir),
        Translation { import_hlsl: true, .. } => (Format::Hlsl, Emit::Mlir),
        Translation { export_llvm: true, .. } => (Format::Mlir, Emit::Llvm),
        Translation { test_spirv_roundtrip: true, .. } => (Format::Mlir, Emit::Mlir),
        _ => (Format::Mlir, Emit::Spirv),
    };
    let positions = if emit == Emit::Spirv { Positions::Diagnostics } else { Positions::Anything };
    job.run(toolchain, positions, |source, context| {
        let module = job.load(source, context, format)?;
        if translation.test_spirv_roundtrip {
            let session = Session::new(&toolchain.dialects);
            let back = spirv::round_trip(&module, session.context(), &source.name)?;
            return job.finish(source, back, emit, job.print_options());
        }
        job.finish(source, module, emit, job.print_options())
    })
}

//! `shale-translate`: converts between IR and other formats, as mlir-translate does.

use std::process::ExitCode;

use clap::Parser;

use crate::{Emit, Format, Toolchain, job::Job};

/// Converts a shader between MLIR and another format.
#[derive(Parser)]
#[command(name = "shale-translate", version)]
struct Arguments {
    #[command(flatten)]
    translation: Translation,
    #[command(flatten)]
    job: Job,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Translation {
    /// MLIR to a SPIR-V binary
    #[arg(long)]
    serialize_spirv: bool,
    /// A SPIR-V binary to the spv dialect
    #[arg(long)]
    deserialize_spirv: bool,
    /// clang's LLVM IR, as text or bitcode, to the hlsl dialect
    #[arg(long)]
    import_llvm: bool,
}

/// All of `shale-translate`'s `main`.
pub fn main(toolchain: &Toolchain) -> ExitCode {
    let Arguments { translation, job } = Arguments::parse();
    let (format, emit) = match translation {
        Translation { deserialize_spirv: true, .. } => (Format::Spirv, Emit::Mlir),
        Translation { import_llvm: true, .. } => (Format::Llvm, Emit::Mlir),
        _ => (Format::Mlir, Emit::Spirv),
    };
    job.run(toolchain, |source, context| {
        emit.bytes(&mut job.load(source, context, format)?, job.print_options())
    })
}

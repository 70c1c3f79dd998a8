//! The runner by itself, for SPIR-V binaries. It builds without MLIR.

use std::process::ExitCode;

use clap::Parser;
use shale_runner::{Args, Loaded, run_command, words_from_bytes};

#[derive(Parser)]
struct Offloader {
    #[command(flatten)]
    args: Args,
}

fn main() -> ExitCode {
    run_command(&Offloader::parse().args, |path, _, _| match read_words(path) {
        Ok(words) => Ok(Loaded { words, tables: Vec::new() }),
        Err(error) => Err(format!("{}: error: {error}", path.display())),
    })
}

fn read_words(path: &std::path::Path) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
    Ok(words_from_bytes(&std::fs::read(path)?)?)
}

//! Turning IR into bytes, and writing them.

use std::{fs, io, io::Write, path::Path};

use shale_define::{Diagnostic, Module, PrintOptions, Result};

/// What a tool writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Emit {
    /// MLIR text, or bytecode with --emit-bytecode
    Mlir,
    /// A SPIR-V binary
    Spirv,
}

impl Emit {
    pub fn bytes(self, module: &mut Module, options: PrintOptions) -> Result<Vec<u8>> {
        match self {
            Self::Mlir => module.write(options),
            Self::Spirv => {
                let words = shale_spv::write(shale_spv::Module::only_in(module)?)?;
                Ok(shale_spv::binary::bytes(&words))
            }
        }
    }
}

/// Writes a file, or standard output for `-`.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match path == Path::new("-") {
        true => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        false => fs::write(path, bytes),
    };
    match written {
        // A reader such as `head` has seen all that it wants.
        Err(why) if why.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => written
            .map_err(|why| Diagnostic::error(format!("cannot write {}: {why}", path.display()))),
    }
}

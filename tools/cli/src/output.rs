//! Turning IR into bytes, and writing them.

use std::{fs, io, io::Write, os::unix::fs::PermissionsExt, path::Path};

use rustix::fs::{CWD, RenameFlags, renameat_with};
use shale_define::{Diagnostic, Module, PrintOptions, Result};

/// What a tool writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Emit {
    /// MLIR text, or bytecode with --emit-bytecode
    Mlir,
    /// A SPIR-V binary
    Spirv,
    /// LLVM IR text, from the dxil dialect
    Llvm,
    /// A Graphviz picture of the control flow, and of the resources that are read and written
    Dot,
}

impl Emit {
    pub fn bytes(self, module: &mut Module, options: PrintOptions) -> Result<Vec<u8>> {
        match self {
            Self::Mlir => module.write(options),
            Self::Spirv => crate::spirv::serialize(module),
            Self::Llvm => shale_dxil::write(module).map(String::into_bytes),
            Self::Dot => Ok(crate::dot::draw(module).into_bytes()),
        }
    }
}

/// Writes a file, or standard output for `-`.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match path == Path::new("-") {
        true => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        false => replace(path, bytes),
    };
    match written {
        // A reader such as `head` has seen all that it wants.
        Err(why) if why.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => written
            .map_err(|why| Diagnostic::error(format!("cannot write {}: {why}", path.display()))),
    }
}

/// A full disk or an interrupt leaves the old file whole.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let usual = PermissionsExt::from_mode(0o666);
    let mut new =
        tempfile::Builder::new().permissions(usual).tempfile_in(path.with_file_name(""))?;
    old.map(|old| new.as_file().set_permissions(old.permissions())).transpose()?;
    new.as_file_mut().write_all(bytes)?;
    // ext4 starts to write a file that is renamed over another, which slows a small compilation.
    if renameat_with(CWD, new.path(), CWD, &path, RenameFlags::EXCHANGE).is_ok() {
        return new.close();
    }
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

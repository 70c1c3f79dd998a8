//! Finds the outside programs that some flags use.

use std::{env, path::PathBuf};

/// Looks in the LLVM that Shale was built with, and then on the `PATH`.
pub(crate) fn find(name: &str) -> Option<PathBuf> {
    let llvm = option_env!("MLIR_SYS_220_PREFIX").map(|prefix| PathBuf::from(prefix).join("bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    llvm.into_iter().chain(env::split_paths(&path)).map(|it| it.join(name)).find(|it| it.is_file())
}

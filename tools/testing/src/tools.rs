//! Finds the programs that `./dev` installs.

use std::env;
use std::ffi::OsString;
use std::io::{Write, stderr};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A command for an outside program such as `spirv-val`, `FileCheck`, `clang` or `mlir-opt`.
///
/// # Panics
///
/// When the program is not installed.
pub fn tool(name: &str) -> Command {
    let program = folders().map(|folder| folder.join(name)).find(|path| path.is_file());
    Command::new(program.unwrap_or_else(|| panic!("{name} is missing: run `./dev setup`")))
}

/// Whether spirv-tools, lavapipe and the validation layer are conda-forge's builds.
/// Debian's refuse or miscompile some valid shaders.
pub fn has_recent_vulkan_tools() -> bool {
    vulkan_tools().join("spirv-val").is_file()
}

/// Tells the running test to return early if only Debian's builds are there, and names it.
pub fn skip_without_recent_vulkan_tools() -> bool {
    let skip = !has_recent_vulkan_tools();
    if skip {
        let thread = std::thread::current();
        let test = thread.name().unwrap_or("a test");
        // The test harness would swallow `eprintln!`.
        let _ = writeln!(stderr(), "skipped {test}: it needs recent Vulkan tools");
    }
    skip
}

/// A value for `PATH` that has `first`, then the tools.
pub(crate) fn search_path(first: &Path) -> OsString {
    env::join_paths([first.to_owned()].into_iter().chain(folders()))
        .expect("no folder's name holds the path separator")
}

fn folders() -> impl Iterator<Item = PathBuf> {
    let llvm = Path::new(env!("MLIR_SYS_220_PREFIX")).join("bin");
    let inherited: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    [llvm, vulkan_tools()].into_iter().chain(inherited)
}

fn vulkan_tools() -> PathBuf {
    Path::new(env!("SHALE_VULKAN_TOOLS")).join("bin")
}

//! Runs the commands that `README.md` and the pages under `docs/` show.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
    sync::Once,
};

/// The tool that `examples/plugin` makes.
const PLUGIN: &str = "blend-opt";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn binaries() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_shale")).parent().expect("a binary is in a folder")
}

/// Builds it beside Shale's own tools, from the same versions of the same crates.
fn build_plugin() {
    let (folder, binaries) = (root().join("examples/plugin"), binaries());
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock")).expect("the folder is writable");
    let build = Command::new(env!("CARGO"))
        .args(["build", "--offline", "--target-dir"])
        .arg(binaries.parent().expect("a profile's folder is in the target folder"))
        .args(binaries.ends_with("release").then_some("--release"))
        .current_dir(folder)
        .output()
        .expect("cargo runs");
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
}

fn main() -> ExitCode {
    shale_testing::page_tests(&root(), binaries(), |command| {
        static BUILT: Once = Once::new();
        if command.contains(PLUGIN) {
            BUILT.call_once(build_plugin);
        }
    })
}

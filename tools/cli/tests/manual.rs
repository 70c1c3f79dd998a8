//! Runs the commands that `README.md` and the pages under `docs/` show.

use std::{path::Path, process::ExitCode};

fn main() -> ExitCode {
    let binaries =
        Path::new(env!("CARGO_BIN_EXE_shale")).parent().expect("a binary is in a folder");
    shale_testing::page_tests(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."),
        binaries,
        |_| {},
    )
}

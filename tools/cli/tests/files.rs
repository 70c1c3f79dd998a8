//! Runs the `RUN:` lines of every file under `tests/`.

use std::{path::Path, process::ExitCode};

fn main() -> ExitCode {
    let binaries =
        Path::new(env!("CARGO_BIN_EXE_shale")).parent().expect("a binary is in a folder");
    shale_testing::file_tests(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests"), binaries)
}

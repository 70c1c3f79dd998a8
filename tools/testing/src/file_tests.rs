//! Runs every file under a folder as a test.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{ExitCode, Stdio};

use libtest_mimic::{Arguments, Trial};
use walkdir::WalkDir;

use crate::script::Script;
use crate::tools::{has_recent_vulkan_tools, search_path, tool};

/// As in lit, a folder of this name holds files that tests read, and no tests.
const INPUTS: &str = "Inputs";

/// The whole `main` of a test target with `harness = false`.
///
/// Each file under `folder` is a test, and its `RUN:` lines find the programs in `binaries` first.
/// One that says `REQUIRES: recent-vulkan-tools` is listed as ignored on Debian's builds.
///
/// # Panics
///
/// When the folder cannot be read or holds no test.
pub fn file_tests(folder: impl AsRef<Path>, binaries: impl AsRef<Path>) -> ExitCode {
    let folder = fs::canonicalize(folder).expect("the folder of tests exists");
    let trials: Vec<_> = WalkDir::new(&folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != INPUTS)
        .map(|entry| entry.expect("the folder of tests is readable").into_path())
        .filter(|path| path.is_file())
        .map(|path| trial(&folder, &path, binaries.as_ref()))
        .collect();
    assert!(!trials.is_empty(), "{} has no tests", folder.display());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Runs the `RUN:` lines of one file through bash, and stops at the first that fails.
pub fn run_file(test: &Path, binaries: &Path) -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    for step in read_script(test)?.steps {
        let command = step.expand(test, &scratch.path().join("t"));
        let output = tool("bash")
            .args(["-o", "pipefail", "-c", &command])
            .env("PATH", search_path(binaries))
            .current_dir(scratch.path())
            .stdin(Stdio::null())
            .output()?;
        if !output.status.success() {
            let said = [output.stdout, output.stderr].concat();
            let said = String::from_utf8_lossy(&said);
            let (test, line, status) = (test.display(), step.line, output.status);
            return Err(format!("{test}:{line}: {status}\n$ {command}\n{said}").into());
        }
    }
    Ok(())
}

fn trial(folder: &Path, test: &Path, binaries: &Path) -> Trial {
    let name = test.strip_prefix(folder).unwrap_or(test).to_string_lossy();
    let unserved = !has_recent_vulkan_tools()
        && read_script(test).is_ok_and(|script| script.needs_recent_vulkan_tools);
    let (test, binaries) = (test.to_owned(), binaries.to_owned());
    Trial::test(name, move || Ok(run_file(&test, &binaries)?)).with_ignored_flag(unserved)
}

fn read_script(test: &Path) -> Result<Script, Box<dyn Error>> {
    Ok(Script::parse(&String::from_utf8_lossy(&fs::read(test)?))?)
}

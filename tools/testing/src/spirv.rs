//! spirv-tools as functions. `target` is a name that they know, such as `vulkan1.3` or `spv1.0`.

use std::io::{Seek, Write};

use crate::tool;

/// Assembles SPIR-V text.
///
/// # Panics
///
/// When `spirv-as` refuses the text.
pub fn assemble(text: &str, target: &str) -> Vec<u32> {
    let arguments = ["--target-env", target, "-o", "-"];
    let bytes = filter("spirv-as", &arguments, text.as_bytes())
        .unwrap_or_else(|message| panic!("spirv-as: {message}"));
    let (words, _) = bytes.as_chunks();
    words.iter().copied().map(u32::from_ne_bytes).collect()
}

/// The module as text, without the header.
///
/// # Panics
///
/// When `spirv-dis` refuses the module.
pub fn disassemble(words: &[u32]) -> String {
    let text = filter("spirv-dis", &["--no-header"], &bytes_of(words))
        .unwrap_or_else(|message| panic!("spirv-dis: {message}"));
    String::from_utf8_lossy_owned(text)
}

/// Gives the complaint of `spirv-val`, if it has one. Scalar block layout is allowed.
pub fn validate(words: &[u32], target: &str) -> Result<(), String> {
    let arguments = ["--target-env", target, "--scalar-block-layout"];
    filter("spirv-val", &arguments, &bytes_of(words)).map(drop)
}

/// Like [`validate`], but a block's layout must be one that needs no feature of the device.
pub fn validate_without_features(words: &[u32], target: &str) -> Result<(), String> {
    filter("spirv-val", &["--target-env", target], &bytes_of(words)).map(drop)
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_ne_bytes()).collect()
}

/// The program's output for `input`, or what it said as it failed.
fn filter(program: &str, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
    let run = || {
        // Unlike a pipe, a file cannot fill up while nobody reads the program's output.
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        tool(program).args(arguments).arg("-").stdin(file).output()
    };
    let output = run().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy_owned(output.stderr))
    }
}

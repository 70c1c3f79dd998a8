//! SPIR-V output from either dialect, and spirv-val's opinion of it.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use shale_define::{Context, Located, Module, Result};
use shale_spv::{self as spv, bridge};

/// The binary of the one `spv.module` or `spirv.module` in `root`. The latter is converted.
pub(crate) fn serialize(root: &Module) -> Result<Vec<u8>> {
    bridge::from_stock(root)?;
    Ok(spv::binary::bytes(&spv::write(spv::Module::only_in(root)?)?))
}

/// `root` after a trip through the writer and the reader, in the dialect that it came in. `context`
/// should be fresh, since MLIR's spirv dialect keeps the first body that it sees for a struct.
pub(crate) fn round_trip<'c>(
    root: &Module,
    context: Context<'c>,
    file: &str,
) -> Result<Module<'c>> {
    let was_stock = bridge::from_stock(root)?;
    let back = spv::read(context, &serialize(root)?, file)?;
    if was_stock {
        bridge::to_stock(&back)?;
    }
    Ok(back)
}

/// Runs spirv-val, under the rules of `environment` unless that is empty. A device feature decides
/// whether scalar block layout is valid, so it is allowed here.
pub(crate) fn validate(binary: &[u8], environment: &str, at: &impl Located) -> Result<()> {
    let missing = || at.error("--validate needs spirv-val, from SPIRV-Tools, on the PATH");
    let mut command = Command::new(crate::programs::find("spirv-val").ok_or_else(missing)?);
    if !environment.is_empty() {
        command.args(["--target-env", environment]);
    }
    command
        .args(["--scalar-block-layout", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let run = command.spawn().and_then(|mut child| {
        // It reads all of its input first. If it leaves early, its message says why.
        child.stdin.take().into_iter().for_each(|mut input| _ = input.write_all(binary));
        child.wait_with_output()
    });
    match run {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            Err(at.error(format!(
                "spirv-val refuses the output: {}",
                complaint.trim().trim_start_matches("error: ")
            )))
        }
        Err(why) => Err(at.error(format!("cannot run spirv-val: {why}"))),
    }
}

//! What IR at any level would be as SPIR-V.

use shale_define::{Module, Options, Result};
use shale_passes::pipelines;
use shale_spv::{self as spv, bridge};

/// A copy of `root` at the `spv` level. The warnings of the lowering are dropped.
pub(crate) fn spv_copy<'c>(root: &Module<'c>) -> Result<Module<'c>> {
    let copy = root.duplicate();
    root.context().without_warnings(|| {
        bridge::from_stock(&copy)?;
        if spv::Module::all_in(&copy).next().is_some() {
            return Ok(());
        }
        let mut pipeline = pipelines::hlsl_to_spv(&Options::default());
        // The passes before the last would undo the structure.
        if copy.op().descendants().into_iter().any(|op| op.is::<shale_hlsl::Label>()) {
            pipeline.steps.drain(..pipeline.steps.len() - 1);
        }
        pipeline.run(&copy)
    })?;
    Ok(copy)
}

//! What IR at any level would be as SPIR-V.

use shale_define::{Module, Options, Result};
use shale_passes::pipelines;
use shale_spv::{self as spv, bridge};

/// A copy of `root` at the `spv` level. The warnings of the lowering are dropped.
pub(crate) fn spv_copy<'c>(root: &Module<'c>) -> Result<Module<'c>> {
    let copy = root.duplicate();
    root.context().without_warnings(|| {
        bridge::from_stock(&copy)?;
        match spv::Module::all_in(&copy).next() {
            Some(_) => Ok(()),
            None => pipelines::hlsl_to_spv(&Options::default()).run(&copy),
        }
    })?;
    Ok(copy)
}

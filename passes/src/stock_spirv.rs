//! The bridge to MLIR's own `spirv` dialect.

use shale_define::Pass;
use shale_spv::{Module, bridge};

use crate::buffer_pointers::buffer_blocks::use_storage_buffer_class;

pub static FROM: Pass = Pass {
    name: "convert-spirv-to-spv",
    summary: "Convert modules of MLIR's spirv dialect to the spv dialect",
    options: &[],
    run: |module, _| bridge::from_stock(module).map(drop),
};

pub static TO: Pass = Pass {
    name: "convert-spv-to-spirv",
    summary: "Convert spv modules to MLIR's spirv dialect, or say what that cannot hold",
    options: &[],
    run: |root, _| {
        // That dialect has no BufferBlock.
        Module::all_in(root).try_for_each(use_storage_buffer_class)?;
        bridge::to_stock(root)
    },
};

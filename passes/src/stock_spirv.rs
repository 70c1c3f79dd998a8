//! The bridge to MLIR's own `spirv` dialect.

use shale_define::Pass;
use shale_spv::bridge;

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
    run: |module, _| bridge::to_stock(module),
};

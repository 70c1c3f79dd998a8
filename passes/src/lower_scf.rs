//! Structured control flow becomes branches, by MLIR's own pass.

use shale_define::{Pass, Step};

use crate::edit;

pub static PASS: Pass = Pass {
    name: "hlsl-lower-scf",
    summary: "--convert-scf-to-cf, unless there is nothing for it to do",
    options: &[],
    run: |module, _| {
        let has_regions = edit::functions(module)
            .iter()
            .any(|function| function.blocks().ops().any(|op| op.region_count() > 0));
        if has_regions { Step::Stock("convert-scf-to-cf".into()).run(module) } else { Ok(()) }
    },
};

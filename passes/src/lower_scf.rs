//! Structured control flow becomes branches, by MLIR's own pass.

use shale_define::{Builder, Module, Pass, Result, Step, stock::cf};

use crate::edit;

pub static PASS: Pass = Pass {
    name: "hlsl-lower-scf",
    summary: "--convert-scf-to-cf, unless there is nothing for it to do",
    options: &[],
    run: |module, _| run(module),
};

fn run(module: &Module) -> Result<()> {
    if !module.context().has_registered("scf.yield") {
        return Ok(());
    }
    let ops = edit::functions(module).into_iter().flat_map(|function| function.blocks().ops());
    let structured = Vec::from_iter(ops.filter(|op| op.region_count() > 0));
    if structured.is_empty() {
        return Ok(());
    }
    // For each op the pass moves the rest of its block, which would take quadratic time.
    for op in structured.into_iter().rev() {
        if let Some((block, next)) = op.block().zip(op.next()) {
            let rest = block.add_next();
            rest.take_from(next);
            cf::br(&Builder::at_end(block, op.location()), rest);
        }
    }
    // A record of those moves would take quadratic memory.
    Step::Stock("convert-scf-to-cf{allow-pattern-rollback=false}".into()).run(module)
}

//! From memory and untyped pointers to values and typed pointers.

mod chosen_offsets;
mod induction;
mod promote;
mod recover;
mod references;
mod split;

use promote::promote;
pub use promote::promote_carrying;
pub use references::inputs;
use shale_define::{Pass, Result, stock::func::Func};

use crate::{edit, simplify};

pub static SIMPLIFY: Pass = Pass {
    name: "hlsl-simplify-memory",
    summary: "Give addresses their types back, split locals into their parts, and promote them to values",
    options: &[],
    run: |module, _| edit::functions(module).into_iter().try_for_each(simplify_memory),
};

pub static RESOLVE: Pass = Pass {
    name: "hlsl-resolve-references",
    summary: "Replace each choice between handles or pointers with a choice of index, or of access",
    options: &[],
    run: |module, _| edit::functions(module).into_iter().try_for_each(resolve_references),
};

/// Each step feeds the others: a promoted local may have held an address, a typed access may free a
/// local, and folding may make an index constant.
fn simplify_memory(function: Func) -> Result<()> {
    simplify::remove_unreachable(function.blocks());
    let mut is_folded = false;
    loop {
        induction::count_steps(function);
        chosen_offsets::choose_addresses(function);
        recover::recover(function)?;
        split::split(function);
        if promote(function) {
            is_folded = false;
        } else if is_folded {
            return Ok(());
        } else {
            simplify::reachable(function)?;
            is_folded = true;
        }
    }
}

fn resolve_references(function: Func) -> Result<()> {
    while references::resolve(function) {
        simplify_memory(function)?;
    }
    Ok(())
}

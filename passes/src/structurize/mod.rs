//! Turns any reducible control flow into the nested constructs that SPIR-V demands.
//!
//! [`tree`] decides the nesting from the dominator tree, much as Ramsey's "Beyond Relooper" does.
//! [`emit`] lays the blocks out again. No code is copied, and each block is placed where all the
//! lanes that reach it in one iteration have met, so wave operations keep their lanes. Values cross
//! the new blocks in locals, which are promoted again at the end.

mod emit;
mod tree;
mod values;

use rustc_hash::FxHashSet;
use shale_define::{
    Builder, Pass, Result,
    stock::{cf, func::Func},
};
use shale_hlsl::{self as hlsl, LoopToken, Within};

use crate::{
    analysis::{Cfg, Loops},
    edit, memory, simplify,
};

pub static PASS: Pass = Pass {
    name: "hlsl-structurize",
    summary: "Nest control flow into selections and loops, each with a merge block",
    options: &[],
    run: |module, _| edit::functions(module).into_iter().try_for_each(structurize),
};

fn structurize(function: Func) -> Result<()> {
    let region = function.blocks();
    if region
        .blocks()
        .filter_map(|block| block.last())
        .any(|branch| branch.attribute(hlsl::MERGE).is_some())
    {
        return Ok(());
    }
    simplify::remove_unreachable(region);
    let markers = edit::all::<Within>(region);
    separate_iterations(&markers);
    let mut carried: FxHashSet<_> =
        edit::hoist_locals(function).iter().map(|local| local.pointer()).collect();
    let demoted = values::demote_arguments(function);
    let cfg = Cfg::new(region);
    let loops = Loops::new(&cfg)?;
    let is_header = |block| cfg.number(block).is_some_and(|it| loops.is_header(it));
    carried
        .extend(demoted.into_iter().filter_map(|(local, block)| is_header(block).then_some(local)));
    markers.into_iter().for_each(|marker| marker.erase());
    edit::all::<LoopToken>(region).into_iter().for_each(|token| token.erase());
    if cfg.blocks.len() > 1 {
        if emit::emit(function, &cfg, &tree::Tree::new(&cfg, &loops)?)? {
            values::restore_dominance(function);
        }
        // The new blocks have paths that never run, along which any value would seem to be carried.
        memory::promote_carrying(function, |local| carried.contains(&local));
    }
    Ok(())
}

/// A block that leaves a loop may go on with code from after it. Each part gets a block of its own.
fn separate_iterations(markers: &[Within]) {
    let mut seen = FxHashSet::default();
    for &marker in markers.iter().rev() {
        if let Some(block) = marker.block().filter(|&block| seen.insert((block, marker.token()))) {
            let rest = edit::split_after(*marker);
            cf::br(&Builder::at_end(block, marker.location()), rest);
        }
    }
}

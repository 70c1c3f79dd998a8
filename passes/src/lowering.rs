//! What the lowerings to SPIR-V and to DXIL share. Each builds new functions beside the old.

use rustc_hash::FxHashMap;
use shale_define::{Block, Builder, Diagnostic, Located, Op, Value, stock::arith::Poison};

/// Points `builder` at the place of what `old` becomes. `blocks` has the new block for each old one.
pub fn enter<'c>(builder: &Builder<'c>, blocks: &FxHashMap<Block<'c>, Block<'c>>, old: Op<'c>) {
    if let Some(&block) = old.block().and_then(|block| blocks.get(&block)) {
        builder.move_to_end(block);
    }
    builder.set_location(old.location().unnamed());
}

/// The error for a use of a handle or a pointer that the passes have not made direct.
pub fn untraced(builder: &Builder, value: Value) -> Diagnostic {
    builder.error(match value.defined_by::<Poison>() {
        Some(_) => format!("this uses a {} that was never given a value", value.ty()),
        None => format!("cannot tell what this {} refers to", value.ty()),
    })
}

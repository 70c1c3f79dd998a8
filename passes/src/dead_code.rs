//! Removes what nothing needs, even values that only feed one another around a loop.

use rustc_hash::FxHashSet;
use shale_define::{Op, Region, Value};

use crate::edit::{self, Incoming};

/// The operands that an op needs for itself, and does not just pass along an edge.
fn own_operands(op: Op) -> impl Iterator<Item = Value> {
    let passed: usize = op.successors().map(|block| block.argument_count()).sum();
    op.operands().take(op.operand_count() - passed)
}

/// No block of `region` may be unreachable.
pub fn remove<'c>(region: Region<'c>, incoming: &Incoming<'c>) {
    let (removable, needed): (Vec<_>, Vec<_>) = region
        .ops()
        .partition(|op| op.result_count() > 0 && op.region_count() == 0 && op.is_removable());
    let nested = needed.iter().filter(|op| op.region_count() > 0).flat_map(|op| op.descendants());
    let mut work: Vec<_> = needed.iter().copied().chain(nested).flat_map(own_operands).collect();
    let mut live = FxHashSet::with_capacity_and_hasher(removable.len() * 2, Default::default());
    while let Some(value) = work.pop() {
        if live.insert(value) {
            work.extend(value.op().into_iter().flat_map(Op::operands));
            work.extend(edit::arriving(value, incoming).into_iter().flatten());
        }
    }
    removable
        .into_iter()
        .filter(|op| !op.results().any(|result| live.contains(&result)))
        .for_each(Op::erase);

    let arguments = region.blocks().skip(1).flat_map(|block| block.arguments().rev());
    let dead: Vec<_> = arguments
        .filter(|argument| !live.contains(argument))
        .filter_map(Value::as_argument)
        .collect();
    dead.iter().for_each(|&(block, index)| edit::stop_passing(index, &incoming[&block]));
    dead.into_iter().for_each(|(block, index)| block.remove_argument(index));
}

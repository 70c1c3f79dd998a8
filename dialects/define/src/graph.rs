//! Dominators, for any graph whose nodes are numbered in reverse post-order.

use crate::List;

/// The immediate dominator of each node. Node 0 is the entry, and is its own.
///
/// This is Cooper, Harvey and Kennedy's iteration, which takes two rounds on a reducible graph.
pub fn dominators(predecessors: &[List<usize>]) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut dominator =
        Vec::from_iter((0..predecessors.len()).map(|node| if node == 0 { 0 } else { UNKNOWN }));
    // One search climbs past a node only once, or many exits from one loop would take quadratic time.
    let (mut passed_in, mut search) = (vec![0; predecessors.len()], 0_usize);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for node in 1..predecessors.len() {
            search += 1;
            let known = predecessors[node].iter().copied().filter(|&it| dominator[it] != UNKNOWN);
            let common = known.reduce(|mut common, mut other| {
                while other != common && passed_in[other] != search {
                    let later = if common > other { &mut common } else { &mut other };
                    passed_in[*later] = search;
                    *later = dominator[*later];
                }
                common
            });
            let common = common.unwrap_or(0);
            changed |= std::mem::replace(&mut dominator[node], common) != common;
        }
    }
    dominator
}

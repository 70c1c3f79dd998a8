//! Works out a function's phis from the operands of its branches.

use crate::binary::Encoder;
use crate::flow::Flow;
use rustc_hash::FxHashMap;
use shale_define::{List, Value};

/// One way into a block that has arguments.
pub struct Incoming<'c> {
    pub from: u32,
    /// `None` from a rebuilt block, which never runs.
    pub values: Option<List<Value<'c>>>,
}

/// The ids of a function's blocks, and how they connect.
pub struct Edges<'c> {
    pub labels: Vec<u32>,
    pub incoming: Vec<Vec<Incoming<'c>>>,
    /// For each node, the label that each of its edges branches to.
    pub targets: Vec<List<u32>>,
    /// For each node, the extra blocks after it: their own label, and where they branch to.
    pub detours: Vec<Vec<(u32, u32)>>,
}

impl<'c> Edges<'c> {
    pub fn new(flow: &Flow<'c>, out: &mut Encoder) -> Self {
        let labels: Vec<_> = flow.nodes.iter().map(|_| out.fresh_id()).collect();
        let mut incoming: Vec<Vec<Incoming>> = flow.nodes.iter().map(|_| Vec::new()).collect();
        let mut entered_from = vec![None; labels.len()];
        let (mut targets, mut detours) = (Vec::new(), Vec::new());
        for (index, node) in flow.nodes.iter().enumerate() {
            let (mut own_targets, mut own_detours, mut taken) =
                (List::new(), Vec::new(), FxHashMap::default());
            for (edge, &next) in node.successors.iter().enumerate() {
                if flow.nodes[next].block.is_none_or(|block| block.argument_count() == 0) {
                    own_targets.push(labels[next]);
                    continue;
                }
                let values = node.branch.map(|branch| branch.edge(edge).arguments);
                let is_first = entered_from[next].replace(index) != Some(index);
                // A phi has one value for each predecessor, so an edge with others needs its own.
                own_targets.push(*taken.entry((next, values.clone())).or_insert_with(|| {
                    let from = if is_first { labels[index] } else { out.fresh_id() };
                    own_detours.extend((!is_first).then_some((from, labels[next])));
                    incoming[next].push(Incoming { from, values });
                    if is_first { labels[next] } else { from }
                }));
            }
            targets.push(own_targets);
            detours.push(own_detours);
        }
        Self { labels, incoming, targets, detours }
    }
}

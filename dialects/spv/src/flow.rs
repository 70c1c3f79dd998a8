//! A function's control flow as SPIR-V sees it: with edges to merge blocks and continue targets.

use crate::ops::label;
use crate::{AnyBranch, Function};
use rustc_hash::FxHashMap;
use shale_define::{Block, List, Result, ensure, graph};

/// A block, or one that a merge instruction names but that has been erased as unreachable.
#[derive(Clone, Debug, Default)]
pub struct Node<'c> {
    /// `None` if the block is lost.
    pub block: Option<Block<'c>>,
    pub label: Option<&'c [u8]>,
    pub branch: Option<AnyBranch<'c>>,
    /// One for each edge. A lost block has the one that it needs to be valid, if any.
    pub successors: List<usize>,
    pub merge: Option<usize>,
    pub continue_target: Option<usize>,
}

impl Node<'_> {
    /// The merge block comes first, so that it is last in reverse post-order.
    fn structural_successors(&self) -> impl Iterator<Item = usize> {
        self.merge
            .into_iter()
            .chain(self.continue_target)
            .chain(self.successors.iter().rev().copied())
    }
}

pub struct Flow<'c> {
    /// The blocks in the order of their region, then the lost ones.
    pub nodes: Vec<Node<'c>>,
    /// The nodes that the entry reaches, in reverse post-order.
    pub order: Vec<usize>,
}

impl<'c> Flow<'c> {
    pub fn new(function: Function<'c>) -> Result<Self> {
        let blocks = Vec::from_iter(function.region(0).blocks());
        let by_block = FxHashMap::from_iter(blocks.iter().copied().zip(0..));
        let mut by_label = FxHashMap::with_capacity_and_hasher(blocks.len(), Default::default());
        let (mut nodes, mut headers) = (Vec::with_capacity(blocks.len()), Vec::new());
        for (index, &block) in blocks.iter().enumerate() {
            let label_op = if index == 0 { None } else { label::of(block) };
            let label = label_op.and_then(label::text);
            if let (Some(op), Some(label)) = (label_op, label) {
                ensure!(
                    by_label.insert(label, index).is_none(),
                    op,
                    "repeats the label of another block"
                );
            }
            let branch = block.last().and_then(AnyBranch::of);
            let merge = branch.and_then(AnyBranch::merge);
            headers.extend(merge.map(|it| (index, it.merge, it.continue_target)));
            let successors =
                block.successors().filter_map(|it| by_block.get(&it).copied()).collect();
            nodes.push(Node { block: Some(block), label, branch, successors, ..Node::default() });
        }
        for (index, merge, continue_target) in headers {
            let mut find = |label| {
                *by_label.entry(label).or_insert_with(|| {
                    nodes.push(Node { label: Some(label), ..Node::default() });
                    nodes.len() - 1
                })
            };
            let targets = (Some(find(merge)), continue_target.map(find));
            (nodes[index].merge, nodes[index].continue_target) = targets;
        }
        let mut flow = Self { order: reverse_post_order(&nodes), nodes };
        if flow.nodes.len() > blocks.len() {
            flow.connect_lost_blocks();
            flow.order = reverse_post_order(&flow.nodes);
        }
        Ok(flow)
    }

    /// A lost continue target must branch back to its header. A lost merge block can end there,
    /// unless it is inside a continue construct, every path through which must reach the back edge.
    fn connect_lost_blocks(&mut self) {
        // Within a continue construct: where the innermost construct around a block carries on.
        let mut onward: Vec<Option<Option<usize>>> = vec![None; self.nodes.len()];
        let unreached = 0..self.nodes.len();
        for index in self.order.clone().into_iter().chain(unreached) {
            let Node { merge, continue_target, successors, .. } = self.nodes[index].clone();
            let outside = *onward[index].get_or_insert(None);
            let inside = match continue_target {
                Some(target) if target == index => Some(index),
                _ => outside.and(continue_target.or(merge).or(outside)),
            };
            let exits = merge
                .map(|it| (it, outside))
                .into_iter()
                .chain(continue_target.map(|it| (it, Some(index))));
            for (target, next) in exits.chain(successors.into_iter().map(|it| (it, inside))) {
                if onward[target].is_none() && self.nodes[target].block.is_none() {
                    self.nodes[target].successors.extend(next);
                }
                onward[target].get_or_insert(next);
            }
        }
    }

    /// For each node, its place in [`Self::order`] if it has one.
    pub fn ranks(&self) -> Vec<Option<usize>> {
        let mut ranks = vec![None; self.nodes.len()];
        self.order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = Some(rank));
        ranks
    }

    /// All nodes, each after those that dominate it. That is the region's order if it will do.
    pub fn layout(&self) -> Vec<usize> {
        let all = 0..self.nodes.len();
        if self.is_in_order() {
            return all.collect();
        }
        let ranks = self.ranks();
        self.order.iter().copied().chain(all.filter(|&index| ranks[index].is_none())).collect()
    }

    /// Whether each block that can run comes after a predecessor that can, and so after every
    /// block that dominates it.
    fn is_in_order(&self) -> bool {
        let mut can_run = vec![false; self.nodes.len()];
        self.nodes.iter().enumerate().all(|(index, node)| {
            can_run[index] |= index == 0;
            !can_run[index]
                || node.successors.iter().all(|&next| {
                    let was_missed = next < index && !can_run[next];
                    can_run[next] = true;
                    !was_missed
                })
        })
    }

    /// The immediate dominator of each node that the entry reaches, if the flow is reducible.
    pub fn dominators(&self) -> Vec<usize> {
        let ranks = self.ranks();
        let mut predecessors = vec![List::new(); self.order.len()];
        for (rank, &index) in self.order.iter().enumerate() {
            let next = self.nodes[index].structural_successors().filter_map(|next| ranks[next]);
            next.filter(|&next| next > rank).for_each(|next| predecessors[next].push(rank));
        }
        let mut dominators = vec![0; self.nodes.len()];
        for (&index, above) in self.order.iter().zip(graph::dominators(&predecessors)) {
            dominators[index] = self.order[above];
        }
        dominators
    }
}

fn reverse_post_order(nodes: &[Node]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::with_capacity(nodes.len()), vec![false; nodes.len()]);
    let mut path = Vec::from_iter(nodes.first().map(|entry| (0, entry.structural_successors())));
    while let Some((index, successors)) = path.last_mut() {
        is_seen[*index] = true;
        match successors.find(|&next| !is_seen[next]) {
            Some(next) => path.push((next, nodes[next].structural_successors())),
            None => order.extend(path.pop().map(|(index, _)| index)),
        }
    }
    order.reverse();
    order
}

//! The control-flow graph of a region, with its dominator tree.

use rustc_hash::FxHashMap;
use shale_define::{Block, List, Region, graph::dominators};

/// The reachable blocks, numbered in reverse post-order, so that the entry is 0 and a block comes
/// after its dominators.
pub struct Cfg<'c> {
    pub blocks: Vec<Block<'c>>,
    /// One for each edge, in the terminator's order.
    pub successors: Vec<List<usize>>,
    /// Each once, in ascending order.
    pub predecessors: Vec<List<usize>>,
    /// The immediate dominator. The entry is its own.
    pub dominator: Vec<usize>,
    /// The blocks that each immediately dominates, in ascending order.
    pub children: Vec<List<usize>>,
    /// How many blocks each dominates, itself included.
    pub dominated: Vec<usize>,
    /// Each block's place in a preorder walk of the dominator tree.
    preorder: Vec<usize>,
    numbers: FxHashMap<Block<'c>, usize>,
}

impl<'c> Cfg<'c> {
    pub fn new(region: Region<'c>) -> Self {
        let blocks = reverse_post_order(region.entry(), Block::successors);
        let numbers: FxHashMap<_, _> = blocks.iter().copied().zip(0..).collect();
        let successors: Vec<List<_>> = blocks
            .iter()
            .map(|block| block.successors().map(|it| numbers[&it]).collect())
            .collect();
        let mut predecessors = vec![List::new(); blocks.len()];
        for (from, targets) in successors.iter().enumerate() {
            for &to in targets {
                if predecessors[to].last() != Some(&from) {
                    predecessors[to].push(from);
                }
            }
        }
        let dominator = dominators(&predecessors);
        let (mut children, mut dominated, mut preorder) =
            (vec![List::new(); blocks.len()], vec![1; blocks.len()], vec![0; blocks.len()]);
        (1..blocks.len()).rev().for_each(|block| dominated[dominator[block]] += dominated[block]);
        (1..blocks.len()).for_each(|block| children[dominator[block]].push(block));
        for (block, children) in children.iter().enumerate() {
            children.iter().fold(preorder[block] + 1, |next, &child| {
                preorder[child] = next;
                next + dominated[child]
            });
        }
        Self { blocks, successors, predecessors, dominator, children, dominated, preorder, numbers }
    }

    /// `None` if the block is unreachable.
    pub fn number(&self, block: Block<'c>) -> Option<usize> {
        self.numbers.get(&block).copied()
    }

    pub fn dominates(&self, above: usize, below: usize) -> bool {
        (self.preorder[above]..self.preorder[above] + self.dominated[above])
            .contains(&self.preorder[below])
    }

    /// The blocks in the order of a walk down the dominator tree.
    pub fn in_preorder(&self) -> Vec<usize> {
        let mut order = vec![0; self.blocks.len()];
        self.preorder.iter().enumerate().for_each(|(block, &place)| order[place] = block);
        order
    }

    /// For each block, the first one that all paths from it to the function's end pass through.
    pub fn post_dominators(&self) -> Vec<Option<usize>> {
        // The graph is reversed, and entered at one more node that follows every return.
        let end = self.blocks.len();
        let last: List<_> = (0..end).filter(|&block| self.successors[block].is_empty()).collect();
        let before = |node: usize| self.predecessors.get(node).unwrap_or(&last).iter().copied();
        let order = reverse_post_order(Some(end), before);
        let mut ranks = vec![None; end + 1];
        order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = Some(rank));
        let mut after = vec![List::new(); order.len()];
        for (rank, &node) in order.iter().enumerate() {
            before(node).filter_map(|it| ranks[it]).for_each(|it| after[it].push(rank));
        }
        let above = dominators(&after);
        (0..end).map(|block| Some(order[above[ranks[block]?]]).filter(|&it| it != end)).collect()
    }

    /// For each block, the blocks where its dominance ends.
    pub fn frontiers(&self) -> Vec<List<usize>> {
        let mut frontiers = vec![List::new(); self.blocks.len()];
        for (join, predecessors) in
            self.predecessors.iter().enumerate().filter(|(_, it)| it.len() > 1)
        {
            for mut runner in predecessors.iter().copied() {
                while runner != self.dominator[join] && frontiers[runner].last() != Some(&join) {
                    frontiers[runner].push(join);
                    runner = self.dominator[runner];
                }
            }
        }
        frontiers
    }
}

pub fn reverse_post_order<N: Copy + Eq + std::hash::Hash, I: Iterator<Item = N>>(
    entry: Option<N>,
    successors: impl Fn(N) -> I,
) -> Vec<N> {
    let (mut order, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    let mut stack = Vec::from_iter(entry.map(|entry| (entry, false)));
    while let Some((block, is_finished)) = stack.pop() {
        if is_finished {
            order.push(block);
        } else if seen.insert(block) {
            stack.push((block, true));
            stack.extend(successors(block).map(|successor| (successor, false)));
        }
    }
    order.reverse();
    order
}

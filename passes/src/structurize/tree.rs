//! Decides how blocks nest.

use shale_define::{List, Result, ensure};
use shale_hlsl::is_convergent;

use crate::analysis::{Cfg, Loops};

/// Below this depth the larger arm of a branch follows it instead of nesting in it, so that a long
/// run of early exits stays flat.
const FLATTEN_FROM: usize = 24;

/// SPIR-V's limit on nesting.
pub const DEEPEST: usize = 1023;

/// Where control goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Block(usize),
    /// The next iteration of the loop with this header.
    Repeat(usize),
    /// Control never falls off the end of a function.
    Nowhere,
}

pub enum Arm {
    Jump(Goal),
    Nested(Sequence),
}

pub enum Body {
    /// A block, with an arm for each of its distinct successors.
    Code(Vec<(usize, Arm)>),
    Loop(Sequence),
}

pub struct Item {
    pub block: usize,
    /// Later items of the sequence that can be jumped to from here on, last first.
    pub ahead: List<usize>,
    pub body: Body,
}

/// Items that run one after another, unless they jump.
pub type Sequence = Vec<Item>;

pub struct Tree {
    pub root: Sequence,
    /// For each block: something jumps to it that can neither fall nor break there. The items
    /// before it are then wrapped in a switch with one case, to have something to break out of.
    pub needs_wrapper: Vec<bool>,
}

struct Nesting<'a, 'c> {
    cfg: &'a Cfg<'c>,
    loops: &'a Loops,
    /// For each block, those that follow it in its sequence.
    followers: Vec<List<usize>>,
    /// For each header, the blocks that follow its loop.
    exits: Vec<List<usize>>,
    /// For each block, whether it sits in an arm of its only predecessor.
    is_nested: Vec<bool>,
    needs_wrapper: Vec<bool>,
    /// Where breaking out of each enclosing loop and switch leads.
    breaks: Vec<Goal>,
}

impl Tree {
    pub fn new(cfg: &Cfg, loops: &Loops) -> Result<Self> {
        let count = cfg.blocks.len();
        let lists = || vec![List::new(); count];
        let mut nesting = Nesting {
            cfg,
            loops,
            followers: lists(),
            exits: lists(),
            is_nested: vec![false; count],
            needs_wrapper: vec![false; count],
            breaks: Vec::new(),
        };
        nesting.place();
        let root = nesting.sequence(0, false, Goal::Nowhere, 0)?;
        Ok(Self { root, needs_wrapper: nesting.needs_wrapper })
    }
}

impl Nesting<'_, '_> {
    fn has_one_way_in(&self, block: usize) -> bool {
        self.cfg.predecessors[block].iter().filter(|&&from| from < block).count() == 1
    }

    /// Hangs each block on its dominator, or on the outermost loop that it leaves on the way.
    fn place(&mut self) {
        let cfg = self.cfg;
        for (block, &dominator) in cfg.dominator.iter().enumerate().skip(1) {
            let home = self.loops.enclosing(block);
            match self.loops.around(dominator).take_while(|&header| Some(header) != home).last() {
                Some(left) => self.exits[left].push(block),
                None if self.has_one_way_in(block) => self.is_nested[block] = true,
                None => self.followers[dominator].push(block),
            }
        }
        if self.exits.iter().all(|exits| exits.len() < 2) {
            return;
        }
        // A loop has one merge block. Its other exits are best run before it is left, unless their
        // lanes must meet those of other iterations.
        let mut must_meet: Vec<_> =
            cfg.blocks.iter().map(|block| block.ops().any(is_convergent)).collect();
        (1..cfg.blocks.len())
            .rev()
            .for_each(|block| must_meet[cfg.dominator[block]] |= must_meet[block]);
        for header in 0..cfg.blocks.len() {
            let exits = std::mem::take(&mut self.exits[header]);
            let (mut inside, mut after): (List<_>, List<_>) =
                exits.into_iter().partition(|&exit| self.has_one_way_in(exit) && !must_meet[exit]);
            if after.is_empty() {
                inside.sort_by_key(|&exit| cfg.dominated[exit]);
                after.extend(inside.pop());
            }
            inside.into_iter().for_each(|exit| self.is_nested[exit] = true);
            self.exits[header] = after;
        }
    }

    /// `first` and all that follows it. `in_own_loop` is set for the body of `first`'s loop.
    fn sequence(
        &mut self,
        first: usize,
        mut in_own_loop: bool,
        end: Goal,
        depth: usize,
    ) -> Result<Sequence> {
        let (mut items, mut pending) = (Vec::new(), vec![first]);
        while let Some(block) = pending.pop() {
            let is_loop = self.loops.is_header(block) && !std::mem::take(&mut in_own_loop);
            let mut ahead = std::mem::take(if is_loop {
                &mut self.exits[block]
            } else {
                &mut self.followers[block]
            });
            ahead.reverse();
            pending.extend(&ahead);
            let next = |pending: &[usize]| pending.last().map_or(end, |&next| Goal::Block(next));
            let depth = depth + 1;
            if let Some(branch) = self.cfg.blocks[block].last() {
                ensure!(
                    depth <= DEEPEST,
                    branch.location(),
                    "control flow is nested more than {DEEPEST} deep"
                );
            }
            let body = if is_loop {
                self.breaks.push(next(&pending));
                let body = self.sequence(block, true, Goal::Repeat(block), depth)?;
                self.breaks.pop();
                Body::Loop(body)
            } else {
                if let Some(arm) = self.arm_to_flatten(block, next(&pending), depth) {
                    self.is_nested[arm] = false;
                    pending.push(arm);
                    ahead.push(arm);
                }
                Body::Code(self.arms(block, next(&pending), depth)?)
            };
            items.push(Item { block, ahead, body });
        }
        Ok(items)
    }

    fn goal(&self, from: usize, to: usize) -> Goal {
        if to <= from { Goal::Repeat(to) } else { Goal::Block(to) }
    }

    fn nests(&self, from: usize, to: usize) -> bool {
        to > from && self.is_nested[to]
    }

    /// The successor that should follow `block`, and not be nested in it.
    fn arm_to_flatten(&self, block: usize, next: Goal, depth: usize) -> Option<usize> {
        let successors = &self.cfg.successors[block];
        let largest = successors
            .iter()
            .copied()
            .filter(|&to| self.nests(block, to))
            .max_by_key(|&to| self.cfg.dominated[to])?;
        let leaves = |to: usize| {
            let goal = self.goal(block, to);
            !self.nests(block, to)
                && goal != next
                && (matches!(goal, Goal::Repeat(_)) || self.breaks.last() == Some(&goal))
        };
        (depth >= FLATTEN_FROM || successors.iter().all(|&to| to == largest || leaves(to)))
            .then_some(largest)
    }

    fn arms(&mut self, block: usize, next: Goal, depth: usize) -> Result<Vec<(usize, Arm)>> {
        let mut targets = self.cfg.successors[block].clone();
        let is_switch = self.cfg.blocks[block]
            .last()
            .is_some_and(|op| op.is::<shale_define::stock::cf::Switch>());
        let mut seen = rustc_hash::FxHashSet::default();
        targets.retain(|to| seen.insert(*to));
        let outer = self.breaks.len();
        self.breaks.extend((is_switch && targets.len() > 1).then_some(next));
        let mut arms = Vec::new();
        for to in targets {
            let goal = self.goal(block, to);
            if self.nests(block, to) {
                arms.push((to, Arm::Nested(self.sequence(to, false, next, depth)?)));
            } else {
                self.needs_wrapper[to] |=
                    to > block && goal != next && !self.breaks.contains(&goal);
                arms.push((to, Arm::Jump(goal)));
            }
        }
        self.breaks.truncate(outer);
        Ok(arms)
    }
}

//! Carries values across joins while the driver is still folding.
//!
//! Between rounds, a value crosses only one join. Without this, a chain of branches that each
//! decide the next would take as many rounds over the function as it has links.

use shale_define::{Edge, List, Op, Rewrite, Rewriter, Rewriting, decline, stock::func::Func};

use super::only_value;
use crate::analysis::Cfg;

/// The control flow as it was when the round began. A branch may since have become a `cf.br`.
pub struct Joins<'c> {
    rewriter: Rewriter<'c>,
    cfg: Cfg<'c>,
    /// For each block, the edges from the blocks that it does not dominate, the latest block last.
    entries: Vec<List<(usize, usize)>>,
    /// False only for a block that is known not to run.
    may_run: Vec<bool>,
}

impl<'c> Rewriting<'c> for Joins<'c> {
    fn rewriter(&self) -> &Rewriter<'c> {
        &self.rewriter
    }
}

impl<'c> Joins<'c> {
    pub fn new(function: Func<'c>) -> Self {
        let (cfg, rewriter) = (Cfg::new(function.blocks()), Rewriter::new(function.context()));
        let mut entries = vec![List::new(); cfg.blocks.len()];
        for (from, successors) in cfg.successors.iter().enumerate() {
            let edges = successors.iter().enumerate().filter(|&(_, &to)| !cfg.dominates(to, from));
            edges.for_each(|(index, &to)| entries[to].push((from, index)));
        }
        Self { rewriter, may_run: vec![true; cfg.blocks.len()], cfg, entries }
    }

    /// What has become of an edge, if it can still be taken.
    fn edge(&self, (from, index): (usize, usize)) -> Option<Edge<'c>> {
        let branch = self.cfg.blocks[from].last().filter(|_| self.may_run[from])?;
        let edge = branch.edge(if branch.successor_count() == 1 { 0 } else { index });
        (edge.block == self.cfg.blocks[self.cfg.successors[from][index]]).then_some(edge)
    }

    /// Replaces the arguments on which all edges into `block` agree, and says if any was in use.
    fn settle(&mut self, block: usize) -> bool {
        let edges = Vec::from_iter(self.entries[block].iter().filter_map(|&it| self.edge(it)));
        self.may_run[block] = !edges.is_empty();
        // What comes around a cycle may be made from the argument itself.
        if self.cfg.predecessors[block].last() >= Some(&block) {
            return false;
        }
        let mut has_changed = false;
        let block = self.cfg.blocks[block];
        for (index, argument) in block.arguments().enumerate().filter(|it| it.1.is_used()) {
            if let Some(only) =
                only_value(block.region(), edges.iter().map(|it| it.arguments[index]))
            {
                argument.uses().into_iter().for_each(|at| self.rewriter.set_operand(at, only));
                has_changed = true;
            }
        }
        has_changed
    }
}

/// Settles the blocks for which `branch` was the last way in to be looked at.
pub fn cross<'c>(branch: Op<'c>, joins: &mut Joins<'c>) -> Rewrite {
    let mut has_changed = false;
    if let Some(from) = branch.block().and_then(|block| joins.cfg.number(block)) {
        for (index, to) in joins.cfg.successors[from].clone().into_iter().enumerate() {
            has_changed |= joins.entries[to].last() == Some(&(from, index)) && joins.settle(to);
        }
    }
    if has_changed { Ok(()) } else { decline("its targets get no known values") }
}

//! How a divergent branch spreads: to the phis where its paths meet, and out of the loops it ends.

use shale_define::{Block, List};
use shale_spv as spv;

use super::{Fact, Graph};
use crate::analysis::{Cfg, Loops};

pub struct Control<'c> {
    pub cfg: Cfg<'c>,
    /// `None` if a cycle has two ways in, which only a kernel may have.
    loops: Option<Loops>,
}

impl<'c> Control<'c> {
    pub fn new(function: spv::Function<'c>, graph: &mut Graph<'c>) -> Self {
        let cfg = Cfg::new(function.region(0));
        let control = Self { loops: Loops::new(&cfg).ok(), cfg };
        control.connect(graph);
        control
    }

    fn connect(&self, graph: &mut Graph<'c>) {
        let (cfg, count) = (&self.cfg, self.cfg.blocks.len());
        let mut paths = Paths { cfg, graph, visits: vec![None; count] };
        let post_dominators = cfg.post_dominators();
        for (number, &block) in cfg.blocks.iter().enumerate().skip(1) {
            let (above, from) = (cfg.dominator[number], &cfg.predecessors[number]);
            let forward = from.partition_point(|&it| it < number);
            // One way in and one way back are no choice: iterations do not meet.
            if forward > 1 {
                paths.decide(Fact::Joins(block), above, &from[..forward]);
            }
            if from.len() - forward > 1 {
                paths.decide(Fact::Joins(block), number, &from[forward..]);
            }
            if post_dominators[above] != Some(number) {
                paths.decide(Fact::Reaches(block), above, &from[..forward]);
            }
            for cause in [Fact::Reaches(block), Fact::Leaves(block), Fact::Runs(cfg.blocks[above])]
            {
                paths.graph.add(cause, Fact::Runs(block));
            }
            if self.loops.is_none() {
                paths.graph.add(Fact::Always, Fact::Joins(block));
            }
        }
        let mut exits = vec![List::new(); count];
        for (from, targets) in cfg.successors.iter().enumerate() {
            targets
                .iter()
                .flat_map(|&to| self.headers_left(from, to))
                .for_each(|it| exits[it].push(from));
        }
        for (header, exits) in exits.iter().enumerate() {
            paths.decide(Fact::Leaves(cfg.blocks[header]), header, exits);
        }
        let returns = |&block: &usize| {
            cfg.blocks[block]
                .last()
                .is_some_and(|it| it.is::<spv::Return>() || it.is::<spv::ReturnValue>())
        };
        let returns: List<_> = (0..count).filter(returns).collect();
        if returns.len() > 1 {
            paths.decide(Fact::Joins(cfg.blocks[0]), 0, &returns);
        }
    }

    /// The loops around `from` that are not around `to`.
    fn headers_left(&self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        self.loops.iter().filter(move |it| it.innermost[from] != it.innermost[to]).flat_map(
            move |loops| {
                // Headers come before those of the loops inside them, so both lists descend.
                let mut around_to = loops.around(to).peekable();
                loops.around(from).take_while(move |&header| {
                    while around_to.next_if(|&it| it > header).is_some() {}
                    around_to.peek() != Some(&header)
                })
            },
        )
    }

    /// What can make a value that is uniform in the block `from` divergent in the block `to`.
    pub fn loops_left(&self, from: Block<'c>, to: Block<'c>) -> impl Iterator<Item = Fact<'c>> {
        let numbers =
            (from != to).then(|| self.cfg.number(from).zip(self.cfg.number(to))).flatten();
        let headers = numbers.into_iter().flat_map(|(from, to)| self.headers_left(from, to));
        headers.map(|header| Fact::Leaves(self.cfg.blocks[header]))
    }
}

struct Paths<'a, 'c> {
    cfg: &'a Cfg<'c>,
    graph: &'a mut Graph<'c>,
    /// The last fact that each block has been made a cause of.
    visits: Vec<Option<Fact<'c>>>,
}

impl<'c> Paths<'_, 'c> {
    /// Makes `effect` depend on the branches of `ends`, and on whether control gets to each of them
    /// from `start`, which dominates them.
    fn decide(&mut self, effect: Fact<'c>, start: usize, ends: &[usize]) {
        for mut block in ends.iter().copied() {
            self.graph.add(Fact::Branches(self.cfg.blocks[block]), effect);
            while block > start && self.visits[block].replace(effect) != Some(effect) {
                self.graph.add(Fact::Reaches(self.cfg.blocks[block]), effect);
                block = self.cfg.dominator[block];
            }
        }
    }
}

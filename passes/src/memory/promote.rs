//! Locals that are only loaded and stored become SSA values.
//!
//! Joins are placed at the iterated dominance frontier of the stores, as Cytron and others do, but
//! one becomes a block argument only if a load turns out to need it.

use rustc_hash::FxHashMap;
use shale_define::{
    Builder, List, Op, Value,
    stock::{arith, func::Func},
};
use shale_hlsl::{self as hlsl, Load, Local, Store};

use crate::{analysis::Cfg, edit};

#[derive(Clone, Copy)]
enum Definition<'c> {
    Missing,
    Stored(Store<'c>),
    Join(usize),
}

struct Join<'c> {
    local: usize,
    block: usize,
    /// By predecessor.
    incoming: List<(usize, Definition<'c>)>,
    argument: Option<Value<'c>>,
}

struct Promotion<'c> {
    cfg: Cfg<'c>,
    locals: Vec<Local<'c>>,
    /// For each block, its loads and stores with their locals.
    accesses: Vec<Vec<(Op<'c>, usize)>>,
    joins: Vec<Join<'c>>,
    joins_at: Vec<List<usize>>,
    /// The joins that have become arguments, in that order.
    used: Vec<usize>,
    missing: FxHashMap<usize, Value<'c>>,
}

/// Whether `at` is the pointer of a load or a store.
pub fn is_access(at: shale_define::Use) -> bool {
    at.index == 0 && (at.op.is::<Load>() || at.op.is::<Store>())
}

/// Says whether it promoted any local. No block that uses one may be unreachable.
pub fn promote(function: Func) -> bool {
    !edit::hoist_locals(function).is_empty() && promote_carrying(function, |_| true)
}

/// Like [`promote`], for a caller who has hoisted the locals, and knows which of them carry a value
/// around a loop.
pub fn promote_carrying<'c>(function: Func<'c>, is_carried: impl Fn(Value<'c>) -> bool) -> bool {
    let mut locals = Vec::from_iter(function.body().ops().map_while(Op::cast::<Local>));
    locals.retain(|local| local.pointer().uses().into_iter().all(is_access));
    if locals.is_empty() {
        return false;
    }
    let mut promotion = Promotion::new(Cfg::new(function.blocks()), locals);
    promotion.place_joins(is_carried);
    for (load, local, definition) in promotion.rename() {
        load.result(0).replace_uses(promotion.value(local, definition));
    }
    promotion.connect();
    promotion.accesses.iter().flatten().for_each(|(access, _)| access.erase());
    promotion.locals.iter().for_each(|local| local.erase());
    true
}

impl<'c> Promotion<'c> {
    fn new(cfg: Cfg<'c>, locals: Vec<Local<'c>>) -> Self {
        let numbers: FxHashMap<_, _> =
            locals.iter().map(|local| local.pointer()).zip(0..).collect();
        let access = |op: Op<'c>| Some((op, *numbers.get(&op.operands().next()?)?));
        let accesses =
            cfg.blocks.iter().map(|block| block.ops().filter_map(access).collect()).collect();
        let joins_at = vec![List::new(); cfg.blocks.len()];
        Self {
            cfg,
            locals,
            accesses,
            joins: Vec::new(),
            joins_at,
            used: Vec::new(),
            missing: FxHashMap::default(),
        }
    }

    fn place_joins(&mut self, is_carried: impl Fn(Value<'c>) -> bool) {
        let mut stored_in = vec![Vec::new(); self.locals.len()];
        let mut crosses_blocks = vec![false; self.locals.len()];
        for (block, accesses) in self.accesses.iter().enumerate() {
            for &(access, local) in accesses {
                if stored_in[local].last() != Some(&block) {
                    if access.is::<Store>() {
                        stored_in[local].push(block)
                    } else {
                        crosses_blocks[local] = true
                    }
                }
            }
        }
        let frontiers = self.cfg.frontiers();
        for (local, mut work) in
            stored_in.into_iter().enumerate().filter(|&(local, _)| crosses_blocks[local])
        {
            let is_carried = is_carried(self.locals[local].pointer());
            while let Some(from) = work.pop() {
                let is_header = |block: usize| self.cfg.predecessors[block].last() >= Some(&block);
                for &block in
                    frontiers[from].iter().filter(|&&block| is_carried || !is_header(block))
                {
                    if self.joins_at[block]
                        .last()
                        .is_none_or(|&join| self.joins[join].local != local)
                    {
                        self.joins_at[block].push(self.joins.len());
                        self.joins.push(Join {
                            local,
                            block,
                            incoming: List::new(),
                            argument: None,
                        });
                        work.push(block);
                    }
                }
            }
        }
    }

    /// Walks the dominator tree, and gives each load with the definition that reaches it.
    fn rename(&mut self) -> Vec<(Op<'c>, usize, Definition<'c>)> {
        enum Visit {
            Enter(usize),
            /// Undoes the definitions from this one on.
            Leave(usize),
        }
        let mut current = vec![Definition::Missing; self.locals.len()];
        let (mut loads, mut shadowed, mut work) = (Vec::new(), Vec::new(), vec![Visit::Enter(0)]);
        while let Some(visit) = work.pop() {
            let block = match visit {
                Visit::Enter(block) => block,
                Visit::Leave(mark) => {
                    shadowed
                        .drain(mark..)
                        .rev()
                        .for_each(|(local, before)| current[local] = before);
                    continue;
                }
            };
            work.push(Visit::Leave(shadowed.len()));
            for &join in &self.joins_at[block] {
                let local = self.joins[join].local;
                shadowed
                    .push((local, std::mem::replace(&mut current[local], Definition::Join(join))));
            }
            for &(access, local) in &self.accesses[block] {
                match access.cast() {
                    Some(store) => shadowed.push((
                        local,
                        std::mem::replace(&mut current[local], Definition::Stored(store)),
                    )),
                    None => loads.push((access, local, current[local])),
                }
            }
            for &join in
                self.cfg.successors[block].iter().flat_map(|&successor| &self.joins_at[successor])
            {
                let join = &mut self.joins[join];
                join.incoming.push((block, current[join.local]));
            }
            work.extend(self.cfg.children[block].iter().rev().map(|&child| Visit::Enter(child)));
        }
        loads
    }

    fn value(&mut self, local: usize, definition: Definition<'c>) -> Value<'c> {
        let declared = self.locals[local];
        let ty = || hlsl::value_type(declared.ty());
        match definition {
            Definition::Stored(store) => store.value(),
            Definition::Missing => *self
                .missing
                .entry(local)
                .or_insert_with(|| arith::poison(&Builder::after(*declared), ty())),
            Definition::Join(index) => {
                let join = &mut self.joins[index];
                *join.argument.get_or_insert_with(|| {
                    self.used.push(index);
                    self.cfg.blocks[join.block].add_argument(ty(), declared.location())
                })
            }
        }
    }

    /// Passes each new argument its values, which may need more arguments.
    fn connect(&mut self) {
        let mut passed: FxHashMap<(usize, usize), (usize, List<Value>)> = FxHashMap::default();
        let mut next = 0;
        while let Some(&join) = self.used.get(next) {
            let (local, block) = (self.joins[join].local, self.joins[join].block);
            for (from, definition) in std::mem::take(&mut self.joins[join].incoming) {
                let value = self.value(local, definition);
                // A switch with several edges to one block has told the join once for each.
                let (last, values) =
                    passed.entry((from, block)).or_insert((usize::MAX, List::new()));
                if std::mem::replace(last, join) != join {
                    values.push(value);
                }
            }
            next += 1;
        }
        for (from, successors) in self.cfg.successors.iter().enumerate() {
            for (index, &to) in successors.iter().enumerate() {
                if let Some((branch, (_, values))) =
                    passed.get(&(from, to)).and_then(|it| Some((self.cfg.blocks[from].last()?, it)))
                {
                    let mut edge = branch.edge(index);
                    edge.arguments.extend(values);
                    branch.set_edge(index, &edge);
                }
            }
        }
    }
}

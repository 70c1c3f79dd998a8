//! Moves the code into new blocks, as the tree says.
//!
//! SPIR-V can leave only the innermost loop or switch. A jump that goes further writes its goal to a
//! variable and leaves one construct, whose merge block reads the variable and sends it on.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use shale_define::{
    Block, Builder, Edge, Op, OpParts, Result, Value, ensure,
    stock::{
        arith::{self, IntegerPredicate},
        cf,
        func::Func,
    },
};
use shale_hlsl::{self as hlsl, Hint};

use super::tree::{Arm, Body, DEEPEST, Goal, Item, Tree};
use crate::analysis::Cfg;

/// A loop or a switch that is being emitted.
struct Frame<'c> {
    /// Where breaking out of it leads.
    goal: Goal,
    merge: Block<'c>,
    /// A loop's header, and its continue block.
    repeat: Option<(usize, Block<'c>)>,
    /// The branch that enters it.
    entry: Op<'c>,
    /// The exits further out that jumps through its merge block are bound for.
    passing: BTreeSet<Exit>,
}

/// A way out of the frame at some depth. Outer ones compare less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Exit {
    depth: usize,
    repeats: bool,
}

impl Exit {
    fn number(self) -> i64 {
        self.depth as i64 * 2 + i64::from(self.repeats)
    }
}

struct Emitter<'a, 'c> {
    cfg: &'a Cfg<'c>,
    tree: &'a Tree,
    function: Func<'c>,
    /// At the end of the open block. Nothing is open after a jump.
    builder: Builder<'c>,
    is_open: bool,
    frames: Vec<Frame<'c>>,
    selections: usize,
    /// The blocks that something branches to.
    reached: rustc_hash::FxHashSet<Block<'c>>,
    labels: u32,
    /// Holds the [`Exit::number`] of a jump that is under way.
    bound_for: Option<Value<'c>>,
}

/// Says whether a jump passes a merge block, so that a value may no longer dominate its uses.
pub fn emit<'c>(function: Func<'c>, cfg: &Cfg<'c>, tree: &Tree) -> Result<bool> {
    let (builder, reached) =
        (Builder::at_end(function.body(), function.location()), Default::default());
    let mut emitter = Emitter {
        cfg,
        tree,
        function,
        builder,
        is_open: true,
        frames: Vec::new(),
        selections: 0,
        reached,
        labels: 0,
        bound_for: None,
    };
    // The entry keeps its arguments, and comes before any wrapper.
    let body = function.body().add_next();
    function
        .body()
        .ops()
        .find(|op| !op.is::<hlsl::Local>())
        .inspect(|&first| body.take_from(first));
    emitter.sequence(&tree.root, Goal::Nowhere, Some(body))?;
    if emitter.is_open {
        emitter.unreachable();
    }
    cfg.blocks[1..].iter().chain([&body]).for_each(|block| block.erase());
    Ok(emitter.bound_for.is_some())
}

impl<'c> Emitter<'_, 'c> {
    fn fresh(&self) -> Block<'c> {
        self.function.blocks().add_block()
    }

    /// Goes on in `block`. Blocks are opened in an order in which each follows its dominators.
    fn open(&mut self, block: Block<'c>) {
        block.move_to_end(self.function.blocks());
        self.builder.move_to_end(block);
        self.is_open = true;
    }

    fn close(&mut self, branch: Op<'c>) -> Op<'c> {
        self.reached.extend(branch.successors());
        self.is_open = false;
        branch
    }

    fn fall_to(&mut self, block: Block<'c>) {
        if self.is_open {
            self.close(cf::br(&self.builder, block));
        }
    }

    fn unreachable(&mut self) {
        self.close(self.builder.create_named("ub.unreachable", &OpParts::default()));
    }

    /// Makes `block` the merge or continue target of `branch`.
    fn label(&mut self, branch: Op<'c>, role: &str, block: Block<'c>) {
        self.labels += 1;
        hlsl::Label::build(&Builder::at_start(block, branch.location()), self.labels);
        branch.set(role, self.labels);
    }

    fn open_merge(&mut self, merge: Block<'c>) {
        self.fall_to(merge);
        self.open(merge);
        if !self.reached.contains(&merge) {
            self.unreachable();
        }
    }

    fn check_depth(&self) -> Result<()> {
        ensure!(
            self.frames.len() + self.selections < DEEPEST,
            self.builder,
            "control flow is nested more than {DEEPEST} deep"
        );
        Ok(())
    }

    /// `entry_code` stands in for the function's first block.
    fn sequence(&mut self, items: &[Item], end: Goal, entry_code: Option<Block<'c>>) -> Result<()> {
        let outer = self.frames.len();
        for (index, item) in items.iter().enumerate() {
            if self.frames[outer..]
                .last()
                .is_some_and(|wrapper| wrapper.goal == Goal::Block(item.block))
            {
                self.leave();
            }
            let code =
                entry_code.filter(|_| item.block == 0).unwrap_or(self.cfg.blocks[item.block]);
            let branch = code.last().expect("a block has a terminator");
            self.builder.set_location(branch.location());
            let next = items.get(index + 1).map_or(end, |next| Goal::Block(next.block));
            let wrappers = item.ahead.iter().filter(|&&block| self.tree.needs_wrapper[block]);
            match &item.body {
                Body::Loop(body) => {
                    wrappers.copied().try_for_each(|goal| self.wrap(goal))?;
                    self.repeat(item.block, body, next)?;
                }
                Body::Code(arms) => {
                    // The code comes before the wrappers, so that its values dominate what follows them.
                    let open = self.builder.block().expect("a block is open");
                    code.first().inspect(|&first| open.take_from(first));
                    branch.move_to_end(code);
                    wrappers.copied().try_for_each(|goal| self.wrap(goal))?;
                    self.branch(branch, arms, next)?;
                }
            }
        }
        Ok(())
    }

    fn enter(
        &mut self,
        entry: Op<'c>,
        goal: Goal,
        merge: Block<'c>,
        repeat: Option<(usize, Block<'c>)>,
    ) -> Result<()> {
        self.frames.push(Frame { goal, merge, repeat, entry, passing: BTreeSet::new() });
        self.check_depth()
    }

    fn wrap(&mut self, goal: usize) -> Result<()> {
        let (body, merge) = (self.fresh(), self.fresh());
        let switch = self.close(cf::switch(
            &self.builder,
            arith::i32(&self.builder, 0),
            &[],
            &[body.into()],
        ));
        self.label(switch, hlsl::MERGE, merge);
        self.open(body);
        self.enter(switch, Goal::Block(goal), merge, None)
    }

    fn repeat(&mut self, header: usize, body: &[Item], next: Goal) -> Result<()> {
        let [top, first, latch, merge] = [(); 4].map(|()| self.fresh());
        let back_edges = self.cfg.predecessors[header].iter().filter(|&&from| from >= header);
        let mut hints =
            back_edges.filter_map(|&from| self.cfg.blocks[from].last()?.get::<Hint>(hlsl::HINT));
        let hint = hints.find(|hint| matches!(hint, Hint::Unroll | Hint::Loop));
        let entry = self.close(cf::br(&self.builder, top));
        self.open(top);
        let mut start = self.close(cf::br(&self.builder, first));
        self.enter(entry, next, merge, Some((header, latch)))?;
        self.open(first);
        self.sequence(body, Goal::Repeat(header), None)?;
        self.fall_to(latch);
        self.open(latch);
        self.fall_to(top);
        // The header can hold the first block, unless that needs a merge of its own.
        if let Some((code, last)) = first
            .first()
            .zip(first.last())
            .filter(|(_, last)| last.attribute(hlsl::MERGE).is_none())
        {
            std::mem::replace(&mut start, last).erase();
            top.take_from(code);
            first.erase();
        }
        self.label(start, hlsl::MERGE, merge);
        self.label(start, hlsl::CONTINUE, latch);
        start.set(hlsl::HINT, hint);
        self.leave();
        Ok(())
    }

    /// Ends the innermost frame, and sends on the jumps that pass its merge block.
    fn leave(&mut self) {
        let Frame { merge, entry, mut passing, .. } = self.frames.pop().expect("a frame is open");
        self.open_merge(merge);
        let Some(variable) = self.bound_for.filter(|_| !passing.is_empty()) else { return };
        let reset = Builder::before(entry);
        hlsl::Store::build(&reset, variable, arith::i32(&reset, -1));
        let bound_for = hlsl::Load::build(&self.builder, variable).value();
        let send = |this: &mut Self, test, exit: Exit, target| {
            let rest = this.fresh();
            let is_bound = arith::compare(
                &this.builder,
                test,
                bound_for,
                arith::i32(&this.builder, exit.number()),
            );
            this.close(cf::cond_br(&this.builder, is_bound, target, rest));
            this.open(rest);
        };
        let outer = self.frames.last().expect("the jumps are bound for an outer frame").merge;
        let direct =
            Vec::from_iter(passing.iter().filter_map(|&exit| Some((exit, self.direct(exit)?))));
        for &(exit, target) in direct.iter().filter(|(_, target)| *target != outer) {
            send(self, IntegerPredicate::Eq, exit, target);
            passing.remove(&exit);
        }
        if let Some(&innermost) = passing.last() {
            send(self, IntegerPredicate::Ule, innermost, outer);
        }
        passing.retain(|&exit| self.direct(exit).is_none());
        self.frames.last_mut().into_iter().for_each(|frame| frame.passing.append(&mut passing));
    }

    fn exit(&self, goal: Goal) -> Exit {
        let found = self.frames.iter().enumerate().rev().find_map(|(depth, frame)| {
            let repeats = frame.repeat.is_some_and(|(header, _)| goal == Goal::Repeat(header));
            (repeats || frame.goal == goal).then_some(Exit { depth, repeats })
        });
        found.expect("the tree gives each jump a frame to leave")
    }

    /// The block to branch to, if the exit is from the innermost frame. SPIR-V would also let a
    /// switch leave the loop around it, but Mesa then computes wrong values.
    fn direct(&self, Exit { depth, repeats }: Exit) -> Option<Block<'c>> {
        let frame = self.frames.last().filter(|_| depth + 1 == self.frames.len())?;
        Some(frame.repeat.filter(|_| repeats).map_or(frame.merge, |(_, latch)| latch))
    }

    fn jump(&mut self, goal: Goal) {
        let exit = self.exit(goal);
        let target = self.direct(exit).unwrap_or_else(|| {
            let start = Builder::at_start(self.function.body(), self.function.location());
            let variable = *self
                .bound_for
                .get_or_insert_with(|| hlsl::Local::build(&start, start.int(32)).pointer());
            hlsl::Store::build(&self.builder, variable, arith::i32(&self.builder, exit.number()));
            let innermost = self.frames.last_mut().expect("a frame is open");
            innermost.passing.insert(exit);
            innermost.merge
        });
        self.fall_to(target);
    }

    fn arm(&mut self, arm: &Arm, next: Goal) -> Result<()> {
        match arm {
            Arm::Nested(items) => self.sequence(items, next, None)?,
            Arm::Jump(goal) if *goal != next => self.jump(*goal),
            Arm::Jump(_) => {}
        }
        Ok(())
    }

    /// Emits a block's terminator, and what nests in it.
    fn branch(&mut self, old: Op<'c>, arms: &[(usize, Arm)], next: Goal) -> Result<()> {
        match arms {
            [] => return Ok(_ = self.close(self.builder.insert(old))),
            [(_, only)] => return self.arm(only, next),
            _ => {}
        }
        let (merge, is_switch) = (self.fresh(), old.is::<cf::Switch>());
        let shortcut = |arm: &Arm| match *arm {
            Arm::Jump(goal) if goal == next => Some(merge),
            Arm::Jump(goal) if !is_switch => self.direct(self.exit(goal)),
            _ => None,
        };
        let shortcuts: Vec<_> = arms.iter().map(|(_, arm)| shortcut(arm)).collect();
        let targets: Vec<_> =
            shortcuts.iter().map(|shortcut| shortcut.unwrap_or_else(|| self.fresh())).collect();
        let by_successor: FxHashMap<_, _> =
            arms.iter().map(|(to, _)| self.cfg.blocks[*to]).zip(&targets).collect();
        let branch = self.builder.copy(old);
        old.successors()
            .enumerate()
            .for_each(|(index, to)| branch.set_edge(index, &Edge::from(*by_successor[&to])));
        self.close(branch);

        // A branch that only breaks or continues needs no merge.
        if is_switch || shortcuts.contains(&None) {
            self.label(branch, hlsl::MERGE, merge);
        } else if !targets.contains(&merge) {
            merge.erase();
            return Ok(());
        }
        if is_switch {
            self.enter(branch, next, merge, None)?;
        }
        self.selections += usize::from(!is_switch);
        self.check_depth()?;
        for (((_, arm), &target), _) in
            arms.iter().zip(&targets).zip(&shortcuts).filter(|(_, shortcut)| shortcut.is_none())
        {
            self.open(target);
            self.arm(arm, next)?;
            self.fall_to(merge);
        }
        self.selections -= usize::from(!is_switch);
        if is_switch {
            self.leave()
        } else {
            self.open_merge(merge)
        }
        Ok(())
    }
}

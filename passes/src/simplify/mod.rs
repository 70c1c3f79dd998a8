//! Folding and dead code, and a simpler control-flow graph.
//!
//! Unlike `--canonicalize`, this introduces no new kinds of op and never merges equal blocks, which
//! would change which lanes meet.

mod joins;

use rustc_hash::FxHashSet;
use shale_define::{
    Block, Builder, Context, Module, Op, Pass, Patterns, Region, Result, Rewrite, Rewriter,
    Rewriting, Value, decline,
    stock::{cf, func::Func},
};

use shale_hlsl as hlsl;

use self::joins::Joins;
use crate::{analysis::reverse_post_order, dead_code, edit};

pub static PASS: Pass = Pass {
    name: "hlsl-simplify",
    summary: "Fold constants and branches, join straight lines of blocks, and remove dead code",
    options: &[],
    run: |root, _| module(root),
};

pub fn function(function: Func) -> Result<()> {
    remove_unreachable(function.blocks());
    reachable(function)
}

/// [`function`], where all blocks are known to be reachable. Folding must not see any other, in which
/// an op can be its own operand.
pub fn reachable(function: Func) -> Result<()> {
    let (context, region) = (function.context(), function.blocks());
    patterns(context).apply_locally(*function, &mut Rewriter::new(context))?;
    // Most functions need no second round, and are spared the analysis for it.
    while straighten(region) {
        let mut patterns = patterns(context);
        for branch in [cf::Br::definition(), cf::CondBr::definition(), cf::Switch::definition()] {
            patterns.add_named(branch.name, joins::cross);
        }
        patterns.apply_locally(*function, &mut Joins::new(function))?;
    }
    dead_code::remove(region, &edit::incoming_edges(region));
    Ok(())
}

fn patterns<'c, S: Rewriting<'c>>(context: Context<'c>) -> Patterns<'c, S> {
    let mut patterns = Patterns::<S>::new(context);
    patterns
        .add(|op, state| known_condition(op, state.rewriter()))
        .add(|op, state| known_selector(op, state.rewriter()))
        .add(|op, state| twice_cast(op, state.rewriter()));
    patterns
}

pub fn module(module: &Module) -> Result<()> {
    edit::functions(module).into_iter().try_for_each(function)
}

fn take_edge<'c>(branch: Op<'c>, edge: usize, rewriter: &Rewriter<'c>) -> Rewrite {
    cf::br(rewriter, branch.edge(edge));
    rewriter.erase(branch)
}

fn known_condition<'c>(branch: cf::CondBr<'c>, rewriter: &Rewriter<'c>) -> Rewrite {
    match branch.condition().as_int() {
        Some(condition) => take_edge(*branch, usize::from(condition == 0), rewriter),
        None if branch.successor(0) == branch.successor(1) && branch.edge(0) == branch.edge(1) => {
            take_edge(*branch, 0, rewriter)
        }
        None => decline("the condition is not a constant"),
    }
}

fn known_selector<'c>(switch: cf::Switch<'c>, rewriter: &Rewriter<'c>) -> Rewrite {
    let Some(selector) = switch.selector().constant().and_then(|it| it.as_bits()) else {
        return decline("the selector is not a constant");
    };
    take_edge(
        *switch,
        switch.cases().iter().position(|&case| case == selector).map_or(0, |case| case + 1),
        rewriter,
    )
}

/// The type in between may be one that SPIR-V lacks, such as an i128.
fn twice_cast<'c>(outer: hlsl::Bitcast<'c>, rewriter: &Rewriter<'c>) -> Rewrite {
    if outer.value().defined_by::<hlsl::Bitcast>().is_none() {
        return decline("it is the only cast");
    }
    rewriter.replace(outer, [hlsl::bitcast(rewriter, outer.value(), outer.result().ty())])
}

/// Gives the blocks that are left, each after its dominators.
pub fn remove_unreachable(region: Region) -> Vec<Block> {
    let order = reverse_post_order(region.entry(), Block::successors);
    if order.len() < region.blocks().count() {
        let reached = FxHashSet::from_iter(&order);
        region.blocks().filter(|block| !reached.contains(block)).for_each(Block::erase);
    }
    order
}

/// Removes unreachable blocks and arguments that always get the same value, and appends each block
/// that has one way in to the block before it. Says whether that replaced a value.
pub fn straighten(region: Region) -> bool {
    if region.blocks().nth(1).is_none() {
        return false;
    }
    let blocks = remove_unreachable(region);
    let (incoming, mut replaced) = (edit::incoming_edges(region), false);
    for &block in &blocks[1..] {
        let edges = &incoming[&block];
        for (index, argument) in block.arguments().enumerate().rev() {
            let given = edit::arriving(argument, &incoming).into_iter().flatten();
            if let Some(only) = only_value(region, given.filter(|&value| value != argument)) {
                argument.replace_uses(only);
                edit::remove_argument(block, index, edges);
                replaced = true;
            }
        }
        if let [(branch, _)] = edges[..]
            && let Some((before, first)) =
                branch.block().zip(block.first()).filter(|_| branch.is::<cf::Br>())
        {
            branch.erase();
            before.take_from(first);
            block.erase();
        }
    }
    replaced
}

/// What all of `values` are. Folding makes each constant where it is needed, so equal ones may be
/// different ops, none of which dominates the others. They get a copy at the start of `region`.
fn only_value<'c>(
    region: Region<'c>,
    values: impl Iterator<Item = Value<'c>>,
) -> Option<Value<'c>> {
    let mut values = values.peekable();
    let first = *values.peek()?;
    let mut others = values.filter(|&value| value != first).peekable();
    if others.peek().is_none() {
        return Some(first);
    }
    let (constant, op) = (first.constant()?, first.op()?);
    let start = Builder::at_start(region.entry()?, op.location());
    others.all(|other| other.constant() == Some(constant)).then(|| start.copy(op).result(0))
}

//! Applies patterns until none matches, and stops those that would go on for ever.
//!
//! MLIR's greedy driver cannot say which PDL pattern fired, and it folds as it goes, which would
//! mix its changes with those that are being studied.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::{
    PatternFile,
    interpreter::{Compiled, Edits},
};
use crate::{Diagnostic, Located, Op, Result, Value, ensure, ffi::call};

/// A chain of rewrites, each of an op that the one before made, may be this much longer than the
/// module has ops.
const SPARE_DEPTH: usize = 64;

/// One rewrite. The uses have moved, and the old ops are still in place.
pub struct Rewritten<'c> {
    /// An index into [`PatternFile::patterns`].
    pub pattern: usize,
    /// The op that it matched.
    pub root: Op<'c>,
    pub added: Vec<Op<'c>>,
    /// The ops that it erases and those that only they used, each before its users.
    pub removed: Vec<Op<'c>>,
    /// Each old value, with the one that took its place.
    pub replaced: Vec<(Value<'c>, Value<'c>)>,
}

/// A rewrite, as a link in its chain.
#[derive(Clone, Copy)]
struct Firing {
    pattern: usize,
    /// The firing that made the root.
    cause: Option<usize>,
    depth: usize,
}

pub(super) fn run<'c>(
    file: &PatternFile<'c>,
    scope: Op<'c>,
    observe: &mut dyn FnMut(&Rewritten<'c>),
) -> Result<()> {
    let compile = |index: usize| (index, Compiled::new(&file.patterns[index], &file.natives));
    let compiled = Vec::from_iter(file.by_benefit().into_iter().map(compile));
    let mut work = scope.descendants();
    let deepest = work.len() + SPARE_DEPTH;
    let (mut firings, mut makers) = (Vec::<Firing>::new(), FxHashMap::default());
    loop {
        let fired_before = firings.len();
        work.reverse();
        while let Some(root) = work.pop() {
            if !successors(Some(root), |op| op.parent()).any(|op| op == scope) {
                continue;
            }
            let Some(done) = rewrite(file, &compiled, root, observe)? else { continue };
            let cause = makers.get(&root).copied();
            let depth = cause.map_or(0, |it: usize| firings[it].depth + 1);
            firings.push(Firing { pattern: done.pattern, cause, depth });
            if depth > deepest {
                return Err(endless(file, &firings, root));
            }
            // These come next, so that a set which keeps growing the IR gets deep before it gets wide.
            for op in done.added.into_iter().chain([root]).rev() {
                makers.insert(op, firings.len() - 1);
                work.push(op);
            }
        }
        if firings.len() == fired_before {
            return Ok(());
        }
        work = scope.descendants();
    }
}

/// Applies the first pattern that matches `root`.
fn rewrite<'c>(
    file: &PatternFile<'c>,
    compiled: &[(usize, Compiled<'_, 'c>)],
    root: Op<'c>,
    observe: &mut dyn FnMut(&Rewritten<'c>),
) -> Result<Option<Rewritten<'c>>> {
    for (index, pattern) in compiled {
        let blame = |error: Diagnostic| {
            let pattern = &file.patterns[*index];
            error.with_note(pattern, format!("in a rewrite by '{}'", pattern.name))
        };
        if let Some(edits) = pattern.attempt(root).map_err(blame)? {
            return commit(*index, root, edits, observe).map(Some).map_err(blame);
        }
    }
    Ok(None)
}

fn commit<'c>(
    pattern: usize,
    root: Op<'c>,
    Edits { created, removed: removals }: Edits<'c>,
    observe: &mut dyn FnMut(&Rewritten<'c>),
) -> Result<Rewritten<'c>> {
    // The verifier reports a null operand, which nothing below could read.
    created.iter().copied().filter(|&op| has_null_operand(op)).try_for_each(Op::verify)?;

    let (mut removed, mut replaced, mut retyped) = (Vec::new(), Vec::new(), Vec::new());
    for (op, values) in removals {
        let (has, gets) = (op.result_count(), values.len());
        ensure!(gets == 0 || gets == has, op, "has {has} results, but gets {gets} replacements");
        for (old, new) in op.results().zip(values) {
            retyped.extend(old.each_use().filter(|_| old.ty() != new.ty()).map(|it| it.op));
            old.replace_uses(new);
            replaced.push((old, new));
        }
        if !removed.contains(&op) {
            removed.push(op);
        }
    }
    for &op in &removed {
        ensure!(is_only_used_by(op, &removed), op, "is erased, but still used");
    }
    add_unused(&mut removed, &created);
    let (unneeded, added): (Vec<_>, _) = created.into_iter().partition(|op| removed.contains(op));
    removed.retain(|op| !unneeded.contains(op));
    removed.reverse();

    let done = Rewritten { pattern, root, added, removed, replaced };
    observe(&done);
    done.removed.iter().chain(&unneeded).for_each(|op| op.erase());
    done.added
        .iter()
        .chain(&retyped)
        .filter(|op| op.block().is_some())
        .try_for_each(|op| op.verify())?;
    Ok(done)
}

fn has_null_operand(op: Op) -> bool {
    let operand = |index| call!(mlirOperationGetOperand(op.raw(), index as isize));
    (0..op.operand_count()).any(|index| operand(index).ptr.is_null())
}

fn is_only_used_by<'c>(op: Op<'c>, users: &[Op<'c>]) -> bool {
    op.results().flat_map(Value::each_use).all(|it| users.contains(&it.op))
}

/// Extends `removed` with what nothing else needs, among its inputs and `created`.
fn add_unused<'c>(removed: &mut Vec<Op<'c>>, created: &[Op<'c>]) {
    let inputs = |op: Op<'c>| op.operands().filter_map(Value::op);
    let mut suspects = Vec::from_iter(removed.iter().copied().flat_map(inputs));
    suspects.extend(created);
    while let Some(op) = suspects.pop() {
        if !removed.contains(&op) && op.is_removable() && is_only_used_by(op, removed) {
            removed.push(op);
            suspects.extend(inputs(op));
        }
    }
}

/// Names the patterns in the later half of the last firing's chain, which is past any lead-in.
fn endless(file: &PatternFile, firings: &[Firing], at: Op) -> Diagnostic {
    let chain = Vec::from_iter(successors(firings.last(), |it| Some(&firings[it.cause?])));
    let mut looping = Vec::from_iter(chain[..chain.len() / 2].iter().map(|it| it.pattern));
    looping.sort_unstable();
    looping.dedup();
    let patterns = looping.iter().map(|&index| &file.patterns[index]);
    let names = Vec::from_iter(patterns.clone().map(|it| format!("'{}'", it.name))).join(", ");
    let message =
        format!("the patterns do not converge: this op is rewritten without end by {names}");
    patterns
        .fold(Diagnostic { position: at.position(), ..Diagnostic::error(message) }, |error, it| {
            error.with_note(it, format!("'{}' is part of the loop", it.name))
        })
}

//! Common subexpressions. MLIR's `--cse` does the same, but spends a tenth of a compilation on
//! hashing ops.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};
use shale_define::{List, Op, Pass, stock::func::Func};
use shale_hlsl::Local;

use crate::{analysis::Cfg, edit};

pub static PASS: Pass = Pass {
    name: "hlsl-merge-equal",
    summary: "Reuse the result of an equal op that dominates, or of an equal read since the last write",
    options: &[],
    run: |module, _| {
        edit::functions(module).into_iter().for_each(merge_equal);
        Ok(())
    },
};

/// An op with one result, as the value that it computes. There is one for nearly every op, so it is
/// kept small.
#[derive(Clone, Copy)]
struct Expression<'c> {
    op: Op<'c>,
    /// For a read: a number that changes with each write and each block. Else 0.
    epoch: u32,
    /// Kept so that the table can grow, and turn most keys down, without a look at their ops.
    hash: u32,
}

impl<'c> Expression<'c> {
    fn new(op: Op<'c>, epoch: u32) -> Self {
        let (name, operands) = (op.name_bytes().as_ptr(), List::from_iter(op.operands()));
        let parts = (name, op.attributes_hash(), op.result(0).ty(), operands, epoch);
        Self { op, epoch, hash: FxBuildHasher.hash_one(parts) as u32 }
    }
}

impl Hash for Expression<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl PartialEq for Expression<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.epoch) == (other.hash, other.epoch)
            && self.op.is_alike(other.op)
            && self.op.result(0).ty() == other.op.result(0).ty()
            && self.op.operands().eq(other.op.operands())
    }
}

impl Eq for Expression<'_> {}

fn merge_equal(function: Func) {
    let cfg = Cfg::new(function.blocks());
    let (mut known, mut epoch) = (FxHashMap::default(), 0);
    for block in cfg.in_preorder() {
        epoch += 1;
        for op in cfg.blocks[block].ops() {
            let is_pure = op.is_pure();
            if !is_pure && !op.is_removable() {
                epoch += 1;
            } else if op.result_count() == 1 && !op.result(0).is_used() {
                op.erase();
            } else if op.result_count() == 1 && op.region_count() == 0 && !op.is::<Local>() {
                let expression = Expression::new(op, if is_pure { 0 } else { epoch });
                match known.entry(expression).or_insert((op, block)) {
                    (first, _) if *first == op => {}
                    (first, home) if cfg.dominates(*home, block) => {
                        op.replace_with(first.result(0))
                    }
                    // In this order of blocks, an op that does not dominate never will again.
                    stale => *stale = (op, block),
                }
            }
        }
    }
}

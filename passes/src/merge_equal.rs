//! Common subexpressions. MLIR's `--cse` does the same, but spends a tenth of a compilation on
//! hashing ops.

use rustc_hash::FxHashMap;
use shale_define::{Attribute, List, Named, Op, Pass, Type, Value, stock::func::Func};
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

/// What equal ops share, as far as it is cheap to find.
#[derive(PartialEq, Eq, Hash)]
struct Key<'c> {
    name: &'c [u8],
    operands: List<Value<'c>>,
    ty: Type<'c>,
    /// A stock op builds its attributes on demand, so those are compared last.
    attributes: &'c [Named<'c>],
    constant: Option<Attribute<'c>>,
    /// For a read: a number that changes with each write and each block.
    epoch: Option<u32>,
}

fn merge_equal(function: Func) {
    let cfg = Cfg::new(function.blocks());
    let (mut known, mut epoch) = (FxHashMap::<Key, List<(Op, usize)>>::default(), 0);
    let mut work = vec![0];
    while let Some(block) = work.pop() {
        work.extend(cfg.children[block].iter().rev());
        epoch += 1;
        for op in cfg.blocks[block].ops() {
            let is_pure = op.is_pure();
            if !is_pure && !op.is_removable() {
                epoch += 1;
            } else if op.result_count() == 1 && !op.result(0).is_used() {
                op.erase();
            } else if op.result_count() == 1 && op.region_count() == 0 && !op.is::<Local>() {
                let key = Key {
                    name: op.name_bytes(),
                    operands: op.operands().collect(),
                    ty: op.result(0).ty(),
                    attributes: op.definition().map_or(&[], |_| op.attributes()),
                    constant: op.result(0).constant(),
                    epoch: (!is_pure).then_some(epoch),
                };
                // In this order of blocks, an op that does not dominate never will again.
                let alike = known.entry(key).or_default();
                alike.retain(|&mut (_, home)| cfg.dominates(home, block));
                match alike.iter().find(|(other, _)| other.attributes() == op.attributes()) {
                    Some((other, _)) => op.replace_with(other.result(0)),
                    None => alike.push((op, block)),
                }
            }
        }
    }
}

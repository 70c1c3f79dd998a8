//! Keeps values flowing while blocks are rearranged, by putting them in locals for a while.

use rustc_hash::FxHashMap;
use shale_define::{
    Block, Builder, Edge, Op, Value,
    stock::{cf, func::Func},
};
use shale_hlsl::{self as hlsl, Load, Store};

use crate::{analysis::Cfg, edit};

/// Afterwards no edge carries a value. Gives each new local with the block that reads it.
pub fn demote_arguments(function: Func) -> Vec<(Value, Block)> {
    let blocks: Vec<_> = function.blocks().blocks().collect();
    let locals: FxHashMap<_, _> = blocks[1..]
        .iter()
        .flat_map(|block| block.arguments())
        .map(|it| (it, edit::local_for(function, it)))
        .collect();
    for branch in blocks.iter().filter_map(|block| block.last()) {
        let mut stored = FxHashMap::default();
        for (index, Edge { block, arguments }) in Vec::from_iter(branch.edges())
            .into_iter()
            .enumerate()
            .filter(|(_, it)| !it.arguments.is_empty())
        {
            // Storing before the branch does the other edges no harm, unless one leads to the same block.
            let builder = Builder::before(branch);
            let mut target = block;
            match stored.get(&block) {
                Some(earlier) if *earlier == arguments => {}
                earlier => {
                    if earlier.is_some() {
                        target = function.blocks().add_block();
                        builder.move_before(cf::br(
                            &Builder::at_end(target, branch.location()),
                            block,
                        ));
                    }
                    block.arguments().zip(&arguments).for_each(|(argument, &value)| {
                        _ = Store::build(&builder, locals[&argument], value)
                    });
                    stored.entry(block).or_insert(arguments);
                }
            }
            branch.set_edge(index, &target.into());
        }
    }
    let mut readers = Vec::new();
    for &block in &blocks[1..] {
        for (index, argument) in block.arguments().enumerate().rev() {
            argument.replace_uses(
                Load::build(&Builder::at_start(block, argument.location()), locals[&argument])
                    .value(),
            );
            readers.push((locals[&argument], block));
            block.remove_argument(index);
        }
    }
    readers
}

/// Repairs each use that its value no longer dominates.
pub fn restore_dominance(function: Func) {
    let (cfg, mut locals) = (Cfg::new(function.blocks()), FxHashMap::default());
    let mut work: Vec<Op> = cfg.blocks.iter().flat_map(|block| block.ops()).collect();
    while let Some(op) = work.pop() {
        let here = op.block().and_then(|block| cfg.number(block));
        for (index, value) in op.operands().enumerate() {
            let home = value.block().and_then(|block| cfg.number(block));
            let Some(source) = value
                .op()
                .filter(|_| home.zip(here).is_some_and(|(home, here)| !cfg.dominates(home, here)))
            else {
                continue;
            };
            let builder = Builder::before(op);
            // A reference cannot be merged, and a constant may have to stay one. Both can be made again.
            let repaired = if hlsl::is_reference(value.ty()) && source.is_pure()
                || value.constant().is_some()
            {
                work.push(builder.copy(source));
                work[work.len() - 1].result(0)
            } else {
                let local = *locals.entry(value).or_insert_with(|| edit::spill(function, value));
                Load::build(&builder, local).value()
            };
            op.set_operand(index, repaired);
        }
    }
}

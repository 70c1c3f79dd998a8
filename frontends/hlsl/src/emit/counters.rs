//! The order in which DXC makes the counters of `RWStructuredBuffer`s, and so binds them.
//!
//! It makes one when a buffer first counts, or is assigned, passed or returned. It reads functions
//! in the order of their first calls, and skips what a constant condition rules out.

use rustc_hash::FxHashSet;
use shale_define::{
    Block, List, Op, Symbol, SymbolTable,
    stock::func::{Call, Func, Return},
};
use shale_hlsl::{self as hlsl, Access};

fn live_successors(block: Block) -> List<Block> {
    let Some(branch) = block.last() else { return List::new() };
    match branch.is_named("cf.cond_br").then(|| branch.operand(0).as_int()).flatten() {
        Some(truth) => branch.successors().skip(usize::from(truth == 0)).take(1).collect(),
        None => branch.successors().collect(),
    }
}

fn live_ops(function: Func) -> impl Iterator<Item = Op> {
    let (mut live, mut work) = (FxHashSet::default(), vec![function.body()]);
    while let Some(block) = work.pop() {
        if live.insert(block) {
            work.extend(live_successors(block));
        }
    }
    function.blocks().blocks().filter(move |it| live.contains(it)).flat_map(Block::ops)
}

fn needs_counters(op: Op) -> bool {
    op.is::<hlsl::CounterOf>() || op.is::<hlsl::Store>() || op.is::<Call>() || op.is::<Return>()
}

/// Sets `counter_order` on the buffers that the functions of `roots` reach.
pub fn state_order<'a>(module: Op<'a>, roots: impl Iterator<Item = Symbol<'a>>) {
    let (symbols, mut queue) = (SymbolTable::new(module), Vec::from_iter(roots));
    let (mut queued, mut next, mut turns) = (FxHashSet::from_iter(queue.iter().copied()), 0, 0..);
    let lacks_order = |it: &hlsl::Resource| {
        it.ty().cast().and_then(hlsl::StructuredBuffer::access) == Some(Access::ReadWrite)
            && it.counter_order().is_none()
    };
    while let Some(&name) = queue.get(next) {
        next += 1;
        for op in symbols.get(name).into_iter().flat_map(live_ops).filter(|&op| needs_counters(op))
        {
            queue.extend(op.cast().map(Call::callee).filter(|&it| queued.insert(it)));
            let handles = op.operands().filter_map(|it| it.defined_by::<hlsl::Handle>());
            let buffers = handles.filter_map(|it| symbols.get(it.resource()));
            buffers.filter(lacks_order).for_each(|it| it.set_counter_order(turns.next()));
        }
    }
}

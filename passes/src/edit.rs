//! Edits to functions that several passes share.

use rustc_hash::FxHashMap;
use shale_define::{
    Block, Builder, Context, List, Module, Op, OpView, Region, Type, Value, stock::func::Func,
};
use shale_hlsl as hlsl;

/// The functions that have a body.
pub fn functions<'c>(module: &Module<'c>) -> Vec<Func<'c>> {
    all::<Func>(module.op().region(0))
        .into_iter()
        .filter(|function| function.blocks().entry().is_some())
        .collect()
}

/// Whether there may be such an op. Most kinds are rare, and a walk over a long function misses the
/// cache at each op.
pub fn can_exist<'c, T: OpView<'c>>(context: Context<'c>) -> bool {
    context.has_registered(T::definition().name)
}

/// The ops of one kind that are directly in `region`.
pub fn all<'c, T: OpView<'c>>(region: Region<'c>) -> Vec<T> {
    match region.ops().next().is_some_and(|first| can_exist::<T>(first.context())) {
        true => region.ops().filter_map(Op::cast).collect(),
        false => Vec::new(),
    }
}

/// The ops of one kind in all functions.
pub fn everywhere<'c, T: OpView<'c>>(module: &Module<'c>) -> Vec<T> {
    functions(module).into_iter().flat_map(|function| all(function.blocks())).collect()
}

/// Moves the ops after `op` to a new block, whose arguments take over the uses of `op`'s results.
pub fn split_after(op: Op) -> Block {
    let rest = op.block().expect("the op is in a block").add_next();
    op.next().inspect(|&next| rest.take_from(next));
    op.results()
        .for_each(|result| result.replace_uses(rest.add_argument(result.ty(), op.location())));
    rest
}

/// Erases `op` if it is dead, and then the ops that were there only for it.
pub fn erase_if_dead(op: Op) {
    let mut work = vec![op];
    while let Some(op) = work.pop() {
        if op.block().is_some() && op.is_dead() {
            work.extend(op.operands().filter_map(Value::op));
            op.erase();
        }
    }
}

/// Erases `op`, and then the ops that were there only for it.
pub fn erase_with_operands(op: Op) {
    let operands: List<_> = op.operands().filter_map(Value::op).collect();
    op.erase();
    operands.into_iter().for_each(erase_if_dead);
}

/// The edges into each block, as a terminator and the index of its successor.
pub type Incoming<'c> = FxHashMap<Block<'c>, List<(Op<'c>, usize)>>;

pub fn incoming_edges(region: Region) -> Incoming {
    let mut edges: FxHashMap<_, List<_>> = FxHashMap::default();
    for terminator in region.blocks().filter_map(Block::last) {
        for (index, target) in terminator.successors().enumerate() {
            edges.entry(target).or_default().push((terminator, index));
        }
    }
    edges
}

/// What each edge gives to `argument`, unless it is a parameter or no argument at all.
pub fn arriving<'c>(argument: Value<'c>, incoming: &Incoming<'c>) -> Option<List<Value<'c>>> {
    let (block, index) = argument.as_argument()?;
    let given = |&(branch, edge): &(Op<'c>, usize)| {
        branch.operand(branch.edge_operands(edge).start + index)
    };
    Some(incoming.get(&block)?.iter().map(given).collect())
}

/// Removes an unused argument, and what each of the block's `edges` gives to it.
pub fn remove_argument(block: Block, index: usize, edges: &[(Op, usize)]) {
    stop_passing(index, edges);
    block.remove_argument(index);
}

pub fn stop_passing(index: usize, edges: &[(Op, usize)]) {
    for &(terminator, successor) in edges {
        let mut edge = terminator.edge(successor);
        edge.arguments.remove(index);
        terminator.set_edge(successor, &edge);
    }
}

/// Replaces each block argument of a `wanted` type with one for each of its parts.
pub fn flatten_arguments<'c>(region: Region<'c>, wanted: impl Fn(Type<'c>) -> bool) -> bool {
    let has_wanted = |block: &Block<'c>| block.arguments().any(|argument| wanted(argument.ty()));
    let blocks: Vec<_> = region.blocks().skip(1).filter(has_wanted).collect();
    let incoming = if blocks.is_empty() { FxHashMap::default() } else { incoming_edges(region) };
    for &block in &blocks {
        let edges = incoming.get(&block).map_or(&[][..], |edges| edges);
        while let Some(index) = block.arguments().position(|argument| wanted(argument.ty())) {
            let whole = block.argument(index);
            let parts: List<_> = hlsl::parts(whole.ty())
                .map(|ty| block.add_argument(hlsl::value_type(ty), whole.location()))
                .collect();
            whole.replace_uses(hlsl::join(
                &Builder::at_start(block, whole.location()),
                whole.ty(),
                &parts,
            ));
            for &(terminator, successor) in edges {
                let mut edge = terminator.edge(successor);
                edge.arguments
                    .extend(hlsl::split(&Builder::before(terminator), edge.arguments[index]));
                terminator.set_edge(successor, &edge);
            }
            remove_argument(block, index, edges);
        }
    }
    !blocks.is_empty()
}

/// A new local, at the function's start, that can hold `value`.
pub fn local_for<'c>(function: Func<'c>, value: Value<'c>) -> Value<'c> {
    hlsl::Local::build(&Builder::at_start(function.body(), value.location()), value.ty()).pointer()
}

/// A new local that gets `value`, which is not a parameter, where that is defined.
pub fn spill<'c>(function: Func<'c>, value: Value<'c>) -> Value<'c> {
    let local = local_for(function, value);
    let home = || Builder::at_start(value.block().expect("it is defined"), value.location());
    hlsl::Store::build(&value.op().map_or_else(home, Builder::after), local, value);
    local
}

/// Moves the function's locals to its start, where they dominate everything, and returns them.
pub fn hoist_locals(function: Func) -> Vec<hlsl::Local> {
    let locals = all::<hlsl::Local>(function.blocks());
    if let Some(first) = function.body().ops().find(|op| !op.is::<hlsl::Local>()) {
        locals.iter().for_each(|local| local.move_before(first));
    }
    locals
}

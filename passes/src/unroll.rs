//! Writes out the `[unroll]` loops that a sample's offset depends on. Drivers unroll well by
//! themselves, but an offset must be a constant before they see it.
//!
//! Iterations are peeled off with their tests, and folding then drops the loop. So no count is needed.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{
    Attribute, Block, Builder, Edge, Module, Op, Pass, Result, Step, SymbolTable, Value,
    stock::func::Func,
};
use shale_hlsl::{self as hlsl, Hint};

use crate::{
    analysis::{Cfg, Loops},
    edit, memory,
};

pub static PASS: Pass = Pass {
    name: "hlsl-unroll-offsets",
    summary: "Write out the loops marked unroll on which the offset of a sample depends",
    options: &[],
    run: |module, _| run(module),
};

const ITERATIONS_EACH_ROUND: usize = 4;
/// For 256 iterations, the test that follows them, and short loops inside the last.
const MOST_ROUNDS: usize = 256 / ITERATIONS_EACH_ROUND + 8;
/// No round starts once this many ops have been copied.
const MOST_COPIES: usize = 200_000;

fn run(module: &Module) -> Result<()> {
    let (symbols, mut copies) = (LazyCell::new(|| SymbolTable::new(module.op())), 0);
    for _ in 0..MOST_ROUNDS {
        let mut has_changed = false;
        for function in edit::functions(module) {
            let Some(Sources { headers, loads }) = sources(function) else { continue };
            let has_folded = loads.into_iter().filter(|&it| fold_table(&symbols, it)).count() > 0;
            let mut loops = outermost(function, &symbols, |header| headers.contains(&header))?;
            // An offset that a branch picks, or that comes through memory, does not show its loop.
            if loops.is_empty() && !has_folded {
                loops = outermost(function, &symbols, |_| true)?;
            }
            has_changed |= has_folded || !loops.is_empty();
            let mut incoming = edit::incoming_edges(function.blocks());
            for blocks in loops {
                copies += ITERATIONS_EACH_ROUND * blocks.iter().flat_map(|it| it.ops()).count();
                peel(function, &blocks, &mut incoming);
            }
        }
        if !has_changed || copies > MOST_COPIES {
            break;
        }
        Step::from(&memory::SIMPLIFY).run(module)?;
    }
    Ok(())
}

fn is_marked(branch: Op) -> bool {
    branch.get(hlsl::HINT) == Some(Hint::Unroll)
}

/// What keeps offsets from being constants.
#[derive(Default)]
struct Sources<'c> {
    /// Of loops that are marked.
    headers: FxHashSet<Block<'c>>,
    loads: Vec<hlsl::Load<'c>>,
}

/// `None` if every offset is a constant.
fn sources(function: Func) -> Option<Sources> {
    let samples = edit::all::<hlsl::Sample>(function.blocks());
    let offsets = samples.into_iter().filter_map(hlsl::Sample::offset);
    let mut work = Vec::from_iter(offsets.filter(|it| it.constant().is_none()));
    if work.is_empty() {
        return None;
    }
    let (mut sources, mut seen) = (Sources::default(), FxHashSet::default());
    let incoming = LazyCell::new(|| edit::incoming_edges(function.blocks()));
    while let Some(value) = work.pop() {
        if !seen.insert(value) {
            continue;
        }
        sources.loads.extend(value.defined_by::<hlsl::Load>());
        work.extend(value.op().into_iter().flat_map(Op::operands));
        work.extend(edit::arriving(value, &incoming).into_iter().flatten());
        if let Some((block, _)) = value.as_argument()
            && incoming.get(&block).is_some_and(|edges| edges.iter().any(|it| is_marked(it.0)))
        {
            sources.headers.insert(block);
            // Its test may need the counter of a loop around it.
            work.extend(block.last().into_iter().flat_map(Op::operands));
        }
    }
    Some(sources)
}

/// The value of the constant global that `pointer` points to.
fn table<'c>(symbols: &SymbolTable<'c>, pointer: Value<'c>) -> Option<Attribute<'c>> {
    let global: hlsl::Global = symbols.get(pointer.defined_by::<hlsl::Variable>()?.global())?;
    global.initial().filter(|_| global.space() == hlsl::Space::Constant)
}

/// Replaces a load from a fixed place in a constant with that part of the constant.
fn fold_table<'c>(symbols: &SymbolTable<'c>, load: hlsl::Load<'c>) -> bool {
    let (mut pointer, mut path) = (load.pointer(), Vec::new());
    while let Some(step) = pointer.op().filter(|op| !op.is::<hlsl::Variable>()) {
        let element = step.cast::<hlsl::Index>().and_then(|it| it.index().as_int());
        let member = step.cast::<hlsl::MemberPtr>().map(|it| it.member().into());
        let Some(index) = element.or(member) else { return false };
        path.push(index as usize);
        pointer = step.operand(0);
    }
    let step = |whole: Attribute<'c>, &index: &usize| match whole.as_array() {
        _ if whole.is_unit() => Some(whole),
        Some(parts) => parts.get(index).copied(),
        None => whole.as_elements()?.get(index).copied(),
    };
    let ty = load.value().ty();
    let part = table(symbols, pointer).and_then(|whole| path.iter().rev().try_fold(whole, step));
    let part = part.and_then(|it| if it.is_unit() { hlsl::Constant::zero(ty) } else { Some(it) });
    part.inspect(|&part| load.replace_with(hlsl::constant(&Builder::before(*load), part, ty)))
        .is_some()
}

/// Whether `test` has an operand that only a run can tell. A part of `&&` or `||` may decide alone.
fn awaits_run<'c>(symbols: &SymbolTable<'c>, test: Value<'c>) -> bool {
    let (mut work, mut seen) = (vec![test], FxHashSet::default());
    while let Some(value) = work.pop() {
        let Some(op) = value.op().filter(|&op| seen.insert(op)) else { continue };
        let is_input = op.is::<hlsl::Variable>() && table(symbols, value).is_none();
        if is_input || op.is::<hlsl::Handle>() || op.is::<hlsl::SystemValue>() {
            return true;
        } else if !op.operands().any(|it| it.ty().scalar().is_bool()) {
            work.extend(op.operands());
        }
    }
    false
}

/// The headers of the marked loops that have a way out which folding may take.
fn countable<'c>(cfg: &Cfg<'c>, loops: &Loops, symbols: &SymbolTable<'c>) -> FxHashSet<usize> {
    let has_mark = |&header: &usize| {
        cfg.predecessors[header].iter().filter_map(|&it| cfg.blocks[it].last()).any(is_marked)
    };
    let left = cfg.blocks.iter().enumerate().filter_map(|(number, block)| {
        let (header, branch) = (loops.innermost[number]?, block.last()?);
        let mut targets = branch.successors().filter_map(|it| cfg.number(it));
        let leaves = targets.any(|target| loops.around(target).all(|it| it != header));
        // The block of a `break` is in the loop if it uses the loop's token.
        let may_fold = || branch.successor_count() == 1 || !awaits_run(symbols, branch.operand(0));
        (leaves && may_fold()).then_some(header)
    });
    FxHashSet::from_iter(left).into_iter().filter(has_mark).collect()
}

/// The blocks of each wanted loop that can be written out and is in no other, after their dominators.
fn outermost<'c>(
    function: Func<'c>,
    symbols: &SymbolTable<'c>,
    is_wanted: impl Fn(Block<'c>) -> bool,
) -> Result<Vec<Vec<Block<'c>>>> {
    let cfg = Cfg::new(function.blocks());
    let (loops, mut wanted) = (Loops::new(&cfg)?, vec![Vec::new(); cfg.blocks.len()]);
    let mut headers = countable(&cfg, &loops, symbols);
    headers.retain(|&it| is_wanted(cfg.blocks[it]));
    for (number, &block) in cfg.blocks.iter().enumerate() {
        if let Some(header) = loops.around(number).filter(|it| headers.contains(it)).last() {
            wanted[header].push(block);
        }
    }
    wanted.retain(|blocks| !blocks.is_empty());
    Ok(wanted)
}

/// Puts copies of a loop before it. `blocks` starts with the header. `incoming` stays right for the
/// blocks outside it.
fn peel<'c>(function: Func<'c>, blocks: &[Block<'c>], incoming: &mut edit::Incoming<'c>) {
    let (header, inside) = (blocks[0], FxHashSet::from_iter(blocks.iter().copied()));
    let is_outside = |op: Op<'c>| op.block().is_some_and(|it| !inside.contains(&it));
    let results = |block: &Block<'c>| block.arguments().chain(block.ops().flat_map(Op::results));
    for value in Vec::from_iter(blocks.iter().flat_map(results)) {
        pass_through_local(function, value, is_outside);
    }
    let mut entries = incoming.remove(&header).unwrap_or_default();
    entries.retain(|it| is_outside(it.0));
    for _ in 0..ITERATIONS_EACH_ROUND {
        let copies = copy(function, blocks);
        for (branch, edge) in entries.drain(..) {
            branch.set_edge(edge, &Edge::new(copies[&header], branch.edge(edge).arguments));
        }
        for branch in blocks.iter().filter_map(|it| copies[it].last()) {
            for (index, edge) in Vec::from_iter(branch.edges()).into_iter().enumerate() {
                if edge.block == header {
                    branch.set(hlsl::HINT, None::<Hint>);
                    entries.push((branch, index));
                } else if let Some(&copy) = copies.get(&edge.block) {
                    branch.set_edge(index, &Edge::new(copy, edge.arguments));
                } else {
                    incoming.entry(edge.block).or_default().push((branch, index));
                }
            }
        }
    }
}

/// After the loop, a value may come from any of the copies.
fn pass_through_local<'c>(
    function: Func<'c>,
    value: Value<'c>,
    is_outside: impl Fn(Op<'c>) -> bool,
) {
    let uses = Vec::from_iter(value.uses().into_iter().filter(|it| is_outside(it.op)));
    if uses.is_empty() {
        return;
    }
    let local = edit::spill(function, value);
    uses.into_iter()
        .for_each(|it| it.set(hlsl::Load::build(&Builder::before(it.op), local).value()));
}

/// A copy of each block, whose branches still go to the old ones.
fn copy<'c>(function: Func<'c>, blocks: &[Block<'c>]) -> FxHashMap<Block<'c>, Block<'c>> {
    let mut values = FxHashMap::default();
    let copy = |&old: &Block<'c>| {
        let new = function.blocks().add_block();
        values.extend(old.arguments().map(|it| (it, new.add_argument(it.ty(), it.location()))));
        for op in old.ops() {
            let copy = Builder::at_end(new, op.location()).copy(op);
            for (index, operand) in op.operands().enumerate() {
                values.get(&operand).inspect(|&&value| copy.set_operand(index, value));
            }
            values.extend(op.results().zip(copy.results()));
        }
        (old, new)
    };
    blocks.iter().map(copy).collect()
}

//! Reads the parts of read-only memory where they are used, and not from a copy.
//!
//! Shaders pass and return whole cbuffers by value. Taken at its word, that has each invocation copy
//! every array in one before it indexes it.

use rustc_hash::FxHashSet;
use shale_define::{Block, Builder, Op, Pass, Result, Value, stock::func::Func};
use shale_hlsl as hlsl;

use crate::{analysis::Cfg, edit, simplify};

pub static PASS: Pass = Pass {
    name: "hlsl-read-in-place",
    summary: "Read from a read-only resource in place of a copy of its structs and arrays",
    options: &[],
    run: |module, _| edit::functions(module).into_iter().try_for_each(run),
};

fn run(function: Func) -> Result<()> {
    let loads = edit::all::<hlsl::Load>(function.blocks());
    if !loads.into_iter().any(|it| source(it.value()).is_some()) {
        return Ok(());
    }
    // The result of an inlined call may be the argument of a block.
    simplify::straighten(function.blocks());
    let (cfg, mut touched) = (Cfg::new(function.blocks()), FxHashSet::default());
    for (number, block) in cfg.blocks.iter().enumerate() {
        for op in Vec::from_iter(block.ops()) {
            if let Some(extract) = op.cast::<hlsl::Extract>()
                && let Some(whole) = source(extract.aggregate())
            {
                let builder = Builder::before(op);
                let part = hlsl::part_pointer(&builder, whole, extract.index() as usize);
                op.replace_with(hlsl::Load::build(&builder, part).value());
            } else if let Some(store) = op.cast::<hlsl::Store>()
                && let Some(original) = source(store.value())
                && !touched.contains(&store.pointer())
                && is_only_copy(store, original, |it| {
                    cfg.number(it).is_some_and(|it| cfg.dominates(number, it))
                })
            {
                store.pointer().replace_uses(original);
                op.erase();
            } else {
                touched.extend(op.operands().filter(|it| it.defined_by::<hlsl::Local>().is_some()));
            }
        }
    }
    Ok(())
}

/// The pointer that a struct or an array was loaded from, if nothing can write there.
fn source(value: Value) -> Option<Value> {
    let is_whole = value.ty().is::<hlsl::Struct>() || value.ty().is::<hlsl::Array>();
    let pointer = value.defined_by::<hlsl::Load>().filter(|_| is_whole)?.pointer();
    let mut steps = std::iter::successors(pointer.op(), |step| step.operands().next()?.op());
    let root = steps.find(|&op| !takes_part(op))?;
    let is_resource =
        root.is::<hlsl::Contents>() || root.is::<hlsl::Element>() || root.is::<hlsl::Bytes>();
    let resource: hlsl::AnyResource =
        root.operands().next().filter(|_| is_resource)?.ty().cast()?;
    (!resource.is_writable()).then_some(pointer)
}

fn takes_part(op: Op) -> bool {
    op.is::<hlsl::MemberPtr>() || op.is::<hlsl::Index>()
}

/// Whether `store` fills a local that is otherwise only read, and only in blocks that come after.
fn is_only_copy<'c>(
    store: hlsl::Store<'c>,
    original: Value<'c>,
    comes_after: impl Fn(Block<'c>) -> bool,
) -> bool {
    let local = store.pointer();
    if local.defined_by::<hlsl::Local>().is_none() || local.ty() != original.ty() {
        return false;
    }
    let mut work = vec![local];
    while let Some(pointer) = work.pop() {
        for user in pointer.uses().into_iter().map(|it| it.op).filter(|&it| it != *store) {
            if !(takes_part(user) || user.is::<hlsl::Load>())
                || !user.block().is_some_and(&comes_after)
            {
                return false;
            }
            work.extend(user.results().filter(|_| takes_part(user)));
        }
    }
    true
}

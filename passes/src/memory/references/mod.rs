//! Vulkan cannot choose between handles or pointers at run time. It can choose between indices.
//!
//! A reference is a chain of pure ops from a resource or a variable. Its *shape* is that chain
//! without its indices. Where references merge, in a block argument or a select, the indices are
//! merged instead, with a number that tells the shapes apart. Each use then rebuilds its chain, in
//! a branch for each shape if there are several.

mod choice;
mod shapes;

use shale_define::{
    Block, Builder, Edge, List, Op, Type, Use, Value,
    stock::{
        arith::{self, IntegerPredicate, Select},
        cf,
        func::Func,
    },
};
use shale_hlsl::{self as hlsl, is_reference};

pub use self::shapes::inputs;
use self::{
    choice::{Choice, choices},
    shapes::{Shapes, is_link},
};
use crate::{analysis::Cfg, edit};

/// Says whether it changed anything. The old merges are left for dead-code removal.
pub fn resolve(function: Func) -> bool {
    let region = function.blocks();
    let is_merge = |value: &Value| hlsl::holds_reference(value.ty());
    let selects: Vec<_> =
        edit::all::<Select>(region).into_iter().filter(|it| is_merge(&it.result())).collect();
    if selects.is_empty()
        && !region.blocks().skip(1).flat_map(Block::arguments).any(|it| is_merge(&it))
    {
        return false;
    }
    if flatten_aggregates(function, &selects) {
        return true;
    }
    edit::hoist_locals(function);
    let incoming = edit::incoming_edges(region);
    let values = Cfg::new(region)
        .blocks
        .into_iter()
        .flat_map(|block| block.arguments().chain(block.ops().flat_map(Op::results)));
    let references: Vec<_> = values.filter(|value| is_reference(value.ty())).collect();
    let mut shapes = Shapes::of(&references, &incoming);
    let choices = choices(&references, &mut shapes, &incoming);
    let is_user = |at: &Use| {
        !(is_link(at.op)
            || at.op.is::<Select>()
            || at.op.successor_count() > 0
            || at.op.is::<hlsl::Construct>()
            || at.op.is::<hlsl::Insert>()
            || at.op.is::<hlsl::Store>() && at.index == 1)
    };
    let mut any = false;
    for (value, choice) in references.iter().filter_map(|value| Some((value, choices.get(value)?)))
    {
        // From the last use back, so that a block is not moved again and again.
        for at in value
            .uses()
            .into_iter()
            .filter(|at| choice.is_merged && !choice.options.is_empty() && is_user(at))
        {
            rebuild_at(at, choice, &shapes);
            any = true;
        }
    }
    any
}

/// Takes apart the structs and arrays of references that are merged.
fn flatten_aggregates<'c>(function: Func<'c>, selects: &[Select<'c>]) -> bool {
    let is_bundle = |ty: Type<'c>| !is_reference(ty) && hlsl::holds_reference(ty);
    let mut changed = edit::flatten_arguments(function.blocks(), is_bundle);
    for select in selects.iter().filter(|it| is_bundle(it.result().ty())) {
        let builder = Builder::before(**select);
        let pairs = hlsl::split(&builder, select.if_true())
            .into_iter()
            .zip(hlsl::split(&builder, select.if_false()));
        let parts: List<_> = pairs
            .map(|(if_true, if_false)| {
                arith::select(&builder, select.condition(), if_true, if_false)
            })
            .collect();
        select.replace_with(hlsl::join(&builder, select.result().ty(), &parts));
        changed = true;
    }
    changed
}

fn rebuild_at<'c>(at: Use<'c>, choice: &Choice<'c>, shapes: &Shapes<'c>) {
    let builder = Builder::before(at.op);
    let Some((selector, block)) = choice.selector.zip(at.op.block()) else {
        // An op that takes the reference twice may have been replaced for its other operand.
        if at.op.block().is_some() {
            at.set(shapes.rebuild(&builder, &choice.options[0]));
        }
        return;
    };
    let rest = edit::split_after(at.op);
    let arms = choice.options.iter().map(|option| {
        builder.move_to_end(block.add_next());
        let reference = shapes.rebuild(&builder, option);
        let copy = builder.copy(at.op);
        copy.set_operand(at.index, reference);
        cf::br(&builder, Edge::new(rest, copy.results()));
        Edge::from(copy.block().expect("the copy is in its arm"))
    });
    let arms: Vec<_> = arms.collect();
    builder.move_to_end(block);
    let tags = Vec::from_iter(choice.tags.iter().map(|&tag| tag as u64));
    match &arms[..] {
        [first, second] => cf::cond_br(
            &builder,
            arith::compare(
                &builder,
                IntegerPredicate::Eq,
                selector,
                arith::i32(&builder, tags[0] as i64),
            ),
            first.clone(),
            second.clone(),
        ),
        _ => cf::switch(&builder, selector, &tags[1..], &arms),
    };
    at.op.erase();
}

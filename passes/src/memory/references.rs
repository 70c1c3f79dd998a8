//! Vulkan cannot choose between handles or pointers at run time. It can choose between indices.
//!
//! A reference is a chain of pure ops from a resource or a variable. Its *shape* is that chain
//! without its indices. Where references merge, in a block argument or a select, the indices are
//! merged instead, with a number that tells the shapes apart. Each use then rebuilds its chain, in
//! a branch for each shape if there are several.

use rustc_hash::FxHashMap;
use shale_define::{
    Block, Builder, Edge, List, Named, Op, Type, Use, Value,
    stock::{
        arith::{self, IntegerPredicate, Poison, Select},
        cf,
        func::Func,
    },
};
use shale_hlsl::{self as hlsl, is_reference};

use crate::{
    analysis::Cfg,
    edit::{self, Incoming},
};

/// A longer chain is taken to grow for ever, around a loop.
const LONGEST: usize = 64;

/// An index into [`Shapes::links`].
type Shape = usize;

struct Link<'c> {
    before: Option<Shape>,
    /// One of the ops that have this shape.
    template: Op<'c>,
    length: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'c> {
    Local(Op<'c>),
    Pure(Option<Shape>, &'c str, &'c [Named<'c>], Type<'c>, List<Type<'c>>),
}

#[derive(Default)]
struct Shapes<'c> {
    links: Vec<Link<'c>>,
    known: FxHashMap<Key<'c>, Shape>,
    /// The shapes that each reference may have, or `None` if it cannot be rebuilt.
    possible: FxHashMap<Value<'c>, Option<List<Shape>>>,
}

/// The reference that a link of a chain starts from.
fn base(link: Op) -> Option<Value> {
    link.operands().next().filter(|first| is_reference(first.ty()))
}

fn indices(link: Op) -> impl Iterator<Item = Value> {
    link.operands().skip(usize::from(base(link).is_some()))
}

fn is_link(op: Op) -> bool {
    let gives_reference = op.result_count() == 1 && is_reference(op.result(0).ty());
    gives_reference
        && op.definition().is_some()
        && (op.is::<hlsl::Local>() || op.is_pure())
        && !indices(op).any(|it| hlsl::holds_reference(it.ty()))
}

/// What flows into a block argument or a select.
pub fn inputs<'c>(value: Value<'c>, incoming: &Incoming<'c>) -> Option<List<Value<'c>>> {
    let sides = |select: Select<'c>| List::from_slice(&[select.if_true(), select.if_false()]);
    value.defined_by().map(sides).or_else(|| edit::arriving(value, incoming))
}

impl<'c> Shapes<'c> {
    fn extend(&mut self, before: Option<Shape>, op: Op<'c>) -> Option<Shape> {
        let length =
            Some(before.map_or(1, |it| self.links[it].length + 1)).filter(|&it| it <= LONGEST)?;
        let key = match op.is::<hlsl::Local>() {
            true => Key::Local(op),
            false => Key::Pure(
                before,
                op.name(),
                op.attributes(),
                op.result(0).ty(),
                indices(op).map(Value::ty).collect(),
            ),
        };
        Some(*self.known.entry(key).or_insert_with(|| {
            self.links.push(Link { before, template: op, length });
            self.links.len() - 1
        }))
    }

    fn so_far(&self, value: Value<'c>) -> Option<List<Shape>> {
        self.possible.get(&value).cloned().unwrap_or(Some(List::new()))
    }

    fn infer(&mut self, value: Value<'c>, incoming: &Incoming<'c>) -> Option<List<Shape>> {
        let mut shapes = List::new();
        if let Some(inputs) = inputs(value, incoming) {
            inputs
                .into_iter()
                .try_for_each(|input| self.so_far(input).map(|more| shapes.extend(more)))?;
        } else if value.defined_by::<Poison>().is_none() {
            let link = value.op().filter(|&op| is_link(op))?;
            let bases: List<_> = base(link).map_or(Some(List::from_slice(&[None])), |it| {
                Some(self.so_far(it)?.into_iter().map(Some).collect())
            })?;
            shapes =
                bases.into_iter().map(|before| self.extend(before, link)).collect::<Option<_>>()?;
        }
        shapes.sort_unstable();
        shapes.dedup();
        Some(shapes)
    }

    /// The links of a shape, from its root on.
    fn chain(&self, shape: Shape) -> List<Op<'c>> {
        let links =
            std::iter::successors(Some(&self.links[shape]), |link| Some(&self.links[link.before?]));
        List::from_iter(links.map(|link| link.template)).into_iter().rev().collect()
    }

    fn index_types(&self, shape: Shape) -> List<Type<'c>> {
        self.chain(shape).into_iter().flat_map(indices).map(Value::ty).collect()
    }

    fn rebuild(
        &self,
        builder: &Builder<'c>,
        (shape, values): &(Shape, List<Value<'c>>),
    ) -> Value<'c> {
        let mut values = values.iter().copied();
        let rebuilt = self.chain(*shape).into_iter().fold(None, |before, link| {
            if link.is::<hlsl::Local>() {
                return Some(link.result(0));
            }
            let copy = builder.copy(link);
            copy.set_operands(&List::from_iter(
                before.into_iter().chain(values.by_ref().take(indices(link).count())),
            ));
            Some(copy.result(0))
        });
        rebuilt.expect("a chain has a root")
    }
}

/// A reference as plain values.
#[derive(Clone, Default)]
struct Choice<'c> {
    /// The position of the option that holds, if there are several.
    selector: Option<Value<'c>>,
    options: List<(Shape, List<Value<'c>>)>,
    is_merged: bool,
}

impl<'c> Choice<'c> {
    /// Lays `values` out over `shapes`, as [`Self::flatten`] gives them.
    fn of_values(
        shapes: &Shapes<'c>,
        wanted: &[Shape],
        mut values: impl FnMut(Type<'c>) -> Value<'c>,
        int: Type<'c>,
    ) -> Self {
        let selector = (wanted.len() > 1).then(|| values(int));
        let options = wanted.iter().map(|&shape| {
            (shape, shapes.index_types(shape).into_iter().map(&mut values).collect())
        });
        Self { selector, options: options.collect(), is_merged: true }
    }

    /// The selector and the indices that say the same among the `wanted` shapes.
    fn flatten(
        &self,
        builder: &Builder<'c>,
        shapes: &Shapes<'c>,
        wanted: &[Shape],
    ) -> List<Value<'c>> {
        let mut values = List::new();
        if wanted.len() > 1 {
            let position =
                |shape| arith::i32(builder, wanted.binary_search(&shape).unwrap_or(0) as i64);
            let first = position(self.options.first().map_or(0, |it| it.0));
            values.push(self.selector.map_or(first, |selector| {
                self.options.iter().zip(0..).skip(1).fold(first, |others, ((shape, _), own)| {
                    arith::select(
                        builder,
                        arith::compare(
                            builder,
                            IntegerPredicate::Eq,
                            selector,
                            arith::i32(builder, own),
                        ),
                        position(*shape),
                        others,
                    )
                })
            }));
        }
        for &shape in wanted {
            match self.options.iter().find(|option| option.0 == shape) {
                Some((_, indices)) => values.extend_from_slice(indices),
                None => values.extend(
                    shapes.index_types(shape).into_iter().map(|ty| arith::poison(builder, ty)),
                ),
            }
        }
        values
    }
}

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
    let (mut shapes, mut changed) = (Shapes::default(), true);
    while std::mem::take(&mut changed) {
        for &value in &references {
            let inferred = shapes.infer(value, &incoming);
            changed |= shapes.possible.insert(value, inferred.clone()) != Some(inferred);
        }
    }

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

/// Makes the plain values of each reference that can be rebuilt. `references` is in dominance order.
fn choices<'c>(
    references: &[Value<'c>],
    shapes: &mut Shapes<'c>,
    incoming: &Incoming<'c>,
) -> FxHashMap<Value<'c>, Choice<'c>> {
    let (mut choices, mut arguments): (FxHashMap<_, Choice>, _) =
        (FxHashMap::default(), Vec::new());
    for &value in references {
        let Some(wanted) = shapes.so_far(value) else { continue };
        let int = Type::int(value.ty().context(), 32);
        let choice = if let Some((block, _)) = value.as_argument() {
            arguments.push((value, block, wanted.clone()));
            Choice::of_values(shapes, &wanted, |ty| block.add_argument(ty, value.location()), int)
        } else if let Some(select) = value.defined_by::<Select>() {
            let builder = Builder::before(*select);
            let [if_true, if_false] = [select.if_true(), select.if_false()]
                .map(|side| choices[&side].flatten(&builder, shapes, &wanted));
            let mut merged = if_true
                .into_iter()
                .zip(if_false)
                .map(|(lhs, rhs)| arith::select(&builder, select.condition(), lhs, rhs));
            Choice::of_values(
                shapes,
                &wanted,
                |_| merged.next().expect("there is a value for each"),
                int,
            )
        } else if let Some(link) = value.op().filter(|&op| is_link(op)) {
            let mut choice = base(link).map_or(
                Choice { options: List::from_elem((0, List::new()), 1), ..Choice::default() },
                |it| choices[&it].clone(),
            );
            for (shape, values) in &mut choice.options {
                *shape =
                    shapes.extend(base(link).map(|_| *shape), link).expect("the shape is known");
                values.extend(indices(link));
            }
            choice
        } else {
            Choice::default()
        };
        choices.insert(value, choice);
    }
    for (argument, block, wanted) in arguments {
        for (&(branch, index), input) in
            incoming[&block].iter().zip(inputs(argument, incoming).unwrap_or_default())
        {
            let mut edge = branch.edge(index);
            edge.arguments.extend(choices[&input].flatten(
                &Builder::before(branch),
                shapes,
                &wanted,
            ));
            branch.set_edge(index, &edge);
        }
    }
    choices
}

fn rebuild_at<'c>(at: Use<'c>, choice: &Choice<'c>, shapes: &Shapes<'c>) {
    let builder = Builder::before(at.op);
    let Some((selector, block)) = choice.selector.zip(at.op.block()) else {
        // An op that takes the reference twice may have been replaced for its other operand.
        return at
            .op
            .block()
            .into_iter()
            .for_each(|_| at.set(shapes.rebuild(&builder, &choice.options[0])));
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
    match &arms[..] {
        [first, second] => cf::cond_br(
            &builder,
            arith::compare(&builder, IntegerPredicate::Eq, selector, arith::i32(&builder, 0)),
            first.clone(),
            second.clone(),
        ),
        _ => cf::switch(&builder, selector, &Vec::from_iter(1..arms.len() as u64), &arms),
    };
    at.op.erase();
}

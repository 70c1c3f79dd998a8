//! Turns each reference into the plain values from which it can be rebuilt.

use rustc_hash::FxHashMap;
use shale_define::{
    Builder, List, Type, Value,
    stock::arith::{self, IntegerPredicate, Select},
};

use super::shapes::{Shape, Shapes, base, indices, inputs, is_link};
use crate::edit::Incoming;

/// A reference as plain values.
#[derive(Clone, Default)]
pub struct Choice<'c> {
    /// The tag of the option that holds, if there are several.
    pub selector: Option<Value<'c>>,
    /// For each option, its shape at the last merge. So a selector passes the next merge as it is,
    /// unless the chain has grown since.
    pub tags: List<Shape>,
    pub options: List<(Shape, List<Value<'c>>)>,
    /// Whether its chain passes through a block argument or a select.
    pub is_merged: bool,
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
        Self { selector, tags: wanted.into(), options: options.collect(), is_merged: true }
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
            let tag = |shape: Shape| arith::i32(builder, shape as i64);
            let retag = |selector| {
                let shapes = self.options.iter().map(|it| it.0);
                let grown = self.tags.iter().copied().zip(shapes).filter(|(old, new)| old != new);
                grown.fold(selector, |others, (old, new)| {
                    let holds = arith::compare(builder, IntegerPredicate::Eq, selector, tag(old));
                    arith::select(builder, holds, tag(new), others)
                })
            };
            let only = || tag(self.options.first().map_or(wanted[0], |it| it.0));
            values.push(self.selector.map_or_else(only, retag));
        }
        for &shape in wanted {
            match self.options.iter().find(|option| option.0 == shape) {
                Some((_, indices)) => values.extend(indices),
                None => values.extend(
                    shapes.index_types(shape).into_iter().map(|ty| arith::poison(builder, ty)),
                ),
            }
        }
        values
    }
}

/// Makes the plain values of each reference that can be rebuilt. `references` is in dominance order.
pub fn choices<'c>(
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
                Choice { options: List::from([(0, List::new())]), ..Choice::default() },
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

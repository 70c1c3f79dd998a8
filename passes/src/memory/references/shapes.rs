//! The shapes that each reference may have.

use rustc_hash::FxHashMap;
use shale_define::{
    Builder, List, Named, Op, Type, Value,
    stock::arith::{Poison, Select},
};
use shale_hlsl::{self as hlsl, is_reference};

use crate::edit::{self, Incoming};

/// A longer chain is taken to grow for ever, around a loop.
const LONGEST: usize = 64;

/// An index into [`Shapes::links`].
pub type Shape = usize;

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
pub struct Shapes<'c> {
    links: Vec<Link<'c>>,
    known: FxHashMap<Key<'c>, Shape>,
    /// The shapes that each reference may have, or `None` if it cannot be rebuilt.
    possible: FxHashMap<Value<'c>, Option<List<Shape>>>,
}

/// The reference that a link of a chain starts from.
pub fn base(link: Op) -> Option<Value> {
    link.operands().next().filter(|first| is_reference(first.ty()))
}

pub fn indices(link: Op) -> impl Iterator<Item = Value> {
    link.operands().skip(usize::from(base(link).is_some()))
}

pub fn is_link(op: Op) -> bool {
    let gives_reference = op.result_count() == 1 && is_reference(op.result(0).ty());
    gives_reference
        && op.definition().is_some()
        && (op.is::<hlsl::Local>() || op.is_pure())
        && !indices(op).any(|it| hlsl::holds_reference(it.ty()))
}

/// What flows into a block argument or a select.
pub fn inputs<'c>(value: Value<'c>, incoming: &Incoming<'c>) -> Option<List<Value<'c>>> {
    let sides = |select: Select<'c>| List::from([select.if_true(), select.if_false()]);
    value.defined_by().map(sides).or_else(|| edit::arriving(value, incoming))
}

impl<'c> Shapes<'c> {
    /// Infers the shapes of `references` until none changes.
    pub fn of(references: &[Value<'c>], incoming: &Incoming<'c>) -> Self {
        let (mut shapes, mut changed) = (Self::default(), true);
        while std::mem::take(&mut changed) {
            for &value in references {
                let inferred = shapes.infer(value, incoming);
                changed |= shapes.possible.insert(value, inferred.clone()) != Some(inferred);
            }
        }
        shapes
    }

    pub fn extend(&mut self, before: Option<Shape>, op: Op<'c>) -> Option<Shape> {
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

    pub fn so_far(&self, value: Value<'c>) -> Option<List<Shape>> {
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
            let bases: List<_> = base(link).map_or(Some(List::from([None])), |it| {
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

    pub fn index_types(&self, shape: Shape) -> List<Type<'c>> {
        self.chain(shape).into_iter().flat_map(indices).map(Value::ty).collect()
    }

    pub fn rebuild(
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

//! `vector`, for vectors of one dimension.

use crate::{Attribute, Builder, List, Op, OpParts, Type, Value, op};

/// Which lane an op works on.
#[derive(Clone, Copy, Debug)]
pub enum Lane<'c> {
    Fixed(usize),
    /// A value of type `index`.
    Dynamic(Value<'c>),
}

const POSITION: &str = "static_position";
const DYNAMIC: i64 = i64::MIN;

impl<'c> Lane<'c> {
    /// `None` if the op takes a whole vector, or its lane is poison.
    fn of(op: Op<'c>) -> Option<Self> {
        match *op.attribute(POSITION)?.as_i64s()? {
            [DYNAMIC] => op.operands().last().map(Self::Dynamic),
            [lane] => lane.try_into().ok().map(Self::Fixed),
            _ => None,
        }
    }

    fn parts(self, operands: &[Value<'c>], result: Type<'c>) -> OpParts<'c> {
        let (position, index) = match self {
            Self::Fixed(lane) => (lane as i64, None),
            Self::Dynamic(index) => (DYNAMIC, Some(index)),
        };
        OpParts::new(operands.iter().copied().chain(index), [result])
            .with(POSITION, Attribute::i64s(result.context(), &[position]))
    }
}

op! {
    pub struct Extract = "vector.extract" {
        operands { source: Type }
        results { result: Type }
    }

    pub fn lane(self) -> Option<Lane<'c>> {
        Lane::of(*self)
    }

    pub struct Insert = "vector.insert" {
        operands { value: Type, into: Type }
        results { result: Type }
    }

    pub fn lane(self) -> Option<Lane<'c>> {
        Lane::of(*self)
    }

    pub struct Shuffle = "vector.shuffle" {
        operands { first: Type, second: Type }
        results { result: Type }
    }

    /// For each lane of the result, a lane of the operands laid end to end, or -1 for poison.
    pub fn mask(self) -> &'c [i64] {
        self.attribute("mask").and_then(Attribute::as_i64s).unwrap_or_default()
    }

    pub struct FromElements = "vector.from_elements" {
        operands { elements: Many<Type> }
        results { result: Type = Type::vector(elements.len(), *elements.first().ok_or("needs an element")?) }
    }

    pub struct Broadcast = "vector.broadcast" {
        operands { source: Type }
        results { result: Type }
    }
}

pub fn extract<'c>(builder: &Builder<'c>, source: Value<'c>, lane: Lane<'c>) -> Value<'c> {
    builder.create(Extract::definition(), &lane.parts(&[source], source.ty().scalar())).result(0)
}

pub fn insert<'c>(
    builder: &Builder<'c>,
    value: Value<'c>,
    into: Value<'c>,
    lane: Lane<'c>,
) -> Value<'c> {
    builder.create(Insert::definition(), &lane.parts(&[value, into], into.ty())).result(0)
}

pub fn shuffle<'c>(
    builder: &Builder<'c>,
    first: Value<'c>,
    second: Value<'c>,
    mask: &[i64],
) -> Value<'c> {
    let parts = OpParts::new([first, second], [Type::vector(mask.len(), first.ty().scalar())]);
    builder
        .create(
            Shuffle::definition(),
            &parts.with("mask", Attribute::i64s(builder.context(), mask)),
        )
        .result(0)
}

/// The lanes of a vector. A scalar is its own only lane.
pub fn split<'c>(builder: &Builder<'c>, value: Value<'c>) -> List<Value<'c>> {
    match (value.defined_by::<FromElements>(), value.ty().as_vector()) {
        (Some(joined), _) => joined.elements(),
        (None, Some((lanes, _))) => {
            (0..lanes).map(|lane| extract(builder, value, Lane::Fixed(lane))).collect()
        }
        (None, None) => List::from([value]),
    }
}

/// The inverse of [`split`], for a result of type `ty`.
pub fn join<'c>(builder: &Builder<'c>, ty: Type<'c>, lanes: &[Value<'c>]) -> Value<'c> {
    if ty.as_vector().is_some() { FromElements::build(builder, lanes).result() } else { lanes[0] }
}

//! Finds the part of a typed variable that a byte offset means.

use std::rc::Rc;

use shale_define::{Builder, List, Numbers, Type, Value, stock::arith};
use shale_hlsl::{
    self as hlsl,
    layout::{Layout, Parts},
};

use super::bytes::{Bytes, Term};

#[derive(Clone)]
enum Step<'c> {
    Part(usize),
    /// The element at these bytes, with this stride.
    Element(Bytes<'c>, i64),
}

/// The innermost part that holds all of an access.
#[derive(Clone)]
pub struct Spot<'c> {
    path: List<Step<'c>>,
    pub layout: Rc<Layout<'c>>,
    /// Where the access starts inside it.
    pub rest: Bytes<'c>,
    /// Where else the access may be. The last that holds it wins.
    pub others: Vec<Other<'c>>,
}

/// Where the access is if it turns out to be inside each of some parts.
#[derive(Clone)]
pub struct Other<'c> {
    /// The offset into each part, and its size.
    parts: Vec<(Bytes<'c>, u32)>,
    pub spot: Spot<'c>,
}

impl<'c> Other<'c> {
    pub fn holds(&self, builder: &Builder<'c>) -> Value<'c> {
        let tests = self.parts.iter().map(|(offset, size)| {
            let (offset, size) = (offset.count(builder, 1), arith::i32(builder, (*size).into()));
            arith::compare(builder, arith::IntegerPredicate::Ult, offset, size)
        });
        let all = tests.reduce(|all, test| arith::apply(builder, "arith.andi", &[all, test]));
        all.expect("there is a part")
    }
}

/// What is being read or written.
#[derive(Clone, Copy)]
pub struct Access<'c> {
    pub size: u32,
    pub ty: Option<Type<'c>>,
}

impl Access<'_> {
    /// Whether it stays inside `part` if it starts at `offset`.
    fn fits(self, offset: i64, part: &Layout) -> bool {
        (0..=i64::from(part.size) - i64::from(self.size)).contains(&offset)
    }
}

/// Two members claim the same bytes: clang 22 miscounts the fields of a padded struct in a cbuffer.
pub struct Ambiguous;

impl<'c> Spot<'c> {
    pub fn new(layout: Rc<Layout<'c>>, rest: Bytes<'c>) -> Self {
        Self { path: List::new(), layout, rest, others: Vec::new() }
    }

    /// Whether the access is exactly this part, with its type.
    pub fn is(&self, access: Access<'c>) -> bool {
        self.rest.as_constant() == Some(0) && access.ty == Some(hlsl::value_type(self.layout.ty))
    }

    pub fn pointer(&self, builder: &Builder<'c>, root: Value<'c>) -> Value<'c> {
        self.path.iter().fold(root, |base, step| match step {
            Step::Part(index) => hlsl::part_pointer(builder, base, *index),
            Step::Element(bytes, stride) => {
                hlsl::Index::build(builder, base, bytes.count(builder, *stride)).pointer()
            }
        })
    }

    /// This spot, and the others.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.others.iter().map(|other| &other.spot))
    }

    fn step(&self, step: Step<'c>, layout: &Rc<Layout<'c>>, rest: Bytes<'c>) -> Self {
        let path = self.path.iter().cloned().chain([step]).collect();
        Self { path, ..Self::new(Rc::clone(layout), rest) }
    }

    fn enter(
        &self,
        step: Step<'c>,
        layout: &Rc<Layout<'c>>,
        rest: Bytes<'c>,
        access: Access,
    ) -> Option<Self> {
        access.fits(rest.constant, layout).then(|| self.step(step, layout, rest))
    }

    /// Goes down for as long as one part holds the whole access.
    pub fn descend(mut self, builder: &Builder<'c>, access: Access<'c>) -> Result<Self, Ambiguous> {
        // An access that fills a part can only be at its start.
        if let [term] = self.rest.terms[..]
            && term.is_vague
            && self.layout.size == access.size
            && self.rest.constant % term.stride == 0
        {
            self.rest = Bytes::default();
        }
        if self.is(access) {
            return Ok(self);
        }
        if let Some(found) = self.among_members(builder, access) {
            return Ok(found);
        }
        let inner: List<_> = match &self.layout.parts {
            Parts::Sequence { count, stride: stride @ 1.., element } => self
                .element(builder, *count, (*stride).into(), element, access)
                .into_iter()
                .collect(),
            Parts::Members(members) => (members.iter().enumerate())
                .filter(|(_, (offset, member))| {
                    access.fits(self.rest.constant.wrapping_sub((*offset).into()), member)
                })
                .map(|(index, (offset, member))| {
                    self.step(Step::Part(index), member, self.rest.plus(-i64::from(*offset)))
                })
                .collect(),
            _ => List::new(),
        };
        let mut found = inner
            .into_iter()
            .map(|it| it.descend(builder, access))
            .collect::<Result<List<_>, _>>()?;
        if found.len() > 1 {
            // The optimiser may have changed the access's type, so only its extent can tell them apart.
            found.retain(|spot| {
                spot.rest.as_constant() == Some(0) && spot.layout.size == access.size
            });
            (found.len() == 1).ok_or(Ambiguous)?;
        }
        Ok(found.pop().unwrap_or(self))
    }

    /// With an index that spills, the constant does not tell the member: `s.b[i - 4]` and `s.a[i]`
    /// can be the same bytes. The choice among those that can hold the access is left to run time.
    fn among_members(&self, builder: &Builder<'c>, access: Access<'c>) -> Option<Self> {
        let Parts::Members(members) = &self.layout.parts else { return None };
        (self.rest.terms.iter().any(|term| term.spills) && !has_overlap(&self.layout))
            .then_some(())?;
        let mut found = Vec::new();
        for (index, (offset, member)) in members.iter().enumerate() {
            let rest = self.rest.plus(-i64::from(*offset));
            let inside = self.step(Step::Part(index), member, rest.clone());
            let Ok(mut spot) = inside.descend(builder, access) else { continue };
            let others = std::mem::take(&mut spot.others);
            for mut other in [Other { parts: Vec::new(), spot }].into_iter().chain(others) {
                other.parts.push((rest.clone(), member.size));
                found.push(other);
            }
        }
        let mut found = found.into_iter().filter(|other| other.spot.can_hold(access));
        let first = found.next()?.spot;
        Some(Self { others: found.collect(), ..first })
    }

    fn can_hold(&self, access: Access<'c>) -> bool {
        let fits = self.rest.as_constant().is_some_and(|offset| access.fits(offset, &self.layout));
        let is_plausible = match self.layout.parts {
            Parts::None => self.layout.ty.is::<Numbers>(),
            // A word that is in none of the parts is padding.
            _ => access.size > 4 || access.ty.is_none_or(|ty| hlsl::part_count(ty) > 0),
        };
        self.is(access) || fits && is_plausible
    }

    fn element(
        &self,
        builder: &Builder<'c>,
        count: u32,
        stride: i64,
        element: &Rc<Layout<'c>>,
        access: Access,
    ) -> Option<Self> {
        let (whole, inner): (List<_>, List<_>) =
            self.rest.terms.iter().copied().partition(|term| term.stride % stride == 0);
        let (index, constant) =
            (self.rest.constant.div_euclid(stride), self.rest.constant.rem_euclid(stride));
        if self.rest.terms.is_empty() {
            let step = (0..count.into()).contains(&index).then_some(Step::Part(index as usize))?;
            return self.enter(step, element, Bytes { constant, terms: inner }, access);
        }
        let least = struct_stride(stride, element);
        let crosses =
            |term: &Term| term.stride % least == 0 || term.spills && !has_overlap(element);
        let (across, within): (List<_>, List<_>) =
            self.rest.terms.iter().copied().partition(crosses);
        if across.iter().any(|term| term.spills && term.stride % stride != 0) {
            // Only the sum says which element it is.
            let unit = across.iter().fold(stride, |unit, term| gcd(unit, term.stride));
            let constant = self.rest.constant.rem_euclid(unit);
            let is_lost = |term: &Term| term.stride % stride != 0 && term.stride != unit;
            let is_vague = across.iter().any(|term| term.is_vague || is_lost(term));
            let sum = Bytes { constant: self.rest.constant - constant, terms: across };
            let (sum, each) = (sum.count(builder, unit), arith::i32(builder, stride / unit));
            let term = |name, stride| {
                List::from([Term {
                    value: arith::apply(builder, name, &[sum, each]),
                    bias: 0,
                    stride,
                    spills: true,
                    is_vague,
                }])
            };
            let step =
                Step::Element(Bytes { constant: 0, terms: term("arith.divui", stride) }, stride);
            let terms = term("arith.remui", unit).into_iter().chain(within).collect();
            return self.enter(step, element, Bytes { constant, terms }, access);
        }
        let step = Step::Element(Bytes { constant: index * stride, terms: whole }, stride);
        self.enter(step, element, Bytes { constant, terms: inner }, access)
    }
}

/// The stride of the structs in an array of any rank, or 1 if it holds none.
fn struct_stride(stride: i64, element: &Layout) -> i64 {
    match &element.parts {
        Parts::None => 1,
        Parts::Sequence { stride, element, .. } => struct_stride((*stride).into(), element),
        Parts::Members(_) => stride.max(1),
    }
}

/// Whether two members claim the same bytes, as in [`Ambiguous`].
fn has_overlap(layout: &Layout) -> bool {
    match &layout.parts {
        Parts::None => false,
        Parts::Sequence { element, .. } => has_overlap(element),
        Parts::Members(members) => {
            members.windows(2).any(|pair| pair[0].0 + pair[0].1.size > pair[1].0)
                || members.iter().any(|(_, member)| has_overlap(member))
        }
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

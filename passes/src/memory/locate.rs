//! Finds the part of a typed variable that a byte offset means.

use std::rc::Rc;

use shale_define::{Builder, List, Type, Value, stock::arith};
use shale_hlsl::{
    self as hlsl,
    layout::{Layout, Parts},
};

/// `(value + bias) * stride` bytes.
#[derive(Clone, Copy)]
pub struct Term<'c> {
    pub value: Value<'c>,
    pub bias: i64,
    pub stride: i64,
    /// It may reach past the innermost array that it indexes, into the next.
    pub spills: bool,
}

/// A number of bytes that is known in part.
#[derive(Clone, Default)]
pub struct Bytes<'c> {
    pub constant: i64,
    pub terms: List<Term<'c>>,
}

impl<'c> Bytes<'c> {
    pub fn plus(&self, more: impl Into<i64>) -> Self {
        Self { constant: self.constant.wrapping_add(more.into()), terms: self.terms.clone() }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// This many bytes, counted in `unit`s, of which every part is a multiple.
    pub fn count(&self, builder: &Builder<'c>, unit: i64) -> Value<'c> {
        let constant =
            self.terms.iter().fold(self.constant, |sum, term| {
                sum.wrapping_add(term.bias.wrapping_mul(term.stride))
            }) / unit;
        let products = self.terms.iter().map(|term| {
            match (arith::resize(builder, term.value, 32, true), term.stride / unit) {
                (value, 1) => value,
                (value, factor) => {
                    arith::apply(builder, "arith.muli", &[value, arith::i32(builder, factor)])
                }
            }
        });
        let constant =
            (constant != 0 || self.terms.is_empty()).then(|| arith::i32(builder, constant));
        products
            .chain(constant)
            .reduce(|sum, more| arith::apply(builder, "arith.addi", &[sum, more]))
            .expect("there is a part")
    }
}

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
}

/// What is being read or written.
#[derive(Clone, Copy)]
pub struct Access<'c> {
    pub size: u32,
    pub ty: Option<Type<'c>>,
}

/// Two members claim the same bytes: see the LLVM import on clang 22's cbuffers.
pub struct Ambiguous;

impl<'c> Spot<'c> {
    pub fn new(layout: Rc<Layout<'c>>, rest: Bytes<'c>) -> Self {
        Self { path: List::new(), layout, rest }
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

    fn enter(
        &self,
        step: Step<'c>,
        layout: &Rc<Layout<'c>>,
        rest: Bytes<'c>,
        access: Access,
    ) -> Option<Self> {
        let fits =
            rest.constant >= 0 && rest.constant + i64::from(access.size) <= i64::from(layout.size);
        fits.then(|| Self {
            path: self.path.iter().cloned().chain([step]).collect(),
            layout: Rc::clone(layout),
            rest,
        })
    }

    /// Goes down for as long as one part holds the whole access.
    pub fn descend(self, builder: &Builder<'c>, access: Access<'c>) -> Result<Self, Ambiguous> {
        if self.is(access) {
            return Ok(self);
        }
        let inner: List<_> = match &self.layout.parts {
            Parts::Sequence { count, stride: stride @ 1.., element } => self
                .element(builder, *count, (*stride).into(), element, access)
                .into_iter()
                .collect(),
            Parts::Members(members) => (members.iter().enumerate())
                .filter_map(|(index, (offset, member))| {
                    self.enter(
                        Step::Part(index),
                        member,
                        self.rest.plus(-i64::from(*offset)),
                        access,
                    )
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
            (found.len() == 1).then_some(()).ok_or(Ambiguous)?;
        }
        Ok(found.pop().unwrap_or(self))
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
        if inner.iter().any(|term| term.spills) && !has_members(element) {
            // Only the sum says which element it is.
            let unit = inner.iter().fold(stride, |unit, term| gcd(unit, term.stride));
            let constant = self.rest.constant.rem_euclid(unit);
            let (sum, each) = (
                self.rest.plus(-constant).count(builder, unit),
                arith::i32(builder, stride / unit),
            );
            let term = |name, stride| {
                List::from_slice(&[Term {
                    value: arith::apply(builder, name, &[sum, each]),
                    bias: 0,
                    stride,
                    spills: true,
                }])
            };
            let step =
                Step::Element(Bytes { constant: 0, terms: term("arith.divui", stride) }, stride);
            return self.enter(
                step,
                element,
                Bytes { constant, terms: term("arith.remui", unit) },
                access,
            );
        }
        let step = Step::Element(Bytes { constant: index * stride, terms: whole }, stride);
        self.enter(step, element, Bytes { constant, terms: inner }, access)
    }
}

fn has_members(layout: &Layout) -> bool {
    match &layout.parts {
        Parts::None => false,
        Parts::Sequence { element, .. } => has_members(element),
        Parts::Members(_) => true,
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

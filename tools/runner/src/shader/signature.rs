//! The inputs or the outputs of an entry point, location by location.

use std::collections::BTreeMap;
use std::fmt;

use rspirv::spirv::{Decoration, Op, StorageClass};

use super::index::Index;

const COMPONENTS: u32 = 4;
/// Far more than any device has. It bounds the walk through a huge array.
const MAX_LOCATIONS: u32 = 1 << 12;

/// What each component holds, by its location and its place there. Built-ins have no part in it.
pub(crate) type Signature = BTreeMap<(u32, u32), Component>;

pub(crate) struct Component {
    pub variable: String,
    pub scalar: Scalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    pub(crate) number: Number,
    pub(crate) bits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Float,
    Signed,
    Unsigned,
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match self.number {
            Number::Float => "Float",
            Number::Signed => "Int",
            Number::Unsigned => "UInt",
        };
        write!(f, "{name}{}", self.bits)
    }
}

impl Index<'_> {
    /// The signature of those of `variables` that have this storage class.
    pub fn signature(&self, variables: &[u32], class: StorageClass) -> Signature {
        let mut signature = Signature::new();
        for &id in variables {
            let number = |decoration| self.decoration(id, decoration)?.first().copied();
            let Some((_, mut ty)) = self.global(id).filter(|global| global.0 == class) else {
                continue;
            };
            // The second source of a blend shares its location with the first.
            if number(Decoration::Index).is_some_and(|index| index > 0) {
                continue;
            }
            if self.decoration(id, Decoration::PerVertexKHR).is_some()
                && let Some(&(Op::TypeArray, &[_, of_one_vertex, _])) = self.definitions.get(&ty)
            {
                ty = of_one_vertex;
            }
            let mut walk = Walk {
                index: self,
                variable: self.name(id),
                location: number(Decoration::Location),
                signature: &mut signature,
            };
            walk.place(ty, number(Decoration::Component).unwrap_or(0));
        }
        signature
    }
}

struct Walk<'a> {
    index: &'a Index<'a>,
    variable: String,
    /// The next to be taken. A block may leave this to its members.
    location: Option<u32>,
    signature: &'a mut Signature,
}

impl Walk<'_> {
    fn place(&mut self, ty: u32, component: u32) -> Option<()> {
        let index = self.index;
        let mut repeat = |part, count: u32| {
            (0..count.min(MAX_LOCATIONS)).try_for_each(|_| self.place(part, component))
        };
        match *index.definitions.get(&ty)? {
            (Op::TypeArray, &[_, part, length]) => repeat(part, index.number(length).unwrap_or(1)),
            (Op::TypeMatrix, &[_, part, count]) => repeat(part, count),
            (Op::TypeStruct, [_, members @ ..]) => {
                (0..).zip(members).try_for_each(|(at, &part)| {
                    let number = |decoration| index.member_number(ty, at, decoration);
                    self.location = number(Decoration::Location).or(self.location);
                    self.place(part, number(Decoration::Component).unwrap_or(0))
                })
            }
            (Op::TypeVector, &[_, scalar, count]) => self.fill(scalar, count, component),
            _ => self.fill(ty, 1, component),
        }
    }

    fn fill(&mut self, ty: u32, count: u32, first: u32) -> Option<()> {
        let (number, bits) = match *self.index.definitions.get(&ty)? {
            (Op::TypeFloat, &[_, bits, ..]) => (Number::Float, bits),
            (Op::TypeInt, &[_, bits, 0]) => (Number::Unsigned, bits),
            (Op::TypeInt, &[_, bits, _]) => (Number::Signed, bits),
            _ => return None,
        };
        let location = self.location.filter(|_| first < COMPONENTS)?;
        let end = first + count.min(COMPONENTS) * if bits > 32 { 2 } else { 1 };
        for at in first..end {
            self.signature.insert(
                (location.saturating_add(at / COMPONENTS), at % COMPONENTS),
                Component { variable: self.variable.clone(), scalar: Scalar { number, bits } },
            );
        }
        self.location = Some(location.saturating_add(end.div_ceil(COMPONENTS)));
        (location < MAX_LOCATIONS).then_some(())
    }
}

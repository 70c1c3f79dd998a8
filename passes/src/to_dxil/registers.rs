//! Direct3D registers. Each of b, t, u and s counts on its own in each space, and an array takes a
//! whole range. Explicit ranges are reserved first, and each implicit one takes the first gap that
//! it fits.

use std::ops::Range;

use rustc_hash::FxHashMap;
use shale_define::{Located, Result, ensure};
use shale_hlsl::{AnyResource, Resource};

use crate::free_numbers::Numbers;

/// The register after the last one.
const END: u64 = 1 << 32;

#[derive(Clone, Copy)]
pub struct Assigned<'c> {
    pub resource: Resource<'c>,
    pub space: u32,
    pub register: u32,
}

fn letter(resource: Resource) -> char {
    resource.ty().cast().map_or('t', AnyResource::register_class)
}

/// An unbounded array takes the rest of its space.
fn range(resource: Resource, start: u64) -> Range<u64> {
    match resource.array_length().unwrap_or(1) {
        0 => start..END.max(start + 1),
        count => start..start + u64::from(count),
    }
}

fn overlap(lhs: &Range<u64>, rhs: &Range<u64>) -> bool {
    lhs.start < rhs.end && rhs.start < lhs.end
}

/// The ranges that the source names in one class and space, by their starts.
type Explicit<'c> = Vec<(Range<u64>, Resource<'c>)>;

fn reserved(explicit: &Explicit) -> Numbers {
    let mut numbers = Numbers::default();
    explicit.iter().for_each(|(range, _)| numbers.reserve(range.start, range.end));
    numbers
}

fn first_fit(resource: Resource, numbers: &mut Numbers) -> u64 {
    let lowest = if resource.array_length() == Some(0) { numbers.end() } else { 0 };
    numbers.take(lowest, range(resource, lowest).end - lowest)
}

/// Adds a range, with a warning if it overlaps another.
fn claim<'c>(resource: Resource<'c>, own: Range<u64>, space: u32, others: &mut Explicit<'c>) {
    if let Some((range, other)) = others.iter().find(|(other, _)| overlap(&own, other)) {
        let (first, name) = (other.symbol().name(), resource.symbol().name());
        let shared = format!("{}{}", letter(resource), own.start.max(range.start));
        let message = format!("'{first}' and '{name}' share register {shared} of space {space}");
        let warning = resource.location().warning(message);
        warning.with_note(other, format!("'{first}' is declared here")).emit(resource.context());
    }
    others.insert(others.partition_point(|(other, _)| other.start <= own.start), (own, resource));
}

/// `resources` are those in use, since no other takes a register.
pub fn assign<'c>(mut resources: Vec<Resource<'c>>) -> Result<Vec<Assigned<'c>>> {
    resources.sort_by_cached_key(|it| (it.register().is_none(), it.order().is_none(), it.order()));
    let (mut named, mut free) = (FxHashMap::<_, Explicit>::default(), FxHashMap::default());
    let assign = |resource: Resource<'c>| {
        let (explicit, letter) = (resource.register(), letter(resource));
        let space = explicit.map(|it| it.space()).or(resource.space()).unwrap_or(0);
        let others = named.entry((letter, space)).or_default();
        let find =
            || first_fit(resource, free.entry((letter, space)).or_insert_with(|| reserved(others)));
        let own = range(resource, explicit.map_or_else(find, |it| it.number().into()));
        ensure!(
            own.end <= END,
            resource.location(),
            "space {space} has no room for the {letter} registers of '{}'",
            resource.symbol().name()
        );
        let register = own.start as u32;
        explicit.inspect(|_| claim(resource, own, space, others));
        Ok(Assigned { resource, space, register })
    };
    resources.into_iter().map(assign).collect()
}

//! Direct3D registers. Each of b, t, u and s counts on its own in each space, and an array takes a
//! whole range. Explicit ranges are reserved first, and each implicit one takes the first gap that
//! it fits.

use std::ops::Range;

use rustc_hash::FxHashMap;
use shale_define::{Located, Result, bail};
use shale_hlsl::{AnyResource, Resource};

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

/// `resources` are those in use, since no other takes a register.
pub fn assign<'c>(mut resources: Vec<Resource<'c>>) -> Result<Vec<Assigned<'c>>> {
    resources.sort_by_key(|it| (it.register().is_none(), it.order().is_none(), it.order()));
    let mut taken: FxHashMap<_, Vec<(Range<u64>, Resource)>> = FxHashMap::default();
    let mut assigned = Vec::new();
    for resource in resources {
        let (explicit, name) = (resource.register(), resource.symbol().name());
        let space = explicit.map(|it| it.space()).or(resource.space()).unwrap_or(0);
        let others = taken.entry((letter(resource), space)).or_default();
        let first_fit = || {
            others.iter().fold(range(resource, 0), |own, (other, _)| {
                if overlap(&own, other) { range(resource, other.end) } else { own }
            })
        };
        let own = explicit.map_or_else(first_fit, |it| range(resource, it.number().into()));
        if own.end > END {
            bail!(
                resource.location(),
                "space {space} has no room for the {} registers of '{name}'",
                letter(resource)
            );
        }
        if let Some((range, other)) = others.iter().find(|(other, _)| overlap(&own, other)) {
            let (first, shared) = (other.symbol().name(), own.start.max(range.start));
            let message = format!(
                "'{first}' and '{name}' share register {}{shared} of space {space}",
                letter(resource)
            );
            let warning = resource.location().warning(message);
            warning
                .with_note(other, format!("'{first}' is declared here"))
                .emit(resource.context());
        }
        assigned.push(Assigned { resource, space, register: own.start as u32 });
        others
            .insert(others.partition_point(|(other, _)| other.start <= own.start), (own, resource));
    }
    Ok(assigned)
}

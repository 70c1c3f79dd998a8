//! Vulkan bindings. Explicit ones are reserved first, and `vk::binding` beats `register`, whose
//! letter means nothing. Each implicit one then gets the lowest free number in its set.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Located, Module, Op, Pass, Result, Symbol, SymbolTable};
use shale_hlsl::{self as hlsl, Access, Resource, Slot};

use crate::{edit, free_numbers::Numbers};

pub static PASS: Pass = Pass {
    name: "hlsl-assign-bindings",
    summary: "Give each resource and each used counter a Vulkan binding, and warn of clashes",
    options: &[],
    run: |module, _| run(module),
};

/// A resource or its counter.
#[derive(Clone, Copy)]
struct Descriptor<'c> {
    resource: Resource<'c>,
    is_counter: bool,
}

impl<'c> Descriptor<'c> {
    fn explicit(self) -> Option<Slot<'c>> {
        if self.is_counter {
            self.resource.counter_binding()
        } else {
            self.resource.binding().or(self.resource.register())
        }
    }

    fn set(self) -> u32 {
        let owner = Self { is_counter: false, ..self }.explicit();
        owner.map_or(self.resource.space().unwrap_or(0), Slot::space)
    }

    fn bind(self, slot: Slot<'c>) {
        if self.is_counter {
            self.resource.set_counter_binding(Some(slot))
        } else {
            self.resource.set_binding(Some(slot))
        }
    }

    /// Stated orders come first. Then come the resources as declared, each append or consume
    /// buffer with its counter, and then the other counters.
    fn turn(self, has_orders: bool) -> (u8, u32) {
        match (self.is_counter, self.resource.order(), self.resource.counter_order()) {
            (false, Some(order), _) => (0, order),
            (true, _, Some(order)) => (if has_orders { 0 } else { 2 }, order),
            (true, ..) if !always_counts(self.resource) => (3, 0),
            _ => (1, 0),
        }
    }

    /// How many numbers it takes.
    fn width(self) -> u64 {
        let is_ranged = self.resource.ranged() && !self.is_counter;
        is_ranged.then(|| self.resource.array_length()).flatten().unwrap_or(1).max(1).into()
    }

    fn name(self) -> String {
        format!(
            "{}'{}'",
            if self.is_counter { "the counter of " } else { "" },
            self.resource.symbol().name()
        )
    }
}

/// A texture and a sampler at one binding are the halves of a combined image sampler.
fn may_share(one: Resource, other: Resource) -> bool {
    let is_texture = |it: Resource| it.ty().cast().is_some_and(|it: hlsl::Texture| !it.rw());
    let combine = |one, other: Resource| is_texture(one) && other.ty().is::<hlsl::Sampler>();
    combine(one, other) || combine(other, one) || (one.aliased() && other.aliased())
}

fn always_counts(resource: Resource) -> bool {
    resource
        .ty()
        .cast()
        .and_then(hlsl::StructuredBuffer::access)
        .is_some_and(|access| access != Access::ReadWrite)
}

/// The resources that are used, and those whose counters are.
pub fn usage<'c>(module: &Module<'c>) -> (FxHashSet<Symbol<'c>>, FxHashSet<Symbol<'c>>) {
    let handles = edit::everywhere::<hlsl::Handle>(module);
    let counts =
        |op: Op| op.is::<hlsl::CounterOf>() || op.is::<hlsl::Append>() || op.is::<hlsl::Consume>();
    let counted =
        handles.iter().filter(|handle| handle.handle().uses().iter().any(|at| counts(at.op)));
    (
        handles.iter().map(|handle| handle.resource()).collect(),
        counted.map(|handle| handle.resource()).collect(),
    )
}

/// `reserved` has the set, the first number and the width of each explicit binding.
fn bind_implicit(mut descriptors: Vec<Descriptor>, mut reserved: Vec<(u32, u64, u64)>) {
    let mut sets: FxHashMap<u32, Numbers> = FxHashMap::default();
    reserved.sort_unstable();
    for (set, start, width) in reserved {
        sets.entry(set).or_default().reserve(start, start + width);
    }
    let has_orders = descriptors.iter().any(|it| it.resource.order().is_some());
    descriptors.sort_by_key(|descriptor| descriptor.turn(has_orders));
    let is_joined = |before: &Descriptor, it: &Descriptor| {
        !before.is_counter && !it.is_counter && it.resource.follows() && it.set() == before.set()
    };
    for run in descriptors.chunk_by(is_joined) {
        let (set, lowest) = (run[0].set(), run[0].resource.lowest().filter(|_| !run[0].is_counter));
        let width = run.iter().map(|it| it.width()).sum();
        let mut number = sets.entry(set).or_default().take(lowest.unwrap_or(0).into(), width);
        for descriptor in run {
            let context = descriptor.resource.context();
            descriptor.bind(Slot::new(context, number.try_into().unwrap_or(u32::MAX), set));
            number += descriptor.width();
        }
    }
}

fn run(module: &Module) -> Result<()> {
    let (context, (used, counted)) = (module.context(), usage(module));
    let (mut descriptors, mut followers) = (Vec::new(), Vec::new());
    for resource in edit::all::<Resource>(module.op().region(0)) {
        let is_used = used.contains(&resource.symbol());
        // clang gives an unused resource no number, and DXC does.
        if resource.order().is_some() && !is_used {
            resource.erase();
        } else if let Some(partner) = resource.partner() {
            followers.push((resource, partner));
        } else if !resource.ty().is::<hlsl::PushConstants>() {
            descriptors.push(Descriptor { resource, is_counter: false });
            let has_counter = counted.contains(&resource.symbol())
                || always_counts(resource)
                || resource.counter_order().is_some()
                || resource.counter_binding().is_some();
            descriptors.extend(has_counter.then_some(Descriptor { resource, is_counter: true }));
        }
    }

    let mut users: FxHashMap<(u32, u32), Option<Descriptor>> = FxHashMap::default();
    let mut reserved = Vec::new();
    for (descriptor, slot) in descriptors.iter().filter_map(|&it| Some((it, it.explicit()?))) {
        descriptor.bind(slot);
        reserved.push((slot.space(), u64::from(slot.number()), descriptor.width()));
        let user = users.entry((slot.space(), slot.number())).or_default();
        if used.contains(&descriptor.resource.symbol())
            && let Some(other) = user
                .replace(descriptor)
                .filter(|other| !may_share(other.resource, descriptor.resource))
        {
            let message = format!(
                "{} and {} share binding {} of set {}",
                other.name(),
                descriptor.name(),
                slot.number(),
                slot.space()
            );
            descriptor
                .resource
                .location()
                .warning(message)
                .with_note(&other.resource, format!("{} is declared here", other.name()))
                .emit(context);
        }
    }

    descriptors.retain(|descriptor| descriptor.explicit().is_none());
    if !descriptors.is_empty() {
        bind_implicit(descriptors, reserved);
    }

    let symbols = (!followers.is_empty()).then(|| SymbolTable::new(module.op()));
    for (resource, partner) in followers {
        let partner = symbols.as_ref().and_then(|it| it.get::<Resource>(partner));
        resource.set_binding(partner.and_then(Resource::binding));
    }
    Ok(())
}

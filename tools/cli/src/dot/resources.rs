//! Which resources each entry point reads and writes, in its own code and in all that it calls.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Symbol, Use, Value};
use shale_passes::analysis::{
    Forwarding,
    descriptors::{display_name, references},
};
use shale_spv::{
    self as spv, Annotations, Instruction, Opcode, PointerType,
    spirv::{Decoration, StorageClass},
};

pub struct Entry<'c> {
    pub name: String,
    pub stage: String,
    pub function: Symbol<'c>,
    pub accesses: Vec<(spv::Global<'c>, Access)>,
}

/// Neither holds for a resource of which only the size is asked.
#[derive(Clone, Copy, Default)]
pub struct Access {
    pub reads: bool,
    pub writes: bool,
}

pub fn entries(module: spv::Module<'_>) -> Vec<Entry<'_>> {
    let forwarding = Forwarding::new(module);
    Vec::from_iter(module.all().map(|point: spv::EntryPoint| {
        let mut pointers = FxHashMap::<_, Vec<_>>::default();
        for reference in references([point.function()], &forwarding.symbols) {
            pointers.entry(reference.global()).or_default().push(reference.value());
        }
        let resources = module.all().filter(|&it| is_resource(it));
        let accesses = resources.filter_map(|it: spv::Global| {
            Some((it, access(pointers.remove(&it.symbol())?, &forwarding)))
        });
        let name = String::from_utf8_lossy(point.entry_name()).into_owned();
        let stage = point.model().map_or_default(|it| format!("{it:?}"));
        Entry { name, stage, function: point.function(), accesses: accesses.collect() }
    }))
}

fn is_resource(global: spv::Global) -> bool {
    Annotations::of(global).has(Decoration::Binding)
        || global.storage_class() == Some(StorageClass::PushConstant)
}

pub fn label(resource: spv::Global) -> String {
    let (name, annotations) = (display_name(resource), Annotations::of(resource));
    let set = annotations.literal(Decoration::DescriptorSet).unwrap_or_default();
    match annotations.literal(Decoration::Binding) {
        Some(binding) => format!("{name}\nset {set}, binding {binding}"),
        None => format!("{name}\npush constants"),
    }
}

/// What is done through `work` and through all that is derived from it.
fn access<'c>(mut work: Vec<Value<'c>>, forwarding: &Forwarding<'c>) -> Access {
    let (mut access, mut seen) = (Access::default(), FxHashSet::default());
    while let Some(value) = work.pop() {
        if seen.insert(value) {
            for at in value.uses() {
                match forwarding.after(at) {
                    Some(onward) => work.extend(onward),
                    None => work.extend(note(at, &mut access)),
                }
            }
        }
    }
    access
}

/// Notes what one use does. If it moves the resource into or out of a variable, gives where to.
fn note<'c>(at: Use<'c>, access: &mut Access) -> Option<Value<'c>> {
    let opcode = Instruction::of(at.op)?.opcode();
    let class = at.get().ty().cast().map(PointerType::storage_class);
    let is_holder = matches!(class, Some(StorageClass::Function | StorageClass::Private));
    match opcode {
        Opcode::Load if is_holder => return at.op.results().next(),
        Opcode::Store if at.index == 1 => return Some(at.op.operand(0)),
        Opcode::Store if is_holder => {}
        Opcode::ArrayLength | Opcode::UntypedArrayLengthKHR => {}
        _ if opcode.within(Opcode::ImageQueryFormat, Opcode::ImageQuerySamples) => {}
        Opcode::Store
        | Opcode::AtomicStore
        | Opcode::ImageWrite
        | Opcode::CooperativeMatrixStoreKHR => access.writes = true,
        Opcode::CopyMemory | Opcode::CopyMemorySized if at.index == 0 => access.writes = true,
        Opcode::GL_Modf | Opcode::GL_Frexp => access.writes = true,
        _ if opcode.is_atomic() && opcode != Opcode::AtomicLoad => {
            *access = Access { reads: true, writes: true };
        }
        _ => access.reads = true,
    }
    None
}

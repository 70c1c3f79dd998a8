//! Which resources each entry point reads and writes, in its own code and in all that it calls.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Symbol, SymbolTable, Use, Value};
use shale_passes::analysis::descriptors::{display_name, references};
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
    let symbols = SymbolTable::new(*module);
    Vec::from_iter(module.all().map(|point: spv::EntryPoint| {
        let mut pointers = FxHashMap::<_, Vec<_>>::default();
        for reference in references([point.function()], &symbols) {
            pointers.entry(reference.global()).or_default().push(reference.value());
        }
        let resources = module.all().filter(|&it| is_resource(it));
        let accesses = resources.filter_map(|it: spv::Global| {
            Some((it, access(pointers.remove(&it.symbol())?, &symbols)))
        });
        let name = String::from_utf8_lossy(point.entry_name()).into_owned();
        let stage = point.model().map(|it| format!("{it:?}")).unwrap_or_default();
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
fn access<'c>(mut work: Vec<Value<'c>>, symbols: &SymbolTable<'c>) -> Access {
    let (mut access, mut seen) = (Access::default(), FxHashSet::default());
    while let Some(value) = work.pop() {
        if seen.insert(value) {
            work.extend(value.uses().into_iter().filter_map(|at| follow(at, symbols, &mut access)));
        }
    }
    access
}

/// Notes what one use does, or gives the value that carries the resource on.
fn follow<'c>(at: Use<'c>, symbols: &SymbolTable<'c>, access: &mut Access) -> Option<Value<'c>> {
    let instruction = Instruction::of(at.op)?;
    let (opcode, result) = (instruction.opcode(), at.op.results().next());
    let class = at.get().ty().cast().map(PointerType::storage_class);
    let holds_handles = matches!(
        class,
        Some(StorageClass::UniformConstant | StorageClass::Function | StorageClass::Private)
    );
    match opcode {
        Opcode::Load if holds_handles => return result,
        Opcode::Store if at.index == 1 => return Some(at.op.operand(0)),
        Opcode::Store if holds_handles => {}
        Opcode::CopyObject
        | Opcode::Select
        | Opcode::SampledImage
        | Opcode::Image
        | Opcode::ImageTexelPointer => return result,
        _ if opcode.is_access_chain() => return result,
        _ if opcode.is_branch() => {
            let edge = (0..at.op.successor_count())
                .find(|&it| at.op.edge_operands(it).contains(&at.index))?;
            return Some(
                at.op.successor(edge).argument(at.index - at.op.edge_operands(edge).start),
            );
        }
        Opcode::FunctionCall => {
            let callee = symbols.op(at.op.cast::<spv::FunctionCall>()?.callee())?;
            let place = instruction
                .operands()
                .iter()
                .enumerate()
                .filter(|(_, it)| it.as_value().is_some())
                .nth(at.index)?
                .0;
            return callee.region(0).entry()?.arguments().nth(place - 1);
        }
        Opcode::ArrayLength | Opcode::UntypedArrayLengthKHR => {}
        _ if opcode.is_debug_info()
            || opcode.within(Opcode::ImageQueryFormat, Opcode::ImageQuerySamples) => {}
        Opcode::Store
        | Opcode::AtomicStore
        | Opcode::ImageWrite
        | Opcode::CooperativeMatrixStoreKHR => access.writes = true,
        Opcode::CopyMemory | Opcode::CopyMemorySized if at.index == 0 => access.writes = true,
        Opcode::GL_Modf | Opcode::GL_Frexp => access.writes = true,
        _ if opcode != Opcode::AtomicLoad && opcode.name().starts_with("Atomic") => {
            *access = Access { reads: true, writes: true };
        }
        _ => access.reads = true,
    }
    None
}

//! Keeps a driver from loading through a null device pointer on behalf of no invocation.
//!
//! lavapipe goes on with all lanes masked off after a `break` and through a short branch. It masks a
//! load whose address differs between lanes, but not one whose address it knows to be uniform. So
//! `if (p) x = p->x` and `while (p) p = p->next` crash it, however they are laid out. Here such a
//! load has `LocalInvocationIndex >> 16` added to its address, which is 0 in any workgroup.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Builder, Op, Pass, Result, SymbolTable, Type, Use, Value};
use shale_spv::{
    self as spv, Annotations, ConstantValue, Instruction, Opcode, PointerType,
    spirv::{BuiltIn, Capability, Decoration, ExecutionModel, StorageClass},
};

pub static PASS: Pass = Pass {
    name: "spv-guard-null-loads",
    summary: "Make conditional loads through device pointers that may be null safe on lavapipe",
    options: &[],
    run: |root, _| spv::Module::all_in(root).try_for_each(run),
};

fn run(module: spv::Module) -> Result<()> {
    let has_pointers =
        module.capabilities().any(|it| it == Capability::PhysicalStorageBufferAddresses as u32);
    // No other stage is sure to have an index of its invocations.
    if !has_pointers
        || module.all().any(|it: spv::EntryPoint| it.model() != Some(ExecutionModel::GLCompute))
    {
        return Ok(());
    }
    let ops = module.descendants();
    let nullable = nullable_types(&ops);
    let entries: FxHashSet<_> = module.all().map(spv::EntryPoint::function).collect();
    let always_runs = |op: Op| {
        let function = op.parent().and_then(Op::cast::<spv::Function>);
        function.is_some_and(|it| op.block() == Some(it.body()) && entries.contains(&it.symbol()))
    };
    let (mut index, mut zeros, mut done) = (None, FxHashMap::default(), FxHashSet::default());
    for load in ops.iter().copied().filter(|&op| op.is::<spv::Load>() && !always_runs(op)) {
        let Some(at) = first_step(load) else { continue };
        let (pointer, ty) = (at.get(), at.get().ty());
        if ty
            .cast()
            .is_some_and(|it: PointerType| nullable.contains(&it.pointee()) && is_device(it))
            && done.insert(at)
        {
            let index = *index.get_or_insert_with(|| invocation_index(module));
            let zero = *zeros.entry(at.op.parent()).or_insert_with(|| zero_in(at.op, index));
            let builder = &Builder::before(at.op);
            let address = spv::compute(builder, Opcode::ConvertPtrToU, zero.ty(), [pointer]);
            let address = spv::compute(builder, Opcode::IAdd, zero.ty(), [address, zero]);
            at.set(spv::compute(builder, Opcode::ConvertUToPtr, ty, [address]));
        }
    }
    if index.is_some() { spv::add_missing(module) } else { Ok(()) }
}

fn is_device(pointer: PointerType) -> bool {
    pointer.storage_class() == StorageClass::PhysicalStorageBuffer
}

/// The operand at which the access chains before a load begin. A pointer into the middle of a struct
/// could lose the layout of a matrix on its way through an integer.
fn first_step<'c>(load: Op<'c>) -> Option<Use<'c>> {
    let chain = |op: &Op<'c>| {
        let source = Instruction::defining(op.operands().next()?)?;
        source.opcode().is_access_chain().then_some(*source)
    };
    let op = std::iter::successors(Some(load), chain).last()?;
    (op.operand_count() > 0).then_some(Use { op, index: 0 })
}

/// The pointees of the pointers whose address is compared with 0, and of those that are made from
/// such an address. The shader has said of these types that they may be null.
fn nullable_types<'c>(ops: &[Op<'c>]) -> FxHashSet<Type<'c>> {
    let is_zero =
        |value: Value| ConstantValue::of(value).and_then(ConstantValue::as_int) == Some(0);
    let is_null_test = |it: &Instruction| {
        it.opcode().within(Opcode::IEqual, Opcode::SLessThanEqual)
            && it.values().any(|value| value.ty().width() == Some(64) && is_zero(value))
    };
    let tests = ops.iter().copied().filter_map(Instruction::of).filter(is_null_test);
    let mut work: Vec<_> = tests.flat_map(Instruction::values).collect();
    let (mut seen, mut types) = (FxHashSet::default(), FxHashSet::default());
    while let Some(value) = work.pop() {
        if value.constant().is_some() || !seen.insert(value) {
            continue;
        }
        types.extend(value.ty().cast().map(PointerType::pointee));
        work.extend(value.defined_by::<spv::ConvertPtrToU>().and_then(|it| it.values().next()));
        for user in value.uses().into_iter().filter_map(|at| Instruction::of(at.op)) {
            if matches!(
                user.opcode(),
                Opcode::IAdd | Opcode::Bitcast | Opcode::ConvertPtrToU | Opcode::ConvertUToPtr
            ) {
                work.push(user.value());
            }
        }
    }
    types
}

fn invocation_index(module: spv::Module) -> spv::Global {
    let builtin = BuiltIn::LocalInvocationIndex;
    let is_index = |it: &spv::Global| {
        Annotations::of(*it).literal(Decoration::BuiltIn) == Some(builtin as u32)
    };
    module.all().find(is_index).unwrap_or_else(|| {
        let builder = module
            .all::<spv::Function>()
            .next()
            .map_or(module.builder(), |it| Builder::before(*it));
        let symbol = SymbolTable::new(*module).fresh(module.context(), "_invocation_index");
        let ty = PointerType::new(StorageClass::Input, builder.int(32));
        let variable = spv::Global::variable(&builder, symbol, ty, None);
        spv::decorate(variable, (Decoration::BuiltIn, builtin));
        variable
    })
}

/// The 64-bit zero, at the start of the function that holds `op`.
fn zero_in<'c>(op: Op<'c>, index: spv::Global<'c>) -> Value<'c> {
    let function = op.parent().expect("the op is in a function");
    let builder = &Builder::at_start(function.body(), function.location());
    let (pointer, word) = (index.value(builder), builder.int(32));
    let index = spv::compute(
        builder,
        Opcode::Load,
        pointer.ty().cast().map_or(word, PointerType::pointee),
        [pointer],
    );
    let shift = spv::constant(builder, ConstantValue::int(word, 16));
    let zero = spv::compute(builder, Opcode::ShiftRightLogical, word, [index, shift]);
    spv::compute(builder, Opcode::UConvert, builder.int(64), [zero])
}

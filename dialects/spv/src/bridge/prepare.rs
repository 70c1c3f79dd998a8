//! Spells a module the way that MLIR's deserializer expects, without changing what it does.

use rustc_hash::FxHashSet;
use shale_define::{Op, Symbol, SymbolTable, Type};
use spirv::{Decoration, StorageClass};

use crate::{
    Annotations, EntryPoint, Function, Global, Module, PointerType, Struct, Variable, element_type,
    set_name,
};

pub fn prepare(module: Module, struct_suffix: &str) {
    name_symbols(module, struct_suffix);
    for op in module.descendants() {
        state_aliasing(op);
    }
}

/// The deserializer takes an OpName for a symbol or a struct's identity, so each must be unique. It
/// also takes an entry point's name from its function, and needs one for a struct in a cycle.
fn name_symbols(module: Module, struct_suffix: &str) {
    let symbols = SymbolTable::new(*module);
    let members = module.all::<Struct>().flat_map(Struct::members);
    let pointed_at: FxHashSet<_> = members
        .filter_map(|it| Struct::of_type(device_pointer(it.ty)?.pointee(), &symbols))
        .map(Op::from)
        .collect();
    for op in module.body().ops() {
        if let Some(symbol) = Symbol::of(op)
            .filter(|_| Annotations::of(op).name.is_some() || pointed_at.contains(&op))
        {
            let suffix = if op.is::<Struct>() { struct_suffix } else { "" };
            set_name(op, &[symbol.bytes(), suffix.as_bytes()].concat());
        }
    }
    for entry in module.all::<EntryPoint>() {
        symbols
            .op(entry.function())
            .into_iter()
            .for_each(|function| set_name(function, entry.entry_name()));
    }
}

/// `ty`, or what an array of this type holds, if it is a PhysicalStorageBuffer pointer.
fn device_pointer(ty: Type) -> Option<PointerType> {
    let innermost = std::iter::successors(Some(ty), |&ty| element_type(ty)).last()?;
    innermost
        .cast::<PointerType>()
        .filter(|it| it.storage_class() == StorageClass::PhysicalStorageBuffer)
}

/// MLIR still demands the aliasing decorations that SPIR-V has made optional. Aliased is the default.
fn state_aliasing(op: Op) {
    let update = |ty: Type, is_variable: bool, annotations: &mut Annotations| {
        let holds_pointer =
            ty.cast::<PointerType>().and_then(|it| device_pointer(it.pointee())).is_some();
        let (aliased, restrict) = match device_pointer(ty) {
            _ if holds_pointer => (Decoration::AliasedPointer, Decoration::RestrictPointer),
            Some(_) if !is_variable => (Decoration::Aliased, Decoration::Restrict),
            _ => return,
        };
        if !annotations.has(restrict) {
            annotations.add(aliased);
        }
    };
    if let Some(function) = op.cast::<Function>() {
        for (index, ty) in function.parameter_types().into_iter().enumerate() {
            let mut annotations = function.parameter_annotations(index);
            update(ty, false, &mut annotations);
            function.set_parameter_annotations(index, &annotations);
        }
    }
    let global = op.cast::<Global>().filter(|it| it.opcode().is_variable()).and_then(Global::ty);
    if let Some(ty) = global.or_else(|| Some(op.cast::<Variable>()?.value().ty())) {
        let mut annotations = Annotations::of(op);
        update(ty, true, &mut annotations);
        annotations.apply(op);
    }
}

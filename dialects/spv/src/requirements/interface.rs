//! The variables that an entry point must list.

use crate::grammar::Version;
use crate::{EntryPoint, Function, Global, Instruction, Module, Ref};
use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Op, Symbol, SymbolTable};
use spirv::StorageClass;

/// Up to SPIR-V 1.3 that is the inputs and outputs which it uses, and from 1.4 every global
/// variable that it uses. What it lists already stays, if the version allows it.
pub fn complete<'c>(module: Module<'c>, symbols: &SymbolTable<'c>) {
    let lists_all = module.version() >= Version::v1(4);
    let belongs = |symbol: &Symbol<'c>| {
        symbols.get::<Global>(*symbol).is_some_and(|it| {
            it.opcode().is_variable()
                && (lists_all
                    || matches!(
                        it.storage_class(),
                        Some(StorageClass::Input | StorageClass::Output)
                    ))
        })
    };
    let mut mentions = FxHashMap::default();
    for entry in module.all::<EntryPoint>() {
        let (listed, mut seen) = (entry.interface(), FxHashSet::default());
        let mut reached: Vec<_> = listed
            .iter()
            .copied()
            .chain([entry.function()])
            .filter(|&it| seen.insert(it))
            .collect();
        let mut next = 0;
        while let Some(&symbol) = reached.get(next) {
            let named: &Vec<_> = mentions
                .entry(symbol)
                .or_insert_with(|| symbols.op(symbol).map_or_default(mentioned_by));
            reached.extend(named.iter().filter(|&&it| seen.insert(it)));
            next += 1;
        }
        reached.retain(belongs);
        if reached != listed {
            entry.set_interface(&reached);
        }
    }
}

/// The symbols that a function uses, or that a variable's initializer does.
fn mentioned_by(op: Op<'_>) -> Vec<Symbol<'_>> {
    if let Some(global) = op.cast::<Global>().filter(|it| it.opcode().is_variable()) {
        return global.operands().iter().filter_map(|it| it.as_symbol()).collect();
    }
    let mut found = Vec::new();
    for inner in op.cast::<Function>().into_iter().flat_map(|it| it.region(0).ops()) {
        if let Some(reference) = inner.cast::<Ref>() {
            found.extend(reference.value().is_used().then(|| reference.global()));
        } else if let Some(instruction) =
            Instruction::of(inner).filter(|_| !inner.attributes().is_empty())
        {
            found.extend(instruction.operands().iter().filter_map(|it| it.as_symbol()));
        }
    }
    found
}

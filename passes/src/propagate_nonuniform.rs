//! Follows `NonUniformResourceIndex` to the handles that it reaches.

use rustc_hash::FxHashSet;
use shale_define::{
    Module, Op, Pass, PassOption, Result, SymbolTable, Use, Value,
    stock::func::{Call, Func, Return},
};
use shale_hlsl as hlsl;

use crate::edit;

pub static PASS: Pass = Pass {
    name: "hlsl-propagate-nonuniform",
    summary: "Mark the handles whose index depends on hlsl.nonuniform, and remove that op",
    options: &[PassOption { name: "values-only", help: "do not follow it through variables" }],
    run: |module, options| run(module, options.get("values-only")?.unwrap_or(false)),
};

fn run(module: &Module, values_only: bool) -> Result<()> {
    let markers = edit::everywhere::<hlsl::NonUniform>(module);
    let mut work: Vec<_> = markers.iter().map(|marker| marker.result()).collect();
    let mut marked = FxHashSet::default();
    let symbols = std::cell::LazyCell::new(|| SymbolTable::new(module.op()));
    while let Some(value) = work.pop() {
        if marked.insert(value) {
            value
                .defined_by::<hlsl::Handle>()
                .inspect(|handle| handle.set_nonuniform(!handle.indices().is_empty()));
            let uses = value.uses().into_iter();
            uses.filter(|at| !(values_only && at.op.is::<hlsl::Store>()))
                .for_each(|at| work.extend(reached(at, module, &symbols)));
        }
    }
    markers.into_iter().for_each(|marker| marker.replace_with(marker.value()));
    Ok(())
}

/// The values that depend directly on this use.
fn reached<'c>(
    Use { op, index }: Use<'c>,
    module: &Module<'c>,
    symbols: &SymbolTable<'c>,
) -> Vec<Value<'c>> {
    if let Some(store) = op.cast::<hlsl::Store>() {
        // A local or a static that is still in memory is marked as a whole.
        let pointers = std::iter::successors(Some(store.pointer()), |it| {
            it.op()?.operands().next().filter(|it| it.ty().is::<hlsl::Ptr>())
        });
        let root = pointers.last().and_then(Value::op);
        return match root.and_then(Op::cast::<hlsl::Variable>) {
            Some(variable) => edit::everywhere::<hlsl::Variable>(module)
                .iter()
                .filter(|it| it.global() == variable.global())
                .map(|it| it.pointer())
                .collect(),
            None => root.and_then(Op::cast).map(hlsl::Local::pointer).into_iter().collect(),
        };
    }
    if let Some(function) = op.cast::<Return>().and_then(|_| op.parent()?.cast::<Func>()) {
        return edit::everywhere::<Call>(module)
            .iter()
            .filter(|call| call.callee() == function.symbol())
            .map(|call| call.result(index))
            .collect();
    }
    let callee =
        op.cast::<Call>().and_then(|call| symbols.get::<Func>(call.callee())?.blocks().entry());
    let passed = (0..op.successor_count()).filter_map(|edge| {
        Some(op.successor(edge).argument(op.edge_operands(edge).position(|it| it == index)?))
    });
    op.results().chain(passed).chain(callee.map(|entry| entry.argument(index))).collect()
}

//! Follows `NonUniformResourceIndex` to the handles that it reaches.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{
    List, Module, Op, Pass, PassOption, Result, Symbol, SymbolTable, Use, Value,
    stock::func::{Call, Func, Return},
};
use shale_hlsl as hlsl;

use crate::{analysis::block_argument, edit};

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
    let links = std::cell::LazyCell::new(|| Links::new(module));
    while let Some(value) = work.pop() {
        if marked.insert(value) {
            value
                .defined_by::<hlsl::Handle>()
                .inspect(|handle| handle.set_nonuniform(!handle.indices().is_empty()));
            let uses = value.uses().into_iter();
            uses.filter(|at| !(values_only && at.op.is::<hlsl::Store>()))
                .for_each(|at| work.extend(links.reached(at)));
        }
    }
    markers.into_iter().for_each(|marker| marker.replace_with(marker.value()));
    Ok(())
}

/// The ways from one function to another.
struct Links<'c> {
    symbols: SymbolTable<'c>,
    /// The ops that give a global's address or a function's results, by its symbol.
    users: FxHashMap<Symbol<'c>, List<Op<'c>>>,
}

impl<'c> Links<'c> {
    fn new(module: &Module<'c>) -> Self {
        let mut users = FxHashMap::<_, List<_>>::default();
        for op in edit::functions(module).into_iter().flat_map(|it| it.blocks().ops()) {
            let symbol =
                op.cast().map(Call::callee).or_else(|| op.cast().map(hlsl::Variable::global));
            symbol.inspect(|&symbol| users.entry(symbol).or_default().push(op));
        }
        Self { symbols: SymbolTable::new(module.op()), users }
    }

    fn results(&self, symbol: Symbol<'c>, index: usize) -> Vec<Value<'c>> {
        self.users.get(&symbol).into_iter().flatten().map(|op| op.result(index)).collect()
    }

    /// The values that depend directly on this use.
    fn reached(&self, at: Use<'c>) -> Vec<Value<'c>> {
        let Use { op, index } = at;
        if let Some(store) = op.cast::<hlsl::Store>() {
            // A local or a static that is still in memory is marked as a whole.
            let pointers = std::iter::successors(Some(store.pointer()), |it| {
                it.op()?.operands().next().filter(|it| it.ty().is::<hlsl::Ptr>())
            });
            let root = pointers.last().and_then(Value::op);
            return match root.and_then(Op::cast::<hlsl::Variable>) {
                Some(variable) => self.results(variable.global(), 0),
                None => root.and_then(Op::cast).map(hlsl::Local::pointer).into_iter().collect(),
            };
        }
        if let Some(function) = op.cast::<Return>().and_then(|_| op.parent()?.cast::<Func>()) {
            return self.results(function.symbol(), index);
        }
        let callee = op
            .cast::<Call>()
            .and_then(|call| self.symbols.get::<Func>(call.callee())?.blocks().entry());
        op.results()
            .chain(block_argument(at))
            .chain(callee.map(|entry| entry.argument(index)))
            .collect()
    }
}

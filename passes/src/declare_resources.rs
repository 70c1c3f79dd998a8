//! clang names a binding wherever it makes a handle. This declares each resource once.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{
    Builder, Module, Op, Pass, PassOption, Result, SymbolTable, Value, bail, ensure,
};
use shale_hlsl::{self as hlsl, CounterFromBinding, FromBinding, Resource, Slot};

use crate::{edit, memory};

pub static PASS: Pass = Pass {
    name: "hlsl-declare-resources",
    summary: "Declare a resource for each binding that handles are made from",
    options: &[PassOption {
        name: "keep-indices",
        help: "declare a single resource as an array of one, so that its index stays",
    }],
    run: |module, options| run(module, options.get("keep-indices")?.unwrap_or(false)),
};

fn constant(op: Op, value: Value, what: &str) -> Result<u32> {
    let Some(number) = value.as_int() else {
        bail!(op.location(), "the {what} of a resource must be a constant")
    };
    Ok(number as u32)
}

fn run(module: &Module, keeps_indices: bool) -> Result<()> {
    let (context, mut symbols) = (module.context(), SymbolTable::new(module.op()));
    let declarations = Builder::at_start(module.body(), module.op().location());
    let mut declared = FxHashMap::default();
    for op in edit::everywhere::<FromBinding>(module) {
        let (space, number) =
            (constant(*op, op.space(), "space")?, constant(*op, op.number(), "register")?);
        let (range, ty) = (constant(*op, op.range(), "array length")?, op.handle().ty());
        let name = op.label().and_then(Value::defined_by::<hlsl::Text>).map(hlsl::Text::text);
        let resource =
            *declared.entry((op.implicit(), space, number, range, ty, name)).or_insert_with(|| {
                let class = op.handle_type().register_class();
                let symbol = symbols.fresh(
                    context,
                    &name.map_or_else(|| format!("{class}{number}"), str::to_owned),
                );
                declarations.set_location(op.location());
                let resource = Resource::declare(&declarations, symbol, ty);
                resource.set_dimensions(match range {
                    1 if !keeps_indices => Vec::new(),
                    u32::MAX => vec![0],
                    _ => vec![range],
                });
                resource.set_register((!op.implicit()).then(|| Slot::new(context, number, space)));
                resource.set_order(op.implicit().then_some(number));
                resource.set_space(op.implicit().then_some(space).filter(|&space| space != 0));
                resource.set(hlsl::RASTERIZER_ORDERED, op.attribute(hlsl::RASTERIZER_ORDERED));
                symbols.insert(*resource);
                resource
            });
        let index = (range != 1 || keeps_indices).then(|| op.index());
        op.handle().replace_uses(
            hlsl::Handle::build(
                &Builder::before(*op),
                index.as_slice(),
                resource.symbol(),
                false,
                ty,
            )
            .handle(),
        );
        edit::erase_with_operands(*op);
    }

    for op in edit::everywhere::<CounterFromBinding>(module) {
        let (space, number) =
            (constant(*op, op.space(), "space")?, constant(*op, op.number(), "counter binding")?);
        let owners: Vec<Resource> = sources(op.buffer())
            .into_iter()
            .filter_map(|handle| symbols.get(handle.resource()))
            .collect();
        ensure!(
            !owners.is_empty(),
            op.location(),
            "cannot tell which buffer this counter belongs to"
        );
        for owner in owners {
            owner.set_counter_order(op.implicit().then_some(number));
            owner.set_counter_binding((!op.implicit()).then(|| Slot::new(context, number, space)));
        }
        op.counter()
            .replace_uses(hlsl::CounterOf::build(&Builder::before(*op), op.buffer()).counter());
        edit::erase_with_operands(*op);
    }
    Ok(())
}

/// The handles that can flow into `buffer`.
fn sources(buffer: Value) -> Vec<hlsl::Handle> {
    let is_direct = buffer.defined_by::<hlsl::Handle>().is_some();
    let incoming = buffer
        .block()
        .filter(|_| !is_direct)
        .map_or_default(|it| edit::incoming_edges(it.region()));
    let (mut work, mut seen, mut found) = (vec![buffer], FxHashSet::default(), Vec::new());
    while let Some(value) = work.pop() {
        if seen.insert(value) {
            found.extend(value.defined_by::<hlsl::Handle>());
            work.extend(memory::inputs(value, &incoming).into_iter().flatten());
        }
    }
    found
}

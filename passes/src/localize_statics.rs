//! Each invocation has its own statics, so one that only entry points use can be their local. That
//! lets the resources that clang keeps in statics be traced.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Attribute, Builder, Module, Pass, Result, Type, Value, stock::func::Call};
use shale_hlsl::{self as hlsl, EntryPoint, Global, Space};

use crate::edit;

pub static PASS: Pass = Pass {
    name: "hlsl-localize-statics",
    summary: "Turn the statics that only entry points use into their locals",
    options: &[],
    run: |module, _| run(module),
};

fn run(module: &Module) -> Result<()> {
    let declarations = module.op().region(0);
    let statics = edit::all::<Global>(declarations)
        .into_iter()
        .filter(|global| global.space() == Space::Static);
    let mut statics: FxHashMap<_, _> = statics.map(|global| (global.symbol(), global)).collect();
    if statics.is_empty() {
        return Ok(());
    }
    let mut entries: FxHashSet<_> =
        edit::all::<EntryPoint>(declarations).into_iter().map(EntryPoint::function).collect();
    edit::everywhere::<Call>(module)
        .into_iter()
        .for_each(|call| _ = entries.remove(&call.callee()));
    let (entries, others): (Vec<_>, Vec<_>) =
        edit::functions(module).into_iter().partition(|it| entries.contains(&it.symbol()));
    let shared = others
        .into_iter()
        .flat_map(|function| edit::all::<hlsl::Variable>(function.blocks()))
        .map(hlsl::Variable::global);
    let holders = edit::all::<Global>(declarations).into_iter().filter_map(Global::handle);
    shared.chain(holders).for_each(|symbol| _ = statics.remove(&symbol));

    for function in entries {
        let mut locals = FxHashMap::default();
        for variable in edit::all::<hlsl::Variable>(function.blocks()) {
            let Some(global) = statics.get(&variable.global()) else { continue };
            variable.replace_with(*locals.entry(variable.global()).or_insert_with(|| {
                let builder = Builder::at_start(
                    function.body(),
                    global.location().named(global.symbol().bytes()),
                );
                let local = hlsl::Local::build(&builder, global.ty()).pointer();
                global
                    .initial()
                    .inspect(|&initial| initialize(&builder, local, global.ty(), initial));
                local
            }));
        }
    }
    statics.into_values().for_each(|global| global.erase());
    Ok(())
}

/// No constant is a handle, so a value that holds one starts with only its numbers set.
fn initialize<'c>(builder: &Builder<'c>, pointer: Value<'c>, ty: Type<'c>, value: Attribute<'c>) {
    if !hlsl::holds_reference(ty) {
        hlsl::Store::build(builder, pointer, hlsl::constant(builder, value, hlsl::value_type(ty)));
        return;
    }
    for (index, part) in hlsl::parts(ty).enumerate() {
        if let Some(zero) = hlsl::Constant::zero(hlsl::value_type(part)) {
            let value = value.as_array().map_or(zero, |items| items[index]);
            initialize(builder, hlsl::part_pointer(builder, pointer, index), part, value);
        }
    }
}

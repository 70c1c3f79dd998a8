//! clang makes each member of a cbuffer a global of its own, and keeps the handle in another.

use rustc_hash::FxHashMap;
use shale_define::{Builder, Module, Op, Pass, Result, SymbolTable, Value, bail};
use shale_hlsl::{self as hlsl, Global, Space};

use crate::edit;

pub static PASS: Pass = Pass {
    name: "hlsl-cbuffer-members",
    summary: "Reach the members of cbuffers through their handles, and remove their globals",
    options: &[],
    run: |module, _| run(module),
};

fn run<'c>(module: &Module<'c>) -> Result<()> {
    let mut members = edit::all::<Global>(module.op().region(0));
    members.retain(|global| global.space() == Space::Member);
    if members.is_empty() {
        return Ok(());
    }
    // The op that makes the handle in each global, if it can be repeated anywhere.
    let is_repeatable = |op: &Op| {
        op.is_pure()
            && op
                .operands()
                .all(|it| it.op().is_some_and(|it| it.is_pure() && it.operand_count() == 0))
    };
    let stored = |store: hlsl::Store<'c>| {
        Some((
            store.pointer().defined_by::<hlsl::Variable>()?.global(),
            store.value().op().filter(is_repeatable)?,
        ))
    };
    let handles: FxHashMap<_, _> =
        edit::everywhere(module).into_iter().filter_map(stored).collect();

    let symbols = SymbolTable::new(module.op());
    for variable in edit::everywhere::<hlsl::Variable>(module) {
        let Some((holder, member)) =
            symbols.get::<Global>(variable.global()).and_then(|it| it.handle().zip(it.member()))
        else {
            continue;
        };
        let Some(&handle) = handles.get(&holder) else {
            bail!(
                variable.location(),
                "{} is in the cbuffer {holder}, which is never bound",
                variable.global()
            );
        };
        let builder = Builder::before(*variable);
        let operands: Vec<_> = handle
            .operands()
            .filter_map(Value::op)
            .map(|operand| builder.copy(operand).result(0))
            .collect();
        let handle = builder.copy(handle);
        handle.set_operands(&operands);
        let contents = hlsl::Contents::build(&builder, handle.result(0)).pointer();
        variable.replace_with(hlsl::MemberPtr::build(&builder, contents, member).pointer());
    }
    members.into_iter().for_each(|member| member.erase());
    Ok(())
}

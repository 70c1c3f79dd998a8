//! The ways to DXIL: the whole pipeline, and the lowering with no more of it than the input needs.

use shale_define::{
    Module, Op, Options, Pass, Pipeline, Result, Step, SymbolTable, Value,
    stock::{
        arith,
        func::{Call, Func},
    },
};
use shale_dxil::{self as dxil, Effect};
use shale_hlsl as hlsl;

use super::{OPTIONS, control::is_passable};
use crate::{
    analysis::reverse_post_order, cbuffer_members, declare_resources, edit, expand_matrices,
    inline, legalize, localize_statics, lower_scf, memory, merge_equal, propagate_nonuniform,
};

pub static CONVERT: Pass = Pass {
    name: "convert-hlsl-to-dxil",
    summary: "Lower the hlsl level to dx.op calls as it stands, or by --hlsl-to-dxil-pipeline if \
              its handles or pointers must be traced first",
    options: OPTIONS,
    run: |module, options| {
        run(module, Pipeline::from_iter([&lower_scf::PASS]))?;
        run(module, if needs_tracing(module) { whole(module, options) } else { alone(options) })
    },
};

pub static FULL: Pass = Pass {
    name: "hlsl-to-dxil-pipeline",
    summary: "Inline, promote locals and simplify, and then lower the hlsl level to dx.op calls",
    options: OPTIONS,
    run: |module, options| {
        run(module, Pipeline::from_iter([&lower_scf::PASS]))?;
        run(module, whole(module, options))
    },
};

static REMOVE_UNUSED: Pass = Pass {
    name: "dxil-remove-unused",
    summary: "Remove the lanes that nothing uses",
    options: &[],
    run: |module, _| {
        edit::functions(module).into_iter().for_each(remove_unused);
        Ok(())
    },
};

fn run(module: &Module, pipeline: Pipeline) -> Result<()> {
    pipeline.steps.iter().try_for_each(|step| step.run(module))
}

fn with(pass: &'static Pass, flag: &str) -> Step {
    Step::Declared(pass, Options::default().with(flag, true))
}

/// Changes nothing that it need not: unused handles, locals and unreachable code all stay.
fn alone(options: &Options) -> Pipeline {
    Pipeline::from_iter([
        with(&declare_resources::PASS, "keep-indices"),
        with(&propagate_nonuniform::PASS, "values-only"),
        Step::Declared(&super::PASS, options.clone()),
    ])
}

/// The order is that of the way to SPIR-V, for the same reasons.
fn whole(module: &Module, options: &Options) -> Pipeline {
    let symbols = SymbolTable::new(module.op());
    let has_body = |call: Call| {
        symbols.get(call.callee()).is_some_and(|it: Func| it.blocks().entry().is_some())
    };
    let inlines = edit::everywhere(module).into_iter().any(has_body);
    let steps = [
        Some(Step::from(&cbuffer_members::PASS)),
        inlines.then(|| Step::from(&inline::PASS)),
        Some(Step::from(&localize_statics::PASS)),
        Some(Step::from(&memory::SIMPLIFY)),
        Some(Step::from(&crate::unroll::PASS)),
        Some(Step::from(&declare_resources::PASS)),
        Some(Step::from(&memory::RESOLVE)),
        Some(Step::from(&legalize::PASS)),
        Some(Step::from(&expand_matrices::PASS)),
        Some(Step::from(&propagate_nonuniform::PASS)),
        Some(Step::from(&merge_equal::PASS)),
        Some(Step::Declared(&super::PASS, options.clone())),
        Some(Step::from(&REMOVE_UNUSED)),
    ];
    steps.into_iter().flatten().collect()
}

/// Whether any pointer has lost its type, or any handle or pointer is stored, passed or chosen.
fn needs_tracing(module: &Module) -> bool {
    let is_indirect = |op: Op| {
        let refers = |value: Value| hlsl::holds_reference(value.ty());
        if op.is::<Call>() {
            !op.operands().chain(op.results()).all(|it| is_passable(it.ty()))
        } else if let Some(handle) = op.cast::<hlsl::FromBinding>() {
            [handle.space(), handle.number(), handle.range()]
                .iter()
                .any(|it| it.constant().is_none())
        } else if op.is::<hlsl::Store>() {
            refers(op.operand(1))
        } else if op.is::<hlsl::Load>() || op.is::<hlsl::Construct>() || op.is::<arith::Select>() {
            refers(op.result(0))
        } else {
            op.is::<hlsl::AddressOf>() || op.successor_count() > 0 && op.operands().any(refers)
        }
    };
    edit::functions(module).into_iter().any(|function| function.blocks().ops().any(is_indirect))
}

fn remove_unused(function: Func) {
    let blocks = reverse_post_order(function.blocks().entry(), shale_define::Block::successors);
    for op in Vec::from_iter(blocks.into_iter().flat_map(|block| block.ops())).into_iter().rev() {
        let only_reads =
            op.cast().is_some_and(|it: dxil::Call| it.operation().effect() <= Effect::Reads);
        if op.is_dead() || only_reads && !op.results().any(Value::is_used) {
            op.erase();
        }
    }
}

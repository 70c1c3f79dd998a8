//! The pipelines, as flat lists with the reasons for their order.

use shale_define::{Options, Pass, Pipeline, Step};

use crate::{
    assign_bindings, cbuffer_members, declare_resources, inline, legalize, localize_statics,
    memory, propagate_nonuniform, read_in_place, structurize, to_spv, unroll,
};

pub static CONVERT_HLSL_TO_SPV: Pass = Pass {
    name: "convert-hlsl-to-spv",
    summary: "Compile the hlsl level to a spv.module: all of the hlsl-* passes, in order",
    options: to_spv::OPTIONS,
    run: |module, options| hlsl_to_spv(options).steps.iter().try_for_each(|step| step.run(module)),
};

/// `options` are those of `--hlsl-lower-to-spv`.
pub fn hlsl_to_spv(options: &Options) -> Pipeline {
    Pipeline::from_iter([
        // Everything after this sees only branches.
        Step::from(&crate::lower_scf::PASS),
        // This finds each cbuffer's handle where it is stored, so it comes before statics are removed.
        Step::from(&cbuffer_members::PASS),
        Step::from(&inline::PASS),
        // Only after inlining are the statics used by entry points alone.
        Step::from(&localize_statics::PASS),
        // While each copy is still one store to one local.
        Step::from(&read_in_place::PASS),
        Step::from(&memory::SIMPLIFY),
        // The counters of loops are values by now.
        Step::from(&unroll::PASS),
        // The bindings are constants once the locals are gone, and the dead counters are gone too.
        Step::from(&declare_resources::PASS),
        // Handles must name their resources before they can be told apart.
        Step::from(&memory::RESOLVE),
        // Wide vectors are loaded in parts by now, so only their arithmetic is left.
        Step::from(&legalize::PASS),
        // Before CSE, which would merge a marked handle with a plain one.
        Step::from(&propagate_nonuniform::PASS),
        Step::from(&crate::merge_equal::PASS),
        // Each counter is used directly on its buffer's handle by now.
        Step::from(&assign_bindings::PASS),
        // Last, since any simplification would undo it.
        Step::from(&structurize::PASS),
        Step::Declared(&to_spv::PASS, options.clone()),
    ])
}

/// What `shale compile` does to a `spv.module`. `tables` are the options of
/// `--spv-buffers-to-pointers`, if that is wanted.
pub fn finish_spv(tables: Option<Options>, infers_nonuniform: bool, guards_null: bool) -> Pipeline {
    let steps = [
        // First, since a buffer that is no longer a descriptor needs no mark.
        tables.map(|options| Step::Declared(&crate::buffer_pointers::PASS, options)),
        infers_nonuniform.then(|| Step::from(&crate::infer_nonuniform::PASS)),
        // Last, since what it loads then seems to depend on the invocation.
        guards_null.then(|| Step::from(&crate::guard_null_loads::PASS)),
    ];
    steps.into_iter().flatten().collect()
}

//! Shale's passes, analyses and pipelines.

pub mod analysis;
mod assign_bindings;
mod cbuffer_members;
mod declare_resources;
mod edit;
mod inline;
mod legalize;
mod localize_statics;
mod lower_scf;
mod memory;
pub mod pipelines;
mod propagate_nonuniform;
mod simplify;
mod structurize;
mod to_spv;

use shale_define::Pass;

/// Every pass that a command line can name.
pub static ALL: &[&Pass] = &[
    &pipelines::CONVERT_HLSL_TO_SPV,
    &assign_bindings::PASS,
    &cbuffer_members::PASS,
    &declare_resources::PASS,
    &inline::PASS,
    &legalize::PASS,
    &localize_statics::PASS,
    &lower_scf::PASS,
    &to_spv::PASS,
    &propagate_nonuniform::PASS,
    &memory::RESOLVE,
    &simplify::PASS,
    &memory::SIMPLIFY,
    &structurize::PASS,
];

//! Shale's passes, analyses and pipelines.

pub mod add_lines;
pub mod analysis;
mod assign_bindings;
pub mod buffer_pointers;
mod cbuffer_members;
mod dead_code;
mod declare_resources;
mod edit;
mod expand_matrices;
mod free_numbers;
mod guard_null_loads;
mod infer_nonuniform;
mod inline;
mod legalize;
mod localize_statics;
mod lower_scf;
mod lowering;
mod memory;
mod merge_equal;
pub mod pipelines;
mod propagate_nonuniform;
mod read_in_place;
mod requirements;
mod simplify;
mod stock_spirv;
mod structurize;
mod to_dxil;
mod to_spv;
mod unroll;

use shale_define::Pass;

/// Every pass that a command line can name.
pub static ALL: &[&Pass] = &[
    &pipelines::CONVERT_HLSL_TO_SPV,
    &to_dxil::CONVERT,
    &to_dxil::FULL,
    &stock_spirv::FROM,
    &stock_spirv::TO,
    &requirements::PASS,
    &add_lines::PASS,
    &buffer_pointers::PASS,
    &guard_null_loads::PASS,
    &infer_nonuniform::PASS,
    &assign_bindings::PASS,
    &cbuffer_members::PASS,
    &declare_resources::PASS,
    &expand_matrices::PASS,
    &inline::PASS,
    &legalize::PASS,
    &localize_statics::PASS,
    &lower_scf::PASS,
    &to_dxil::PASS,
    &to_spv::PASS,
    &read_in_place::PASS,
    &unroll::PASS,
    &propagate_nonuniform::PASS,
    &merge_equal::PASS,
    &memory::RESOLVE,
    &simplify::PASS,
    &memory::SIMPLIFY,
    &structurize::PASS,
];

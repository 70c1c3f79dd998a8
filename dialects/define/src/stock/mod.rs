//! Views and builders for the ops of MLIR's own dialects that Shale uses.
//!
//! A view is declared like any op. MLIR already has its definition, so ours is never registered.

pub mod arith;
pub mod cf;
pub mod func;
pub(crate) mod sccp;
pub mod spirv;
pub mod vector;

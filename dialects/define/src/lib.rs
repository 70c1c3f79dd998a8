//! Declare MLIR dialects, rewrite patterns and passes in safe Rust.
//!
//! | To | Use |
//! | --- | --- |
//! | declare an op, a type or an attribute | [`op!`], [`data_type!`], [`attribute!`], [`keywords!`] |
//! | derive ops or types from a table | [`OpDef`] with a [`Behavior`], [`DataDef`] with a [`DataBehavior`] |
//! | gather them | [`Dialect`], and a [`Session`] to load it |
//! | read and build IR | [`Op`], [`Value`], [`Block`], [`Type`], [`Attribute`], [`Builder`], [`stock`] |
//! | rewrite it | [`Patterns`], [`Pass`], [`Pipeline`] |
//! | load patterns at run time | [`pdl`] |
//!
//! This crate holds all of Shale's `unsafe` MLIR code. Handles are `Copy` references into a
//! [`Module`], as melior's are. An erased op stays allocated until its pass or pattern ends, so a
//! stale handle gives a panic or a verifier error. Do not keep handles past that point, past their
//! module, across a pattern driver or a stock pass, or to a block argument that you remove.
#![allow(unsafe_code)]

extern crate self as shale_define;

mod declare;
mod diagnostic;
mod ffi;
pub mod graph;
mod ir;
mod isolate;
pub mod llvm;
mod pass;
pub mod pdl;
mod rewrite;
pub mod stock;
mod text;

pub use declare::*;
pub use diagnostic::{Diagnostic, Located, Position, Result, Severity, closest, suggestion};
pub use ir::*;
pub use isolate::isolate;
pub use melior;
pub use pass::{Options, Pass, PassOption, Pipeline, STOCK_PASSES, Step};
pub use rewrite::{Declined, Patterns, Rewrite, Rewriter, Rewriting, decline};
pub use shale_define_macros::{attribute, data_type, op};
pub use text::*;

/// A list that is usually short.
pub type List<T> = smallvec::SmallVec<T, 4>;

//! Compiles HLSL source to the `hlsl` dialect.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `text` | characters | tokens |
//! | `preprocess` | tokens with directives | plain tokens |
//! | `syntax` | tokens | a tree |
//! | `emit` | the tree | IR, checking its `types` on the way |
//!
//! No offset or implicit binding is decided here. That is left to the passes.

mod emit;
mod limits;
mod options;
mod preprocess;
mod syntax;
mod text;
mod types;

use std::path::PathBuf;

use bumpalo::Bump;
pub use options::{Entry, Options, Shift, Slot, Version};
use shale_define::{Context, Diagnostic, Location, Module, Result};

use crate::text::Unit;

/// What was made of a source.
pub struct Output<T> {
    pub result: T,
    pub warnings: Vec<Diagnostic>,
    /// Each file that it includes.
    pub included: Vec<PathBuf>,
}

/// The verified IR of one entry point. `file` names the source in diagnostics, and its includes are
/// looked for beside it.
pub fn import<'c>(
    context: Context<'c>,
    text: &str,
    file: &str,
    entry: &Entry,
    options: &Options,
) -> Result<Output<Module<'c>>> {
    let (arena, module) = (Bump::new(), Module::new(Location::in_file(context, file, 0, 0)));
    let unit = Unit::new(&arena);
    let included = preprocess::run(&unit, entry, options, file, text).map(|(tokens, included)| {
        let declarations = syntax::declarations(&unit, tokens);
        if !unit.has_errors() {
            emit::run(&unit, entry, options, module.op(), declarations);
        }
        included
    });
    let warnings = unit.finish()?;
    module.verify()?;
    Ok(Output { result: module, warnings, included: included.unwrap_or_default() })
}

/// The source with its directives carried out.
pub fn preprocess(
    text: &str,
    file: &str,
    entry: &Entry,
    options: &Options,
) -> Result<Output<String>> {
    let arena = Bump::new();
    let unit = Unit::new(&arena);
    let (tokens, included) = preprocess::run(&unit, entry, options, file, text).unwrap_or_default();
    let result = preprocess::print(&unit, &tokens, options.row_major);
    Ok(Output { result, warnings: unit.finish()?, included })
}

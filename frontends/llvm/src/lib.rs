//! Imports the LLVM IR that clang 20, 21 and 22 emit for HLSL into the `hlsl` dialect.
//!
//! The import is literal. Pointers keep their byte offsets and bindings stay operands, until passes
//! make sense of them.

mod bulk;
mod calls;
mod cbuffers;
mod constants;
mod directx;
mod expansions;
mod field_numbers;
mod function;
mod globals;
mod handle_types;
mod handles;
mod instructions;
mod lines;
mod llvm;
mod memory;
mod module;
mod rules;
mod target_types;
mod types;

use shale_define::{Context, Module, Result};

/// Reads text or bitcode. `file` names it in diagnostics.
pub fn import<'c>(context: Context<'c>, source: &[u8], file: &str) -> Result<Module<'c>> {
    // Bitcode has no lines, and needs no check before it is read.
    let text = str::from_utf8(source).unwrap_or_default();
    target_types::check(text, file)?;
    let parsed = llvm::Module::parse(source, file)?;
    let module = module::Importer::new(context, &parsed, text, file).run()?;
    module.verify()?;
    Ok(module)
}

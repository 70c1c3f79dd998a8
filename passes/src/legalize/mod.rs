//! The types that LLVM has and SPIR-V lacks.

mod integers;
mod vectors;

use shale_define::{Pass, Type, Value, stock::func::Func};

use crate::{edit, simplify};

pub static PASS: Pass = Pass {
    name: "hlsl-legalize-types",
    summary: "Split vectors of 1 or more than 4 lanes into scalars, and widen integers of odd widths",
    options: &[],
    run: |module, _| {
        edit::functions(module).into_iter().filter(|&function| has_illegal(function)).try_for_each(
            |function| {
                vectors::split(function)?;
                simplify::function(function)?;
                integers::widen(function)?;
                simplify::function(function)
            },
        )
    },
};

pub fn is_illegal(ty: Type) -> bool {
    vectors::is_illegal(ty) || integers::is_odd(ty)
}

fn has_illegal(function: Func) -> bool {
    let values = function
        .blocks()
        .blocks()
        .flat_map(|block| block.arguments().chain(block.ops().flat_map(|op| op.results())));
    let (mut types, mut seen) = (values.map(Value::ty), rustc_hash::FxHashSet::default());
    types.any(|ty| seen.insert(ty) && is_illegal(ty))
}

//! Turns rspirv's grammar into indexed static tables, so that nothing is computed at start-up.

mod additions;
mod emit;
mod model;
mod rspirv_tables;

use std::{env, fs, path::PathBuf};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let mut grammar = rspirv_tables::grammar();
    additions::apply(&mut grammar, include_str!("additions.txt"));
    grammar.sort();

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("instructions.rs"), emit::instructions(&grammar))?;
    fs::write(folder.join("enums.rs"), emit::enums(&grammar))?;
    fs::write(folder.join("views.rs"), emit::views(&grammar))
}

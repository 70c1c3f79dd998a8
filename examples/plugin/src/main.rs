//! `shale-opt` with one more dialect and two more passes.

mod dialect;
mod natives;
mod passes;

fn main() -> std::process::ExitCode {
    let mut toolchain = shale::Toolchain::default();
    toolchain.dialects.push(&dialect::BLEND);
    toolchain.passes.extend([&passes::RAISE, &passes::LOWER]);
    toolchain.natives.push(natives::all);
    shale::opt::main(&toolchain)
}

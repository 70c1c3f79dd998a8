//! How the tools are linked. For a small shader, start-up is nearly all of the time.

use std::env::var;

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rerun-if-changed=startup/order.ld");
    if !var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        return;
    }
    let link = |flag: &str| println!("cargo:rustc-link-arg-bins={flag}");
    // In a position-independent program, each run would relocate MLIR's tables.
    link("-no-pie");
    // A Vulkan driver must get the system's C++ runtime, not the parts that are linked in.
    link("-Wl,--exclude-libs=libstdc++.a:libgcc_eh.a");
    // mimalloc and libstdc++ both define `operator new`. Either ends up in mimalloc.
    link("-Wl,--allow-multiple-definition");
    // See shortcuts.cpp in the binding.
    link("-Wl,--wrap=_ZN4llvm22PrettyStackTraceFormatC1EPKcz");
    link("-Wl,--wrap=_ZN4mlir5Lexer24getEncodedSourceLocationEN4llvm5SMLocE");

    // Rust's usual linkers read this kind of script. Others, such as mold, do not.
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let is_usual_linker = var("RUSTC_LINKER").is_err() && !flags.contains("link");
    if is_usual_linker && var("PROFILE").is_ok_and(|profile| profile == "release") {
        link(&format!("-T{}/startup/order.ld", env!("CARGO_MANIFEST_DIR")));
    }
}

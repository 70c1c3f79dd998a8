//! For a small shader, start-up is nearly all of the time. In a position-independent executable
//! the dynamic linker would relocate MLIR's tables on every run.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo:rustc-link-arg-bins=-no-pie");
        // A Vulkan driver must get the system's C++ runtime, not the parts that are linked in.
        println!("cargo:rustc-link-arg-bins=-Wl,--exclude-libs=libstdc++.a:libgcc_eh.a");
        // mimalloc and libstdc++ both define `operator new`. Either ends up in mimalloc.
        println!("cargo:rustc-link-arg-bins=-Wl,--allow-multiple-definition");
    }
}

//! Compiles the C++ binding and generates its Rust declarations.

use std::{env, error::Error, fs, path::PathBuf, process::Command};

use bindgen::callbacks::{DeriveTrait, ImplementsTrait, ParseCallbacks};

const NO_MLIR: &str = "Shale needs MLIR 22 (on Debian, libmlir-22-dev and llvm-22-dev), with its \
                       llvm-config first on PATH or its prefix in MLIR_SYS_220_PREFIX";

/// MLIR's handles come from mlir-sys, so bindgen cannot see what they derive.
#[derive(Debug)]
struct HandlesAreCopy;

impl ParseCallbacks for HandlesAreCopy {
    fn blocklisted_type_implements_trait(
        &self,
        _: &str,
        _: DeriveTrait,
    ) -> Option<ImplementsTrait> {
        Some(ImplementsTrait::Yes)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=binding");
    println!("cargo:rerun-if-env-changed=MLIR_SYS_220_PREFIX");
    let bin = env::var_os("MLIR_SYS_220_PREFIX").map(|prefix| PathBuf::from(prefix).join("bin"));
    let config =
        Command::new(bin.unwrap_or_default().join("llvm-config")).arg("--includedir").output();
    let include = String::from_utf8(config.map_err(|_| NO_MLIR)?.stdout)?.trim().to_owned();
    fs::metadata(format!("{include}/mlir/IR")).map_err(|_| NO_MLIR)?;

    let mut sources: Vec<_> = fs::read_dir("binding")?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<_, std::io::Error>>()?;
    sources.retain(|path| path.extension().is_some_and(|ending| ending == "cpp"));
    sources.sort();
    ["stdc++", "gcc_eh"].into_iter().for_each(link_statically);
    cc::Build::new()
        .cpp(true)
        // mlir-sys links the shared one, which serves where there is no other.
        .cpp_link_stdlib(None)
        .std("c++17")
        .flags(["-isystem", &include, "-fno-exceptions"])
        // GCC sees one in LLVM's `unique_function`.
        .flag_if_supported("-Wno-maybe-uninitialized")
        // MLIR's inline functions must match the library's, which has no assertions.
        .define("NDEBUG", None)
        .files(sources)
        .compile("shale-binding");

    bindgen::builder()
        .header("binding/binding.h")
        .clang_arg(format!("-I{include}"))
        .allowlist_item("[sS]hale.*")
        .blocklist_type("Mlir.*")
        .parse_callbacks(Box::new(HandlesAreCopy))
        .prepend_enum_name(false)
        .layout_tests(false)
        .generate()?
        .write_to_file(PathBuf::from(env::var("OUT_DIR")?).join("binding.rs"))?;
    Ok(())
}

/// Loading the shared runtimes would take a quarter of a small compilation's time.
fn link_statically(library: &str) {
    let found = cc::Build::new()
        .cpp(true)
        .get_compiler()
        .to_command()
        .arg(format!("-print-file-name=lib{library}.a"))
        .output();
    let archive = PathBuf::from(
        found.map_or_default(|it| String::from_utf8_lossy(&it.stdout).trim().to_owned()),
    );
    if let Some(folder) = archive.parent().filter(|_| archive.is_file()) {
        println!("cargo:rustc-link-search=native={}", folder.display());
        println!("cargo:rustc-link-lib=static:-bundle={library}");
    }
}

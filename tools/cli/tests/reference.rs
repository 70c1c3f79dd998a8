//! The pages under `docs/reference` must be what the declarations give.

use std::{env, fs, path::Path, process::Command};

const REGENERATE: &str = "SHALE_REGENERATE";

#[test]
fn the_reference_pages_are_fresh() {
    for name in shale::Toolchain::default().dialects.iter().map(|it| it.name).chain(["passes"]) {
        let page = format!("docs/reference/{name}.md");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(&page);
        let mut opt = Command::new(env!("CARGO_BIN_EXE_shale-opt"));
        let fresh = opt.args(["--print-reference", name]).output().unwrap();
        assert!(fresh.status.success(), "{}", String::from_utf8_lossy(&fresh.stderr));
        if env::var_os(REGENERATE).is_some() {
            fs::write(&path, &fresh.stdout).unwrap();
        }
        assert!(
            fs::read(&path).is_ok_and(|kept| kept == fresh.stdout),
            "{page} is stale: run `{REGENERATE}=1 cargo test -p shale --test reference`"
        );
    }
}

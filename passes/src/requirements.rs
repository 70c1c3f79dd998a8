//! Declares what hand-written or rewritten `spv` modules need.

use shale_define::{Module, Options, Pass, PassOption, Result};
use shale_spv::{self as spv, Target};

pub static PASS: Pass = Pass {
    name: "spv-deduce-requirements",
    summary: "Add the capabilities, extensions and interface variables that a spv module lacks",
    options: &[PassOption {
        name: "target-env",
        help: "also set the version, for vulkan1.0 to vulkan1.4",
    }],
    run,
};

fn run(root: &Module, options: &Options) -> Result<()> {
    let target = options.get::<Target>("target-env")?;
    spv::Module::all_in(root).try_for_each(|module| match target {
        Some(target) => spv::deduce(module, target),
        None => spv::add_missing(module),
    })
}

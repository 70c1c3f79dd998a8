//! A generated HLSL program gives the same values by each way to SPIR-V.

use std::{fs, path::Path, process::Command};

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use shale_testing::{Grammar, tool};

use crate::{config, pipeline};

const CLANG: &str = "-cc1 -triple spirv1.6-unknown-vulkan1.3-compute -x hlsl -emit-llvm in.hlsl";
const PRELUDE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/Inputs/types.hlsli");

/// The file that each way starts from, and its flags.
const WAYS: &[(&str, &str)] = &[
    ("O0.ll", ""),
    ("O3.ll", ""),
    ("in.hlsl", ""),
    ("in.hlsl", "-Od"),
    ("in.hlsl", "--buffer-pointers"),
];

fn output(mut command: Command, arguments: &str, folder: &Path) -> String {
    let done = command.args(arguments.split_whitespace()).current_dir(folder).output().unwrap();
    let (errors, source) =
        (String::from_utf8_lossy(&done.stderr), fs::read_to_string(folder.join("in.hlsl")));
    assert!(done.status.success(), "{arguments}: {errors}\n{}", source.unwrap());
    String::from_utf8(done.stdout).unwrap()
}

fn check(seed: u64) -> Result<(), TestCaseError> {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let source =
        Grammar::new(include_str!("programs.txt")).expand(include_str!("programs.hlsl"), 6, seed);
    let words = |count| Vec::from_iter((0..count).map(|it| (it * 7 + 3) % 23));
    let buffers = [
        ("RWStructuredBuffer", words(32)),
        ("RWStructuredBuffer", words(96)),
        ("StructuredBuffer", words(4)),
        ("RWStructuredBuffer", words(32)),
        ("ConstantBuffer", words(16)),
    ];
    fs::write(folder.join("in.hlsl"), &source).unwrap();
    fs::write(folder.join("in.yaml"), pipeline(&buffers)).unwrap();
    for level in ["O0", "O3"] {
        let mut clang = tool("clang");
        clang.args(format!("{CLANG} -{level} -o {level}.ll -include").split(' ')).arg(PRELUDE);
        let errors = clang.current_dir(folder).output().unwrap().stderr;
        // clang 22 misplaces the convergence token of a loop now and then.
        prop_assume!(!String::from_utf8_lossy(&errors).contains("Broken module"));
    }

    let shale =
        |arguments: String| output(Command::new(env!("CARGO_BIN_EXE_shale")), &arguments, folder);
    let mut results = WAYS.iter().map(|(file, flags)| {
        shale(format!("compile -fvk-use-dx-layout {flags} {file} -Fo out.spv"));
        output(tool("spirv-val"), "--target-env vulkan1.3 --scalar-block-layout out.spv", folder);
        ((file, flags), shale(format!("run {} in.yaml out.spv", flags.replace("-Od", ""))))
    });
    let (_, expected) = results.next().unwrap();
    results.for_each(|(way, found)| assert_eq!(found, expected, "{way:?}\n{source}"));
    Ok(())
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn every_way_gives_the_same_values(seed in any::<u64>().no_shrink()) {
        if !shale_testing::skip_without_recent_vulkan_tools() {
            check(seed)?;
        }
    }
}

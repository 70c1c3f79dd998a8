//! The harness must fail when it should, or every file test would pass.

use std::fs;

use pretty_assertions::assert_eq;
use shale_testing::{assemble, disassemble, run_file, validate};

fn run(text: &str) -> Result<(), String> {
    let folder = tempfile::Builder::new().prefix("a b").tempdir().unwrap();
    let test = folder.path().join("case.test");
    fs::write(&test, text).unwrap();
    run_file(&test, folder.path()).map_err(|error| error.to_string())
}

#[test]
fn substitutes_paths_and_joins_lines() {
    let test = "\
        // RUN: split-file %s %t && cmp %s %S/case.test\n\
        // RUN: cat %t/part \\\n\
        // RUN:   | FileCheck %s\n\
        // RUN: not test $(printf %%s a) = b\n\
        // CHECK: hello\n\
        //--- part\n\
        hello\n";
    assert_eq!(run(test), Ok(()));
}

#[test]
fn reports_what_fails() {
    for (test, complaint) in [
        ("RUN: true\nRUN: false | cat", "case.test:2: exit status: 1"),
        ("RUN: echo a | FileCheck %s\nCHECK: b", "not found in input"),
        ("CHECK: a", "no RUN line"),
        ("RUN: true \\", "line 1: the command never ends"),
        ("RUN: true\nREQUIRES: luck", "unknown feature 'luck'"),
    ] {
        let error = run(test).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn wraps_spirv_tools() {
    let words = assemble("OpCapability Shader", "vulkan1.1");
    assert_eq!(disassemble(&words).trim(), "OpCapability Shader");
    let complaint = validate(&words, "vulkan1.1").unwrap_err();
    assert!(complaint.contains("OpMemoryModel"), "{complaint}");
}

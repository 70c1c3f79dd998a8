//! The comparison rules and the printed forms. None of this needs a device.

use pretty_assertions::assert_eq;
use shale_runner::{Outcome, Pipeline};

use crate::{SHADERS, pipeline};

/// What a shader that writes nothing would leave.
fn untouched(pipeline: &Pipeline) -> Outcome {
    Outcome { buffers: pipeline.buffers().to_vec(), warnings: Vec::new() }
}

fn comparing(format: &str, actual: &str, expected: &str, rule: &str) -> Pipeline {
    pipeline(&format!(
        "Buffers:
  - {{ Name: A, Format: {format}, Data: [{actual}] }}
  - {{ Name: E, Format: {format}, Data: [{expected}] }}
Results: [{{ Result: R, Actual: A, Expected: E, Rule: Buffer{rule} }}]"
    ))
}

#[test]
fn rules_accept_what_they_should() {
    for (format, actual, expected, rule, holds) in [
        ("Int32", "1, 2", "1, 2", "Exact", true),
        ("Int32", "1, 2", "1, 2, 0", "Exact", false),
        ("Float32", "-0", "0", "Exact", false),
        ("Float32", "-0", "0", "FloatULP, ULPT: 0", true),
        ("Float32", "nan", "-nan", "FloatULP, ULPT: 0", true),
        ("Float32", "nan", "inf", "FloatULP, ULPT: 99999999", false),
        ("Float32", "0x1.000004p0", "1", "FloatULP, ULPT: 2", true),
        ("Float32", "0x1.000004p0", "1", "FloatULP, ULPT: 1", false),
        ("Float32", "0", "1e-40", "FloatULP, ULPT: 0", true),
        ("Float32", "0", "-1e-40", "FloatULP, ULPT: 0", false),
        ("Float32", "0", "1e-40", "FloatULP, ULPT: 0, DenormMode: Preserve", false),
        ("Float16", "0", "0x0001", "FloatULP, ULPT: 0", false),
        ("Float16", "0x8001", "0x0001", "FloatULP, ULPT: 2", true),
        ("Float64", "0", "1e-9", "FloatULP, ULPT: 1, ZeroTolerance: 1e-6", true),
        ("Float64", "1", "1.000000001", "FloatULP, ULPT: 1, ZeroTolerance: 1e-6", false),
        ("Float16", "0x3C00", "0x3C01", "FloatEpsilon, Epsilon: 0.001", true),
        ("Float64", "1", "1.5", "FloatEpsilon, Epsilon: 0.5", false),
        ("Float64", "inf", "inf", "FloatEpsilon, Epsilon: 0", true),
    ] {
        let pipeline = comparing(format, actual, expected, rule);
        let held = pipeline.failures(&untouched(&pipeline)).is_empty();
        assert_eq!(held, holds, "{format} {actual} against {expected} by {rule}");
    }
}

#[test]
fn a_failure_shows_both_buffers() {
    let pipeline = comparing("Float32", "1, 20.3", "1, 2.5", "FloatULP, ULPT: 1");
    let buffer = |name, data| {
        format!(
            "---
Name:            {name}
Format:          Float32
Data:            [ {data} ]
OutputProps:
  Height:          0
  Width:           0
  Depth:           0
..."
        )
    };
    let expected = format!(
        "4:21: error: value 1 of 'A' is 20.3, but 'E' has 2.5
Test failed: R
Comparison Rule: BufferFloatULP
ULP: 1
Expected:
{}
Got:
{}
Full Hex representation of Expected Buffer Values:
[ 0x3f800000, 0x40200000 ]
Full Hex representation of Actual Buffer Values:
[ 0x3f800000, 0x41a26666 ]
",
        buffer("E", "1, 2.5"),
        buffer("A", "1, 20.3")
    );
    assert_eq!(pipeline.failures(&untouched(&pipeline))[0].to_string(), expected);
}

#[test]
fn buffers_print_as_they_are_read() {
    let buffers = r#"Buffers:
  - Name:            "a: \"b\""
    Format:          Hex32
    Channels:        2
    Counter:         3
    Data:            [ 0xAAAAAAAA, 0xBBBBBBBB, 0xCCCCCCCC, 0xDDDDDDDD,
                       0x0, 0xF ]
    OutputProps:
      Height:          1
      Width:           2
      Depth:           1
      MipLevels:       2
  - Name:            Array
    Format:          Int16
    Stride:          4
    ArraySize:       2
    Counters:        [ 1, 2 ]
    Data:
      - [ -1, 2 ]
      - [ 3, 4 ]
    OutputProps:
      Height:          0
      Width:           0
      Depth:           0"#;
    assert_eq!(untouched(&pipeline(buffers)).to_string(), format!("---\n{buffers}\n...\n"));
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let text = format!("{SHADERS} # é\nBuffers: [{{ Name: 'a,,b', Format: Int32, Data: [1, 2] }}]");
    let read = |bytes: &[u8]| Pipeline::parse(bytes).unwrap().buffers().to_vec();
    let marked = format!("\u{FEFF}{text}");
    for bytes in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace("1, 2", "'1',, # twice\n , 2,").into_bytes(),
        text.chars().map(|latin_1| latin_1 as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into_bytes(),
    ] {
        assert_eq!(read(&bytes), read(text.as_bytes()));
    }
    assert_eq!(read(text.as_bytes())[0].name, "a,,b");
}

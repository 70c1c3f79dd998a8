//! Each fault in a pipeline file is reported where it is. A `^` marks that place.

use pretty_assertions::assert_eq;
use shale_runner::Pipeline;

use crate::SHADERS;

const BUFFER: &str = "Buffers: [{ Name: B, Format: Int32, Data: [1, 2, 3] }]";

#[track_caller]
fn assert_refused(marked: &str, message: &str) {
    let before = &marked[..marked.find('^').unwrap()];
    let (line, column) =
        (before.split('\n').count(), before.split('\n').next_back().unwrap().len() + 1);
    let error = Pipeline::parse(marked.replace('^', "").as_bytes()).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
    assert_eq!(error.split(": ").next(), Some(&*format!("{line}:{column}")), "{error}");
}

#[test]
fn malformed_files() {
    assert_refused("^", "error: ");
    assert_refused(&format!("{SHADERS}\n^Bufers: []"), "unknown field `Bufers`");
    assert_refused("Shaders: ^[]\nBuffers: []", "one Compute shader, or");
    assert_refused("Shaders: [{ Stage: ^Mesh, Entry: main }]\nBuffers: []", "Mesh");
}

#[test]
fn bad_draws() {
    let start = "
Shaders: [{ Stage: Vertex, Entry: main }, { Stage: Pixel, Entry: main }]
Buffers:
  - { Name: V, Format: Int32, Data: [1, 2, 3] }
  - { Name: Two, Format: Int32, ArraySize: 2, FillSize: 4 }
  - { Name: T, Format: Int32, Data: [1], OutputProps: { Width: 1, Height: 1, Depth: 1 } }
  - { Name: D, Format: Depth32, Data: [1], OutputProps: { Width: 1, Height: 1, Depth: 1 } }";
    assert_refused(&start.replace("Vertex", "^Vertex"), "needs Bindings");
    assert_refused(
        &format!("{SHADERS}\n{BUFFER}\nBindings: ^{{ RenderTarget: B }}"),
        "has no Bindings",
    );

    let counted = "{ RenderTarget: T }\nDispatchParameters: { VertexCount: 3";
    let with = |attributes| {
        format!(
            "{{ RenderTarget: T, VertexBuffer: V, VertexAttributes: [{{ Name: A, Format: Int8, Offset: 0 }}, {attributes}] }}"
        )
    };
    for (bindings, message) in [
        ("{ RenderTarget: ^V }", "needs OutputProps"),
        ("{ RenderTarget: ^D }", "render targets of depths"),
        ("{ RenderTarget: T, VertexBuffer: ^Two }", "arrays in Bindings"),
        ("{ RenderTarget: T, Topology: ^PointList }", "TriangleList"),
        ("^{ RenderTarget: T, VertexBuffer: V }", "or neither"),
        ("^{ RenderTarget: T }", "needs a VertexCount"),
        (&format!("{counted}, DispatchGroupCount: ^[1, 1, 1] }}"), "has no DispatchGroupCount"),
        (&format!("{counted} }}\nAddresses: [{{ Of: ^T, Into: V }}]"), "has no address"),
        (
            &format!("{counted} }}\nPushConstants: [{{ Stage: ^Compute, Values: [] }}]"),
            "no compute shader",
        ),
        (&with("{ Name: ^B, Format: Int8, Offset: 2 }"), "ends past its vertex"),
        (&with("{ Name: ^B, Format: Int16, Offset: 0 }"), "multiples of 2"),
        (&with("{ Name: ^B, Format: Int8, Offset: 1, Location: 0 }"), "already holds 'A'"),
        (&with("{ Name: ^B, Format: Float64, Offset: 0 }"), "64-bit"),
        (&(with("") + "\nDispatchParameters: { VertexCount: ^13 }"), "only 12 vertices"),
    ] {
        assert_refused(&format!("{start}\nBindings: {bindings}"), message);
    }
}

#[test]
fn truncated_or_deeply_nested_files() {
    let text = format!("{SHADERS}\n{BUFFER}");
    for cut in (0..text.len()).map(|end| &text[..end]) {
        assert!(Pipeline::parse(cut.as_bytes()).is_err(), "{cut}");
    }
    assert!(Pipeline::parse(text.replace('1', &"[".repeat(100_000)).as_bytes()).is_err());
}

#[test]
fn bad_buffers() {
    for (entry, message) in [
        ("Name: B, Format: ^Int33", "Int33"),
        ("Name: B, Format: Int16, Data: [1, ^40000]", "'40000' is not a Int16"),
        ("Name: B, Format: Float16, Data: [^1.5]", "write its bits"),
        ("Name: ^B, Format: Int32", "either Data, or a FillSize"),
        ("Name: ^B, Format: Int32, FillSize: 99999999999", "more than 1073741824 bytes"),
        ("Name: B, Format: Int32, Channels: ^5, Data: []", "between 1 and 4"),
        ("Name: B, Format: Int32, Data: [^[1]]", "expected a number"),
        ("Name: B, Format: Int32, ArraySize: 2, Data: ^[[1]]", "the number of lists is 1"),
        ("Name: B, Format: Int32, ArraySize: 2, Data: [[1], ^[]]", "the same length"),
        ("Name: ^B, Format: Int32, Counters: [1, 2], Data: []", "the number of counters is 2"),
    ] {
        assert_refused(&format!("{SHADERS}\nBuffers: [{{ {entry} }}]"), message);
    }
}

#[test]
fn bad_resources() {
    for (entry, message) in [
        ("Name: ^C, Kind: Buffer", "no buffer named 'C'"),
        ("Name: ^B, Kind: Sampler", "no sampler named 'B'"),
        ("Name: B, Kind: ^Texture4D", "'Texture4D' are not supported"),
        ("Name: B, Kind: Buffer, HeapIndex: ^1", "heaps are not supported"),
        ("Name: ^B, Kind: Texture2D", "needs OutputProps with a Width"),
        (
            "Name: ^B, Kind: RWStructuredBuffer, HasCounter: true",
            "No CounterBinding provided for resource 'B' with a counter",
        ),
    ] {
        let resource = format!("{{ {entry}, VulkanBinding: {{ Binding: 0 }} }}");
        assert_refused(
            &format!("{SHADERS}\n{BUFFER}\nDescriptorSets: [Resources: [{resource}]]"),
            message,
        );
    }
}

#[test]
fn bad_references() {
    for (section, message) in [
        ("Addresses: [{ Of: ^B, Plus: 12, Into: B }]", "byte 12"),
        ("Addresses: [{ Of: B, Into: ^B, At: 8 }]", "byte 8"),
        ("Samplers: [^{ Name: S, ComparisonOp: Less }]", "SamplerComparison"),
        ("Results: [{ Result: R, Rule: ^BufferFloatULP, Actual: B, Expected: B }]", "needs ULPT"),
        (
            "Results: [{ Result: R, Rule: ^BufferFloatULP, ULPT: 1, Actual: B, Expected: B }]",
            "not Int32 with Int32",
        ),
    ] {
        assert_refused(&format!("{SHADERS}\n{BUFFER}\n{section}"), message);
    }
}

#[test]
fn bad_specialization_constants() {
    let file = |constants: &str| {
        format!(
            "{BUFFER}\nShaders: [{{ Stage: Compute, Entry: main, SpecializationConstants: [{constants}] }}]"
        )
    };
    for (ty, name) in [
        ("Bool", "bool"),
        ("Int16", "int16"),
        ("UInt32", "uint32"),
        ("Float32", "float"),
        ("Float64", "double"),
    ] {
        assert_refused(
            &file(&format!("{{ ConstantID: 0, Type: {ty}, Value: ^x }}")),
            &format!("Invalid {name} value for specialization constant 'x'"),
        );
    }
    assert_refused(
        &file("{ ConstantID: 3, Type: Bool, Value: 1 }, { ConstantID: ^3, Type: Bool, Value: 0 }"),
        "multiple entries for specialization constant ID 3.",
    );
}

#[test]
fn depths_outside_the_unit_range() {
    for depth in ["1.5", "-1", "nan"] {
        let size = "OutputProps: { Width: 1, Height: 1, Depth: 1 }";
        let buffer = format!("Buffers: [{{ Name: D, Format: Depth32, Data: [{depth}], {size} }}]");
        let sets = "DescriptorSets: [Resources: [{ Name: ^D, Kind: Texture2D, VulkanBinding: { Binding: 0 } }]]";
        assert_refused(&format!("{SHADERS}\n{buffer}\n{sets}"), "not between 0 and 1");
    }
}

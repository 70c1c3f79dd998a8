//! Pipelines with a vertex and a pixel shader.

use pretty_assertions::assert_eq;
use shale_runner::{Error, Options, Outcome, Pipeline, run_modules};

use crate::{glsl_stage, values};

const PIPELINE: &str = "Shaders:
  - { Stage: Vertex, Entry: main, SpecializationConstants: [{ ConstantID: 0, Type: Int32, Value: 2 }] }
  - { Stage: Pixel, Entry: main, SpecializationConstants: [{ ConstantID: 0, Type: Int32, Value: 3 }] }
Bindings:
  VertexBuffer: Vertices
  VertexAttributes:
    - { Name: POSITION, Format: Int8, Channels: 2, Offset: 2, Location: 4 }
    - { Name: DEPTH, Format: UInt16, Offset: 0 }
  RenderTarget: Target
Buffers:
  - Name: Vertices
    Format: Int8
    Data: [1,0, -1,0,  1,0, 0,0,  1,0, -1,3,
           2,0, -1,-1,  2,0, 3,-1,  2,0, -1,3]
  - { Name: Target, Format: Float32, Channels: 2, FillSize: 32, FillValue: 9, OutputProps: { Width: 2, Height: 2, Depth: 1 } }
PushConstants:
  - { Stage: Vertex, Values: [{ Format: Int32, Offset: 0, Data: [10] }] }
  - { Stage: Pixel, Values: [{ Format: Int32, Offset: 4, Data: [100] }] }";

const CONSTANTS: &str = "
    layout(constant_id = 0) const int special = 0;
    layout(push_constant) uniform Pushed { int first, second; };";

const VERTEX: &str = "
    layout(location = 4) in ivec2 position;
    layout(location = 5) in uint depth;
    out Block { layout(location = 1) flat vec2 pair[2]; layout(location = 0, component = 3) flat int tag; } block;
    void main() {
        gl_Position = vec4(position, depth / 4.0, 1);
        block.tag = int(depth) + special * first;
        block.pair[0] = block.pair[1] = vec2(0);
    }";

fn draw(yaml: &str, vertex: &str, pixel: &str) -> Result<Outcome, Error> {
    let pipeline = Pipeline::parse(yaml.as_bytes()).unwrap_or_else(|it| panic!("{it}"));
    let [vertex, pixel] = [("vert", vertex), ("frag", pixel)]
        .map(|(stage, source)| glsl_stage(stage, &format!("{CONSTANTS}{source}")));
    let options = Options { validation_layer: true, ..Options::default() };
    run_modules(&pipeline, &[&vertex, &pixel], &options)
}

/// The near triangle covers the top left pixel, and is drawn first. No second channel is written.
#[test]
fn draws_the_nearest_triangle_over_what_was_there() {
    let pixel = "
        in Block { layout(location = 1) flat vec2 pair[2]; layout(location = 0, component = 3) flat int tag; };
        layout(location = 0) out float color;
        void main() { color = tag + special * second; }";
    let near_only = format!("{PIPELINE}\nDispatchParameters: {{ VertexCount: 3 }}");
    for (yaml, pixels) in [(PIPELINE, "321 9 322 9 322 9 322 9"), (&near_only, "321 9 9 9 9 9 9 9")]
    {
        let outcome = draw(yaml, VERTEX, pixel).unwrap();
        assert_eq!(values(&outcome, "Target"), pixels);
        assert_eq!(outcome.warnings, [""; 0]);
    }
}

#[track_caller]
fn assert_misfit(vertex: &str, pixel: &str, message: &str) {
    let Err(Error::Misfit(misfit)) = draw(PIPELINE, vertex, pixel) else { panic!("{message}") };
    assert_eq!(format!("{}: {misfit}", misfit.location().unwrap().line), message);
}

#[test]
fn vertex_inputs_need_attributes() {
    for (declaration, message) in [
        (
            "layout(location = 5) in uvec2 v[2]",
            "2: in the vertex stage, the shader reads 'v' at location 6, which no vertex attribute has",
        ),
        (
            "layout(location = 4) in mat2 v",
            "7: in the vertex stage, the shader's 'v' holds Float32, but 'POSITION' has Format Int8",
        ),
        (
            "layout(location = 5) in int v",
            "8: in the vertex stage, the shader's 'v' holds Int32, but 'DEPTH' has Format UInt16",
        ),
    ] {
        assert_misfit(&format!("{declaration}; void main() {{ v; }}"), "void main() {}", message);
    }
}

#[test]
fn pixel_shaders_must_fit_both_neighbours() {
    for (declaration, message) in [
        (
            "layout(location = 2) in vec3 v",
            "3: in the pixel stage, the shader reads 'v' at location 2, whose component 2 the vertex shader does not write",
        ),
        (
            "layout(location = 1) flat in int v",
            "3: in the pixel stage, the shader reads 'v' at location 1 as Int32, but the vertex shader's 'block' holds Float32",
        ),
        (
            "layout(location = 0) out uvec4 v",
            "9: in the pixel stage, the shader's 'v' holds UInt32, but 'Target' has Format Float32",
        ),
        (
            "layout(binding = 0) uniform V { int x; } w; int v = w.x",
            "3: in the pixel stage, the shader uses 'w', a ConstantBuffer, but set 0 has nothing at binding 0",
        ),
    ] {
        assert_misfit(VERTEX, &format!("{declaration}; void main() {{ v; }}"), message);
    }
}

#[test]
fn holds_a_draw_to_the_limits() {
    let yaml = PIPELINE.replace("Location: 4", "Location: 999");
    let error = draw(&yaml, "void main() {}", "void main() {}").unwrap_err().to_string();
    assert!(error.contains("maxVertexInputAttributes") && error.ends_with("needs 1001"), "{error}");
}

//! Textures of each shape, and samplers.

use pretty_assertions::assert_eq;

use crate::{run_glsl, values};

/// Evaluates `expression` with texture `t`, whose texels count up from 0.
fn sample(kind: &str, props: &str, texels: u32, sampler: &str, expression: &str) -> String {
    let shader = format!(
        "layout(binding = 0) uniform sampler{kind} t;
        layout(binding = 1) buffer Out {{ float result; }};
        void main() {{ result = {expression}.x; }}"
    );
    let data: Vec<_> = (0..texels).collect();
    let yaml = format!(
        "
Buffers:
  - {{ Name: T, Format: Float32, Data: {data:?}, OutputProps: {{ {props} }} }}
  - {{ Name: Out, Format: Float32, FillSize: 4 }}
Samplers: [{{ Name: T, {sampler} }}]
DescriptorSets:
  - Resources:
    - {{ Name: T, Kind: SampledTexture{kind}, VulkanBinding: {{ Binding: 0 }} }}
    - {{ Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {{ Binding: 1 }} }}"
    );
    values(&run_glsl(&shader, &yaml), "Out")
}

#[test]
fn texels_run_through_rows_then_levels_then_slices() {
    let line = "Width: 4, Height: 1, Depth: 1, MipLevels: 2";
    let square = "Width: 2, Height: 2, Depth: 1, MipLevels: 2";
    let cube = "Width: 2, Height: 2, Depth: 2, MipLevels: 2";
    for (kind, size, slices, texels, expression, expected) in [
        ("1D", line, 1, 6, "texelFetch(t, 1, 1)", "5"),
        ("1DArray", line, 2, 12, "texelFetch(t, ivec2(2, 1), 0)", "8"),
        ("2D", square, 1, 5, "texelFetch(t, ivec2(0, 1), 0)", "2"),
        ("2DArray", square, 3, 15, "texelFetch(t, ivec3(0, 0, 1), 1)", "9"),
        ("3D", cube, 1, 9, "texelFetch(t, ivec3(1, 0, 1), 0)", "5"),
        ("Cube", square, 6, 30, "textureLod(t, vec3(0, 1, 0), 1)", "14"),
        ("CubeArray", square, 12, 60, "textureLod(t, vec4(1, 0, 0, 1), 1)", "34"),
    ] {
        let props = format!("{size}, ArraySlices: {slices}");
        let nearest = "MinFilter: Nearest, MagFilter: Nearest";
        assert_eq!(sample(kind, &props, texels, nearest, expression), expected, "{kind}");
    }
}

#[test]
fn samplers_filter_and_wrap() {
    for (sampler, at, level, expected) in [
        ("Address: Clamp", 0.5, 0.0, "1.5"),
        ("Address: Clamp", 1.375, 0.0, "3"),
        ("Address: Repeat", 1.375, 0.0, "1"),
        ("Address: Mirror", 1.375, 0.0, "2"),
        ("Address: Border", 1.375, 0.0, "0"),
        ("Address: MirrorOnce", -0.375, 0.0, "1"),
        ("MinLOD: 1", 0.25, 0.0, "4"),
        ("MaxLOD: 0", 0.375, 1.0, "1"),
        ("MipLODBias: 1", 0.25, 0.0, "4"),
        ("MipFilter: Linear", 0.5, 0.5, "3"),
    ] {
        let props = "Width: 4, Height: 1, Depth: 1, MipLevels: 2";
        let expression = format!("textureLod(t, {at:?}, {level:?})");
        assert_eq!(sample("1D", props, 6, sampler, &expression), expected, "{sampler}");
    }
}

#[test]
fn compares_depths_into_an_array_of_storage_images() {
    let shader = "
        layout(binding = 0) uniform texture2D depths;
        layout(binding = 1) uniform samplerShadow less;
        layout(binding = 2, rgba32i) uniform iimage2D outputs[2];
        void main() {
            vec4 passed = textureGather(sampler2DShadow(depths, less), vec2(0.5), 0.5);
            imageStore(outputs[1], ivec2(0), -ivec4(passed));
        }";
    let outcome = run_glsl(
        shader,
        "
Buffers:
  - Name: Depths
    Format: Depth32
    Data: [0.2, 0.4, 0.6, 0.8]
    OutputProps: { Width: 2, Height: 2, Depth: 1 }
  - Name: Out
    Format: Int32
    Channels: 4
    ArraySize: 2
    FillSize: 16
    FillValue: 7
    OutputProps: { Width: 1, Height: 1, Depth: 1 }
Samplers: [{ Name: Less, Kind: SamplerComparison, ComparisonOp: Less }]
DescriptorSets:
  - Resources:
    - { Name: Depths, Kind: Texture2D, VulkanBinding: { Binding: 0 } }
    - { Name: Less, Kind: Sampler, VulkanBinding: { Binding: 1 } }
    - { Name: Out, Kind: RWTexture2D, VulkanBinding: { Binding: 2 } }",
    );
    assert_eq!(values(&outcome, "Out"), "7 7 7 7 -1 -1 0 0");
}

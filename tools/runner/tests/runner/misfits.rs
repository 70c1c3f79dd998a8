//! Shaders that cannot run with their pipeline are refused before a driver sees them.

use pretty_assertions::assert_eq;
use shale_runner::{Error, Pipeline, ShaderError, words_from_bytes};

use crate::{empty_shader, glsl, pipeline, try_run};

#[test]
fn names_the_variable_that_the_pipeline_does_not_serve() {
    let yaml = "
Shaders:
  - Stage: Compute
    Entry: main
    SpecializationConstants: [{ ConstantID: 0, Type: Int16, Value: 1 }]
Buffers: [{ Name: B, Format: Float32, Data: [1], OutputProps: { Width: 1, Height: 1, Depth: 1 } }]
DescriptorSets:
  - Resources:
    - { Name: B, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: B, Kind: RWTexture2D, VulkanBinding: { Binding: 1 } }";
    let pipeline = Pipeline::parse(yaml.as_bytes()).unwrap();
    for (declaration, expression, message) in [
        (
            "layout(set = 1, binding = 0) uniform V { int x; } v",
            "v.x",
            "the shader uses 'v', a ConstantBuffer, but set 1 has nothing at binding 0",
        ),
        (
            "layout(binding = 0) uniform V { int x; } v",
            "v.x",
            "the shader's 'v' takes a ConstantBuffer, which 'B' is not",
        ),
        (
            "layout(binding = 1, r32f) uniform image3D v",
            "imageSize(v).x",
            "the shader's 'v' takes a RWTexture3D, which 'B' is not",
        ),
        (
            "layout(binding = 0) buffer V { int x; } v[3]",
            "v[2].x",
            "the shader's 'v' is an array of 3, but 'B' has ArraySize 1",
        ),
        (
            "layout(constant_id = 1) const int n = 2; layout(binding = 0) buffer V { int x; } v[n]",
            "v[1].x",
            "the shader's 'v' is an array of 2, but 'B' has ArraySize 1",
        ),
        (
            "layout(binding = 1) uniform sampler2DMS v",
            "textureSamples(v)",
            "the shader uses 'v', whose kind of resource is not supported",
        ),
        (
            "layout(push_constant) uniform V { int v; }",
            "v",
            "the shader uses push constants, but there is no PushConstants section",
        ),
        (
            "layout(constant_id = 0) const int v = 0",
            "v",
            "specialization constant 0 takes 4 bytes in the shader, but this Type has 2",
        ),
    ] {
        let source =
            format!("{declaration}; int get() {{ return {expression}; }} void main() {{ get(); }}");
        let error = try_run(&pipeline, &glsl(&source)).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn lists_the_entry_points() {
    let yaml = b"Shaders: [{ Stage: Compute, Entry: other }]\nBuffers: []";
    let error = try_run(&Pipeline::parse(yaml).unwrap(), &empty_shader("")).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"the module has no compute entry point 'other'; it has ["main"]"#
    );
}

#[test]
fn refuses_every_truncated_module() {
    let (pipeline, words) = (pipeline("Buffers: []"), empty_shader(""));
    for end in 0..words.len() {
        let result = try_run(&pipeline, &words[..end]);
        std::assert_matches!(result, Err(Error::Shader(..)), "{end} words");
    }
}

#[test]
fn reads_either_byte_order_but_no_text() {
    let words = empty_shader("");
    let big_endian: Vec<_> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    assert_eq!(words_from_bytes(&big_endian), Ok(words));
    assert_eq!(words_from_bytes(b"OpCapability Shader"), Err(ShaderError::Assembly));
    assert_eq!(words_from_bytes(b""), Err(ShaderError::NotSpirv));
}

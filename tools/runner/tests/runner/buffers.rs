//! Buffers of each kind, and the constants of a dispatch.

use pretty_assertions::assert_eq;
use shale_runner::Pipeline;
use shale_testing::{assemble, skip_without_recent_vulkan_tools};

use crate::{glsl, pipeline, run_glsl, try_run, values};

#[test]
fn runs_a_spirv_1_0_module_and_ignores_what_it_does_not_use() {
    let shader = r#"
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 1 1 1
        OpDecorate %block BufferBlock
        OpMemberDecorate %block 0 Offset 0
        OpDecorate %out DescriptorSet 0
        OpDecorate %out Binding 0
        OpDecorate %unused DescriptorSet 3
        OpDecorate %unused Binding 3
        %void = OpTypeVoid
        %signature = OpTypeFunction %void
        %int = OpTypeInt 32 1
        %zero = OpConstant %int 0
        %value = OpConstant %int -7
        %block = OpTypeStruct %int
        %to_block = OpTypePointer Uniform %block
        %to_int = OpTypePointer Uniform %int
        %out = OpVariable %to_block Uniform
        %unused = OpVariable %to_block Uniform
        %main = OpFunction %void None %signature
        %entry = OpLabel
        %at = OpAccessChain %to_int %out %zero
        OpStore %at %value
        OpReturn
        OpFunctionEnd"#;
    let pipeline = pipeline(
        "
Buffers: [{ Name: Out, Format: Int32, FillSize: 8, FillValue: 9 }]
DescriptorSets:
  - Resources: [{ Name: Out, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }]",
    );
    let outcome = try_run(&pipeline, &assemble(shader, "vulkan1.0")).unwrap();
    assert_eq!(values(&outcome, "Out"), "-7 9");
}

#[test]
fn binds_each_kind_of_buffer_in_several_sets() {
    let shader = "
        #extension GL_EXT_scalar_block_layout : require
        layout(binding = 0) uniform Scale { float scale; };
        layout(binding = 4, scalar) readonly buffer Points { vec3 points[]; };
        layout(set = 2, binding = 0) uniform isamplerBuffer shorts;
        layout(set = 2, binding = 1, rg32f) uniform imageBuffer pairs;
        void main() {
            int i = int(gl_WorkGroupID.y);
            imageStore(pairs, i, vec4(scale * points[i].z, texelFetch(shorts, i).x, 0, 0));
        }";
    let outcome = run_glsl(
        shader,
        "
DispatchParameters: { DispatchGroupCount: [1, 2, 1] }
Buffers:
  - { Name: Scale, Format: Float32, Data: [0.5] }
  - { Name: Points, Format: Float32, Stride: 12, Data: [1, 2, 3, 4, 5, 6] }
  - { Name: Shorts, Format: Int16, Data: [-1, 300] }
  - { Name: Pairs, Format: Float32, Channels: 2, FillSize: 16 }
DescriptorSets:
  - Resources:
    - { Name: Scale, Kind: ConstantBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: Points, Kind: StructuredBuffer, VulkanBinding: { Binding: 4 } }
  - Resources: []
  - Resources:
    - { Name: Shorts, Kind: Buffer, VulkanBinding: { Binding: 0 } }
    - { Name: Pairs, Kind: RWBuffer, VulkanBinding: { Binding: 1 } }",
    );
    assert_eq!(values(&outcome, "Pairs"), "1.5 -1 3 300");
}

#[test]
fn arrays_have_a_counter_for_each_element() {
    let shader = "
        layout(binding = 0) buffer List { uint items[]; } lists[2];
        layout(binding = 1) buffer Counter { uint count; } counters[2];
        void main() {
            lists[0].items[atomicAdd(counters[0].count, 1)] = 10;
            lists[1].items[atomicAdd(counters[1].count, 1)] = 20;
        }";
    let outcome = run_glsl(
        shader,
        "
Buffers: [{ Name: Lists, Format: UInt32, ArraySize: 2, Counters: [0, 1], Data: [[1, 2], [3, 4]] }]
DescriptorSets:
  - Resources:
    - Name: Lists
      Kind: RWStructuredBuffer
      HasCounter: true
      VulkanBinding: { Binding: 0, CounterBinding: 1 }",
    );
    assert_eq!(values(&outcome, "Lists"), "10 2 3 20");
    assert_eq!(outcome.buffers[0].counters(), [1, 2]);
}

#[test]
fn passes_push_and_specialization_constants() {
    if skip_without_recent_vulkan_tools() {
        return;
    }
    let shader = "
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(constant_id = 1) const bool flag = false;
        layout(constant_id = 2) const int16_t small = 0s;
        layout(constant_id = 7) const double wide = 0.0;
        layout(push_constant) uniform Push { int first; layout(offset = 16) float16_t last; };
        layout(binding = 0) buffer Out { double values[5]; };
        void main() { values = double[](double(flag), double(small), wide, first, double(last)); }";
    let yaml = "
Shaders:
  - Stage: Compute
    Entry: main
    SpecializationConstants:
      - { ConstantID: 1, Type: Bool, Value: true }
      - { ConstantID: 2, Type: Int16, Value: -0x10 }
      - { ConstantID: 7, Type: Float64, Value: 1e100 }
PushConstants:
  - Stage: Compute
    Values:
      - { Format: Float16, Offset: 16, Data: [0x3E00] }
      - { Format: Int32, Offset: 0, Data: [-5] }
Buffers: [{ Name: Out, Format: Float64, FillSize: 40 }]
DescriptorSets:
  - Resources: [{ Name: Out, Kind: RWByteAddressBuffer, VulkanBinding: { Binding: 0 } }]";
    let outcome = try_run(&Pipeline::parse(yaml.as_bytes()).unwrap(), &glsl(shader)).unwrap();
    assert_eq!(values(&outcome, "Out"), "1 -16 1e+100 -5 1.5");
}

#[test]
fn half_precision_functions_reach_the_maths_library() {
    if skip_without_recent_vulkan_tools() {
        return;
    }
    let outcome = run_glsl(
        "#extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(binding = 0) buffer Io { float16_t x; };
        void main() { x = cos(x); }",
        "
Buffers: [{ Name: Io, Format: Float16, Data: [0] }]
DescriptorSets: [Resources: [{ Name: Io, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }]]",
    );
    assert_eq!(values(&outcome, "Io"), "0x3C00");
}

#[test]
fn an_access_out_of_bounds_is_harmless() {
    let outcome = run_glsl(
        "layout(binding = 0) buffer Io { int io[]; };
        void main() { io[io[0]] = 1; io[1] = io[io[0]]; }",
        "
Buffers: [{ Name: Io, Format: Int32, Data: [100000000, 5] }]
DescriptorSets: [Resources: [{ Name: Io, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }]]",
    );
    assert_eq!(values(&outcome, "Io"), "100000000 0");
}

#[test]
fn buffers_keep_apart_within_and_across_allocations() {
    let outcome = run_glsl(
        "layout(binding = 0) buffer Large { uint words[]; } large[3];
        layout(binding = 1) buffer Out { uint ends[3]; };
        void main() {
            int last = large[0].words.length() - 1;
            for (int i = 0; i < 3; i++) { large[i].words[0] = 10 * i; large[i].words[last] += i; }
            for (int i = 0; i < 3; i++) ends[i] = large[i].words[0] + large[i].words[last];
        }",
        "
Buffers:
  - { Name: Large, Format: UInt32, ArraySize: 3, FillSize: 6000004, FillValue: 100 }
  - { Name: Out, Format: UInt32, FillSize: 12 }
DescriptorSets:
  - Resources:
    - { Name: Large, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: Out, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 1 } }",
    );
    assert_eq!(values(&outcome, "Out"), "100 111 122");
}

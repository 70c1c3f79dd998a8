//! A test program of its own, since the shader goes on running until the process ends.

use std::time::Duration;

use pretty_assertions::assert_eq;
use shale_runner::{Options, Pipeline, run};
use shale_testing::assemble;

/// lavapipe cuts any one loop short, so it takes many workgroups to make this last.
const PIPELINE: &str = "
Shaders: [{ Stage: Compute, Entry: main }]
DispatchParameters: { DispatchGroupCount: [65535, 1000, 1] }
Buffers: [{ Name: Count, Format: UInt32, Data: [0] }]
DescriptorSets:
  - Resources: [{ Name: Count, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }]";

const COUNT_FOREVER: &str = r#"
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %count DescriptorSet 0
    OpDecorate %count Binding 0
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %zero = OpConstant %uint 0
    %device = OpConstant %uint 1
    %block = OpTypeStruct %uint
    %to_block = OpTypePointer StorageBuffer %block
    %to_uint = OpTypePointer StorageBuffer %uint
    %count = OpVariable %to_block StorageBuffer
    %main = OpFunction %void None %signature
    %entry = OpLabel
    OpBranch %loop
    %loop = OpLabel
    %at = OpAccessChain %to_uint %count %zero
    %old = OpAtomicIIncrement %uint %at %device %zero
    OpLoopMerge %never %loop None
    OpBranch %loop
    %never = OpLabel
    OpReturn
    OpFunctionEnd"#;

#[test]
fn gives_up_on_a_shader_that_does_not_end() {
    let pipeline = Pipeline::parse(PIPELINE.as_bytes()).unwrap();
    let options = Options { timeout: Duration::from_millis(500), ..Options::default() };
    let error = run(&pipeline, &assemble(COUNT_FOREVER, "vulkan1.1"), &options).unwrap_err();
    assert_eq!(error.to_string(), "the shader did not finish in 500ms");
}

// RUN: shale-opt %s --convert-spv-to-spirv --split-input-file --verify-diagnostics | FileCheck %s

// A BufferBlock needs no binding.
// CHECK: spirv.GlobalVariable @data : {{.*}} StorageBuffer>
!Data = !spv.Pointer<Uniform, !spv.Struct<@Data>>
spv.module v1.0 {
  spv.Capability Shader
  spv.Capability Linkage
  spv.MemoryModel Logical, GLSL450
  spv.struct @Data [BufferBlock] { value: f32 [Offset 0] }
  spv.global @data = Variable Uniform : !Data
}

// -----

!Data = !spv.Pointer<Uniform, !spv.Struct<@Data>>
spv.module v1.0 {
  spv.Capability Shader
  spv.Capability Linkage
  spv.MemoryModel Logical, GLSL450
  spv.struct @Data [BufferBlock] { value: f32 [Offset 0] }
  // expected-error @+1 {{the BufferBlock 'data' cannot move to the StorageBuffer class: a pointer into it is passed on}}
  spv.global @data = Variable Uniform [DescriptorSet 0, Binding 0] : !Data
  spv.func @take(%data: !Data) {
    spv.Return
  }
  spv.func @give() {
    %data = spv.ref @data : !Data
    // expected-note @+1 {{here}}
    spv.FunctionCall @take, %data : !Data
    spv.Return
  }
}

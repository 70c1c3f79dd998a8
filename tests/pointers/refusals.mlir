// RUN: shale-opt %s --spv-buffers-to-pointers --split-input-file --verify-diagnostics | FileCheck %s

// A module without storage buffers stays as it is.
// CHECK: spv.MemoryModel Logical, GLSL450
// CHECK: spv.global @params = Variable Uniform [DescriptorSet 0, Binding 0]
spv.module v1.3 {
  spv.MemoryModel Logical, GLSL450
  spv.struct @Params [Block] { scale: f32 [Offset 0] }
  spv.global @params = Variable Uniform [DescriptorSet 0, Binding 0] : !spv.Pointer<Uniform, !spv.Struct<@Params>>
}

// -----

spv.module v1.3 {
  spv.struct @Data [Block] { value: f32 [Offset 0] }
  // expected-error @+1 {{the buffer 'data' cannot become a pointer: it has no binding}}
  spv.global @data = Variable StorageBuffer : !spv.Pointer<StorageBuffer, !spv.Struct<@Data>>
}

// -----

!Data = !spv.Pointer<StorageBuffer, !spv.Struct<@Data>>
spv.module v1.3 {
  spv.struct @Data [Block] { values: !spv.RuntimeArray<f32 [ArrayStride 4]> [Offset 0] }
  // expected-error @+1 {{the buffer 'data' cannot become a pointer: its length is asked through a pointer that was stored or returned}}
  spv.global @data = Variable StorageBuffer [DescriptorSet 0, Binding 0] : !Data
  spv.func @length() -> i32 {
    %data = spv.ref @data : !Data
    %holder = spv.Variable Function : !spv.Pointer<Function, !Data>
    spv.Store %holder, %data : !spv.Pointer<Function, !Data>
    %held = spv.Load %holder : !spv.Pointer<Function, !Data>
    // expected-note @+1 {{here}}
    %length = spv.ArrayLength %held, 0 : !Data -> i32
    spv.ReturnValue %length : i32
  }
}

// -----

!Data = !spv.Pointer<StorageBuffer, !spv.Struct<@Data>>
spv.module v1.3 {
  spv.struct @Data [Block] { value: f32 [Offset 0] }
  // expected-error @+1 {{the buffer 'data' cannot become a pointer}}
  spv.global @data = Variable StorageBuffer [DescriptorSet 0, Binding 0] : !Data
  // expected-note @+1 {{@alias needs one before the shader runs}}
  spv.global @alias = Variable Private, @data : !spv.Pointer<Private, !Data>
}

// -----

!Data = !spv.Pointer<StorageBuffer, !spv.Struct<@Data>>
spv.module v1.3 {
  spv.struct @Data [Block] { value: f32 [Offset 0] }
  // expected-error @+1 {{the buffer 'data' cannot become a pointer: a pointer steps from it to another buffer}}
  spv.global @data = Variable StorageBuffer [DescriptorSet 0, Binding 0] : !Data
  spv.func @step() {
    %data = spv.ref @data : !Data
    // expected-note @+1 {{here}}
    %next = spv.PtrAccessChain %data, 1 : !Data
    spv.Return
  }
}

// Capabilities that follow from how things are used, and extensions only where they are not core.
// REQUIRES: recent-vulkan-tools
// RUN: shale-opt %s --split-input-file --spv-deduce-requirements=vulkan1.1 --validate=vulkan1.1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,OLD --implicit-check-not=spv.Capability --implicit-check-not=spv.Extension
// RUN: shale-opt %s --split-input-file --spv-deduce-requirements=vulkan1.3 --validate=vulkan1.3 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,NEW --implicit-check-not=spv.Capability --implicit-check-not=spv.Extension

// Narrow types that are only moved need no arithmetic on them.
// CHECK-LABEL: spv.module
// CHECK-NEXT: spv.Capability Shader
// CHECK-NEXT: spv.Capability Int64
// CHECK-NEXT: spv.Capability Int64Atomics
// CHECK-NEXT: spv.Capability StorageBuffer16BitAccess
// CHECK-NEXT: spv.Capability StorageBuffer8BitAccess
// CHECK-NEXT: spv.Capability AtomicFloat32AddEXT
// CHECK-NEXT: spv.Extension "SPV_EXT_shader_atomic_float_add"
// OLD-NEXT: spv.Extension "SPV_KHR_8bit_storage"
// CHECK-NEXT: spv.MemoryModel Logical, GLSL450
// OLD-NEXT: spv.EntryPoint GLCompute, @main, "main"{{$}}
// NEW-NEXT: spv.EntryPoint GLCompute, @main, "main", @data{{$}}
!Data = !spv.Pointer<StorageBuffer, !spv.Struct<@Data>>
spv.module v1.0 {
  spv.EntryPoint GLCompute, @main, "main"
  spv.ExecutionMode @main, LocalSize 1 1 1
  spv.struct @Data [Block] {long: i64 [Offset 0], real: f32 [Offset 8], half: f16 [Offset 12], byte: i8 [Offset 14]}
  spv.global @data = Variable StorageBuffer [DescriptorSet 0, Binding 0] : !Data
  spv.func @main() {
    spv.FunctionCall @work
    spv.Return
  }
  spv.func @work() {
    %data = spv.ref @data : !Data
    %0 = spv.AccessChain %data, 2 : !Data -> !spv.Pointer<StorageBuffer, f16>
    %1 = spv.Load %0 : !spv.Pointer<StorageBuffer, f16>
    %2 = spv.FConvert %1 : f16 -> f32
    %3 = spv.AccessChain %data, 1 : !Data -> !spv.Pointer<StorageBuffer, f32>
    %4 = spv.AtomicFAddEXT %3, Device, None, %2 : !spv.Pointer<StorageBuffer, f32>, f32 -> f32
    %5 = spv.AccessChain %data, 0 : !Data -> !spv.Pointer<StorageBuffer, i64>
    %6 = spv.AtomicIIncrement %5, Device, None : !spv.Pointer<StorageBuffer, i64> -> i64
    spv.Return
  }
}

// -----

// spirv-val does not miss the capabilities for each kind of descriptor array.
// CHECK-LABEL: spv.module
// CHECK-NEXT: spv.Capability Shader
// CHECK-NEXT: spv.Capability SampledBuffer
// CHECK-NEXT: spv.Capability ImageBuffer
// CHECK-NEXT: spv.Capability ImageQuery
// CHECK-NEXT: spv.Capability StorageImageReadWithoutFormat
// CHECK-NEXT: spv.Capability GroupNonUniformArithmetic
// CHECK-NEXT: spv.Capability ShaderNonUniform
// CHECK-NEXT: spv.Capability RuntimeDescriptorArray
// CHECK-NEXT: spv.Capability StorageTexelBufferArrayDynamicIndexing
// CHECK-NEXT: spv.Capability StorageTexelBufferArrayNonUniformIndexing
// OLD-NEXT: spv.Extension "SPV_EXT_descriptor_indexing"
// OLD: spv.EntryPoint GLCompute, @main, "main", @index{{$}}
// NEW: spv.EntryPoint GLCompute, @main, "main", @index, @buffers{{$}}
!texels = !spv.Image<f32, DimBuffer, 0, 0, 0, 2, Unknown>
!all = !spv.Pointer<UniformConstant, !spv.RuntimeArray<!texels>>
!one = !spv.Pointer<UniformConstant, !texels>
spv.module v1.0 {
  spv.EntryPoint GLCompute, @main, "main"
  spv.ExecutionMode @main, LocalSize 1 1 1
  spv.global @index = Variable Input [BuiltIn LocalInvocationIndex] : !spv.Pointer<Input, i32>
  spv.global @buffers = Variable UniformConstant [DescriptorSet 0, Binding 0] : !all
  spv.func @main() {
    %index = spv.ref @index : !spv.Pointer<Input, i32>
    %buffers = spv.ref @buffers : !all
    %0 = spv.Load %index : !spv.Pointer<Input, i32>
    %1 = spv.AccessChain %buffers, %0 : !all, i32 -> !one
    %2 = spv.Load %1 [NonUniform] : !one
    %3 = spv.ImageQuerySize %2 : !texels -> i32
    %4 = spv.GroupNonUniformIAdd Subgroup, Reduce, %3 : i32
    %5 = spv.ImageRead %2, %4 : !texels, i32 -> vector<4xf32>
    spv.Return
  }
}

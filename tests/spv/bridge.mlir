// To and from MLIR's spirv dialect, with device-address pointers.
// RUN: shale-translate --no-implicit-module --test-spirv-roundtrip %s | FileCheck %s --check-prefix=STOCK
// RUN: shale-opt %s --convert-spirv-to-spv --validate | FileCheck %s
// RUN: shale-opt %s --convert-spirv-to-spv --convert-spv-to-spirv | mlir-opt | FileCheck %s --check-prefix=STOCK
// RUN: shale-opt %s --convert-spirv-to-spv | shale-translate --test-spirv-roundtrip | FileCheck %s
// RUN: shale-translate --serialize-spirv %s | spirv-val -
// RUN: shale compile %s -Fo - | spirv-val -

// It states no requirements, so they are deduced for the lowest version that will do.
// CHECK: spv.module v1.3
// CHECK: spv.Capability GroupNonUniform
// CHECK: spv.Capability PhysicalStorageBufferAddresses

// MLIR's serializer would make a Block of this, which is invalid in an array with a stride.
// CHECK: spv.struct @Pair {
// CHECK: spv.Load %{{.*}}, Aligned 4
// CHECK: spv.BranchConditional {{.*}} merge

// STOCK: spirv.module PhysicalStorageBuffer64 GLSL450
// STOCK: spirv.Load "PhysicalStorageBuffer" %{{.*}} ["Aligned", 4]
// STOCK: spirv.mlir.selection
!Pair = !spirv.struct<Pair, (f32 [0], f32 [4])>
!far = !spirv.ptr<!spirv.struct<Pairs, (!spirv.rtarray<!Pair, stride=8> [0])>, PhysicalStorageBuffer>
!table = !spirv.ptr<!spirv.struct<Table, (!far [0])>, PushConstant>
spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.GlobalVariable @table : !table
  spirv.func @main() "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.mlir.addressof @table : !table
    %2 = spirv.AccessChain %1[%0] : !table, i32 -> !spirv.ptr<!far, PushConstant>
    %3 = spirv.Load "PushConstant" %2 : !far
    %4 = spirv.AccessChain %3[%0, %0] : !far, i32, i32 -> !spirv.ptr<!Pair, PhysicalStorageBuffer>
    %5 = spirv.AccessChain %4[%0] : !spirv.ptr<!Pair, PhysicalStorageBuffer>, i32 -> !spirv.ptr<f32, PhysicalStorageBuffer>
    %6 = spirv.Load "PhysicalStorageBuffer" %5 ["Aligned", 4] : f32
    %7 = spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.mlir.selection {
      spirv.BranchConditional %7, ^then, ^merge
    ^then:
      spirv.Store "PhysicalStorageBuffer" %5, %6 ["Aligned", 4] : f32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// What rspirv's tables lack or misspell.
// RUN: shale-opt %s --spv-deduce-requirements | FileCheck %s --implicit-check-not=SPV_AMD

// An AMD extension also has Groups, but so has every version.
// CHECK: spv.Capability Groups
// CHECK: MatrixCBFloat16INTEL|MatrixATF32INTEL|MatrixBTF32INTEL
spv.module v1.0 {
  spv.Capability Kernel
  spv.Capability Addresses
  spv.MemoryModel Physical64, OpenCL
  spv.func @f(%vote: i1, %x: f32) {
    %all = spv.GroupAll Workgroup, %vote : i1
    %sum = spv.SubgroupMatrixMultiplyAccumulateINTEL 8, %x, %x, %x, 772 : f32
    spv.Return
  }
}

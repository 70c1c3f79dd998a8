// What a target cannot have.
// RUN: shale-opt %s --spv-deduce-requirements=vulkan1.0 --split-input-file --verify-diagnostics

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{needs SPIR-V 1.3, but vulkan1.0 has 1.0}}
    %0 = spv.GroupNonUniformElect Subgroup : i1
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%t: !spv.Image<i32, Dim1D, 0, 0, 0, 2, R32i>, %i: i32) {
    // expected-error @+1 {{uses SignExtend, which needs SPIR-V 1.4}}
    spv.ImageWrite %t, %i, %i, SignExtend : !spv.Image<i32, Dim1D, 0, 0, 0, 2, R32i>, i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: f32) {
    // expected-error @+1 {{only for OpenCL kernels}}
    %0 = spv.IsFinite %x : f32 -> i1
    spv.Return
  }
}

// Input in MLIR's spirv dialect that is not a valid SPIR-V module.
// RUN: shale-opt %s --convert-spirv-to-spv --split-input-file --verify-diagnostics

func.func @f(%x: f32) -> f32 {
  // expected-error @+1 {{must be in a spirv.module}}
  %0 = spirv.FAdd %x, %x : f32
  return %0 : f32
}

// -----

// expected-error @+1 {{does not serialize to valid SPIR-V: 'spv.BranchConditional' op needs a merge block}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%c: i1) "None" {
    spirv.BranchConditional %c, ^one, ^other
  ^one:
    spirv.Return
  ^other:
    spirv.Return
  }
}

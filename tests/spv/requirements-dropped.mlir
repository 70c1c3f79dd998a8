// An instruction that later versions have dropped cannot be taken to them.
// RUN: shale-opt %s --spv-deduce-requirements=vulkan1.3 --verify-diagnostics

spv.module v1.5 {
  spv.Capability Kernel
  spv.func @f(%x: f32) {
    // expected-error @+1 {{it is gone after SPIR-V 1.5}}
    %0 = spv.LessOrGreater %x, %x : f32 -> i1
    spv.Return
  }
}

// An op is checked even if it differs from a right one in only one thing.
// RUN: shale-opt %s --split-input-file --verify-diagnostics --spv-deduce-requirements=vulkan1.0

spv.module v1.0 {
  spv.func @operand(%x: f32, %y: f64) {
    %0 = spv.FAdd %x, %x : f32
    // expected-error @+1 {{mixes f64 with f32}}
    %1 = spv.FAdd %x, %y : f32, f64 -> f32
    spv.Return
  }
}

// -----

spv.module v1.0 {
  spv.func @result(%x: f32) {
    %0 = spv.FAdd %x, %x : f32
    // expected-error @+1 {{yields floats, not i32}}
    %1 = spv.FAdd %x, %x : f32 -> i32
    spv.Return
  }
}

// -----

spv.module v1.0 {
  spv.func @name(%x: f32) {
    %0 = spv.FAdd %x, %x : f32
    // expected-error @+1 {{yields integers, not f32}}
    %1 = spv.IAdd %x, %x : f32
    spv.Return
  }
}

// -----

spv.module v1.0 {
  spv.func @attribute(%v: vector<2xf32>) {
    %0 = spv.VectorShuffle %v, %v, 1, 0 : vector<2xf32>
    // expected-error @+1 {{picks 3 lanes}}
    %1 = spv.VectorShuffle %v, %v, 1, 0, 1 : vector<2xf32>
    spv.Return
  }
}

// -----

// What a barrier needs depends on the values of its operands.
spv.module v1.0 {
  spv.func @values() {
    %workgroup = spv.Constant 2 : i32
    %none = spv.Constant 0 : i32
    %volatile = spv.Constant 32768 : i32
    spv.MemoryBarrier %workgroup, %none : i32
    // expected-error @+1 {{Volatile}}
    spv.MemoryBarrier %workgroup, %volatile : i32
    spv.Return
  }
}

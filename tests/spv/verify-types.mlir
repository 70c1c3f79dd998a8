// Mismatched types on common ops.
// RUN: shale-opt %s --split-input-file --verify-diagnostics

spv.module v1.6 {
  spv.func @f(%x: f32, %y: f64) {
    // expected-error @+1 {{mixes f64 with f32}}
    %0 = spv.FAdd %x, %y : f32, f64 -> f32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: f32) {
    // expected-error @+1 {{works on integers, not on f32}}
    %0 = spv.IAdd %x, %x : f32 -> i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{yields bools, not i32}}
    %0 = spv.IEqual %x, %x : i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: vector<2xf32>) {
    // expected-error @+1 {{whose lanes differ in number}}
    %0 = spv.FOrdEqual %x, %x : vector<2xf32> -> i1
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{yields floats, not i32}}
    %0 = spv.GL.Sqrt %x : i32
    spv.Return
  }
}

// -----

// Signedness may differ.
spv.module v1.6 {
  spv.func @f(%x: i32, %y: si32, %z: i64) {
    %0 = spv.IAdd %x, %y : i32, si32 -> i32
    %1 = spv.ShiftLeftLogical %x, %z : i32, i64 -> i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%c: i1, %x: f32, %y: i32) {
    // expected-error @+1 {{chooses between f32 and i32}}
    %0 = spv.Select %c, %x, %y : i1, f32, i32 -> f32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: f32) {
    // expected-error @+1 {{has 3 lanes for vector<4xf32>}}
    %0 = spv.CompositeConstruct %x, %x, %x : f32 -> vector<4xf32>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: f32) {
    // expected-error @+1 {{turns the 32 bits of f32 into the 64}}
    %0 = spv.Bitcast %x : f32 -> i64
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%p: !spv.Pointer<Function, f32>, %x: i32) {
    // expected-error @+1 {{moves i32 through a pointer to f32}}
    spv.Store %p, %x : !spv.Pointer<Function, f32>, i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: f32) {
    // expected-error @+1 {{needs a pointer, not f32}}
    %0 = spv.Load %x : f32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{must have the storage class of its type}}
    %0 = spv.Variable Private : !spv.Pointer<Function, f32>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.struct @S {a: f32, b: i32}
  spv.func @f(%p: !spv.Pointer<Function, !spv.Struct<@S>>) {
    %i = spv.Constant 1 : i32
    // expected-error @+1 {{selects i32, not f32}}
    %0 = spv.AccessChain %p, %i : !spv.Pointer<Function, !spv.Struct<@S>>, i32 -> !spv.Pointer<Function, f32>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.struct @S {a: f32, b: i32}
  spv.func @f(%p: !spv.Pointer<Function, !spv.Struct<@S>>, %i: i32) {
    // expected-error @+1 {{needs a constant to pick a member}}
    %0 = spv.AccessChain %p, %i : !spv.Pointer<Function, !spv.Struct<@S>>, i32 -> !spv.Pointer<Function, f32>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%v: vector<2xf32>) {
    // expected-error @+1 {{picks no part of vector<2xf32>}}
    %0 = spv.CompositeExtract %v, 2 : vector<2xf32> -> f32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() -> f32 {
    // expected-error @+1 {{returns nothing from a function that returns f32}}
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @g(f32)
  spv.func @f(%x: i32) {
    // expected-error @+1 {{passes i32 as argument 0 of @g, which takes f32}}
    spv.FunctionCall @g, %x : i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @g() -> f32
  spv.func @f() {
    // expected-error @+1 {{yields nothing, but @g returns f32}}
    spv.FunctionCall @g
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{its integers are i1, iN and siN}}
    %0 = spv.Undef : ui32
    spv.Return
  }
}

// Dangling symbols, and ops in the wrong place.
// RUN: shale-opt %s --split-input-file --verify-diagnostics

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{names @gone, which is not a spv.global}}
    %0 = spv.ref @gone : i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.global @n = SpecConstant 1 : i32
  spv.func @f() {
    // expected-error @+1 {{has the type f32, but @n has i32}}
    %0 = spv.ref @n : f32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{names @gone, which is not defined}}
    spv.FunctionCall @gone
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{uses the struct @Gone, which is not defined}}
    %0 = spv.Undef : !spv.Array<!spv.Struct<@Gone>, 2>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{names @gone, which is not defined}}
    %0 = spv.Undef : !spv.Array<f32, @gone>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  // expected-error @+1 {{names @gone, which is not defined}}
  spv.global @n = SpecConstant 1 [CounterBuffer @gone] : i32
}

// -----

spv.module v1.6 {
  spv.global @n = SpecConstant 1 : i32
  // expected-error @+1 {{must name a function}}
  spv.EntryPoint GLCompute, @n, "main"
}

// -----

spv.module v1.6 {
  spv.func @f()
  // expected-error @+1 {{may list only global variables}}
  spv.EntryPoint GLCompute, @f, "main", @f
}

// -----

spv.module v1.6 {
  // expected-note @+1 {{first defined}}
  spv.func @f()
  // expected-error @+1 {{defines @f again}}
  spv.struct @f {}
}

// -----

spv.module v1.6 {
  // expected-error @+1 {{must be inside a function, or be written as}}
  %0 = spv.Undef : i32
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{must be directly inside the module}}
    spv.Capability Shader
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{or be a spv.global}}
    %0 = spv.Variable Private : !spv.Pointer<Private, f32>
    spv.Return
  }
}

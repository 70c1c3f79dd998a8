// Operands that do not fit the grammar, in the custom and the generic form.
// RUN: shale-opt %s --split-input-file --verify-diagnostics

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{expected another operand}}
    %0 = spv.IAdd %x : i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{too many operands}}
    %0 = spv.IAdd %x, %x, %x : i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{lacks operand 1}}
    %0 = "spv.IAdd"(%x) : (i32) -> i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{takes 1 operands here, but has 2}}
    %0 = "spv.Not"(%x, %x) : (i32, i32) -> i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{must have a result}}
    "spv.Not"(%x) : (i32) -> ()
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%v: vector<2xf32>, %i: i32) {
    // expected-error @+1 {{needs a literal number as operand 1}}
    %0 = "spv.CompositeExtract"(%v, %i) : (vector<2xf32>, i32) -> f32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{has malformed operands}}
    %0 = "spv.Not"(%x) {operands = [unit, unit]} : (i32) -> i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%p: !spv.Pointer<Function, f32>) {
    // expected-error @+1 {{expected a parameter}}
    %0 = spv.Load %p, Aligned : !spv.Pointer<Function, f32>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%p: !spv.Pointer<Function, f32>) {
    // expected-error @+1 {{MemoryAccess has no enumerant 'Alined'}}
    %0 = spv.Load %p, Alined 4 : !spv.Pointer<Function, f32>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%x: i32) {
    // expected-error @+1 {{has a decoration that lacks operand 1}}
    %0 = spv.Not %x {decorations = [[30 : ui32]]} : i32
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f(%p: !spv.Pointer<Function, f32>, %x: f32) {
    // expected-error @+1 {{has no id to name or decorate}}
    spv.Store %p, %x [NonUniform] : !spv.Pointer<Function, f32>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{this is not a value of type i8}}
    %0 = spv.Constant 256 : i8
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.func @f() {
    // expected-error @+1 {{with 3 parts}}
    %0 = spv.Constant (1, 2, 3) : vector<2xi32>
    spv.Return
  }
}

// -----

spv.module v1.6 {
  // expected-error @+1 {{write this type as i32}}
  spv.global @g = ConstantNull : !spv.Int<32, 0>
}

// -----

spv.module v1.6 {
  // expected-error @+1 {{takes its name and decorations from spv.Name}}
  spv.global @g = ConstantNull : !spv.Matrix<vector<2xf32>, 2 named "m">
}

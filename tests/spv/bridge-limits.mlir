// What MLIR's spirv dialect cannot hold is named, whether its deserializer refuses it, drops it or
// crashes on it.
// RUN: shale-opt %s --spv-deduce-requirements --convert-spv-to-spirv --split-input-file --verify-diagnostics | FileCheck %s

// expected-error @+1 {{cannot be held by MLIR's spirv dialect: it has no OpAny}}
spv.module v1.5 {
  spv.func @f(%v: vector<2xi1>) -> i1 {
    %0 = spv.Any %v : vector<2xi1> -> i1
    spv.ReturnValue %0 : i1
  }
}

// -----

// expected-error @+1 {{it has no decoration NonUniform}}
spv.module v1.5 {
  spv.func @f(%x: i32) -> i32 {
    %0 = spv.Not %x [NonUniform] : i32
    spv.ReturnValue %0 : i32
  }
}

// -----

// expected-error @+1 {{it would lose or change the decoration ArrayStride}}
spv.module v1.5 {
  spv.func @f(%p: !spv.Pointer<PhysicalStorageBuffer, f32 [ArrayStride 4]>) {
    spv.Return
  }
}

// -----

// expected-error @+1 {{deserializer crashed}}
spv.module v1.5 {
  spv.global @n = SpecConstant 1 : i32
  spv.global @size = SpecConstantComposite @n, 1 : vector<2xi32>
}

// -----

// A struct may point to itself, even if it has no name.
// CHECK: spirv.func @next
// CHECK: spirv.Load "PhysicalStorageBuffer"
!link = !spv.Pointer<PhysicalStorageBuffer, !spv.Struct<@_Node>>
spv.module v1.5 {
  spv.struct @_Node {_: f32 [Offset 0], _: !link [Offset 8]}
  spv.func @next(%node: !link) -> !link {
    %0 = spv.AccessChain %node, 1 : !link -> !spv.Pointer<PhysicalStorageBuffer, !link>
    %1 = spv.Load %0, Aligned 8 : !spv.Pointer<PhysicalStorageBuffer, !link>
    spv.ReturnValue %1 : !link
  }
}

// A new instruction keeps what describes the value, and drops what described the old instruction.
// RUN: split-file %s %t && cp %t/* .
// RUN: shale-opt in.mlir --apply-patterns=p.pdll | FileCheck %s

//--- p.pdll
#include "spv.td"
#include "natives.pdll"
Pattern {
  let root = op<spv.IAdd>(x: Value, x);
  has_decoration(root, attr<"\"NonUniform\"">);
  replace root with op<spv.ShiftLeftLogical>(x, constant(type<"i32">, attr<"1">));
}
// An op without results can be made too.
Pattern {
  let root = op<spv.CopyMemory>(to: Value, from: Value);
  rewrite root with {
    op<spv.Store>(to, op<spv.Load>(from) -> (type<"i32">));
    erase root;
  };
}

//--- in.mlir
!p = !spv.Pointer<Function, i32>
spv.module v1.5 {
  spv.func @f(%x: i32, %to: !p, %from: !p) -> i32 {
    // CHECK: %twice = spv.ShiftLeftLogical %x, %c1_i32 [NonUniform] :
    %twice = spv.IAdd %x, %x [NonUniform, NoSignedWrap] : i32
    // CHECK: spv.IAdd %twice, %twice
    %0 = spv.IAdd %twice, %twice : i32
    // CHECK-NEXT: [[LOADED:%.*]] = spv.Load %from
    // CHECK-NEXT: spv.Store %to, [[LOADED]]
    // CHECK-NEXT: spv.ReturnValue
    spv.CopyMemory %to, %from : !p
    spv.ReturnValue %0 : i32
  }
}

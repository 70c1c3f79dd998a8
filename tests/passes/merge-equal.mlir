// RUN: shale-opt %s --hlsl-merge-equal | FileCheck %s

// CHECK-LABEL: @dominance
// CHECK: %[[FIRST:.*]] = arith.cmpi ult
// CHECK: arith.cmpi ugt
// CHECK: arith.muli
// CHECK: arith.muli
// CHECK-NOT: arith.cmpi
// CHECK: return %[[FIRST]]
func.func @dominance(%a: i32, %b: i32) -> (i1, i1, i32) {
  %less = arith.cmpi ult, %a, %b : i32
  %more = arith.cmpi ugt, %a, %b : i32
  cf.cond_br %less, ^side, ^join(%a : i32)
^side:
  %early = arith.muli %a, %b : i32
  cf.br ^join(%early : i32)
^join(%joined: i32):
  %late = arith.muli %a, %b : i32
  %sum = arith.addi %late, %joined : i32
  %again = arith.cmpi ult, %a, %b : i32
  return %again, %more, %sum : i1, i1, i32
}

// CHECK-LABEL: @memory
// CHECK-COUNT-2: hlsl.local
// CHECK: %[[BEFORE:.*]] = hlsl.load
// CHECK-NEXT: hlsl.store
// CHECK-NEXT: %[[AFTER:.*]] = hlsl.load
// CHECK-NEXT: return %[[BEFORE]], %[[BEFORE]], %[[AFTER]]
func.func @memory(%value: i32) -> (i32, i32, i32) {
  %one = hlsl.local i32
  %other = hlsl.local i32
  %first = hlsl.load %one : !hlsl.ptr<i32>
  %second = hlsl.load %one : !hlsl.ptr<i32>
  hlsl.store %value to %other : !hlsl.ptr<i32>
  %third = hlsl.load %one : !hlsl.ptr<i32>
  return %first, %second, %third : i32, i32, i32
}

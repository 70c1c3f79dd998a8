// RUN: shale-opt --hlsl-resolve-references %s | FileCheck %s

!Bytes = !hlsl.byte_buffer
hlsl.resource @Array[4] : !Bytes
hlsl.resource @Other : !Bytes

// CHECK-LABEL: @one_array_selects_the_index
// CHECK: %[[INDEX:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK: %[[HANDLE:.*]] = hlsl.handle @Array[%[[INDEX]]]
// CHECK: hlsl.length %[[HANDLE]]
func.func @one_array_selects_the_index(%flag: i1, %i: i32, %j: i32) -> i32 {
  %a = hlsl.handle @Array[%i] : !Bytes
  %b = hlsl.handle @Array[%j] : !Bytes
  %chosen = arith.select %flag, %a, %b : !Bytes
  %length = hlsl.length %chosen : !Bytes
  return %length : i32
}

// CHECK-LABEL: @two_resources_branch
// CHECK: cf.cond_br
// CHECK-DAG: hlsl.handle @Array
// CHECK-DAG: hlsl.handle @Other
// CHECK-NOT: arith.select {{.*}} : !hlsl
func.func @two_resources_branch(%flag: i1, %i: i32) -> i32 {
  %a = hlsl.handle @Array[%i] : !Bytes
  %b = hlsl.handle @Other : !Bytes
  %chosen = arith.select %flag, %a, %b : !Bytes
  %length = hlsl.length %chosen : !Bytes
  return %length : i32
}

// RUN: shale-opt --hlsl-simplify-memory %s | FileCheck %s

!Pair = !hlsl.struct<Pair(count : i32, values : !hlsl.array<4 x f32>)>
#word = #hlsl.layout<4>
#pair = #hlsl.layout<20 [0, 4 of <4>, <16 [4 of <4>]>]>

// CHECK-LABEL: @bytes_become_a_path
// CHECK: %[[VALUES:.*]] = hlsl.member %arg0[1]
// CHECK: %[[AT:.*]] = hlsl.index %[[VALUES]][%arg1]
// CHECK: hlsl.load %[[AT]]
func.func @bytes_become_a_path(%pair: !hlsl.ptr<!Pair>, %i: i32) -> f32 {
  %start = hlsl.address_of %pair : !hlsl.ptr<!Pair> as #pair
  %values = hlsl.offset %start by 4
  %at = hlsl.offset %values by %i * 4
  %value = hlsl.peek %at : f32 as #word
  return %value : f32
}

// The count becomes a value. The array has a dynamic index, so it stays in memory by itself.
// CHECK-LABEL: @parts_are_promoted
// CHECK-NOT: hlsl.local !Pair
// CHECK: hlsl.local !hlsl.array<4 x f32>
// CHECK: ^{{.*}}(%[[COUNT:.*]]: i32):
// CHECK: hlsl.index %{{.*}}[%[[COUNT]]]
func.func @parts_are_promoted(%flag: i1, %a: i32, %b: i32) -> f32 {
  %pair = hlsl.local !Pair
  %count = hlsl.member %pair[0] : !hlsl.ptr<!Pair>
  hlsl.store %a to %count : !hlsl.ptr<i32>
  cf.cond_br %flag, ^change, ^join
^change:
  hlsl.store %b to %count : !hlsl.ptr<i32>
  cf.br ^join
^join:
  %i = hlsl.load %count : !hlsl.ptr<i32>
  %values = hlsl.member %pair[1] : !hlsl.ptr<!Pair>
  %at = hlsl.index %values[%i] : !hlsl.ptr<!hlsl.array<4 x f32>>
  %value = hlsl.load %at : !hlsl.ptr<f32>
  return %value : f32
}

// CHECK-LABEL: @a_dead_cycle_goes
// CHECK-NOT: arith.addi
func.func @a_dead_cycle_goes(%flag: i1, %a: i32) {
  cf.br ^loop(%a : i32)
^loop(%x: i32):
  %y = arith.addi %x, %a : i32
  cf.cond_br %flag, ^loop(%y : i32), ^done
^done:
  return
}

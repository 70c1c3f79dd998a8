// RUN: shale-opt %s --hlsl-simplify | FileCheck %s

// Each branch decides the next: through a folded edge, equal values, a switch and a dead loop.
// CHECK-LABEL: @chain
// CHECK: %[[NINE:.*]] = arith.constant 9
// CHECK-NOT: arith.
// CHECK: return %[[NINE]]
func.func @chain(%unknown: i32, %either: i1) -> i32 {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  cf.cond_br %true, ^a(%one : i32), ^a(%unknown : i32)
^a(%a: i32):
  %square = arith.muli %a, %a : i32
  cf.cond_br %either, ^b(%a : i32), ^b(%square : i32)
^b(%b: i32):
  cf.switch %b : i32, [default: ^loop(%b : i32), 1: ^c(%three : i32)]
^loop(%count: i32):
  %next = arith.addi %count, %unknown : i32
  cf.cond_br %either, ^loop(%next : i32), ^c(%next : i32)
^c(%c: i32):
  %nine = arith.muli %c, %c : i32
  return %nine : i32
}

// A cycle with two ways in loses one of them. What comes around it is still unknown.
// CHECK-LABEL: @two_ways_in
// CHECK: ^[[CYCLE:.*]](%[[VALUE:.*]]: i32):
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[VALUE]], %arg0
// CHECK: return %[[SUM]]
func.func @two_ways_in(%step: i32, %again: i1) -> i32 {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  cf.cond_br %true, ^start(%true : i1), ^start(%again : i1)
^start(%known: i1):
  cf.cond_br %known, ^left(%zero : i32), ^right(%step : i32)
^left(%value: i32):
  %sum = arith.addi %value, %step : i32
  cf.cond_br %again, ^right(%sum : i32), ^end
^right(%passed: i32):
  cf.br ^left(%passed : i32)
^end:
  return %sum : i32
}

// RUN: shale-opt %s --sccp | FileCheck %s --implicit-check-not=unrealized
// RUN: shale-opt %s --pass-pipeline='builtin.module(func.func(sccp))' | FileCheck %s

// The first lane of a loop must not be taken for all of them.
// CHECK: ^{{.*}}(%[[LANE:.*]]: index):
// CHECK-NEXT: %[[READ:.*]] = vector.extract %{{.*}}[%[[LANE]]]
// CHECK-NEXT: %[[WRITTEN:.*]] = vector.insert %{{.*}}[%[[LANE]]]
// CHECK: return %[[READ]], %[[WRITTEN]], %c14_i32
func.func @lanes(%count: index) -> (i32, vector<4xi32>, i32) {
  %lanes = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %seven = arith.constant 7 : i32
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  cf.br ^loop(%zero : index)
^loop(%lane: index):
  %read = vector.extract %lanes[%lane] : i32 from vector<4xi32>
  %written = vector.insert %seven, %lanes[%lane] : i32 into vector<4xi32>
  %next = arith.addi %lane, %one : index
  %again = arith.cmpi ult, %next, %count : index
  cf.cond_br %again, ^loop(%next : index), ^end
^end:
  %second = vector.extract %lanes[%one] : i32 from vector<4xi32>
  %twice = arith.muli %seven, %second : i32
  return %read, %written, %twice : i32, vector<4xi32>, i32
}

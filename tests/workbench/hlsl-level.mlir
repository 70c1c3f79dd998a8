// Patterns on the stock dialects and on hlsl, with the native functions.
// RUN: split-file --leading-lines %s %t && cp %t/* .
// RUN: shale-opt in.mlir --apply-patterns=p.pdll --show-rewrites --no-pattern-counts 2> diff | FileCheck %s
// RUN: FileCheck %s --check-prefix=DIFF --implicit-check-not=fired < diff

//--- p.pdll
#include "hlsl.td"
#include "natives.pdll"
Pattern shift => replace op<arith.muli>(x: Value, n: [Value, is_power_of_two])
  with op<arith.shli>(x, log2(n));
// The higher benefit wins, although it comes later.
Pattern once with benefit(9) {
  let root = op<arith.muli>(x: Value, n: [Value, is_constant]);
  equals(n, attr<"1">);
  replace root with x;
}
Pattern uniform => replace op<hlsl.nonuniform>(x: [Value, is_uniform]) with x;

//--- in.mlir
// CHECK-LABEL: @f
func.func @f(%x: i32, %v: vector<2xi32>) -> (i32, vector<2xi32>, i32, i32) {
  %one = arith.constant 1 : i32
  %lanes = arith.constant dense<[4, 8]> : vector<2xi32>
  // What was dead already stays, and nothing folds.
  // CHECK-NEXT: arith.addi %arg0, %arg0
  %dead = arith.addi %x, %x : i32
  // DIFF: @@ in.mlir:[[# @LINE + 5]]:11 @@ once
  // DIFF-NEXT: %same = arith.muli %x, %one : i32
  // DIFF-NEXT: - %c1_i32 = arith.constant 1
  // DIFF-NEXT: - [[OLD:%.*]] = arith.muli %arg0, %c1_i32
  // DIFF-NEXT: + // [[OLD]] is now %arg0
  %same = arith.muli %x, %one : i32
  // CHECK-NEXT: [[BY:%.*]] = arith.constant dense<[2, 3]>
  // CHECK-NEXT: [[SHIFTED:%.*]] = arith.shli %arg1, [[BY]]
  %scaled = arith.muli %v, %lanes : vector<2xi32>
  // CHECK: [[GROUP:%.*]] = vector.extract
  %groups = hlsl.system_value group_id
  %group = vector.extract %groups[0] : i32 from vector<3xi32>
  %a = hlsl.nonuniform %group : i32
  // CHECK: [[LANE:%.*]] = hlsl.nonuniform
  %lane = hlsl.system_value lane_index
  %b = hlsl.nonuniform %lane : i32
  // CHECK: return %arg0, [[SHIFTED]], [[GROUP]], [[LANE]]
  return %same, %scaled, %a, %b : i32, vector<2xi32>, i32, i32
}

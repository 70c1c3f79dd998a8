// Alone, the pass follows the mark through values only, and keeps the code as it is.
// The whole pipeline promotes locals first.

// RUN: %S/../Inputs/to-dxil %s | FileCheck %s --check-prefixes=CHECK,ALONE
// RUN: shale-opt %s --hlsl-to-dxil-pipeline --emit=llvm | FileCheck %s --check-prefixes=CHECK,WHOLE

!Counted = !hlsl.structured_buffer<i32, append>
hlsl.resource @many[8] : !Counted register <0, 0>
hlsl.resource @single[1] : !Counted register <8, 0>

func.func @marks(%i: i32, %j: i32) {
  %marked = hlsl.nonuniform %i : i32
  %mixed = arith.xori %marked, %j : i32
  // CHECK: { i32 0, i32 7, i32 0, i8 1 }, i32 %{{.*}}, i1 true)
  %0 = hlsl.handle @many[%mixed] : !Counted
  hlsl.append %j to %0 : !Counted
  // CHECK: { i32 0, i32 7, i32 0, i8 1 }, i32 %v1, i1 false)
  %1 = hlsl.handle @many[%j] : !Counted
  hlsl.append %j to %1 : !Counted
  // CHECK: { i32 8, i32 8, i32 0, i8 1 }, i32 %{{.*}}, i1 false)
  %2 = hlsl.handle @single[%marked] : !Counted
  hlsl.append %j to %2 : !Counted

  %local = hlsl.local i32
  hlsl.store %marked to %local : !hlsl.ptr<i32>
  %loaded = hlsl.load %local : !hlsl.ptr<i32>
  // ALONE: [[LOADED:%.*]] = load i32
  // ALONE: i32 [[LOADED]], i1 false)
  // WHOLE: { i32 0, i32 7, i32 0, i8 1 }, i32 %v0, i1 true)
  %3 = hlsl.handle @many[%loaded] : !Counted
  hlsl.append %j to %3 : !Counted
  // CHECK: ret void
  return

  // The block that is listed first uses a value of the other.
  // ALONE: i1 true)
  // WHOLE-NEXT: }
^late:
  %4 = hlsl.handle @many[%twice] : !Counted
  return
^early:
  %twice = arith.addi %marked, %marked : i32
  cf.br ^late
}

// Each class counts on its own, an array takes a range, and an implicit range takes the first gap.

// RUN: %S/../Inputs/to-dxil %s | FileCheck %s --implicit-check-not=unused

!U = !hlsl.typed_buffer<f32, rw>
!T = !hlsl.typed_buffer<f32>

hlsl.resource @four[4] : !U order 1
hlsl.resource @unused : !U register <0, 0>
hlsl.resource @rest[0] : !U order 7
hlsl.resource @two[2] : !U order 6
hlsl.resource @fixed : !U register <2, 0>
hlsl.resource @read : !T
hlsl.resource @far : !U space 4
hlsl.resource @grid[2, 2, 5] : !U register <10, 1>

func.func @handles(%i: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  // CHECK: { i32 2, i32 2, i32 0, i8 1 }, i32 2, i1 false)
  %0 = hlsl.handle @fixed : !U
  // CHECK: { i32 0, i32 1, i32 0, i8 1 }, i32 1, i1 false)
  %1 = hlsl.handle @two[%one] : !U
  // CHECK: { i32 0, i32 0, i32 0, i8 0 }, i32 0, i1 false)
  %2 = hlsl.handle @read : !T
  // CHECK: { i32 0, i32 0, i32 4, i8 1 }, i32 0, i1 false)
  %3 = hlsl.handle @far : !U
  // CHECK: { i32 10, i32 29, i32 1, i8 1 }, i32 23, i1 false)
  %4 = hlsl.handle @grid[%one, %zero, %three] : !U
  // CHECK: [[ROW:%.*]] = mul i32 %v0, 5
  // CHECK: [[AT:%.*]] = add i32 [[ROW]], 21
  // CHECK: { i32 10, i32 29, i32 1, i8 1 }, i32 [[AT]], i1 false)
  %5 = hlsl.handle @grid[%one, %i, %one] : !U
  // CHECK: { i32 3, i32 6, i32 0, i8 1 }, i32 6, i1 false)
  %6 = hlsl.handle @four[%three] : !U
  // CHECK: { i32 7, i32 -1, i32 0, i8 1 }, i32 8, i1 false)
  %7 = hlsl.handle @rest[%one] : !U
  return
}

// CHECK: !{!"lib", i32 6, i32 6}
// CHECK: !"rest", i32 0, i32 7, i32 -1,

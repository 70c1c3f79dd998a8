// RUN: shale-opt %s --hlsl-inline | FileCheck %s --implicit-check-not=func.func --implicit-check-not=call

// @once and @inner each have one call, but that of @inner runs twice. @other is an entry point too.
hlsl.entry_point compute @main threads(1, 1, 1)
hlsl.entry_point compute @other threads(1, 1, 1)

// CHECK: func.func @main
// CHECK-NEXT: arith.constant 1
// CHECK-NEXT: arith.constant 2
// CHECK-NEXT: arith.constant 2
// CHECK-NEXT: arith.constant 3
// CHECK-NEXT: return
func.func @main() {
  call @once() : () -> ()
  call @twice() : () -> ()
  call @other() : () -> ()
  return
}

// CHECK: func.func @other
// CHECK-NEXT: arith.constant 3
// CHECK-NEXT: return
func.func @other() {
  %three = arith.constant 3 : i32
  return
}

func.func @once() {
  %one = arith.constant 1 : i32
  call @twice() : () -> ()
  return
}

func.func @twice() {
  call @inner() : () -> ()
  return
}

func.func @inner() {
  %two = arith.constant 2 : i32
  return
}

// RUN: shale-opt --hlsl-structurize %s | FileCheck %s

// CHECK-LABEL: @a_diamond_keeps_its_hint
// CHECK: cf.cond_br {{.*}} {hlsl.hint = "flatten", hlsl.merge = [[MERGE:[0-9]+]] : i64}
// CHECK: hlsl.label [[MERGE]]
// CHECK-NEXT: return
func.func @a_diamond_keeps_its_hint(%flag: i1) {
  cf.cond_br %flag, ^then, ^join {hlsl.hint = "flatten"}
^then:
  hlsl.discard
  cf.br ^join
^join:
  return
}

// The first barrier is tied to an iteration, so it stays before the loop's merge block.
// CHECK-LABEL: @a_token_keeps_an_exit_inside
// CHECK: hlsl.continue = {{.*}}hlsl.merge = [[MERGE:[0-9]+]]
// CHECK: hlsl.barrier group
// CHECK: hlsl.label [[MERGE]]
// CHECK-NEXT: hlsl.barrier device
func.func @a_token_keeps_an_exit_inside(%flag: i1) {
  cf.br ^loop
^loop:
  %token = hlsl.loop_token
  cf.cond_br %flag, ^leave, ^loop
^leave:
  hlsl.barrier group
  hlsl.within %token
  hlsl.barrier device
  return
}

// What MLIR's own passes may do to spv ops, and what they must leave.
// RUN: shale-opt %s --canonicalize=region-simplify=aggressive --cse --symbol-dce | FileCheck %s

!local = !spv.Pointer<Function, f32>
!shared = !spv.Pointer<StorageBuffer, f32>
spv.module v1.6 {
  spv.Capability Shader

  // CHECK-NOT: @unused
  spv.func private @unused() {
    spv.Return
  }

  // CHECK-LABEL: @merges
  // CHECK-NEXT: %[[X:.*]] = spv.Load
  // CHECK-NEXT: %[[ROOT:.*]] = spv.GL.Sqrt %[[X]]
  // CHECK-NEXT: spv.FAdd %[[ROOT]], %[[ROOT]]
  spv.func @merges(%p: !local) -> f32 {
    %0 = spv.Load %p : !local
    %1 = spv.Load %p : !local
    %2 = spv.GL.Sqrt %0 : f32
    %3 = spv.GL.Sqrt %1 : f32
    %4 = spv.FMul %2, %3 : f32
    %5 = spv.FAdd %2, %3 : f32
    spv.ReturnValue %5 : f32
  }

  // CHECK-LABEL: @keeps
  // CHECK-COUNT-2: spv.Variable
  // CHECK-COUNT-3: spv.Load
  // CHECK-COUNT-2: spv.DPdx
  spv.func @keeps(%p: !local, %q: !shared, %x: f32) {
    %0 = spv.Variable Function : !local
    %1 = spv.Variable Function : !local
    %2 = spv.Load %p, Volatile : !local
    %3 = spv.Load %q : !shared
    %4 = spv.Load %q : !shared
    %5 = spv.DPdx %x : f32
    %6 = spv.DPdx %x : f32
    spv.Return
  }

  // Equal arms stay apart, a constant branch stays, and an unused phi goes with its operands.
  // CHECK-LABEL: @branches
  // CHECK: spv.BranchConditional %true
  // CHECK-COUNT-2: spv.GroupNonUniformElect Subgroup
  // CHECK: ^join:
  spv.func @branches() {
    %c = spv.Constant true : i1
    spv.BranchConditional %c, ^left, ^right merge join
  ^left:
    spv.Label left
    %0 = spv.GroupNonUniformElect Subgroup : i1
    spv.Branch ^join(%0 : i1)
  ^right:
    spv.Label right
    %1 = spv.GroupNonUniformElect Subgroup : i1
    spv.Branch ^join(%1 : i1)
  ^join(%unused: i1):
    spv.Label join
    spv.Return
  }
}

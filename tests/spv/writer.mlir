// The writer takes what patterns leave behind: blocks, variables and globals in any order, repeated
// constants, and edges to one block that pass different values.
// RUN: shale-translate --serialize-spirv --validate %s | spirv-dis - | FileCheck %s
// RUN: sed 's/LocalSize 1 1 1/OriginUpperLeft/' %s > wrong.mlir
// RUN: not shale-translate --serialize-spirv --validate wrong.mlir -o wrong.spv 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: test ! -e wrong.spv
// WRONG: wrong.mlir: error: spirv-val refuses the output

// CHECK: %uint_1 = OpConstant %uint 1
// CHECK-NOT: OpConstant %uint 1
// CHECK: %main = OpFunction
// CHECK-NEXT: %[[ENTRY:.*]] = OpLabel
// CHECK-NEXT: %late = OpVariable
// CHECK: OpBranchConditional %flag %[[JOIN:.*]] %[[DETOUR:.*]]
// CHECK-NEXT: %[[DETOUR]] = OpLabel
// CHECK-NEXT: OpBranch %[[JOIN]]
// CHECK-NEXT: %[[JOIN]] = OpLabel
// CHECK-NEXT: OpPhi %uint %uint_1 %[[ENTRY]] %uint_2 %[[DETOUR]]
// CHECK: OpStore %late
!local = !spv.Pointer<Function, i32>
spv.module v1.3 {
  spv.func @main() {
    %one = spv.Constant 1 : i32
    %two = spv.Constant 2 : i32
    %flag = spv.ref @flag : i1
    spv.BranchConditional %flag, ^join(%one : i32), ^join(%two : i32) merge join
  ^last:
    %late = spv.Variable Function : !local
    spv.Store %late, %sum : !local
    spv.Return
  ^join(%x: i32):
    spv.Label join
    %again = spv.Constant 1 : i32
    %sum = spv.IAdd %x, %again : i32
    spv.ControlBarrier Workgroup, Workgroup, AcquireRelease|WorkgroupMemory
    spv.Branch ^last
  }
  spv.global @flag = SpecConstantOp LogicalNot, @given : i1
  spv.global @given = SpecConstantTrue [SpecId 0] : i1
  spv.ExecutionMode @main, LocalSize 1 1 1
  spv.EntryPoint GLCompute, @main, "main"
  spv.MemoryModel Logical, GLSL450
  spv.Capability Shader
}

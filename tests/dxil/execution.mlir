// Thread ids, waves, variables and branches.

// RUN: %S/../Inputs/to-dxil %s | FileCheck %s

!Cell = !hlsl.struct<Cell(full : i1, at : vector<2xf32>)>
!Cells = !hlsl.array<2 x !Cell>

// A variable is one flat array for each scalar member.
// CHECK: @table = internal constant [2 x i32] [i32 1, i32 0]
// CHECK: @table.1 = internal constant [4 x float] [float 1.0, float 2.0, float 3.0, float 0x3FB99999A0000000]
// CHECK: @total = internal addrspace(3) global i32 undef
hlsl.global const @table : !Cells = [[true, dense<[1.0, 2.0]> : vector<2xf32>], [false, dense<[3.0, 0.1]> : vector<2xf32>]]
hlsl.global groupshared @total : i32

// CHECK-LABEL: @variables(
func.func @variables(%i: i32, %j: i32) -> f32 {
  // CHECK: [[PAIR:%.*]] = mul i32 %v0, 2
  // CHECK: [[LANE:%.*]] = add i32 [[PAIR]], %v1
  // CHECK: [[AT:%.*]] = getelementptr [4 x float], ptr @table.1, i32 0, i32 [[LANE]]
  // CHECK: load float, ptr [[AT]]
  %table = hlsl.variable @table : !hlsl.ptr<!Cells>
  %cell = hlsl.index %table[%i] : !hlsl.ptr<!Cells>
  %at = hlsl.member %cell[1] : !hlsl.ptr<!Cell>
  %lane = hlsl.index %at[%j] : !hlsl.ptr<vector<2xf32>>
  %value = hlsl.load %lane : !hlsl.ptr<f32>
  // CHECK: atomicrmw max ptr addrspace(3) @total, i32 %v0 seq_cst
  // CHECK: cmpxchg ptr addrspace(3) @total, i32 %v0, i32 %v1 seq_cst seq_cst
  %total = hlsl.variable @total : !hlsl.ptr<i32>
  %0 = hlsl.atomic smax %total, %i : !hlsl.ptr<i32>
  %1 = hlsl.compare_exchange %total, %i, %j : !hlsl.ptr<i32>
  // CHECK: @dx.op.barrier(i32 80, i32 9)
  // CHECK: @dx.op.barrier(i32 80, i32 2)
  // CHECK: @dx.op.barrier(i32 80, i32 11)
  hlsl.barrier group sync
  hlsl.barrier device
  hlsl.barrier all sync
  return %value : f32
}

// CHECK-LABEL: @lanes(
func.func @lanes(%vote: i1, %n: i32, %x: f32) {
  // CHECK: @dx.op.threadId.i32(i32 93, i32 2)
  // CHECK: @dx.op.groupId.i32(i32 94, i32 2)
  // CHECK: @dx.op.threadIdInGroup.i32(i32 95, i32 2)
  // CHECK: @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  // CHECK: @dx.op.waveGetLaneIndex(i32 111)
  %0 = hlsl.system_value dispatch_thread_id
  %1 = hlsl.system_value group_id
  %2 = hlsl.system_value group_thread_id
  %3 = hlsl.system_value group_index
  %4 = hlsl.system_value lane_index
  // CHECK: @dx.op.waveIsFirstLane(i32 110) [[CONVERGENT:#[0-9]]]
  // CHECK: %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 %v0)
  // CHECK: @dx.op.waveAllOp(i32 135, i1 %v0)
  // CHECK: @dx.op.waveActiveOp.i32(i32 119, i32 %v1, i8 3, i8 1)
  // CHECK: @dx.op.waveActiveBit.i32(i32 120, i32 %v1, i8 2)
  // CHECK: @dx.op.wavePrefixOp.f32(i32 121, float %v2, i8 1, i8 0)
  // CHECK-COUNT-3: @dx.op.waveReadLaneAt.i32(i32 117, i32 %{{.*}}, i32 %v1)
  // CHECK: @dx.op.quadOp.f32(i32 123, float %v2, i8 1)
  %5 = hlsl.wave is_first_lane
  %6 = hlsl.wave ballot(%vote) : i1
  %7 = hlsl.wave count_bits(%vote) : i1
  %8 = hlsl.wave umax(%n) : i32
  %9 = hlsl.wave xor(%n) : i32
  %10 = hlsl.wave prefix_product(%x) : f32
  %11 = hlsl.wave read_lane_at(%0, %n) : vector<3xi32>, i32
  %12 = hlsl.wave quad_across_y(%x) : f32
  // CHECK: @dx.op.unary.f32(i32 85, float %v2) [[CONVERGENT]]
  // CHECK: @dx.op.discard(i32 82, i1 true)
  %13 = hlsl.derivative ddx_fine %x : f32
  hlsl.discard
  // CHECK: @dx.op.isHelperLane.i1(i32 221)
  %14 = hlsl.is_helper
  return
}

// A phi cannot tell two edges from one block apart.
// CHECK-LABEL: @edges(
// CHECK: br i1 %v0, label %b1, label %b0.1
// CHECK: phi i32 [ 1, %b0 ], [ 3, %b0.1 ]
// CHECK: phi i32 [ 2, %b0 ], [ 4, %b0.1 ]
func.func @edges(%first: i1) -> vector<2xi32> {
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %b = arith.constant dense<[3, 4]> : vector<2xi32>
  cf.cond_br %first, ^join(%a : vector<2xi32>), ^join(%b : vector<2xi32>)
^join(%chosen: vector<2xi32>):
  return %chosen : vector<2xi32>
}

// CHECK: attributes [[CONVERGENT]] = { convergent

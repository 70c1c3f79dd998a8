// The properties and the record of every kind of resource. The numbers follow DXIL.rst and
// DxilResourceProperties.h: a kind in the low byte, then the alignment, and flags from bit 12.

// RUN: %S/../Inputs/to-dxil %s | FileCheck %s --check-prefixes=CHECK,RECORD
// RUN: %S/../Inputs/to-dxil %s 6.5 | FileCheck %s --check-prefixes=OLD,RECORD --implicit-check-not=annotateHandle

!Mixed = !hlsl.struct<Mixed(a : f16, b : f64, c : f32)>
!Rows = !hlsl.struct<Rows(a : !hlsl.array<2 x f32>, b : f32)>

hlsl.resource @typed : !hlsl.typed_buffer<vector<2xsi32>> register <0, 0>
hlsl.resource @raw : !hlsl.byte_buffer register <1, 0>
hlsl.resource @structured : !hlsl.structured_buffer<!Mixed> register <2, 0>
hlsl.resource @line : !hlsl.texture<line f16> register <3, 0>
hlsl.resource @plane : !hlsl.texture<plane vector<4xf32>> register <4, 0>
hlsl.resource @multi : !hlsl.texture<multisampled ui32> register <5, 0>
hlsl.resource @volume : !hlsl.texture<volume si16> register <6, 0>
hlsl.resource @cube : !hlsl.texture<cube vector<3xf32>> register <7, 0>
hlsl.resource @lines : !hlsl.texture<line_array ui16> register <8, 0>
hlsl.resource @planes : !hlsl.texture<plane_array f32> register <9, 0>
hlsl.resource @multis : !hlsl.texture<multisampled_array f32> register <10, 0>
hlsl.resource @cubes : !hlsl.texture<cube_array f32> register <11, 0>
hlsl.resource @rw_typed : !hlsl.typed_buffer<f32, rw> register <0, 0>
hlsl.resource @rw_raw : !hlsl.byte_buffer<rw> register <1, 0>
hlsl.resource @rw_structured : !hlsl.structured_buffer<i32, rw> register <2, 0>
hlsl.resource @counted : !hlsl.structured_buffer<i32, append> register <3, 0>
hlsl.resource @coherent : !hlsl.texture<plane f32, rw> register <4, 0> coherent
hlsl.resource @ordered : !hlsl.typed_buffer<ui32, rw> register <5, 0> {hlsl.rasterizer_ordered}
hlsl.resource @wide : !hlsl.typed_buffer<f64, rw> register <6, 3>
hlsl.resource @constants : !hlsl.cbuffer<!Rows> register <7, 2>
hlsl.resource @sampler : !hlsl.sampler register <0, 0>
hlsl.resource @shadow : !hlsl.sampler<comparison> register <1, 0>
hlsl.entry_point compute @main threads(8, 4, 2)

func.func @main() {
  // CHECK: @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 0 }, i32 0, i1 false)
  // CHECK-NEXT: @dx.op.annotateHandle(i32 216, {{.*}} { i32 10, i32 516 })
  // OLD: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %0 = hlsl.handle @typed : !hlsl.typed_buffer<vector<2xsi32>>
  // CHECK: Properties { i32 11, i32 0 }
  %1 = hlsl.handle @raw : !hlsl.byte_buffer
  // CHECK: Properties { i32 780, i32 24 }
  %2 = hlsl.handle @structured : !hlsl.structured_buffer<!Mixed>
  // CHECK: Properties { i32 1, i32 264 }
  %3 = hlsl.handle @line : !hlsl.texture<line f16>
  // CHECK: Properties { i32 2, i32 1033 }
  %4 = hlsl.handle @plane : !hlsl.texture<plane vector<4xf32>>
  // CHECK: Properties { i32 3, i32 261 }
  %5 = hlsl.handle @multi : !hlsl.texture<multisampled ui32>
  // CHECK: Properties { i32 4, i32 258 }
  %6 = hlsl.handle @volume : !hlsl.texture<volume si16>
  // CHECK: Properties { i32 5, i32 777 }
  %7 = hlsl.handle @cube : !hlsl.texture<cube vector<3xf32>>
  // CHECK: Properties { i32 6, i32 259 }
  %8 = hlsl.handle @lines : !hlsl.texture<line_array ui16>
  // CHECK: Properties { i32 7, i32 265 }
  %9 = hlsl.handle @planes : !hlsl.texture<plane_array f32>
  // CHECK: Properties { i32 8, i32 265 }
  %10 = hlsl.handle @multis : !hlsl.texture<multisampled_array f32>
  // CHECK: Properties { i32 9, i32 265 }
  %11 = hlsl.handle @cubes : !hlsl.texture<cube_array f32>

  // CHECK: ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  // CHECK-NEXT: Properties { i32 4106, i32 265 }
  // OLD: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %12 = hlsl.handle @rw_typed : !hlsl.typed_buffer<f32, rw>
  // CHECK: Properties { i32 4107, i32 0 }
  %13 = hlsl.handle @rw_raw : !hlsl.byte_buffer<rw>
  // CHECK: Properties { i32 4620, i32 4 }
  %14 = hlsl.handle @rw_structured : !hlsl.structured_buffer<i32, rw>
  // CHECK: Properties { i32 37388, i32 4 }
  %15 = hlsl.handle @counted : !hlsl.structured_buffer<i32, append>
  %one = arith.constant 1 : i32
  hlsl.append %one to %15 : !hlsl.structured_buffer<i32, append>
  // CHECK: Properties { i32 20482, i32 265 }
  %16 = hlsl.handle @coherent : !hlsl.texture<plane f32, rw>
  // CHECK: Properties { i32 12298, i32 261 }
  %17 = hlsl.handle @ordered : !hlsl.typed_buffer<ui32, rw>
  // CHECK: Properties { i32 4106, i32 266 }
  %18 = hlsl.handle @wide : !hlsl.typed_buffer<f64, rw>

  // CHECK: ResBind { i32 7, i32 7, i32 2, i8 2 }, i32 7, i1 false)
  // CHECK-NEXT: Properties { i32 13, i32 24 }
  // The range id is the place in the list, and the index is the register.
  // OLD: @dx.op.createHandle(i32 57, i8 2, i32 0, i32 7, i1 false)
  %19 = hlsl.handle @constants : !hlsl.cbuffer<!Rows>
  // CHECK: ResBind { i32 0, i32 0, i32 0, i8 3 }, i32 0, i1 false)
  // CHECK-NEXT: Properties { i32 14, i32 0 }
  %20 = hlsl.handle @sampler : !hlsl.sampler
  // CHECK: Properties { i32 32782, i32 0 }
  // OLD: @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)
  %21 = hlsl.handle @shadow : !hlsl.sampler<comparison>
  return
}

// RECORD: !dx.resources = !{[[ALL:![0-9]+]]}
// CHECK: !{!"cs", i32 6, i32 6}
// OLD: !{!"cs", i32 6, i32 5}
// RECORD: [[INT:![0-9]+]] = !{i32 0, i32 4}
// RECORD: [[T0:![0-9]+]] = !{i32 0, ptr @typed, !"typed", i32 0, i32 0, i32 1, i32 10, i32 0, [[INT]]}
// RECORD: !{i32 1, ptr @raw, !"raw", i32 0, i32 1, i32 1, i32 11, i32 0, null}
// RECORD: [[STRIDE:![0-9]+]] = !{i32 1, i32 24}
// RECORD: !{i32 2, ptr @structured, !"structured", i32 0, i32 2, i32 1, i32 12, i32 0, [[STRIDE]]}
// RECORD: !{i32 11, ptr @cubes, !"cubes", i32 0, i32 11, i32 1, i32 9, i32 0, !{{[0-9]+}}}
// RECORD: [[SRVS:![0-9]+]] = !{[[T0]],
// RECORD: [[U0:![0-9]+]] = !{i32 0, ptr @rw_typed, !"rw_typed", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !
// RECORD: !"counted", i32 0, i32 3, i32 1, i32 12, i1 false, i1 true, i1 false, !
// RECORD: !"coherent", i32 0, i32 4, i32 1, i32 2, i1 true, i1 false, i1 false, !
// RECORD: !"ordered", i32 0, i32 5, i32 1, i32 10, i1 false, i1 false, i1 true, !
// RECORD: [[WORDS:![0-9]+]] = !{i32 0, i32 5}
// RECORD: !"wide", i32 3, i32 6, i32 1, i32 10, i1 false, i1 false, i1 false, [[WORDS]]}
// RECORD: [[UAVS:![0-9]+]] = !{[[U0]],
// RECORD: [[B0:![0-9]+]] = !{i32 0, ptr @constants, !"constants", i32 2, i32 7, i32 1, i32 24, null}
// RECORD: [[CBVS:![0-9]+]] = !{[[B0]]}
// RECORD: [[S0:![0-9]+]] = !{i32 0, ptr @sampler, !"sampler", i32 0, i32 0, i32 1, i32 0, null}
// RECORD: [[S1:![0-9]+]] = !{i32 1, ptr @shadow, !"shadow", i32 0, i32 1, i32 1, i32 1, null}
// RECORD: [[SAMPLERS:![0-9]+]] = !{[[S0]], [[S1]]}
// RECORD: [[ALL]] = !{[[SRVS]], [[UAVS]], [[CBVS]], [[SAMPLERS]]}
// RECORD: [[THREADS:![0-9]+]] = !{i32 8, i32 4, i32 2}
// RECORD: [[PROPERTIES:![0-9]+]] = !{i32 4, [[THREADS]]}
// RECORD: !{ptr @main, !"main", null, [[ALL]], [[PROPERTIES]]}

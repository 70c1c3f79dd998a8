// The coordinates and offsets that a shape lacks are undef.

// RUN: %S/../Inputs/to-dxil %s 6.8 | FileCheck %s

!Plane = !hlsl.texture<plane vector<4xf32>>
!Cubes = !hlsl.texture<cube_array f32>
!Multi = !hlsl.texture<multisampled vector<2xsi32>>
!Out = !hlsl.texture<plane ui32, rw>
!Shadow = !hlsl.sampler<comparison>

hlsl.resource @plane : !Plane
hlsl.resource @cubes : !Cubes
hlsl.resource @multi : !Multi
hlsl.resource @out : !Out
hlsl.resource @plain : !hlsl.sampler
hlsl.resource @shadow : !Shadow

func.func @filters() {
  %plane = hlsl.handle @plane : !Plane
  %cubes = hlsl.handle @cubes : !Cubes
  %plain = hlsl.handle @plain : !hlsl.sampler
  %shadow = hlsl.handle @shadow : !Shadow
  %uv = arith.constant dense<[0.25, 0.5]> : vector<2xf32>
  %dx = arith.constant dense<[5.0, 6.0]> : vector<2xf32>
  %ray = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %step = arith.constant dense<[-1, 2]> : vector<2xi32>
  %zero = arith.constant 0.0 : f32
  %depth = arith.constant 0.75 : f32
  %two = arith.constant 2.0 : f32
  // CHECK: @dx.op.sample.f32(i32 60, {{.*}}, float 0.25, float 0.5, float undef, float undef, i32 0, i32 0, i32 undef, float undef)
  %0 = hlsl.sample %plane[%uv] with %plain : !Plane, !hlsl.sampler
  // CHECK: @dx.op.sampleBias.f32(i32 61, {{.*}}, i32 -1, i32 2, i32 undef, float 2.0, float 0.75)
  %1 = hlsl.sample %plane[%uv] with %plain bias %two offset %step min_level %depth : !Plane, !hlsl.sampler
  // CHECK: @dx.op.sampleLevel.f32(i32 62, {{.*}}, float 3.0, float 4.0, i32 undef, i32 undef, i32 undef, float 0.0)
  %2 = hlsl.sample %cubes[%ray] with %plain level %zero : !Cubes, !hlsl.sampler
  // CHECK: @dx.op.sampleGrad.f32(i32 63, {{.*}}, i32 undef, float 5.0, float 6.0, float undef, float 0.25, float 0.5, float undef, float undef)
  %3 = hlsl.sample %plane[%uv] with %plain gradients(%dx, %uv) : !Plane, !hlsl.sampler
  // CHECK: @dx.op.sampleCmp.f32(i32 64, {{.*}}, i32 undef, float 0.75, float undef)
  %4 = hlsl.sample %plane[%uv] with %shadow compare %depth : !Plane, !Shadow
  // CHECK: @dx.op.sampleCmpLevelZero.f32(i32 65, {{.*}}, i32 undef, float 0.75)
  %5 = hlsl.sample %plane[%uv] with %shadow compare %depth level %zero : !Plane, !Shadow
  // CHECK: @dx.op.sampleCmpLevel.f32(i32 224, {{.*}}, i32 undef, float 0.75, float 2.0)
  %6 = hlsl.sample %plane[%uv] with %shadow compare %depth level %two : !Plane, !Shadow
  // CHECK: @dx.op.sampleCmpGrad.f32(i32 254, {{.*}}, i32 undef, float 0.75, float 5.0, float 6.0, float undef, float 0.25,
  %7 = hlsl.sample %plane[%uv] with %shadow compare %depth gradients(%dx, %uv) : !Plane, !Shadow
  // CHECK: @dx.op.sampleCmpBias.f32(i32 255, {{.*}}, i32 undef, float 0.75, float 2.0, float undef)
  %8 = hlsl.sample %plane[%uv] with %shadow compare %depth bias %two : !Plane, !Shadow
  // CHECK: @dx.op.textureGather.f32(i32 73, {{.*}}, float undef, i32 -1, i32 2, i32 3)
  %9 = hlsl.gather %plane[%uv] with %plain channel 3 offsets(%step) : !Plane, !hlsl.sampler
  // CHECK-COUNT-4: @dx.op.textureGatherCmp.f32(i32 74, {{.*}}, i32 -1, i32 2, i32 0, float 0.75)
  %10 = hlsl.gather %plane[%uv] with %shadow compare %depth offsets(%step, %step, %step, %step) : !Plane, !Shadow
  // CHECK: @dx.op.calculateLOD.f32(i32 81, {{.*}}, float 0.25, float 0.5, float undef, i1 true)
  // CHECK: @dx.op.calculateLOD.f32(i32 81, {{.*}}, i1 false)
  %11 = hlsl.level_of_detail %plane[%uv] with %plain : !Plane, !hlsl.sampler
  return
}

func.func @texels(%n: i32) -> i32 {
  %plane = hlsl.handle @plane : !Plane
  %multi = hlsl.handle @multi : !Multi
  %out = hlsl.handle @out : !Out
  %xy = arith.constant dense<[3, 4]> : vector<2xi32>
  // CHECK: @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %{{.*}}, i32 0, i32 3, i32 4, i32 undef, i32 undef, i32 undef, i32 undef)
  %0 = hlsl.fetch %plane[%xy] : !Plane
  // CHECK: [[STATUS:%.*]] = extractvalue %dx.types.ResRet.f32 %{{.*}}, 4
  // CHECK: @dx.op.checkAccessFullyMapped.i32(i32 71, i32 [[STATUS]])
  %mapped = hlsl.is_resident %0 : vector<4xf32>
  // CHECK: @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %{{.*}}, i32 %v0, i32 3, i32 4, i32 undef,
  %1 = hlsl.fetch %multi[%xy] level %n : !Multi
  // CHECK: @dx.op.textureLoad.i32(i32 66, %dx.types.Handle [[OUT:%.*]], i32 undef, i32 3, i32 4, i32 undef,
  // CHECK: @dx.op.textureStore.i32(i32 67, %dx.types.Handle [[OUT]], i32 3, i32 4, i32 undef, i32 %v0, i32 %v0, i32 %v0, i32 %v0, i8 15)
  // CHECK: @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle [[OUT]], i32 8, i32 3, i32 4, i32 undef, i32 %v0)
  %texel = hlsl.element %out[%xy] : !Out
  %2 = hlsl.load %texel : !hlsl.ptr<ui32>
  hlsl.store %n to %texel : !hlsl.ptr<ui32>
  %3 = hlsl.atomic exchange %texel, %n : !hlsl.ptr<ui32>
  // CHECK: @dx.op.getDimensions(i32 72, %dx.types.Handle %{{.*}}, i32 %v0)
  %4 = hlsl.size %plane level %n : !Plane
  // CHECK: [[ALL:%.*]] = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %{{.*}}, i32 undef)
  // CHECK: extractvalue %dx.types.Dimensions [[ALL]], 3
  %5 = hlsl.samples %multi : !Multi
  return %5 : i32
}

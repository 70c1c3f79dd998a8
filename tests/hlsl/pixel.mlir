// Only a pixel shader can take its mip level from its neighbours. The runner has no such stage.
// RUN: shale compile %s -fspv-target-env=vulkan1.0 -Fo %t.spv && spirv-val --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK-DAG: OpCapability SampledImageArrayNonUniformIndexing
// CHECK-DAG: OpExtension "SPV_EXT_descriptor_indexing"
// CHECK-DAG: OpExtension "SPV_EXT_demote_to_helper_invocation"
// CHECK-DAG: OpExecutionMode %main OriginUpperLeft
// CHECK-DAG: OpExecutionMode %main DepthReplacing
// CHECK-DAG: OpDecorate %material Flat
// CHECK-DAG: OpDecorate %uv Centroid
// CHECK-DAG: OpDecorate %[[SAMPLED:[0-9]+]] NonUniform
// CHECK: OpSampledImage
// CHECK: OpImageSampleImplicitLod {{.*}} Bias
// CHECK: OpImageQueryLod
// CHECK: OpImageFetch {{.*}} Sample
// CHECK: OpImageQuerySamples
// CHECK: OpDPdxFine
// CHECK: OpDemoteToHelperInvocation

!Plane = !hlsl.texture<plane vector<4xf32>>
!Samples = !hlsl.texture<multisampled f32>
hlsl.resource @Albedo[8] : !Plane
hlsl.resource @Edges : !Samples
hlsl.resource @Linear : !hlsl.sampler
hlsl.global input @uv : vector<2xf32> location 0 [centroid]
hlsl.global input @material : si32 location 1
hlsl.global input @front : i1 builtin FrontFacing
hlsl.global output @colour : vector<4xf32> location 0
hlsl.global output @depth : f32 builtin FragDepth
hlsl.entry_point pixel @main

func.func @main() {
  %uv_at = hlsl.variable @uv : !hlsl.ptr<vector<2xf32>>
  %uv = hlsl.load %uv_at : !hlsl.ptr<vector<2xf32>>
  %material_at = hlsl.variable @material : !hlsl.ptr<si32>
  %material = hlsl.load %material_at : !hlsl.ptr<si32>
  %index = hlsl.nonuniform %material : i32
  %albedo = hlsl.handle @Albedo[%index] : !Plane
  %linear = hlsl.handle @Linear : !hlsl.sampler
  %bias = arith.constant 0.5 : f32
  %texel = hlsl.sample %albedo[%uv] with %linear bias %bias : !Plane, !hlsl.sampler
  %colour = hlsl.variable @colour : !hlsl.ptr<vector<4xf32>>
  hlsl.store %texel to %colour : !hlsl.ptr<vector<4xf32>>

  %levels = hlsl.level_of_detail %albedo[%uv] with %linear : !Plane, !hlsl.sampler
  %position = arith.fptosi %levels : vector<2xf32> to vector<2xi32>
  %edges = hlsl.handle @Edges : !Samples
  %edge = hlsl.fetch %edges[%position] level %material : !Samples
  %count = hlsl.samples %edges : !Samples
  %total = arith.uitofp %count : i32 to f32
  %share = arith.divf %edge, %total : f32
  %slope = hlsl.derivative ddx_fine %share : f32
  %depth = hlsl.variable @depth : !hlsl.ptr<f32>
  hlsl.store %slope to %depth : !hlsl.ptr<f32>

  %front_at = hlsl.variable @front : !hlsl.ptr<i1>
  %front = hlsl.load %front_at : !hlsl.ptr<i1>
  scf.if %front {
    hlsl.discard
  }
  return
}

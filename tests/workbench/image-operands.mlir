// The values of image operands are a range at the end.
// RUN: split-file %s %t && cp %t/* .
// RUN: shale-opt in.mlir --apply-patterns=p.pdll | FileCheck %s

//--- p.pdll
#include "spv.td"
Pattern => replace op<spv.ImageSampleExplicitLod>(image: Value, place: Value, _: ValueRange)
  with op<spv.ImageSampleImplicitLod>(image, place, ());

//--- in.mlir
// CHECK: spv.ImageSampleImplicitLod %image, %place :
!Image = !spv.SampledImage<!spv.Image<f32, Dim1D, 0, 0, 0, 1, Unknown>>
spv.module v1.0 {
  spv.func @f(%image: !Image, %place: f32, %level: f32) -> vector<4xf32> {
    %0 = spv.ImageSampleExplicitLod %image, %place, Lod %level : !Image, f32 -> vector<4xf32>
    spv.ReturnValue %0 : vector<4xf32>
  }
}

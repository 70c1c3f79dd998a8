// The subgroups of a workgroup have ballots of their own, whatever is voted.
// RUN: shale-opt %s --spv-infer-nonuniform --verify-diagnostics | FileCheck %s

// CHECK: spv.AccessChain {{.*}} [NonUniform]
!Data = !spv.Struct<@Data>
!All = !spv.Pointer<StorageBuffer, !spv.Array<!Data, 4>>
spv.module v1.3 {
  spv.EntryPoint GLCompute, @main, "main"
  spv.struct @Data [Block] { value: i32 [Offset 0] }
  spv.global @data = Variable StorageBuffer [DescriptorSet 0, Binding 0] : !All
  spv.func @main() {
    %true = spv.Constant true : i1
    %data = spv.ref @data : !All
    %ballot = spv.SubgroupBallotKHR %true : i1 -> vector<4xi32>
    %lanes = spv.CompositeExtract %ballot, 0 : vector<4xi32> -> i32
    // expected-warning @+1 {{this index into 'data' depends on the invocation}}
    %at = spv.AccessChain %data, %lanes, 0 : !All, i32 -> !spv.Pointer<StorageBuffer, i32>
    spv.Store %at, %lanes : !spv.Pointer<StorageBuffer, i32>
    spv.Return
  }
}

Shaders:
  - { Stage: Compute, Entry: main }
DispatchParameters: { DispatchGroupCount: [2, 1, 1] }
Buffers:
  - { Name: params, Format: Float32, Data: [2] }
  - { Name: x, Format: Float32, Data: [1, 2, 3, 4, 5, 6, 7, 8] }
  - { Name: y, Format: Float32, Data: [10, 20, 30, 40, 50, 60, 70, 80] }
  - { Name: expected, Format: Float32, Data: [12, 24, 36, 48, 60, 72, 84, 96] }
DescriptorSets:
  - Resources:
    - { Name: params, Kind: ConstantBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: x, Kind: StructuredBuffer, VulkanBinding: { Binding: 1 } }
    - { Name: y, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 2 } }
Results:
  - { Result: saxpy, Rule: BufferExact, Actual: y, Expected: expected }

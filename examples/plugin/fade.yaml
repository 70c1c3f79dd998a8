Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - { Name: params, Format: Float32, Data: [0.25] }
  - { Name: x, Format: Float32, Data: [4, 8, 12, 16] }
  - { Name: y, Format: Float32, Data: [0, 4, 20, 100] }
DescriptorSets:
  - Resources:
    - { Name: params, Kind: ConstantBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: x, Kind: StructuredBuffer, VulkanBinding: { Binding: 1 } }
    - { Name: y, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 2 } }

Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - { Name: sources, Format: UInt64, FillSize: 24 }
  - { Name: targets, Format: UInt64, FillSize: 16 }
  - { Name: source, Format: Float32, Data: [1.5, 2.5, 3.5, 4.5] }
  - { Name: target, Format: Float32, FillSize: 16 }
Addresses:
  - { Of: source, Into: sources, At: 16 }
  - { Of: target, Into: targets, At: 8 }
DescriptorSets:
  - Resources:
    - { Name: sources, Kind: StructuredBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: targets, Kind: StructuredBuffer, VulkanBinding: { Binding: 1 } }
Results:
  - { Result: copy, Rule: BufferExact, Actual: target, Expected: source }

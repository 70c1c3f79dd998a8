# A node takes 16 bytes: an address, a weight and padding. The list runs 0, 3, 1 and leaves out 2.
Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - Name: nodes
    Format: Float32
    Data: [0, 0, 1, 0,  0, 0, 20, 0,  0, 0, 300, 0,  0, 0, 4000, 0]
  - { Name: sum, Format: Float32, FillSize: 4 }
  - { Name: expected, Format: Float32, Data: [4021] }
Addresses:
  - { Of: nodes, Into: PushConstants }
  - { Of: nodes, Plus: 48, Into: nodes, At: 0 }
  - { Of: nodes, Plus: 16, Into: nodes, At: 48 }
DescriptorSets:
  - Resources:
    - { Name: sum, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }
Results:
  - { Result: sum, Rule: BufferExact, Actual: sum, Expected: expected }

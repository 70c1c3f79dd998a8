# Value 0 says that the test ran to its end, and value 1 is the last line whose expectation failed.
Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - { Name: Outcome, Format: Int32, Data: [0, 0, 0] }
  - { Name: Passed, Format: Int32, Data: [1, 0, 0] }
  - { Name: Scratch, Format: Int32, FillSize: 256 }
DescriptorSets:
  - Resources:
    - { Name: Outcome, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: Scratch, Kind: RWByteAddressBuffer, VulkanBinding: { Binding: 1 } }
Results:
  - { Result: Expectations, Rule: BufferExact, Actual: Outcome, Expected: Passed }

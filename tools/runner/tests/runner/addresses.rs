//! Device addresses in buffers and in push constants.

use pretty_assertions::assert_eq;

use crate::{run_glsl, values};

#[test]
fn walks_a_list_from_a_push_constant() {
    let shader = "
        #extension GL_EXT_buffer_reference : require
        #extension GL_EXT_buffer_reference_uvec2 : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { Node next; uint value; };
        layout(push_constant) uniform Push { uint total; Node head; };
        void main() {
            uint sum = total;
            Node at = head;
            // With the test at the top, lavapipe reads through the final null and crashes.
            do {
                at.value = sum += at.value;
                at = at.next;
            } while (uvec2(at) != uvec2(0));
        }";
    let outcome = run_glsl(
        shader,
        "
Buffers:
  - { Name: Near, Format: UInt32, Data: [0, 0, 20, 0,  0, 0, 1, 0] }
  - { Name: Far, Format: UInt32, ArraySize: 2, Data: [[0, 0, 9, 0], [0, 0, 300, 0]] }
PushConstants: [{ Stage: Compute, Values: [{ Format: UInt32, Offset: 0, Data: [4000] }] }]
Addresses:
  - { Of: Near, Plus: 16, Into: PushConstants, At: 8 }
  - { Of: Near, Into: Near, At: 16 }
  - { Of: Far, Plus: 16, Into: Near }",
    );
    assert_eq!(values(&outcome, "Near"), "0 0 4021 0 0 0 4001 0");
    assert_eq!(values(&outcome, "Far"), "0 0 9 0 0 0 4321 0");
}

#[test]
fn a_descriptor_and_an_address_reach_the_same_bytes() {
    let shader = "
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
        layout(binding = 0) uniform Table { Word word; };
        layout(binding = 1) buffer Out { uint first; };
        void main() { first = 1; word.value = 2; }";
    let outcome = run_glsl(
        shader,
        "
Buffers:
  - { Name: Table, Format: UInt64, FillSize: 8 }
  - { Name: Out, Format: UInt32, FillSize: 8 }
Addresses: [{ Of: Out, Plus: 4, Into: Table }]
DescriptorSets:
  - Resources:
    - { Name: Table, Kind: ConstantBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: Out, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 1 } }",
    );
    assert_eq!(values(&outcome, "Out"), "1 2");
}

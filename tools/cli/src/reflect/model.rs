//! The report. Its JSON has these names, and leaves out what does not apply.

use serde::Serialize;

fn is_false(flag: &bool) -> bool {
    !flag
}

/// It prints as a table for people.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reflection {
    pub entry_points: Vec<EntryPoint>,
    /// By set and binding.
    pub resources: Vec<Resource>,
    pub push_constants: Vec<Resource>,
    pub specialization_constants: Vec<SpecializationConstant>,
    pub address_tables: Vec<AddressTable>,
    /// The structs that the device pointers in buffers point to.
    pub pointees: Vec<Member>,
    pub requirements: Vec<Requirement>,
}

impl Reflection {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("the report is plain data") + "\n"
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EntryPoint {
    pub name: String,
    /// SPIR-V's execution model.
    pub stage: String,
    /// A side is `None` if it is computed from specialization constants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workgroup_size: Option<[Option<u32>; 3]>,
    /// The specialization constant that sets each side, if one does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workgroup_size_ids: Option<[Option<u32>; 3]>,
}

/// Vulkan's type of descriptor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    UniformBuffer,
    StorageBuffer,
    UniformTexelBuffer,
    StorageTexelBuffer,
    SampledImage,
    StorageImage,
    CombinedImageSampler,
    Sampler,
    InputAttachment,
    AccelerationStructure,
    Tensor,
    PushConstants,
    /// Such as OpenGL's atomic counters.
    #[default]
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Resource {
    pub name: String,
    pub kind: Kind,
    #[serde(rename = "type")]
    pub ty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding: Option<u32>,
    /// Such as `t3`, if the source gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub register: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space: Option<u32>,
    /// As for [`Member::array`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub array: Vec<Option<u32>>,
    /// The buffer whose counter this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counter_of: Option<String>,
    /// It takes no descriptor, but the slot for its binding in the table for its set.
    #[serde(skip_serializing_if = "is_false")]
    pub in_address_table: bool,
    /// The names of entry points.
    pub used_by: Vec<String>,
    /// The bytes of a block, without any unbounded array at its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Member {
    pub name: String,
    /// As HLSL spells it, without the lengths of an array.
    #[serde(rename = "type")]
    pub ty: String,
    /// From the start of the struct that holds it.
    pub offset: u32,
    /// 0 for an array of no fixed length.
    pub size: u32,
    /// Outermost first. A length is 0 if it is unbounded, the default if it is a specialization
    /// constant, and `None` if it is computed from those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub array: Vec<Option<u32>>,
    /// One for each length.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strides: Vec<u32>,
    /// The bytes of one innermost element of an array.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element_size: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matrix_stride: Option<u32>,
    /// As HLSL means it, which is SPIR-V's ColMajor.
    #[serde(skip_serializing_if = "is_false")]
    pub row_major: bool,
    /// Those of a struct, or of each element.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SpecializationConstant {
    pub id: u32,
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    pub default: serde_json::Value,
}

/// A storage buffer that has the addresses of the storage buffers of the set `binding`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AddressTable {
    pub set: u32,
    pub binding: u32,
    pub slot_size: u32,
    /// Where in a slot the buffer's size is.
    pub size_offset: u32,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Slot {
    pub name: String,
    pub offset: u32,
    /// It has the address of a slot for each buffer of an array.
    pub is_array: bool,
}

/// A device must have one of `any_of`, which is empty if Vulkan is not known to offer it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Requirement {
    pub cause: String,
    /// Versions, features and extensions, as the Vulkan specification spells them.
    pub any_of: Vec<String>,
}

impl From<shale_runner::Need> for Requirement {
    fn from(need: shale_runner::Need) -> Self {
        Self {
            cause: need.cause.to_string(),
            any_of: need.any_of.iter().map(ToString::to_string).collect(),
        }
    }
}

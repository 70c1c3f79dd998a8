//! The shape of a pipeline file. Keys that only Direct3D needs are read and dropped.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_saphyr::Spanned;
use serde_saphyr::granit_parser::{Scanner, StrInput, TokenType};

use super::kind::Kind;
use super::values::Values;
use super::{Dimensions, Format, Sampler, Stage};

/// YAML forbids `[1,, 2]`, but the offloader's parser reads it as `[1, 2]` and files rely on that.
/// The extra commas become spaces, so that positions stay true.
pub fn without_doubled_commas(text: &str) -> String {
    let mut repaired = text.to_owned();
    let mut follows_comma = false;
    for token in Scanner::new(StrInput::new(text)).map_while(|token| token.ok()) {
        let (span, kind) = token.into_parts();
        let is_comma = matches!(kind, TokenType::FlowEntry { .. });
        if is_comma
            && follows_comma
            && let Some(at) = span.start.byte_offset()
        {
            repaired.replace_range(at..=at, " ");
        }
        follows_comma = is_comma;
    }
    repaired
}

/// A key that is known, so that using it gets a better message than a misspelling does.
pub type Unsupported = Option<Spanned<IgnoredAny>>;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct File {
    pub shaders: Spanned<Vec<Shader>>,
    pub buffers: Vec<Buffer>,
    #[serde(default)]
    pub samplers: Vec<Spanned<Sampler>>,
    #[serde(default)]
    pub descriptor_sets: Vec<DescriptorSet>,
    #[serde(default)]
    pub push_constants: Vec<PushConstants>,
    #[serde(default)]
    pub addresses: Vec<Address>,
    #[serde(default)]
    pub results: Vec<Result>,
    pub dispatch_parameters: Option<DispatchParameters>,
    pub acceleration_structures: Unsupported,
    pub bindings: Option<Spanned<Bindings>>,
    #[serde(rename = "RuntimeSettings")]
    _runtime_settings: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Shader {
    pub stage: Spanned<Stage>,
    pub entry: String,
    /// The older place for `DispatchGroupCount`.
    pub dispatch_size: Option<[u32; 3]>,
    #[serde(default)]
    pub specialization_constants: Vec<SpecializationConstant>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct SpecializationConstant {
    #[serde(rename = "ConstantID")]
    pub id: Spanned<u32>,
    #[serde(rename = "Type")]
    pub format: Format,
    pub value: Spanned<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct DispatchParameters {
    pub dispatch_group_count: Option<Spanned<[u32; 3]>>,
    pub vertex_count: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Bindings {
    pub vertex_buffer: Option<Spanned<String>>,
    #[serde(default)]
    pub vertex_attributes: Vec<VertexAttribute>,
    pub render_target: Spanned<String>,
    pub viewports: Unsupported,
    pub scissors: Unsupported,
    #[serde(rename = "Topology")]
    _topology: Option<Topology>,
}

#[derive(Deserialize)]
enum Topology {
    TriangleList,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct VertexAttribute {
    pub name: Spanned<String>,
    pub format: Format,
    pub channels: Option<Spanned<usize>>,
    pub offset: u16,
    pub location: Option<u16>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Buffer {
    pub name: Spanned<String>,
    pub format: Format,
    pub channels: Option<Spanned<usize>>,
    #[serde(default)]
    pub stride: usize,
    pub array_size: Option<Spanned<usize>>,
    pub counter: Option<u32>,
    pub counters: Option<Vec<u32>>,
    pub data: Option<Spanned<Values>>,
    pub fill_size: Option<usize>,
    pub fill_value: Option<Spanned<String>>,
    #[serde(default)]
    pub output_props: Dimensions,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct DescriptorSet {
    pub resources: Vec<Resource>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Resource {
    pub name: Spanned<String>,
    pub kind: Kind,
    #[serde(default)]
    pub has_counter: bool,
    pub vulkan_binding: Option<VulkanBinding>,
    pub heap_index: Unsupported,
    pub tiles_mapped: Unsupported,
    /// Without `TilesMapped` every tile is mapped, which an ordinary allocation imitates.
    #[serde(rename = "IsReserved")]
    _is_reserved: Option<bool>,
    #[serde(rename = "DirectXBinding")]
    _direct_x_binding: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct VulkanBinding {
    pub binding: Spanned<u16>,
    pub counter_binding: Option<Spanned<u16>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct PushConstants {
    pub stage: Spanned<Stage>,
    pub values: Vec<PushConstant>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct PushConstant {
    pub format: Format,
    pub offset: u16,
    pub data: Spanned<Values>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Address {
    pub of: Spanned<String>,
    #[serde(default)]
    pub plus: usize,
    pub into: Spanned<String>,
    #[serde(default)]
    pub at: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Result {
    pub result: Spanned<String>,
    pub rule: Spanned<Rule>,
    pub actual: Spanned<String>,
    pub expected: Spanned<String>,
    #[serde(rename = "ULPT")]
    pub ulps: Option<u64>,
    #[serde(default)]
    pub zero_tolerance: f64,
    pub epsilon: Option<f64>,
    #[serde(default)]
    pub denorm_mode: DenormMode,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Rule {
    #[serde(rename = "BufferExact")]
    Exact,
    #[serde(rename = "BufferFloatULP")]
    Ulp,
    #[serde(rename = "BufferFloatEpsilon")]
    Epsilon,
}

#[derive(Default, Deserialize, PartialEq)]
pub enum DenormMode {
    #[default]
    Any,
    #[serde(rename = "FTZ")]
    FlushToZero,
    Preserve,
}

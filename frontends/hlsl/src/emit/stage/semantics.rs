//! What semantics mean on Vulkan.

use shale_hlsl::{
    Space::{self, Input, Output},
    Stage::{self, Compute, Pixel, Vertex},
    System,
};

use crate::types::Scalar::{self, Bool, F32, I32, U32};

/// Where a variable's value comes from, or goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source<'a> {
    /// It takes the next location.
    Located,
    /// Its index is its location.
    Target,
    System(System),
    /// A SPIR-V built-in, with its scalar and its lanes.
    Builtin(&'a str, Scalar, usize),
    /// Scalars of a built-in array, which the variables of this semantic share.
    Packed(&'a str, Scalar),
}

use Source::*;

#[rustfmt::skip]
pub const SEMANTICS: &[(&str, Stage, Space, Source)] = &[
    ("SV_DispatchThreadID", Compute, Input, Source::System(System::DispatchThreadId)),
    ("SV_GroupID", Compute, Input, Source::System(System::GroupId)),
    ("SV_GroupIndex", Compute, Input, Source::System(System::GroupIndex)),
    ("SV_GroupThreadID", Compute, Input, Source::System(System::GroupThreadId)),

    ("SV_InstanceID", Vertex, Input, Builtin("InstanceIndex", U32, 1)),
    ("SV_StartInstanceLocation", Vertex, Input, Builtin("BaseInstance", U32, 1)),
    ("SV_StartVertexLocation", Vertex, Input, Builtin("BaseVertex", I32, 1)),
    ("SV_VertexID", Vertex, Input, Builtin("VertexIndex", U32, 1)),
    ("SV_ViewID", Vertex, Input, Builtin("ViewIndex", U32, 1)),

    ("SV_ClipDistance", Vertex, Output, Packed("ClipDistance", F32)),
    ("SV_CullDistance", Vertex, Output, Packed("CullDistance", F32)),
    ("SV_InstanceID", Vertex, Output, Located),
    ("SV_Position", Vertex, Output, Builtin("Position", F32, 4)),
    ("SV_RenderTargetArrayIndex", Vertex, Output, Builtin("Layer", U32, 1)),
    ("SV_ShadingRate", Vertex, Output, Builtin("PrimitiveShadingRateKHR", U32, 1)),
    ("SV_ViewportArrayIndex", Vertex, Output, Builtin("ViewportIndex", U32, 1)),

    ("SV_Barycentrics", Pixel, Input, Builtin("BaryCoordKHR", F32, 3)),
    ("SV_ClipDistance", Pixel, Input, Packed("ClipDistance", F32)),
    ("SV_Coverage", Pixel, Input, Packed("SampleMask", U32)),
    ("SV_CullDistance", Pixel, Input, Packed("CullDistance", F32)),
    ("SV_InnerCoverage", Pixel, Input, Builtin("FullyCoveredEXT", Bool, 1)),
    ("SV_InstanceID", Pixel, Input, Located),
    ("SV_IsFrontFace", Pixel, Input, Builtin("FrontFacing", Bool, 1)),
    ("SV_Position", Pixel, Input, Builtin("FragCoord", F32, 4)),
    ("SV_PrimitiveID", Pixel, Input, Builtin("PrimitiveId", U32, 1)),
    ("SV_RenderTargetArrayIndex", Pixel, Input, Builtin("Layer", U32, 1)),
    ("SV_SampleIndex", Pixel, Input, Builtin("SampleId", U32, 1)),
    ("SV_ShadingRate", Pixel, Input, Builtin("ShadingRateKHR", U32, 1)),
    ("SV_ViewID", Pixel, Input, Builtin("ViewIndex", U32, 1)),
    ("SV_ViewportArrayIndex", Pixel, Input, Builtin("ViewportIndex", U32, 1)),

    ("SV_Coverage", Pixel, Output, Packed("SampleMask", U32)),
    ("SV_Depth", Pixel, Output, Builtin("FragDepth", F32, 1)),
    ("SV_DepthGreaterEqual", Pixel, Output, Builtin("FragDepth", F32, 1)),
    ("SV_DepthLessEqual", Pixel, Output, Builtin("FragDepth", F32, 1)),
    ("SV_StencilRef", Pixel, Output, Builtin("FragStencilRefEXT", U32, 1)),
    ("SV_Target", Pixel, Output, Target),
];

/// What `[[vk::builtin]]` can name.
pub const BUILTINS: &[(&str, Scalar)] = &[
    ("PointSize", F32),
    ("HelperInvocation", Bool),
    ("BaseVertex", I32),
    ("BaseInstance", I32),
    ("DrawIndex", I32),
    ("DeviceIndex", I32),
];

/// The semantics that are also an execution mode.
pub const MODES: &[(&str, &str)] =
    &[("SV_DepthGreaterEqual", "DepthGreater"), ("SV_DepthLessEqual", "DepthLess")];

/// A semantic's name and its index.
pub fn split(text: &str) -> (&str, u32) {
    let (name, digits) = text.split_at(text.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    (name, digits.parse().unwrap_or(0))
}

/// `None` for a system value that the stage does not have.
pub fn source(name: &str, stage: Stage, space: Space) -> Option<Source<'static>> {
    let found = SEMANTICS
        .iter()
        .find(|it| it.0.eq_ignore_ascii_case(name) && (it.1, it.2) == (stage, space));
    let is_system = name.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("SV_"));
    // The host can feed a vertex shader anything, whatever its name.
    let is_plain = stage != Compute && (!is_system || (stage, space) == (Vertex, Input));
    found.map(|it| it.3).or(is_plain.then_some(Located))
}

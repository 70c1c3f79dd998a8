//! What can be wrong with a pipeline file.

use std::fmt;

use serde_saphyr::{MessageFormatter, Spanned, UserMessageFormatter};

use super::{Format, Stage};

/// A position in the pipeline file. Both numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub line: u64,
    pub column: u64,
}

/// A fault in a pipeline file. It prints as a diagnostic that lacks only the file's name.
#[derive(Debug, thiserror::Error)]
#[error("{location}: {}: {problem}", problem.label())]
pub struct PipelineError {
    pub location: Location,
    pub problem: Problem,
}

/// The messages that start with a capital are the offloader's, which its test suite matches.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{0}")]
    Yaml(String),
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    #[error("a pipeline has one Compute shader, or one Vertex and one Pixel shader")]
    Stages,
    #[error("the pipeline has no {0} shader")]
    NoSuchStage(Stage),
    #[error("a pipeline with a {stage} shader has no {key}")]
    NotForStage { key: &'static str, stage: Stage },
    #[error("there is no {what} named '{name}'")]
    Unknown { what: &'static str, name: String },

    #[error("Invalid {} value for specialization constant '{text}'", format.type_name())]
    BadSpecialization { text: String, format: Format },
    #[error("Test configuration contains multiple entries for specialization constant ID {0}.")]
    RepeatedSpecialization(u32),

    #[error("'{text}' is not a {format} value{}", format.hint())]
    BadValue { text: String, format: Format },
    #[error("expected a list")]
    NotAList,
    #[error("expected a number; only a buffer with an ArraySize holds lists")]
    NestedList,
    #[error("a buffer has either Data, or a FillSize and perhaps a FillValue")]
    DataOrFill,
    #[error("{key} must be between 1 and {most}")]
    OutOfRange { key: &'static str, most: usize },
    #[error("ArraySize is {expected}, but the number of {what} is {found}")]
    ArraySize { what: &'static str, expected: usize, found: usize },
    #[error("the lists of an array must all have the same length")]
    Ragged,
    #[error("the buffers take more than {0} bytes together")]
    TooLarge(usize),

    #[error("No VulkanBinding provided for '{0}'")]
    NoBinding(String),
    #[error("No CounterBinding provided for resource '{0}' with a counter")]
    NoCounterBinding(String),
    #[error("binding {binding} of this set already holds '{holder}'")]
    BindingTaken { binding: u32, holder: String },
    #[error("'{0}' is too small to be bound")]
    Empty(String),
    #[error("texture '{name}' needs OutputProps with {needs}")]
    BadDimensions { name: String, needs: &'static str },
    #[error("texture '{name}' has {found} bytes, but its OutputProps call for {expected}")]
    TextureSize { name: String, expected: u128, found: usize },
    #[error("texture '{0}' has a depth that is not between 0 and 1")]
    DepthRange(String),
    #[error(
        "a sampler has a ComparisonOp other than Never if, and only if, its Kind is SamplerComparison"
    )]
    Comparison,
    #[error("MinLOD exceeds MaxLOD")]
    LodRange,

    #[error("a pipeline that draws needs Bindings with a RenderTarget")]
    NoBindings,
    #[error("Bindings has both a VertexBuffer and VertexAttributes, or neither")]
    VerticesAndAttributes,
    #[error("without a VertexBuffer, DispatchParameters needs a VertexCount")]
    NoVertexCount,
    #[error("the vertex buffer holds only {held} vertices of {stride} bytes")]
    TooFewVertices { held: u32, stride: usize },
    #[error("location {input} already holds '{holder}'")]
    LocationTaken { input: u32, holder: String },
    #[error("this attribute ends past its vertex, which has the {stride} bytes of all attributes")]
    PastVertex { stride: usize },
    #[error(
        "this attribute's Offset, and a vertex's {stride} bytes, must be multiples of {alignment}"
    )]
    Misaligned { stride: usize, alignment: usize },

    #[error("byte {offset} is too near the end of '{name}', or past it")]
    PastEnd { name: String, offset: usize },
    #[error("'{0}' is a texture, which has no address")]
    AddressOfTexture(String),

    #[error("this rule needs {0}")]
    NoTolerance(&'static str),
    #[error("this rule compares floats of one format, not {0} with {1}")]
    NotFloats(Format, Format),
}

impl Problem {
    pub(super) fn at<T>(self, place: &Spanned<T>) -> PipelineError {
        PipelineError { location: Location::of(place), problem: self }
    }

    /// The suite matches the offloader's own name in front of one message.
    fn label(&self) -> &'static str {
        match self {
            Self::RepeatedSpecialization(_) => "gpu-exec: error",
            _ => "error",
        }
    }
}

impl Location {
    pub(super) fn of<T>(place: &Spanned<T>) -> Self {
        Self::from_yaml(place.referenced)
    }

    fn from_yaml(location: serde_saphyr::Location) -> Self {
        Self { line: location.line().max(1), column: location.column().max(1) }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

impl From<serde_saphyr::Error> for PipelineError {
    fn from(error: serde_saphyr::Error) -> Self {
        let location = error.location().unwrap_or(serde_saphyr::Location::UNKNOWN);
        let message = UserMessageFormatter.format_message(error.without_snippet());
        Self {
            location: Location::from_yaml(location),
            problem: Problem::Yaml(message.into_owned()),
        }
    }
}

//! The types of resources.

use shale_hlsl::{Access, Shape};

use super::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Structured(Option<Access>),
    Bytes {
        rw: bool,
    },
    Typed {
        rw: bool,
    },
    Texture {
        shape: Shape,
        rw: bool,
    },
    /// A texture and its sampler in one descriptor.
    Combined(Shape),
    Sampler {
        comparison: bool,
    },
    Constants,
    /// Constants in a storage buffer.
    TextureBuffer,
    Subpass {
        multisampled: bool,
    },
    /// It can be declared and passed on, since shaders of all stages may share a header.
    AccelerationStructure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object<'a> {
    pub class: Class,
    /// `Void` if it has none.
    pub element: Ty<'a>,
    /// The struct or the matrix that the source reads a texel as. `element` is a vector of its scalars.
    pub stated: Option<Ty<'a>>,
    /// The order of an element that is a matrix.
    pub row_major: bool,
    /// It is the `RasterizerOrdered` form of a writable class.
    pub is_ordered: bool,
}

/// What stands in place of `RW` in the name of a rasterizer-ordered view.
pub const ORDERED: &str = "RasterizerOrdered";

impl Object<'_> {
    pub fn name(&self) -> String {
        self.class.name().replace("RW", if self.is_ordered { ORDERED } else { "RW" })
    }
}

const SHAPES: &[(&str, Shape)] = &[
    ("1D", Shape::Line),
    ("1DArray", Shape::LineArray),
    ("2D", Shape::Plane),
    ("2DArray", Shape::PlaneArray),
    ("2DMS", Shape::Multisampled),
    ("2DMSArray", Shape::MultisampledArray),
    ("3D", Shape::Volume),
    ("Cube", Shape::Cube),
    ("CubeArray", Shape::CubeArray),
];

/// All but the textures.
pub const CLASSES: &[(&str, Class)] = &[
    ("StructuredBuffer", Class::Structured(None)),
    ("RWStructuredBuffer", Class::Structured(Some(Access::ReadWrite))),
    ("AppendStructuredBuffer", Class::Structured(Some(Access::Append))),
    ("ConsumeStructuredBuffer", Class::Structured(Some(Access::Consume))),
    ("ByteAddressBuffer", Class::Bytes { rw: false }),
    ("RWByteAddressBuffer", Class::Bytes { rw: true }),
    ("Buffer", Class::Typed { rw: false }),
    ("RWBuffer", Class::Typed { rw: true }),
    ("SamplerState", Class::Sampler { comparison: false }),
    ("sampler", Class::Sampler { comparison: false }),
    ("SamplerComparisonState", Class::Sampler { comparison: true }),
    ("ConstantBuffer", Class::Constants),
    ("TextureBuffer", Class::TextureBuffer),
    ("SubpassInput", Class::Subpass { multisampled: false }),
    ("SubpassInputMS", Class::Subpass { multisampled: true }),
    ("RaytracingAccelerationStructure", Class::AccelerationStructure),
];

impl Class {
    pub fn named(name: &str) -> Option<Self> {
        if let Some(rest) = name.strip_prefix(ORDERED) {
            return Self::named(&["RW", rest].concat());
        }
        let shape = |prefix: &str| {
            let rest = name.strip_prefix(prefix)?;
            SHAPES.iter().find(|(it, _)| it.eq_ignore_ascii_case(rest)).map(|it| it.1)
        };
        (shape("Texture").map(|shape| Self::Texture { shape, rw: false }))
            .or_else(|| {
                shape("RWTexture")
                    .filter(|it| !it.is_cube())
                    .map(|shape| Self::Texture { shape, rw: true })
            })
            .or_else(|| shape("SampledTexture").map(Self::Combined))
            .or_else(|| CLASSES.iter().find(|it| it.0 == name).map(|it| it.1))
    }

    pub fn name(self) -> String {
        let shaped = |prefix: &str, shape| {
            SHAPES.iter().filter(|it| it.1 == shape).map(|it| [prefix, it.0].concat()).collect()
        };
        match self {
            Self::Texture { shape, rw } => shaped(if rw { "RWTexture" } else { "Texture" }, shape),
            Self::Combined(shape) => shaped("vk::SampledTexture", shape),
            _ => CLASSES.iter().find(|it| it.1 == self).map_or("", |it| it.0).to_owned(),
        }
    }

    pub fn has_element(self) -> bool {
        !matches!(self, Self::Bytes { .. } | Self::Sampler { .. } | Self::AccelerationStructure)
    }

    /// Whether its element is a texel.
    pub fn is_image(self) -> bool {
        matches!(self, Self::Typed { .. } | Self::Subpass { .. }) || self.shape().is_some()
    }

    pub fn shape(self) -> Option<Shape> {
        match self {
            Self::Texture { shape, .. } | Self::Combined(shape) => Some(shape),
            _ => None,
        }
    }

    pub fn is_writable(self) -> bool {
        match self {
            Self::Structured(access) => access.is_some(),
            Self::Bytes { rw } | Self::Typed { rw } | Self::Texture { rw, .. } => rw,
            _ => false,
        }
    }

    /// The letter of its registers.
    pub fn register(self) -> char {
        match self {
            Self::Constants => 'b',
            Self::Sampler { .. } => 's',
            _ if self.is_writable() => 'u',
            _ => 't',
        }
    }
}

/// The feature that a name of HLSL belongs to, if Shale lacks it.
pub fn unsupported(name: &str) -> Option<&'static str> {
    Some(match name {
        "RayQuery" | "TraceRay" => "ray tracing",
        "ResourceDescriptorHeap" | "SamplerDescriptorHeap" => "descriptor heaps",
        "PointStream" | "LineStream" | "TriangleStream" => "geometry shaders",
        "InputPatch" | "OutputPatch" => "tessellation shaders",
        "SpirvType" | "SpirvOpaqueType" | "ext_execution_mode" | "ext_execution_mode_id" => {
            "inline SPIR-V"
        }
        _ if name.ends_with("FloatBitwise") => "comparison of floats outside of byte buffers",
        _ if name.starts_with("FeedbackTexture") => "sampler feedback",
        _ => return None,
    })
}

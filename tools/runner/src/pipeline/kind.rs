//! The kinds of resource, by their HLSL names, and the descriptor that each takes.

use ash::vk::{DescriptorType, ImageViewType};
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Kind {
    pub ty: DescriptorType,
    pub class: Class,
}

#[derive(Clone, Copy)]
pub enum Class {
    /// Plain memory, whose size the shader sees rounded up to `granule`.
    Bytes {
        granule: usize,
    },
    Texels,
    Texture(ImageViewType),
    Sampler,
}

const STRUCTS: Class = Class::Bytes { granule: 1 };
const WORDS: Class = Class::Bytes { granule: 4 };
/// Direct3D rounds constant buffers up like this, so a file may leave out trailing members.
const CONSTANTS: Class = Class::Bytes { granule: 256 };

#[rustfmt::skip]
const PLAIN_KINDS: &[(&str, DescriptorType, Class)] = &[
    ("StructuredBuffer",        DescriptorType::STORAGE_BUFFER,       STRUCTS),
    ("RWStructuredBuffer",      DescriptorType::STORAGE_BUFFER,       STRUCTS),
    ("AppendStructuredBuffer",  DescriptorType::STORAGE_BUFFER,       STRUCTS),
    ("ConsumeStructuredBuffer", DescriptorType::STORAGE_BUFFER,       STRUCTS),
    ("ByteAddressBuffer",       DescriptorType::STORAGE_BUFFER,       WORDS),
    ("RWByteAddressBuffer",     DescriptorType::STORAGE_BUFFER,       WORDS),
    ("ConstantBuffer",          DescriptorType::UNIFORM_BUFFER,       CONSTANTS),
    ("Buffer",                  DescriptorType::UNIFORM_TEXEL_BUFFER, Class::Texels),
    ("RWBuffer",                DescriptorType::STORAGE_TEXEL_BUFFER, Class::Texels),
    ("Sampler",                 DescriptorType::SAMPLER,              Class::Sampler),
    ("SamplerComparison",       DescriptorType::SAMPLER,              Class::Sampler),
];

/// The name of a texture's kind is one of these, and then a shape.
const TEXTURE_KINDS: &[(&str, DescriptorType)] = &[
    ("Texture", DescriptorType::SAMPLED_IMAGE),
    ("RWTexture", DescriptorType::STORAGE_IMAGE),
    ("SampledTexture", DescriptorType::COMBINED_IMAGE_SAMPLER),
];

const SHAPES: &[(&str, ImageViewType)] = &[
    ("1D", ImageViewType::TYPE_1D),
    ("1DArray", ImageViewType::TYPE_1D_ARRAY),
    ("2D", ImageViewType::TYPE_2D),
    ("2DArray", ImageViewType::TYPE_2D_ARRAY),
    ("3D", ImageViewType::TYPE_3D),
    ("Cube", ImageViewType::CUBE),
    ("CubeArray", ImageViewType::CUBE_ARRAY),
];

fn kinds() -> impl Iterator<Item = (String, Kind)> {
    let plain = PLAIN_KINDS.iter().map(|&(name, ty, class)| (name.to_owned(), Kind { ty, class }));
    let textures = TEXTURE_KINDS.iter().flat_map(|&(prefix, ty)| {
        SHAPES.iter().map(move |&(shape, view)| {
            (format!("{prefix}{shape}"), Kind { ty, class: Class::Texture(view) })
        })
    });
    plain.chain(textures)
}

/// The first kind that gives such a descriptor, for messages.
pub fn kind_name(ty: DescriptorType, view: Option<ImageViewType>) -> Option<String> {
    let view_of = |kind: &Kind| match kind.class {
        Class::Texture(view) => Some(view),
        _ => None,
    };
    kinds().find(|(_, kind)| kind.ty == ty && view_of(kind) == view).map(|(name, _)| name)
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(wanted: String) -> Result<Self, String> {
        let found = kinds().find(|(name, _)| *name == wanted);
        found
            .map(|(_, kind)| kind)
            .ok_or_else(|| format!("resources of kind '{wanted}' are not supported"))
    }
}

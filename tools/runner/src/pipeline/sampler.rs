//! An entry of `Samplers`.

use ash::vk;
use serde::Deserialize;

use super::Problem;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Sampler {
    pub name: String,
    #[serde(default)]
    kind: SamplerKind,
    #[serde(default)]
    min_filter: Filter,
    #[serde(default)]
    mag_filter: Filter,
    #[serde(default)]
    mip_filter: MipFilter,
    #[serde(default)]
    pub address: AddressMode,
    #[serde(default, rename = "MinLOD")]
    min_lod: f32,
    #[serde(rename = "MaxLOD")]
    max_lod: Option<f32>,
    #[serde(default, rename = "MipLODBias")]
    mip_lod_bias: f32,
    #[serde(default)]
    comparison_op: Comparison,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
enum SamplerKind {
    #[default]
    Sampler,
    SamplerComparison,
}

/// Declares the words that stand for the values of a Vulkan enum. The first is the default.
macro_rules! spellings {
    ($($name:ident: $vulkan:ident { $($word:ident = $value:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
        pub enum $name {
            $($word),*
        }

        impl Default for $name {
            fn default() -> Self {
                [$(Self::$word),*][0]
            }
        }

        impl From<$name> for vk::$vulkan {
            fn from(word: $name) -> Self {
                match word {
                    $($name::$word => Self::$value),*
                }
            }
        }
    )*};
}

spellings! {
    Filter: Filter { Linear = LINEAR, Nearest = NEAREST }
    MipFilter: SamplerMipmapMode { Nearest = NEAREST, Linear = LINEAR }
    AddressMode: SamplerAddressMode {
        Clamp = CLAMP_TO_EDGE, Repeat = REPEAT, Mirror = MIRRORED_REPEAT,
        Border = CLAMP_TO_BORDER, MirrorOnce = MIRROR_CLAMP_TO_EDGE
    }
    Comparison: CompareOp {
        Never = NEVER, Less = LESS, Equal = EQUAL, LessEqual = LESS_OR_EQUAL, Greater = GREATER,
        NotEqual = NOT_EQUAL, GreaterEqual = GREATER_OR_EQUAL, Always = ALWAYS
    }
}

impl Sampler {
    pub fn create_info(&self) -> vk::SamplerCreateInfo<'static> {
        vk::SamplerCreateInfo::default()
            .min_filter(self.min_filter.into())
            .mag_filter(self.mag_filter.into())
            .mipmap_mode(self.mip_filter.into())
            .address_mode_u(self.address.into())
            .address_mode_v(self.address.into())
            .address_mode_w(self.address.into())
            .border_color(vk::BorderColor::FLOAT_TRANSPARENT_BLACK)
            .min_lod(self.min_lod)
            .max_lod(self.max_lod.unwrap_or(vk::LOD_CLAMP_NONE))
            .mip_lod_bias(self.mip_lod_bias)
            .compare_enable(self.compares())
            .compare_op(self.comparison_op.into())
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        if self.compares() == (self.comparison_op == Comparison::Never) {
            Err(Problem::Comparison)
        } else if self.min_lod > self.create_info().max_lod {
            Err(Problem::LodRange)
        } else {
            Ok(())
        }
    }

    fn compares(&self) -> bool {
        self.kind == SamplerKind::SamplerComparison
    }
}

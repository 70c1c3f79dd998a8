//! What one entry point expects of the pipeline.

use std::collections::BTreeMap;

use ash::vk::{DescriptorType, ImageViewType};
use rspirv::spirv::{Decoration, Dim, Op, StorageClass};

use super::index::Index;
use super::signature::{Component, Signature};
use super::{Module, ShaderError, Workgroup, string};
use crate::{Shader, Stage};

/// The `Sampled` operand of an image that is read and written without a sampler.
const STORAGE_IMAGE: u32 = 2;

pub(crate) struct Interface {
    pub stage: Stage,
    /// The descriptors that the entry point or its callees use. Vulkan lets the others be.
    pub variables: Vec<Variable>,
    pub uses_push_constants: bool,
    /// The bytes that each specialization constant takes, by its id.
    pub specialization_sizes: BTreeMap<u32, usize>,
    pub workgroup: Workgroup,
    pub inputs: Signature,
    pub outputs: Signature,
}

impl Interface {
    /// That of `stage`, which the pipeline has.
    pub fn of(stage: Stage, all: &[Self]) -> &Self {
        all.iter().find(|it| it.stage == stage).expect("a draw has both of its stages")
    }

    /// The channels of the render target that a pixel shader writes.
    pub fn colors(&self) -> impl Iterator<Item = (u32, &Component)> {
        self.outputs.range(..(1, 0)).map(|(&(_, channel), component)| (channel, component))
    }
}

pub(crate) struct Variable {
    pub name: String,
    pub set: u32,
    pub binding: u32,
    /// The least number of descriptors.
    pub count: usize,
    /// `None` for what no pipeline can give, such as a multisampled image.
    pub descriptor: Option<(DescriptorType, Option<ImageViewType>)>,
}

impl Module<'_> {
    pub fn interface(&self, shader: &Shader) -> Result<Interface, ShaderError> {
        let (function, listed) = self.entry_point(shader.stage, &shader.entry)?;
        let index = Index::new(self, &shader.specializations);
        if !index.bodies.contains_key(&function) {
            let words = self.instructions.iter().map(|(_, operands)| 1 + operands.len());
            return Err(ShaderError::Damaged(super::HEADER_WORDS + words.sum::<usize>()));
        }
        let used = index.ids_used_by(function);
        Ok(Interface {
            stage: shader.stage,
            variables: used.iter().filter_map(|&id| index.variable(id)).collect(),
            uses_push_constants: used
                .iter()
                .any(|&id| matches!(index.global(id), Some((StorageClass::PushConstant, _)))),
            specialization_sizes: index.specialization_sizes(),
            workgroup: Workgroup::of(self, &index, function, &used),
            inputs: index.signature(listed, StorageClass::Input),
            outputs: index.signature(listed, StorageClass::Output),
        })
    }

    /// The function, and the variables of its interface.
    fn entry_point(&self, stage: Stage, wanted: &str) -> Result<(u32, &[u32]), ShaderError> {
        let of_stage = self.all(Op::EntryPoint).filter_map(|operands| match operands {
            [model, function, rest @ ..] if *model == stage.model() as u32 => {
                let name_end = rest.iter().position(|word| word.to_le_bytes().contains(&0))?;
                Some((string(rest), (*function, &rest[name_end + 1..])))
            }
            _ => None,
        });
        let entry_points: BTreeMap<_, _> = of_stage.collect();
        entry_points.get(wanted).copied().ok_or_else(|| ShaderError::NoEntryPoint {
            stage,
            wanted: wanted.to_owned(),
            found: entry_points.into_keys().collect(),
        })
    }
}

impl Index<'_> {
    fn variable(&self, id: u32) -> Option<Variable> {
        let (class, held) = self.global(id)?;
        let (element, count) = match *self.definitions.get(&held)? {
            (Op::TypeArray, &[_, element, length]) => {
                (element, self.number(length).unwrap_or(1) as usize)
            }
            (Op::TypeRuntimeArray, &[_, element]) => (element, 1),
            _ => (held, 1),
        };
        Some(Variable {
            name: self.name(id),
            set: *self.decoration(id, Decoration::DescriptorSet)?.first()?,
            binding: *self.decoration(id, Decoration::Binding)?.first()?,
            count,
            descriptor: self.descriptor(class, element),
        })
    }

    fn descriptor(
        &self,
        class: StorageClass,
        ty: u32,
    ) -> Option<(DescriptorType, Option<ImageViewType>)> {
        let is_buffer_block = self.decoration(ty, Decoration::BufferBlock).is_some();
        match (class, *self.definitions.get(&ty)?) {
            (StorageClass::Uniform, _) if !is_buffer_block => {
                Some((DescriptorType::UNIFORM_BUFFER, None))
            }
            (StorageClass::Uniform | StorageClass::StorageBuffer, _) => {
                Some((DescriptorType::STORAGE_BUFFER, None))
            }
            (_, (Op::TypeSampler, _)) => Some((DescriptorType::SAMPLER, None)),
            (_, (Op::TypeImage, operands)) => image_descriptor(operands),
            (_, (Op::TypeSampledImage, [_, image])) => {
                match image_descriptor(self.definitions.get(image)?.1)? {
                    (_, Some(view)) => Some((DescriptorType::COMBINED_IMAGE_SAMPLER, Some(view))),
                    texel_buffer => Some(texel_buffer),
                }
            }
            _ => None,
        }
    }

    fn specialization_sizes(&self) -> BTreeMap<u32, usize> {
        let size = |(&id, (_, operands)): (&u32, &(Op, &[u32]))| {
            let constant_id = *self.decoration(id, Decoration::SpecId)?.first()?;
            match self.definitions.get(operands.first()?)? {
                (Op::TypeInt | Op::TypeFloat, [_, width, ..]) => {
                    Some((constant_id, *width as usize / 8))
                }
                _ => Some((constant_id, size_of::<ash::vk::Bool32>())),
            }
        };
        self.definitions.iter().filter_map(size).collect()
    }
}

/// The descriptor for an `OpTypeImage` with these operands.
fn image_descriptor(operands: &[u32]) -> Option<(DescriptorType, Option<ImageViewType>)> {
    let &[_, _, dim, _, arrayed, /* multisampled */ 0, sampled, ..] = operands else {
        return None;
    };
    let (image, texel_buffer) = match sampled {
        STORAGE_IMAGE => (DescriptorType::STORAGE_IMAGE, DescriptorType::STORAGE_TEXEL_BUFFER),
        _ => (DescriptorType::SAMPLED_IMAGE, DescriptorType::UNIFORM_TEXEL_BUFFER),
    };
    let view = match (Dim::from_u32(dim)?, arrayed != 0) {
        (Dim::DimBuffer, _) => return Some((texel_buffer, None)),
        (Dim::Dim1D, false) => ImageViewType::TYPE_1D,
        (Dim::Dim1D, true) => ImageViewType::TYPE_1D_ARRAY,
        (Dim::Dim2D, false) => ImageViewType::TYPE_2D,
        (Dim::Dim2D, true) => ImageViewType::TYPE_2D_ARRAY,
        (Dim::Dim3D, false) => ImageViewType::TYPE_3D,
        (Dim::DimCube, false) => ImageViewType::CUBE,
        (Dim::DimCube, true) => ImageViewType::CUBE_ARRAY,
        _ => return None,
    };
    Some((image, Some(view)))
}

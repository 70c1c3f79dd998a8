//! What arrays of descriptors need, which depends on their kind and on how they are indexed.

use shale_define::Value;
use spirv::Capability::{self, *};
use spirv::{Decoration, Dim, StorageClass};

use super::survey::Survey;
use crate::{Annotations, ArrayType, ImageType, PointerType, Ref, SampledImageType, Struct};

impl<'c> Survey<'_, 'c> {
    /// The capabilities to index an array of descriptors dynamically, and non-uniformly.
    pub fn indexing(&self, variable: PointerType<'c>) -> Option<(Capability, Capability)> {
        let mut element = variable.pointee().cast::<ArrayType>()?.element();
        while let Some(array) = element.cast::<ArrayType>() {
            element = array.element();
        }
        let is_buffer_block = || {
            Struct::of_type(element, self.symbols)
                .is_some_and(|it| Annotations::of(it).has(Decoration::BufferBlock))
        };
        let image =
            element.cast().map_or(element, SampledImageType::image).cast().map(ImageType::describe);
        Some(match (variable.storage_class(), image.map(|it| (it.dim, it.is_storage()))) {
            (StorageClass::Uniform, _) if !is_buffer_block() => {
                (UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing)
            }
            (StorageClass::Uniform | StorageClass::StorageBuffer, _) => {
                (StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing)
            }
            (StorageClass::UniformConstant, kind) => match kind {
                Some((Dim::DimSubpassData, _)) => {
                    (InputAttachmentArrayDynamicIndexing, InputAttachmentArrayNonUniformIndexing)
                }
                Some((Dim::DimBuffer, true)) => (
                    StorageTexelBufferArrayDynamicIndexing,
                    StorageTexelBufferArrayNonUniformIndexing,
                ),
                Some((Dim::DimBuffer, false)) => (
                    UniformTexelBufferArrayDynamicIndexing,
                    UniformTexelBufferArrayNonUniformIndexing,
                ),
                Some((_, true)) => {
                    (StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing)
                }
                None if element != crate::sampler_type(element.context()) => (Shader, Shader),
                _ => (SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing),
            },
            _ => return None,
        })
    }

    pub fn indexes(&mut self, base: Value<'c>, index: Value<'c>) {
        let variable =
            base.ty().cast().filter(|_| base.defined_by::<Ref>().is_some() && !self.is_kernel());
        let Some((dynamic, non_uniform)) = variable.and_then(|it| self.indexing(it)) else {
            return;
        };
        if index.constant().is_none() && index.defined_by::<Ref>().is_none() {
            self.capability(dynamic);
        }
        let chain = self.at.results();
        let users = chain.clone().flat_map(Value::uses).flat_map(|at| at.op.results());
        if chain
            .chain([index])
            .chain(users)
            .any(|it| Annotations::of_value(it).has(Decoration::NonUniform))
        {
            self.capability(non_uniform);
        }
    }
}

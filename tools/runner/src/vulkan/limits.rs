//! Holds a run to a device's limits. A driver need not check them, and may crash instead.

use ash::vk::{self, DescriptorType as Type};

use super::{Result, VulkanError};
use crate::pipeline::Draw;
use crate::shader::{Interface, Signature, Workgroup};
use crate::{Pipeline, Stage};

/// The types of descriptor that count against each family of limits.
const SAMPLERS: &[Type] = &[Type::SAMPLER, Type::COMBINED_IMAGE_SAMPLER];
const SAMPLED_IMAGES: &[Type] =
    &[Type::SAMPLED_IMAGE, Type::COMBINED_IMAGE_SAMPLER, Type::UNIFORM_TEXEL_BUFFER];
const STORAGE_IMAGES: &[Type] = &[Type::STORAGE_IMAGE, Type::STORAGE_TEXEL_BUFFER];

pub fn check_dispatch(
    group_count: [u32; 3],
    workgroup: Workgroup,
    most: &vk::PhysicalDeviceLimits,
) -> Result<()> {
    for (limit, needed, allowed) in [
        ("maxComputeWorkGroupCount", group_count, most.max_compute_work_group_count),
        ("maxComputeWorkGroupSize", workgroup.size, most.max_compute_work_group_size),
    ] {
        (0..3).try_for_each(|axis| within(limit, needed[axis] as usize, allowed[axis]))?;
    }
    let invocations =
        workgroup.size.map(|side| side as usize).into_iter().fold(1, usize::saturating_mul);
    within("maxComputeWorkGroupInvocations", invocations, most.max_compute_work_group_invocations)?;
    within(
        "maxComputeSharedMemorySize",
        workgroup.shared_bytes,
        most.max_compute_shared_memory_size,
    )
}

pub fn check_draw(
    pipeline: &Pipeline,
    draw: &Draw,
    interfaces: &[Interface],
    most: &vk::PhysicalDeviceLimits,
) -> Result<()> {
    let [vertex, pixel] = [Stage::Vertex, Stage::Pixel].map(|it| Interface::of(it, interfaces));
    let locations = |of: &Signature| of.keys().last().map_or(0, |&(last, _)| last as usize + 1);
    let inputs = draw.attributes.iter().map(|it| it.input as usize + 1).max().unwrap_or(0);
    let offset = draw.attributes.iter().map(|it| it.offset).max().unwrap_or(0);
    let size = pipeline.buffers[draw.target].dimensions;
    let outputs = 1 + count(pipeline, &[Type::STORAGE_BUFFER]) + count(pipeline, STORAGE_IMAGES);
    #[rustfmt::skip]
    let totals = [
        ("maxVertexInputAttributes", inputs, most.max_vertex_input_attributes),
        ("maxVertexInputAttributeOffset", offset, most.max_vertex_input_attribute_offset),
        ("maxVertexInputBindingStride", draw.stride, most.max_vertex_input_binding_stride),
        ("maxVertexOutputComponents", 4 * locations(&vertex.outputs), most.max_vertex_output_components),
        ("maxFragmentInputComponents", 4 * locations(&pixel.inputs), most.max_fragment_input_components),
        ("maxFragmentOutputAttachments", locations(&pixel.outputs), most.max_fragment_output_attachments),
        ("maxFragmentCombinedOutputResources", outputs, most.max_fragment_combined_output_resources),
        ("maxFramebufferWidth", size.width as usize, most.max_framebuffer_width),
        ("maxFramebufferHeight", size.height as usize, most.max_framebuffer_height),
    ];
    totals.into_iter().try_for_each(|(limit, needed, allowed)| within(limit, needed, allowed))
}

/// Every stage sees every descriptor.
pub fn check_resources(pipeline: &Pipeline, most: &vk::PhysicalDeviceLimits) -> Result<()> {
    let [samplers, uniform, storage, sampled, images] = [
        SAMPLERS,
        &[Type::UNIFORM_BUFFER],
        &[Type::STORAGE_BUFFER],
        SAMPLED_IMAGES,
        STORAGE_IMAGES,
    ]
    .map(|types| count(pipeline, types));
    let targets = usize::from(pipeline.draw().is_some());
    #[rustfmt::skip]
    let totals = [
        ("maxPushConstantsSize", pipeline.push_constants.len(), most.max_push_constants_size),
        ("maxBoundDescriptorSets", pipeline.set_count() as usize, most.max_bound_descriptor_sets),
        ("maxPerStageDescriptorSamplers", samplers, most.max_per_stage_descriptor_samplers),
        ("maxPerStageDescriptorUniformBuffers", uniform, most.max_per_stage_descriptor_uniform_buffers),
        ("maxPerStageDescriptorStorageBuffers", storage, most.max_per_stage_descriptor_storage_buffers),
        ("maxPerStageDescriptorSampledImages", sampled, most.max_per_stage_descriptor_sampled_images),
        ("maxPerStageDescriptorStorageImages", images, most.max_per_stage_descriptor_storage_images),
        ("maxPerStageResources", uniform + storage + sampled + images + targets, most.max_per_stage_resources),
        ("maxDescriptorSetSamplers", samplers, most.max_descriptor_set_samplers),
        ("maxDescriptorSetUniformBuffers", uniform, most.max_descriptor_set_uniform_buffers),
        ("maxDescriptorSetStorageBuffers", storage, most.max_descriptor_set_storage_buffers),
        ("maxDescriptorSetSampledImages", sampled, most.max_descriptor_set_sampled_images),
        ("maxDescriptorSetStorageImages", images, most.max_descriptor_set_storage_images),
        ("maxSamplerAllocationCount", samplers, most.max_sampler_allocation_count),
    ];
    totals.into_iter().try_for_each(|(limit, needed, allowed)| within(limit, needed, allowed))
}

fn count(pipeline: &Pipeline, types: &[Type]) -> usize {
    pipeline.descriptors.iter().filter(|it| types.contains(&it.ty)).map(|it| it.count).sum()
}

pub fn within(limit: &'static str, needed: usize, allowed: u32) -> Result<()> {
    if needed <= allowed as usize {
        Ok(())
    } else {
        Err(VulkanError::Limit { limit, needed, allowed })
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    /// lavapipe takes far more descriptors than a GPU does, so these limits are made up.
    #[test]
    fn counts_each_kind_of_descriptor() {
        let most = vk::PhysicalDeviceLimits { max_bound_descriptor_sets: 1, ..Default::default() };
        for (kind, limit) in [
            ("ConstantBuffer", "UniformBuffers"),
            ("RWByteAddressBuffer", "StorageBuffers"),
            ("Buffer", "SampledImages"),
            ("RWBuffer", "StorageImages"),
            ("RWTexture2D", "StorageImages"),
            ("SampledTexture2D", "Samplers"),
        ] {
            let yaml = format!(
                "
Shaders: [{{ Stage: Compute, Entry: main }}]
Samplers: [Name: B]
Buffers:
  - {{ Name: B, Format: Float32, ArraySize: 3, FillSize: 4, OutputProps: {{ Width: 1, Height: 1, Depth: 1 }} }}
DescriptorSets: [Resources: [{{ Name: B, Kind: {kind}, VulkanBinding: {{ Binding: 0 }} }}]]"
            );
            let pipeline = Pipeline::parse(yaml.as_bytes()).unwrap();
            let error = check_resources(&pipeline, &most).unwrap_err();
            assert_eq!(
                error.to_string(),
                format!("the device's maxPerStageDescriptor{limit} is 0, but this run needs 3")
            );
        }
    }
}

//! The compiled shaders, with their descriptor sets filled.

use std::ffi::CString;
use std::slice;

use ash::vk;

use super::device::create;
use super::error::failed;
use super::raster::Raster;
use super::resources::{Resources, View};
use super::{Device, Job, Result};
use crate::shader::Interface;
use crate::{Pipeline, Shader, Stage};

pub struct Program {
    pub handle: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    pub stages: vk::ShaderStageFlags,
    pub sets: Vec<vk::DescriptorSet>,
    /// All that the device allows, so that the range covers the shader's block whatever its size.
    pub push_constant_size: u32,
}

impl Program {
    pub fn new(device: &Device, job: &Job, resources: &Resources) -> Result<Self> {
        let (pipeline, stages) = (job.pipeline, job.pipeline.stage_flags());
        let set_layouts = (0..pipeline.set_count()).map(|set| set_layout(device, pipeline, set));
        let set_layouts = set_layouts.collect::<Result<Vec<_>>>()?;
        let push_constant_size = device.adapter.limits.max_push_constants_size;
        let ranges =
            [vk::PushConstantRange::default().stage_flags(stages).size(push_constant_size)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&set_layouts)
            .push_constant_ranges(&ranges);
        // SAFETY: the number of sets is within the device's limit.
        let layout =
            unsafe { create!(device, create_pipeline_layout, &info, destroy_pipeline_layout) }?;

        let sets = allocate_sets(device, pipeline, &set_layouts)?;
        write_sets(device, pipeline, &sets, &resources.bindings);
        let handle = compile(device, job, resources.raster.as_ref(), layout)?;
        Ok(Self { handle, layout, stages, sets, push_constant_size })
    }
}

fn set_layout(device: &Device, pipeline: &Pipeline, set: u32) -> Result<vk::DescriptorSetLayout> {
    let bindings: Vec<_> = (pipeline.descriptors.iter())
        .filter(|descriptor| descriptor.set == set)
        .map(|descriptor| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(descriptor.binding)
                .descriptor_type(descriptor.ty)
                .descriptor_count(descriptor.count as u32)
                .stage_flags(pipeline.stage_flags())
        })
        .collect();
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
    // SAFETY: a pipeline has no binding twice.
    unsafe { create!(device, create_descriptor_set_layout, &info, destroy_descriptor_set_layout) }
}

fn allocate_sets(
    device: &Device,
    pipeline: &Pipeline,
    layouts: &[vk::DescriptorSetLayout],
) -> Result<Vec<vk::DescriptorSet>> {
    if layouts.is_empty() {
        return Ok(Vec::new());
    }
    let sizes: Vec<_> = (pipeline.descriptors.iter())
        .map(|it| vk::DescriptorPoolSize::default().ty(it.ty).descriptor_count(it.count as u32))
        .collect();
    let info =
        vk::DescriptorPoolCreateInfo::default().max_sets(pipeline.set_count()).pool_sizes(&sizes);
    // SAFETY: the pool is sized for exactly these sets, and frees them when it goes.
    unsafe {
        let pool = create!(device, create_descriptor_pool, &info, destroy_descriptor_pool)?;
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(layouts);
        device.raw.allocate_descriptor_sets(&info).map_err(failed("vkAllocateDescriptorSets"))
    }
}

fn write_sets(
    device: &Device,
    pipeline: &Pipeline,
    sets: &[vk::DescriptorSet],
    bindings: &[Vec<View>],
) {
    let mut writes = Vec::new();
    for (descriptor, views) in pipeline.descriptors.iter().zip(bindings) {
        for (element, view) in (0..).zip(views) {
            let write = vk::WriteDescriptorSet::default()
                .dst_set(sets[descriptor.set as usize])
                .dst_binding(descriptor.binding)
                .dst_array_element(element)
                .descriptor_type(descriptor.ty);
            writes.push(match view {
                View::Buffer(buffer) => write.buffer_info(slice::from_ref(buffer)),
                View::Texels(texels) => write.texel_buffer_view(slice::from_ref(texels)),
                View::Image(image) => write.image_info(slice::from_ref(image)),
            });
        }
    }
    // SAFETY: the layouts and the views were made from the same descriptors.
    unsafe { device.raw.update_descriptor_sets(&writes, &[]) };
}

fn compile(
    device: &Device,
    job: &Job,
    raster: Option<&Raster>,
    layout: vk::PipelineLayout,
) -> Result<vk::Pipeline> {
    let shaders = &job.pipeline.shaders;
    let constants: Vec<_> = shaders.iter().map(constants).collect();
    let specializations: Vec<_> = (constants.iter())
        .map(|(entries, values)| {
            vk::SpecializationInfo::default().map_entries(entries).data(values)
        })
        .collect();
    let names: Vec<_> = (shaders.iter())
        .map(|it| CString::new(it.entry.as_str()))
        .map(|name| name.expect("it equals a string of the module, which ends at NUL"))
        .collect();
    let mut stages = Vec::new();
    for (at, shader) in shaders.iter().enumerate() {
        let code = vk::ShaderModuleCreateInfo::default().code(job.modules[at]);
        // SAFETY: the device has what the module declares. For the module's validity, the runner
        // has only its caller's word.
        let module =
            unsafe { create!(device, create_shader_module, &code, destroy_shader_module) }?;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(shader.stage.flag())
            .module(module)
            .name(&names[at])
            .specialization_info(&specializations[at]);
        stages.push(stage);
    }

    if let Some(raster) = raster {
        let colors = Interface::of(Stage::Pixel, job.interfaces).colors();
        let written = colors.map(|(channel, _)| 1 << channel).sum();
        // SAFETY: the job's shaders fit its pipeline.
        return unsafe {
            raster.link(device, &stages, layout, vk::ColorComponentFlags::from_raw(written))
        };
    }
    let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(layout);
    // SAFETY: the layout fits the entry point.
    unsafe {
        let created = device.raw.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
        device.own_pipeline("vkCreateComputePipelines", created)
    }
}

/// Where each specialization constant lies, and the bytes of them all.
fn constants(shader: &Shader) -> (Vec<vk::SpecializationMapEntry>, Vec<u8>) {
    let (mut entries, mut values) = (Vec::new(), Vec::new());
    for constant in &shader.specializations {
        entries.push(vk::SpecializationMapEntry {
            constant_id: constant.id,
            offset: values.len() as u32,
            size: constant.bytes.len(),
        });
        values.extend(&constant.bytes);
    }
    (entries, values)
}

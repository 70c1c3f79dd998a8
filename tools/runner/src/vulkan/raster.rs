//! What a draw has beyond a dispatch: vertex input, a render pass and the state between the stages.

use ash::vk::{self, ImageLayout, ImageUsageFlags, ImageViewType};

use super::device::create;
use super::texture::LAYOUT;
use super::{Device, Result, VulkanError};
use crate::Buffer;
use crate::pipeline::Draw;

pub struct Raster<'a> {
    pub draw: &'a Draw,
    pub pass: vk::RenderPass,
    pub framebuffer: vk::Framebuffer,
    pub area: vk::Rect2D,
    pub vertices: Option<vk::Buffer>,
}

impl<'a> Raster<'a> {
    /// `view` shows an attachment that was made from `target`.
    pub fn new(
        device: &Device,
        draw: &'a Draw,
        target: &Buffer,
        view: vk::ImageView,
        vertices: Option<vk::Buffer>,
    ) -> Result<Self> {
        for attribute in &draw.attributes {
            let (resource, format) = (attribute.name.clone(), attribute.vertex_format());
            if !device.buffer_features(format).contains(vk::FormatFeatureFlags::VERTEX_BUFFER) {
                return Err(VulkanError::Attribute { resource, format });
            }
        }
        let depths = target.depths();
        let usage = ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT;
        let (_, depth_view, _) =
            device.create_view(&depths, usage, ImageViewType::TYPE_2D, "depth buffer")?;
        let pass = render_pass(device, target.texel_format(), depths.texel_format())?;

        let vk::Extent3D { width, height, .. } = target.dimensions.extent(0);
        let views = [view, depth_view];
        let info = vk::FramebufferCreateInfo::default()
            .render_pass(pass)
            .attachments(&views)
            .width(width)
            .height(height)
            .layers(1);
        // SAFETY: both views have the pass's formats and this size, which is within the limits.
        let framebuffer =
            unsafe { create!(device, create_framebuffer, &info, destroy_framebuffer) }?;
        Ok(Self { draw, pass, framebuffer, area: vk::Extent2D { width, height }.into(), vertices })
    }

    /// `written` has the channels that the pixel shader writes. Vulkan would spoil the others.
    ///
    /// # Safety
    ///
    /// The stages fit each other, the layout, the attributes and the target.
    pub unsafe fn link(
        &self,
        device: &Device,
        stages: &[vk::PipelineShaderStageCreateInfo],
        layout: vk::PipelineLayout,
        written: vk::ColorComponentFlags,
    ) -> Result<vk::Pipeline> {
        let binding = vk::VertexInputBindingDescription::default().stride(self.draw.stride as u32);
        let bindings = self.vertices.map(|_| binding);
        let attributes: Vec<_> = (self.draw.attributes.iter())
            .map(|attribute| {
                vk::VertexInputAttributeDescription::default()
                    .location(attribute.input)
                    .format(attribute.vertex_format())
                    .offset(attribute.offset as u32)
            })
            .collect();
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(bindings.as_slice())
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);

        // The negative height makes y point up, as it does in Direct3D.
        let [width, height] = [self.area.extent.width, self.area.extent.height].map(|it| it as f32);
        let viewports =
            [vk::Viewport::default().y(height).width(width).height(-height).max_depth(1.0)];
        let scissors = [self.area];
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
            .front_face(vk::FrontFace::COUNTER_CLOCKWISE)
            .line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::LESS_OR_EQUAL);
        let masks = [vk::PipelineColorBlendAttachmentState::default().color_write_mask(written)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&masks);

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout)
            .render_pass(self.pass);
        // SAFETY: the caller's promise; and this state needs no feature.
        unsafe {
            let created =
                device.raw.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
            device.own_pipeline("vkCreateGraphicsPipelines", created)
        }
    }
}

/// Keeps the colours that are there, and clears the depths.
fn render_pass(device: &Device, color: vk::Format, depth: vk::Format) -> Result<vk::RenderPass> {
    let depth_layout = ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    let attachment = vk::AttachmentDescription::default()
        .samples(vk::SampleCountFlags::TYPE_1)
        .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE)
        .stencil_store_op(vk::AttachmentStoreOp::DONT_CARE);
    let attachments = [
        (attachment.format(color))
            .load_op(vk::AttachmentLoadOp::LOAD)
            .store_op(vk::AttachmentStoreOp::STORE)
            .initial_layout(LAYOUT)
            .final_layout(LAYOUT),
        (attachment.format(depth))
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .store_op(vk::AttachmentStoreOp::DONT_CARE)
            .final_layout(depth_layout),
    ];
    let colors = [vk::AttachmentReference { attachment: 0, layout: LAYOUT }];
    let depths = vk::AttachmentReference { attachment: 1, layout: depth_layout };
    let subpasses = [vk::SubpassDescription::default()
        .color_attachments(&colors)
        .depth_stencil_attachment(&depths)];
    let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
    // SAFETY: the device has made attachments of both formats.
    unsafe { create!(device, create_render_pass, &info, destroy_render_pass) }
}

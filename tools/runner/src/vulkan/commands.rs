//! Records commands, submits them and waits.

use std::time::Duration;

use ash::vk::{self, AccessFlags as Access, PipelineStageFlags as Stages};

use super::device::create;
use super::error::failed;
use super::raster::Raster;
use super::texture::{LAYOUT, Texture};
use super::{Device, Program, Result, VulkanError};

/// A command buffer that is being recorded.
pub struct Commands<'d> {
    device: &'d ash::Device,
    buffer: vk::CommandBuffer,
}

impl Device<'_> {
    /// Runs what `record` asks for. After a timeout, the device is still at work.
    pub fn execute(&self, timeout: Duration, record: impl FnOnce(&Commands)) -> Result<()> {
        let device = &self.raw;
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family);
        // SAFETY: the buffer is begun, ended and submitted once, on a queue of its pool's family.
        unsafe {
            let pool = create!(self, create_command_pool, &pool, destroy_command_pool)?;
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let buffers = device
                .allocate_command_buffers(&info)
                .map_err(failed("vkAllocateCommandBuffers"))?;
            let buffer = buffers[0];
            device
                .begin_command_buffer(buffer, &Default::default())
                .map_err(failed("vkBeginCommandBuffer"))?;
            record(&Commands { device, buffer });
            device.end_command_buffer(buffer).map_err(failed("vkEndCommandBuffer"))?;

            let fence = create!(self, create_fence, &Default::default(), destroy_fence)?;
            let submit = vk::SubmitInfo::default().command_buffers(&buffers);
            let queue = device.get_device_queue(self.queue_family, 0);
            device.queue_submit(queue, &[submit], fence).map_err(failed("vkQueueSubmit"))?;
            let nanoseconds = timeout.as_nanos().try_into().unwrap_or(u64::MAX);
            device.wait_for_fences(&[fence], true, nanoseconds).map_err(|result| match result {
                vk::Result::TIMEOUT => VulkanError::Timeout(timeout),
                _ => failed("vkWaitForFences")(result),
            })?;
            // A lost device may signal its fences all the same.
            device.queue_wait_idle(queue).map_err(failed("vkQueueWaitIdle"))
        }
    }
}

impl Commands<'_> {
    pub fn upload(&self, texture: &Texture) {
        let Texture { image, staging, ref regions, .. } = *texture;
        let transition = vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(texture.range)
            .new_layout(LAYOUT)
            .dst_access_mask(Access::TRANSFER_WRITE);
        // SAFETY: the regions lie inside both the staging buffer and the image.
        unsafe {
            self.device.cmd_pipeline_barrier(
                self.buffer,
                Stages::TOP_OF_PIPE,
                Stages::TRANSFER,
                Default::default(),
                &[],
                &[],
                &[transition],
            );
            self.device.cmd_copy_buffer_to_image(self.buffer, staging, image, LAYOUT, regions);
        }
    }

    /// Copies the texels back, unless a shader cannot have changed them.
    pub fn download(&self, texture: &Texture) {
        let Texture { image, staging, ref regions, .. } = *texture;
        if texture.is_writable {
            // SAFETY: as for `upload`; and a writable image may be the source of a copy.
            unsafe {
                self.device.cmd_copy_image_to_buffer(self.buffer, image, LAYOUT, staging, regions)
            };
        }
    }

    /// Shows every write so far to all later commands, and to the host.
    pub fn barrier(&self) {
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE);
        let (before, after) = (Stages::ALL_COMMANDS, Stages::ALL_COMMANDS | Stages::HOST);
        // SAFETY: the barrier names no object.
        unsafe {
            self.device.cmd_pipeline_barrier(
                self.buffer,
                before,
                after,
                Default::default(),
                &[barrier],
                &[],
                &[],
            )
        };
    }

    pub fn dispatch(&self, program: &Program, push_constants: Vec<u8>, [x, y, z]: [u32; 3]) {
        self.bind(program, vk::PipelineBindPoint::COMPUTE, push_constants);
        // SAFETY: the counts are within the limits.
        unsafe { self.device.cmd_dispatch(self.buffer, x, y, z) };
    }

    pub fn draw(&self, program: &Program, push_constants: Vec<u8>, raster: &Raster) {
        let (device, buffer) = (self.device, self.buffer);
        // A value for each attachment, though only the depths are cleared.
        let depth_stencil = vk::ClearDepthStencilValue::default().depth(1.0);
        let clears = [vk::ClearValue { depth_stencil }; 2];
        let pass = vk::RenderPassBeginInfo::default()
            .render_pass(raster.pass)
            .framebuffer(raster.framebuffer)
            .render_area(raster.area)
            .clear_values(&clears);
        self.bind(program, vk::PipelineBindPoint::GRAPHICS, push_constants);
        // SAFETY: the program was made for this pass, and the vertex buffer holds every vertex.
        unsafe {
            if let Some(vertices) = raster.vertices {
                device.cmd_bind_vertex_buffers(buffer, 0, &[vertices], &[0]);
            }
            device.cmd_begin_render_pass(buffer, &pass, vk::SubpassContents::INLINE);
            device.cmd_draw(buffer, raster.draw.vertex_count, 1, 0, 0);
            device.cmd_end_render_pass(buffer);
        }
    }

    fn bind(&self, program: &Program, point: vk::PipelineBindPoint, mut push_constants: Vec<u8>) {
        let (device, buffer) = (self.device, self.buffer);
        push_constants.resize(program.push_constant_size as usize, 0);
        // SAFETY: the sets and constants match the layout.
        unsafe {
            device.cmd_bind_pipeline(buffer, point, program.handle);
            if !program.sets.is_empty() {
                device.cmd_bind_descriptor_sets(
                    buffer,
                    point,
                    program.layout,
                    0,
                    &program.sets,
                    &[],
                );
            }
            device.cmd_push_constants(buffer, program.layout, program.stages, 0, &push_constants);
        }
    }
}

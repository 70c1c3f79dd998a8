//! Everything that calls Vulkan, and with it all of the crate's `unsafe` code.
//!
//! A run has an instance and a device to itself. The [`Device`] owns each object made on it until
//! the run ends, so a handle that one of these modules holds is always alive.

mod adapter;
mod commands;
mod device;
mod error;
mod instance;
mod limits;
mod memory;
mod program;
mod raster;
mod resources;
mod texture;

pub use adapter::DeviceInfo;
pub use error::VulkanError;

use adapter::Adapter;
use device::Device;
use instance::Instance;
use program::Program;
use resources::Resources;

use crate::pipeline::Work;
use crate::shader::Interface;
use crate::{Buffer, Need, Options, Outcome, Pipeline};

type Result<T> = std::result::Result<T, VulkanError>;

/// The devices that Vulkan offers.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    let instance = Instance::new(false)?;
    Ok(Adapter::all(&instance)?.into_iter().map(|adapter| adapter.info).collect())
}

/// A pipeline, and for each of its shaders a module that is known to fit it.
pub(crate) struct Job<'a> {
    pub pipeline: &'a Pipeline,
    pub modules: &'a [&'a [u32]],
    pub interfaces: &'a [Interface],
    pub needs: Vec<Need>,
}

impl Job<'_> {
    pub fn run(&self, options: &Options) -> Result<Outcome> {
        let instance = Instance::new(options.validation_layer)?;
        let adapter = Adapter::choose(&instance, options.device.as_deref())?;
        match &self.pipeline.work {
            &Work::Dispatch { group_count } => {
                limits::check_dispatch(group_count, self.interfaces[0].workgroup, &adapter.limits)?
            }
            Work::Draw(_) if !adapter.can_draw => {
                return Err(adapter.lacks("a queue that can draw"));
            }
            Work::Draw(draw) => {
                limits::check_draw(self.pipeline, draw, self.interfaces, &adapter.limits)?
            }
        }
        limits::check_resources(self.pipeline, &adapter.limits)?;
        let device = Device::new(&instance, adapter, &self.needs)?;

        let buffers = self.execute(&device, options);
        if let Err(timeout @ VulkanError::Timeout(_)) = buffers {
            // Vulkan cannot cancel work, and destroying the device would wait for it.
            std::mem::forget(device);
            std::mem::forget(instance);
            return Err(timeout);
        }
        drop(device);
        // When a call fails, the layer has the better explanation.
        instance.check_validation()?;
        Ok(Outcome { buffers: buffers?, warnings: instance.warnings() })
    }

    fn execute(&self, device: &Device, options: &Options) -> Result<Vec<Buffer>> {
        let mut resources = Resources::new(device, self.pipeline)?;
        let program = Program::new(device, self, &resources)?;
        let push_constants = resources.upload();
        device.execute(options.timeout, |commands| {
            resources.textures.iter().for_each(|texture| commands.upload(texture));
            commands.barrier();
            if let Some(raster) = &resources.raster {
                commands.draw(&program, push_constants, raster);
            } else if let Work::Dispatch { group_count } = self.pipeline.work {
                commands.dispatch(&program, push_constants, group_count);
            }
            commands.barrier();
            resources.textures.iter().for_each(|texture| commands.download(texture));
            commands.barrier();
        })?;
        Ok(resources.download())
    }
}

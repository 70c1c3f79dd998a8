//! A logical device with the features that a run needs, and the owner of all that is made on it.

use std::cell::RefCell;

use ash::prelude::VkResult;
use ash::vk;

use super::error::failed;
use super::instance::take_turn;
use super::memory::FreeMemory;
use super::{Adapter, Instance, Result, VulkanError};
use crate::requirements::{self, FeatureSet, UNANNOUNCED, companion};
use crate::{Feature, Need, Requirement};

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>);
type Cleanup = Box<dyn FnOnce(&ash::Device)>;

pub(super) struct Device<'a> {
    pub instance: &'a Instance,
    pub adapter: Adapter,
    pub raw: ash::Device,
    pub queue_family: u32,
    pub free_memory: FreeMemory,
    enabled: Vec<Requirement>,
    cleanups: RefCell<Vec<Cleanup>>,
}

impl<'a> Device<'a> {
    pub fn new(instance: &'a Instance, adapter: Adapter, needs: &[Need]) -> Result<Self> {
        let queue_family = adapter.queue_family().map_err(|what| adapter.lacks(what))?;
        let enabled = select(&adapter, needs)?;

        let mut features = FeatureSet::default();
        let mut extensions = Vec::new();
        for &requirement in &enabled {
            match requirement {
                Requirement::Feature(feature) => *features.flag(feature) = vk::TRUE,
                Requirement::Extension(name) => extensions.push(name.as_ptr()),
                Requirement::Version(_)
                | Requirement::SubgroupOperations(_)
                | Requirement::SubgroupStage(_)
                | Requirement::FloatControl(..) => {}
            }
        }
        let mut chain = features.chain(|source| enabled.contains(&source));
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(queue_family)
            .queue_priorities(&[1.0])];
        let mut relaxed = requirements::relaxed_instructions();
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .push_next(&mut chain);
        if enabled.contains(&Requirement::Extension(requirements::RELAXED_INSTRUCTIONS)) {
            info = info.push_next(&mut relaxed);
        }
        let _turn = take_turn();
        // SAFETY: the adapter has the queue, and each feature and extension.
        let raw = unsafe { instance.raw.create_device(adapter.handle, &info, None) }
            .map_err(failed("vkCreateDevice"))?;
        let (free_memory, cleanups) = Default::default();
        Ok(Self { instance, adapter, raw, queue_family, free_memory, enabled, cleanups })
    }

    pub fn has_enabled(&self, feature: Feature) -> bool {
        self.enabled.contains(&feature.into())
    }

    /// Takes what `call` has just created, to destroy it with the device.
    ///
    /// # Safety
    ///
    /// The object is this device's, has no other owner, and `destroy` is the function for it.
    pub unsafe fn own<T: Copy + 'static>(
        &self,
        call: &'static str,
        created: VkResult<T>,
        destroy: Destroy<T>,
    ) -> Result<T> {
        let object = created.map_err(failed(call))?;
        // SAFETY: the caller's promise. `drop` runs this once, when no work is left.
        let cleanup = move |device: &ash::Device| unsafe { destroy(device, object, None) };
        self.cleanups.borrow_mut().push(Box::new(cleanup));
        self.instance.check_validation()?;
        Ok(object)
    }

    /// [`Self::own`] for the calls that create pipelines, which make several at once.
    ///
    /// # Safety
    ///
    /// This device has just been asked for one pipeline.
    pub unsafe fn own_pipeline(
        &self,
        call: &'static str,
        created: std::result::Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<vk::Pipeline> {
        let created = created.map(|handles| handles[0]).map_err(|(_, result)| result);
        // SAFETY: the caller's promise.
        unsafe { self.own(call, created, ash::Device::destroy_pipeline) }
    }
}

/// Calls `create_x(&info, None)` on a [`Device`], which then owns the object. This is unsafe:
/// `info` must be valid for the call.
macro_rules! create {
    ($device:expr, $create:ident, $info:expr, $destroy:ident) => {
        $device.own(stringify!($create), $device.raw.$create($info, None), ash::Device::$destroy)
    };
}
pub(super) use create;

impl Drop for Device<'_> {
    fn drop(&mut self) {
        // SAFETY: only this thread uses the device. Should the wait fail, it is lost, and so idle.
        let _ = unsafe { self.raw.device_wait_idle() };
        for cleanup in self.cleanups.take().into_iter().rev() {
            cleanup(&self.raw);
        }
        let _turn = take_turn();
        // SAFETY: every object of the device has just been destroyed.
        unsafe { self.raw.destroy_device(None) };
    }
}

/// What to enable so that every need is met.
fn select(adapter: &Adapter, needs: &[Need]) -> Result<Vec<Requirement>> {
    let mut pending: Vec<Requirement> = UNANNOUNCED.iter().map(|&it| it.into()).collect();
    let mut missing = Vec::new();
    for need in needs {
        let mut ways = need.any_of.clone();
        ways.retain(|&way| adapter.has(way));
        if ways.is_empty() && !missing.contains(need) {
            missing.push(need.clone());
        }
        // An extension that has become part of Vulkan would bring rules of its own.
        let is_core = ways.iter().any(|way| matches!(way, Requirement::Version(_)));
        ways.retain(|way| !(is_core && matches!(way, Requirement::Extension(_))));
        pending.extend(ways);
    }
    if !missing.is_empty() {
        let device = adapter.info.name.clone();
        return Err(VulkanError::Unmet { device, missing });
    }

    let mut enabled = Vec::new();
    while let Some(requirement) = pending.pop() {
        if adapter.has(requirement) && !enabled.contains(&requirement) {
            enabled.push(requirement);
            pending.extend(companion(requirement));
            if let Requirement::Feature(feature) = requirement {
                pending.push(feature.source());
            }
        }
    }
    Ok(enabled)
}

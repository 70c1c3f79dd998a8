//! A physical device: choosing one, and asking what it can do.

use std::ffi::CString;
use std::fmt;

use ash::vk::{self, PhysicalDeviceType as DeviceType, QueueFlags as Queue};

use super::error::failed;
use super::instance::{API_VERSION, Instance};
use super::{Result, VulkanError};
use crate::Requirement;
use crate::requirements::{FeatureSet, float_controls};

/// The kinds of device, the most wanted first.
const KINDS: [(DeviceType, &str); 4] = [
    (DeviceType::DISCRETE_GPU, "discrete GPU"),
    (DeviceType::INTEGRATED_GPU, "integrated GPU"),
    (DeviceType::VIRTUAL_GPU, "virtual GPU"),
    (DeviceType::CPU, "CPU"),
];

/// A device, as a user knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceInfo {
    pub name: String,
    /// An index into `KINDS`, or past it.
    kind: usize,
    version: u32,
}

impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = KINDS.get(self.kind).map_or("other", |(_, name)| name);
        let [major, minor] =
            [vk::api_version_major, vk::api_version_minor].map(|part| part(self.version));
        write!(f, "{}, {kind}, Vulkan {major}.{minor}", self.name)
    }
}

pub(super) struct Adapter {
    pub handle: vk::PhysicalDevice,
    pub info: DeviceInfo,
    pub limits: vk::PhysicalDeviceLimits,
    pub memory: vk::PhysicalDeviceMemoryProperties,
    compute_family: Option<u32>,
    /// Whether that family can also draw.
    pub can_draw: bool,
    extensions: Vec<CString>,
    features: FeatureSet,
    subgroup_operations: vk::SubgroupFeatureFlags,
    subgroup_stages: vk::ShaderStageFlags,
    float_controls: Vec<Requirement>,
}

impl Adapter {
    pub fn all(instance: &Instance) -> Result<Vec<Self>> {
        let handles = instance.physical_devices()?.into_iter();
        handles.map(|handle| Self::query(&instance.raw, handle)).collect()
    }

    /// The device with this index or this text in its name, or else the best that can run a shader.
    pub fn choose(instance: &Instance, wanted: Option<&str>) -> Result<Self> {
        let mut adapters = Self::all(instance)?.into_iter();
        let Some(wanted) = wanted else {
            let rank = |it: &Self| (it.queue_family().is_err(), it.info.kind);
            return adapters.min_by_key(rank).ok_or(VulkanError::NoDriver);
        };
        let found = adapters.as_slice().iter().map(|it| it.info.name.clone()).collect();
        let chosen = match wanted.parse() {
            Ok(index) => adapters.nth(index),
            Err(_) => {
                adapters.find(|it| it.info.name.to_lowercase().contains(&wanted.to_lowercase()))
            }
        };
        chosen.ok_or_else(|| VulkanError::NoSuchDevice { wanted: wanted.to_owned(), found })
    }

    pub fn has(&self, requirement: Requirement) -> bool {
        match requirement {
            Requirement::Version(minor) => {
                minor <= vk::api_version_minor(self.info.version.min(API_VERSION))
            }
            Requirement::Extension(name) => self.extensions.iter().any(|it| **it == *name),
            Requirement::Feature(feature) => *self.features.clone().flag(feature) == vk::TRUE,
            Requirement::SubgroupOperations(kind) => self.subgroup_operations.contains(kind),
            Requirement::SubgroupStage(stage) => self.subgroup_stages.contains(stage.flag()),
            Requirement::FloatControl(..) => self.float_controls.contains(&requirement),
        }
    }

    /// The family to run on, or what the device lacks to run anything.
    pub fn queue_family(&self) -> std::result::Result<u32, &'static str> {
        if !self.has(Requirement::Version(2)) {
            return Err("Vulkan 1.2");
        }
        self.compute_family.ok_or("a compute queue")
    }

    pub fn lacks(&self, what: &'static str) -> VulkanError {
        VulkanError::Lacks { device: self.info.name.clone(), what }
    }

    fn query(instance: &ash::Instance, handle: vk::PhysicalDevice) -> Result<Self> {
        // SAFETY: the handle came from this instance.
        let (properties, memory, families, extensions) = unsafe {
            (
                instance.get_physical_device_properties(handle),
                instance.get_physical_device_memory_properties(handle),
                instance.get_physical_device_queue_family_properties(handle),
                instance.enumerate_device_extension_properties(handle),
            )
        };
        let extensions = extensions.map_err(failed("vkEnumerateDeviceExtensionProperties"))?;
        let name = properties.device_name_as_c_str().unwrap_or_default();
        let compute_family = compute_family(&families);
        let mut adapter = Self {
            handle,
            info: DeviceInfo {
                name: name.to_string_lossy().into_owned(),
                kind: KINDS.iter().take_while(|(ty, _)| *ty != properties.device_type).count(),
                version: properties.api_version,
            },
            limits: properties.limits,
            memory,
            compute_family,
            can_draw: compute_family
                .is_some_and(|at| families[at as usize].queue_flags.contains(Queue::GRAPHICS)),
            extensions: extensions
                .iter()
                .filter_map(|it| Some(it.extension_name_as_c_str().ok()?.to_owned()))
                .collect(),
            features: FeatureSet::default(),
            subgroup_operations: vk::SubgroupFeatureFlags::empty(),
            subgroup_stages: vk::ShaderStageFlags::empty(),
            float_controls: Vec::new(),
        };
        if adapter.has(Requirement::Version(2)) {
            adapter.query_features(instance);
        }
        Ok(adapter)
    }

    fn query_features(&mut self, instance: &ash::Instance) {
        let mut features = FeatureSet::default();
        let mut chain = features.chain(|source| self.has(source));
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut floats = vk::PhysicalDeviceFloatControlsProperties::default();
        let mut properties = vk::PhysicalDeviceProperties2::default()
            .push_next(&mut subgroups)
            .push_next(&mut floats);
        // SAFETY: the device has Vulkan 1.2, and knows every structure in the two chains.
        unsafe {
            instance.get_physical_device_features2(self.handle, &mut chain);
            instance.get_physical_device_properties2(self.handle, &mut properties);
        }
        features.core = chain.features;
        self.features = features;
        self.subgroup_operations = subgroups.supported_operations;
        self.subgroup_stages = subgroups.supported_stages;
        self.float_controls = float_controls::offered(&floats);
    }
}

/// A family that can also draw comes first, since no other may copy to a depth image.
fn compute_family(families: &[vk::QueueFamilyProperties]) -> Option<u32> {
    let with = |flags| families.iter().position(|family| family.queue_flags.contains(flags));
    Some(with(Queue::COMPUTE | Queue::GRAPHICS).or(with(Queue::COMPUTE))? as u32)
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn prefers_a_queue_that_can_copy_depths() {
        let all = [Queue::TRANSFER, Queue::COMPUTE, Queue::COMPUTE | Queue::GRAPHICS];
        let all = all.map(|flags| vk::QueueFamilyProperties::default().queue_flags(flags));
        assert_eq!([1, 2, 3].map(|count| compute_family(&all[..count])), [None, Some(1), Some(2)]);
    }
}

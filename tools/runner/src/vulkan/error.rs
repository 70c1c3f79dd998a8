//! What can go wrong on Vulkan's side.

use std::time::Duration;

use ash::vk;

use crate::Need;

/// Why Vulkan did not run the shader to its end.
#[derive(Debug, thiserror::Error)]
pub enum VulkanError {
    #[error("cannot load Vulkan ({0}); install its loader (Debian: libvulkan1)")]
    NoLoader(String),
    #[error(
        "Vulkan has no device; install a GPU's driver, or lavapipe (Debian: mesa-vulkan-drivers)"
    )]
    NoDriver,
    #[error("no device matches '{wanted}'; there are {found:?}")]
    NoSuchDevice { wanted: String, found: Vec<String> },
    #[error("{device} lacks {what}")]
    Lacks { device: String, what: &'static str },
    #[error("{device} cannot run this shader:{}", missing.iter().map(|need| format!("\n  {need}")).collect::<String>())]
    Unmet { device: String, missing: Vec<Need> },
    #[error("the device's {limit} is {allowed}, but this run needs {needed}")]
    Limit { limit: &'static str, needed: usize, allowed: u32 },
    #[error("the device cannot make a {what} of format {format:?} and this size for '{resource}'")]
    Format { resource: String, what: String, format: vk::Format },
    #[error("the device cannot read the vertex attribute '{resource}' in format {format:?}")]
    Attribute { resource: String, format: vk::Format },
    #[error("the shader did not finish in {0:?}")]
    Timeout(Duration),
    #[error(
        "the device was lost: the shader used a bad address, or ran for longer than the system allows"
    )]
    DeviceLost,
    #[error("the validation layer objects:\n{}", .0.join("\n"))]
    Validation(Vec<String>),
    #[error("{call} failed with {result:?}")]
    Call { call: &'static str, result: vk::Result },
}

/// For `map_err`: names the call that gave a result.
pub(super) fn failed(call: &'static str) -> impl Fn(vk::Result) -> VulkanError {
    move |result| match result {
        vk::Result::ERROR_DEVICE_LOST => VulkanError::DeviceLost,
        _ => VulkanError::Call { call, result },
    }
}

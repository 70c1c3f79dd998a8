//! Runs compute shaders on Vulkan from a pipeline description.

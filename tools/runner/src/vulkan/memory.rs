//! Device memory, and buffers that both the host and the device can reach.

use ash::vk::{self, BufferUsageFlags as Usage, MemoryPropertyFlags as Properties};

use super::device::create;
use super::error::failed;
use super::{Device, Result};
use crate::Feature;

/// A buffer that stays mapped. The host touches it only while the device is idle.
pub struct MappedBuffer<'d> {
    pub handle: vk::Buffer,
    /// Zero unless the device has addresses enabled.
    pub address: vk::DeviceAddress,
    pub bytes: &'d mut [u8],
}

impl Device<'_> {
    /// A buffer of `size` zeros, which must be at least one.
    pub fn create_buffer(&self, size: usize, mut usage: Usage) -> Result<MappedBuffer<'_>> {
        let has_address = self.has_enabled(Feature::bufferDeviceAddress);
        if has_address {
            usage |= Usage::SHADER_DEVICE_ADDRESS;
        }
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: the memory is fresh, made for this buffer and at least `size` bytes long. It is
        // filled before a slice is made of it, and is mapped for as long as the device lives.
        unsafe {
            let handle = create!(self, create_buffer, &info, destroy_buffer)?;
            let needs = self.raw.get_buffer_memory_requirements(handle);
            let memory =
                self.allocate(needs, Properties::HOST_VISIBLE | Properties::HOST_COHERENT)?;
            self.raw.bind_buffer_memory(handle, memory, 0).map_err(failed("vkBindBufferMemory"))?;
            let mapped =
                self.raw.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty());
            let start = mapped.map_err(failed("vkMapMemory"))?.cast::<u8>();
            start.write_bytes(0, size);
            let query = vk::BufferDeviceAddressInfo::default().buffer(handle);
            let address = if has_address { self.raw.get_buffer_device_address(&query) } else { 0 };
            Ok(MappedBuffer { handle, address, bytes: std::slice::from_raw_parts_mut(start, size) })
        }
    }

    /// Memory of the first type that serves, since Vulkan lists the better ones first.
    pub fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        properties: Properties,
    ) -> Result<vk::DeviceMemory> {
        let (index, _) = (0..)
            .zip(self.adapter.memory.memory_types_as_slice())
            .find(|(index, ty)| {
                needs.memory_type_bits >> index & 1 == 1 && ty.property_flags.contains(properties)
            })
            .ok_or_else(|| self.adapter.lacks("a suitable type of memory"))?;
        let mut flags = vk::MemoryAllocateFlagsInfo::default();
        if self.has_enabled(Feature::bufferDeviceAddress) {
            flags.flags = vk::MemoryAllocateFlags::DEVICE_ADDRESS;
        }
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(index)
            .push_next(&mut flags);
        // SAFETY: the type is one of this device's.
        unsafe { create!(self, allocate_memory, &info, free_memory) }
    }
}

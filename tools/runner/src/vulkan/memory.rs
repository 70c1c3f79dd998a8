//! Device memory, and buffers that both the host and the device can reach.

use std::cell::RefCell;
use std::collections::HashMap;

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

/// Resources share allocations of at least this size, since a device may allow only 4,096.
const CHUNK_SIZE: u64 = 16 << 20;

/// A shader may assume more of an address than a buffer's usage demands.
const LEAST_ALIGNMENT: u64 = 256;

/// Buffers and images never share a chunk, which leaves `bufferImageGranularity` no say.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holds {
    Buffers,
    Images,
}

/// A range of one allocation.
#[derive(Clone, Copy)]
struct Range {
    memory: vk::DeviceMemory,
    /// The host's address of the whole allocation, if it holds buffers.
    mapped: *mut u8,
    start: u64,
    end: u64,
}

/// What is left of the latest chunk of each memory type.
#[derive(Default)]
pub struct FreeMemory(RefCell<HashMap<(Holds, u32), Range>>);

impl Range {
    /// Cuts what a resource needs off the front.
    fn take(&mut self, needs: vk::MemoryRequirements) -> Option<Self> {
        let start = self.start.next_multiple_of(needs.alignment.max(LEAST_ALIGNMENT));
        self.start = Some(start + needs.size).filter(|&end| end <= self.end)?;
        Some(Self { start, end: self.start, ..*self })
    }
}

impl Device<'_> {
    /// A buffer of `size` zeros, which must be at least one.
    pub fn create_buffer(&self, size: usize, mut usage: Usage) -> Result<MappedBuffer<'_>> {
        let has_address = self.has_enabled(Feature::bufferDeviceAddress);
        if has_address {
            usage |= Usage::SHADER_DEVICE_ADDRESS;
        }
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: the range is this buffer's alone, and at least `size` bytes long. It is filled
        // before a slice is made of it, and is mapped for as long as the device lives.
        unsafe {
            let handle = create!(self, create_buffer, &info, destroy_buffer)?;
            let range =
                self.reserve(Holds::Buffers, self.raw.get_buffer_memory_requirements(handle))?;
            self.raw
                .bind_buffer_memory(handle, range.memory, range.start)
                .map_err(failed("vkBindBufferMemory"))?;
            let start = range.mapped.add(range.start as usize);
            start.write_bytes(0, size);
            let query = vk::BufferDeviceAddressInfo::default().buffer(handle);
            let address = if has_address { self.raw.get_buffer_device_address(&query) } else { 0 };
            Ok(MappedBuffer { handle, address, bytes: std::slice::from_raw_parts_mut(start, size) })
        }
    }

    /// An image with its memory.
    ///
    /// # Safety
    ///
    /// The device supports such an image.
    pub unsafe fn create_image(&self, info: &vk::ImageCreateInfo) -> Result<vk::Image> {
        // SAFETY: the caller's promise; and the range is this image's alone.
        unsafe {
            let image = create!(self, create_image, info, destroy_image)?;
            let range =
                self.reserve(Holds::Images, self.raw.get_image_memory_requirements(image))?;
            self.raw
                .bind_image_memory(image, range.memory, range.start)
                .map_err(failed("vkBindImageMemory"))?;
            Ok(image)
        }
    }

    /// Memory of the first type that serves, since Vulkan lists the plainer ones first.
    fn reserve(&self, holds: Holds, needs: vk::MemoryRequirements) -> Result<Range> {
        let properties = match holds {
            Holds::Buffers => Properties::HOST_VISIBLE | Properties::HOST_COHERENT,
            Holds::Images => Properties::DEVICE_LOCAL,
        };
        let (index, _) = (0..)
            .zip(self.adapter.memory.memory_types_as_slice())
            .find(|(index, ty)| {
                needs.memory_type_bits >> index & 1 == 1 && ty.property_flags.contains(properties)
            })
            .ok_or_else(|| self.adapter.lacks("a suitable type of memory"))?;
        let mut free = self.free_memory.0.borrow_mut();
        if let Some(range) = free.get_mut(&(holds, index)).and_then(|rest| rest.take(needs)) {
            return Ok(range);
        }
        let chunk = self.allocate(holds, index, needs.size.max(CHUNK_SIZE))?;
        free.insert((holds, index), Range { start: needs.size, ..chunk });
        Ok(Range { end: needs.size, ..chunk })
    }

    fn allocate(&self, holds: Holds, type_index: u32, size: u64) -> Result<Range> {
        let mut flags = vk::MemoryAllocateFlagsInfo::default();
        if self.has_enabled(Feature::bufferDeviceAddress) {
            flags.flags = vk::MemoryAllocateFlags::DEVICE_ADDRESS;
        }
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(size)
            .memory_type_index(type_index)
            .push_next(&mut flags);
        // SAFETY: the type is one of this device's, and for buffers it is one that the host sees.
        unsafe {
            let memory = create!(self, allocate_memory, &info, free_memory)?;
            let mapped = match holds {
                Holds::Buffers => self.raw.map_memory(memory, 0, size, vk::MemoryMapFlags::empty()),
                Holds::Images => Ok(std::ptr::null_mut()),
            };
            Ok(Range {
                memory,
                mapped: mapped.map_err(failed("vkMapMemory"))?.cast(),
                start: 0,
                end: size,
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn ranges_are_aligned_and_apart() {
        let (memory, mapped) = (vk::DeviceMemory::null(), std::ptr::null_mut());
        let mut rest = Range { memory, mapped, start: 4, end: 2048 };
        let taken = [(4, 4), (8, 1024), (769, 4), (768, 4)].map(|(size, alignment)| {
            let range =
                rest.take(vk::MemoryRequirements { size, alignment, memory_type_bits: 1 })?;
            Some(range.start..range.end)
        });
        assert_eq!(taken, [Some(256..260), Some(1024..1032), None, Some(1280..2048)]);
    }
}

//! The device's copies of a pipeline's buffers: making them, filling them and reading them back.

use ash::vk::{self, BufferUsageFlags as Usage, DescriptorType};

use super::limits::within;
use super::memory::MappedBuffer;
use super::raster::Raster;
use super::texture::{LAYOUT, Texture};
use super::{Device, Result};
use crate::pipeline::{ADDRESS_SIZE, Content, Descriptor, Destination, Draw, Place, Sampler};
use crate::{Buffer, Pipeline, SlotLayout};

const COUNTER_SIZE: usize = size_of::<u32>();

/// What is written into one element of a binding.
pub enum View {
    Buffer(vk::DescriptorBufferInfo),
    Texels(vk::BufferView),
    Image(vk::DescriptorImageInfo),
}

/// The memory behind one element of a buffer. As in the offloader, each binding has its own.
struct Mirror<'d> {
    buffer: usize,
    element: usize,
    memory: MappedBuffer<'d>,
}

pub struct Resources<'d> {
    device: &'d Device<'d>,
    pipeline: &'d Pipeline,
    /// The views of each of the pipeline's descriptors, in the same order.
    pub bindings: Vec<Vec<View>>,
    pub textures: Vec<Texture>,
    pub raster: Option<Raster<'d>>,
    data: Vec<Mirror<'d>>,
    counters: Vec<Mirror<'d>>,
}

impl<'d> Resources<'d> {
    pub fn new(device: &'d Device, pipeline: &'d Pipeline) -> Result<Self> {
        let mut resources = Self {
            device,
            pipeline,
            bindings: Vec::new(),
            textures: Vec::new(),
            raster: None,
            data: Vec::new(),
            counters: Vec::new(),
        };
        for descriptor in &pipeline.descriptors {
            let views = (0..descriptor.count).map(|element| resources.view(descriptor, element));
            let views = views.collect::<Result<_>>()?;
            resources.bindings.push(views);
        }
        resources.raster = pipeline.draw().map(|draw| resources.raster(draw)).transpose()?;
        for address in &pipeline.addresses {
            let Place { buffer, element, .. } = address.of;
            if resources.address_of(address.of).is_none() {
                resources.mirror(buffer, element, 1, Usage::STORAGE_BUFFER)?;
            }
        }
        Ok(resources)
    }

    /// Fills every buffer, and gives the push constants. Both have their addresses in place.
    pub fn upload(&mut self) -> Vec<u8> {
        let buffers = &self.pipeline.buffers;
        for Mirror { buffer, element, memory } in &mut self.data {
            let bytes = &buffers[*buffer].elements[*element];
            memory.bytes[..bytes.len()].copy_from_slice(bytes);
        }
        for Mirror { buffer, element, memory } in &mut self.counters {
            memory.bytes.copy_from_slice(&buffers[*buffer].counters[*element].to_le_bytes());
        }

        let mut push_constants = self.pipeline.push_constants.clone();
        for (destination, address) in self.addresses() {
            match destination {
                Destination::PushConstants { offset } => {
                    slot(&mut push_constants, offset).copy_from_slice(&address)
                }
                Destination::Buffer(place) => {
                    self.slots(place).for_each(|slot| slot.copy_from_slice(&address))
                }
            }
        }
        push_constants
    }

    /// The buffers after the run. Of several mirrors, the last that has changed counts.
    pub fn download(mut self) -> Vec<Buffer> {
        self.hide_addresses();
        let before = &self.pipeline.buffers;
        let mut after = before.clone();
        for &Mirror { buffer, element, ref memory } in &self.data {
            let bytes = &memory.bytes[..before[buffer].size()];
            if bytes != before[buffer].elements[element] {
                after[buffer].elements[element].copy_from_slice(bytes);
            }
        }
        for &Mirror { buffer, element, ref memory } in &self.counters {
            let counter = u32::from_le_bytes(std::array::from_fn(|at| memory.bytes[at]));
            if counter != before[buffer].counters[element] {
                after[buffer].counters[element] = counter;
            }
        }
        after
    }

    /// Puts the file's bytes back over each address that the shader has left alone. Addresses
    /// change from run to run, so a buffer that shows one could not be compared with anything.
    fn hide_addresses(&mut self) {
        for (destination, address) in self.addresses() {
            if let Destination::Buffer(place) = destination {
                let original = &self.pipeline.buffers[place.buffer].elements[place.element];
                for slot in self.slots(place).filter(|slot| **slot == address) {
                    slot.copy_from_slice(&original[place.offset..][..ADDRESS_SIZE]);
                }
            }
        }
    }

    fn addresses(&self) -> Vec<(Destination, [u8; ADDRESS_SIZE])> {
        let addresses = self.pipeline.addresses.iter();
        addresses.filter_map(|it| Some((it.into, self.address_of(it.of)?.to_le_bytes()))).collect()
    }

    fn address_of(&self, place: Place) -> Option<vk::DeviceAddress> {
        let mirror = self.data.iter().find(|mirror| mirror.holds(place))?;
        Some(mirror.memory.address + place.offset as u64)
    }

    /// The room for an address at `place`, in each mirror of that buffer.
    fn slots(&mut self, place: Place) -> impl Iterator<Item = &mut [u8]> {
        let mirrors = self.data.iter_mut().filter(move |mirror| mirror.holds(place));
        mirrors.map(move |mirror| slot(mirror.memory.bytes, place.offset))
    }

    fn view(&mut self, descriptor: &Descriptor, element: usize) -> Result<View> {
        let (device, buffers, ty) = (self.device, &self.pipeline.buffers, descriptor.ty);
        let limits = &device.adapter.limits;
        Ok(match descriptor.content {
            Content::Bytes { buffer, granule } => {
                let (usage, limit, allowed) = match ty {
                    DescriptorType::UNIFORM_BUFFER => (
                        Usage::UNIFORM_BUFFER,
                        "maxUniformBufferRange",
                        limits.max_uniform_buffer_range,
                    ),
                    _ => (
                        Usage::STORAGE_BUFFER,
                        "maxStorageBufferRange",
                        limits.max_storage_buffer_range,
                    ),
                };
                let memory = self.mirror(buffer, element, granule, usage)?;
                within(limit, memory.bytes.len(), allowed)?;
                View::whole(memory)
            }
            Content::Texels { buffer } => {
                let usage = match ty {
                    DescriptorType::STORAGE_TEXEL_BUFFER => Usage::STORAGE_TEXEL_BUFFER,
                    _ => Usage::UNIFORM_TEXEL_BUFFER,
                };
                let memory = self.mirror(buffer, element, 1, usage)?;
                View::Texels(device.create_texel_view(&buffers[buffer], ty, memory)?)
            }
            Content::Counters { buffer } => {
                let memory = device.create_buffer(COUNTER_SIZE, Usage::STORAGE_BUFFER)?;
                View::whole(&self.counters.push_mut(Mirror { buffer, element, memory }).memory)
            }
            Content::Texture { buffer, view, ref sampler } => {
                let view = self.texture(buffer, element, Some(ty), view)?;
                View::image(device, view, sampler.as_ref())?
            }
            Content::Sampler(ref sampler) => {
                View::image(device, vk::ImageView::null(), Some(sampler))?
            }
            Content::Table { layout, ref slots } => View::whole(&self.table(layout, slots)?),
        })
    }

    fn texture(
        &mut self,
        buffer: usize,
        element: usize,
        ty: Option<DescriptorType>,
        shape: vk::ImageViewType,
    ) -> Result<vk::ImageView> {
        let (device, data) = (self.device, &self.pipeline.buffers[buffer]);
        let staging = self.mirror(buffer, element, 1, Usage::TRANSFER_SRC | Usage::TRANSFER_DST)?;
        let texture = device.create_texture(data, ty, shape, staging)?;
        Ok(self.textures.push_mut(texture).view)
    }

    fn raster(&mut self, draw: &'d Draw) -> Result<Raster<'d>> {
        let view = self.texture(draw.target, 0, None, vk::ImageViewType::TYPE_2D)?;
        let vertices = (draw.vertex_buffer)
            .map(|buffer| Ok(self.mirror(buffer, 0, 1, Usage::VERTEX_BUFFER)?.handle))
            .transpose()?;
        Raster::new(self.device, draw, &self.pipeline.buffers[draw.target], view, vertices)
    }

    /// A slot for each binding, and after those the slots of the arrays.
    fn table(
        &mut self,
        layout: SlotLayout,
        slots: &[(Descriptor, bool)],
    ) -> Result<MappedBuffer<'d>> {
        let mut free = slots.iter().map(|(it, _)| it.binding as usize + 1).max().unwrap_or(1);
        let in_arrays: usize = slots.iter().filter(|it| it.1).map(|(it, _)| it.count).sum();
        let table =
            self.device.create_buffer((free + in_arrays) * layout.stride, Usage::STORAGE_BUFFER)?;
        let mut fill = |index: usize, address: vk::DeviceAddress, size: usize| {
            let bytes = &mut table.bytes[index * layout.stride..];
            slot(bytes, 0).copy_from_slice(&address.to_le_bytes());
            bytes[layout.size_offset..][..size_of::<u32>()]
                .copy_from_slice(&(size as u32).to_le_bytes());
        };
        for (descriptor, is_array) in slots {
            let (mut first, mut count) = (descriptor.binding as usize, 1);
            if *is_array {
                fill(first, table.address + (free * layout.stride) as u64, 0);
                (first, count) = (free, descriptor.count);
                free += count;
            }
            for element in 0..count {
                self.view(descriptor, element)?;
                let is_counter = matches!(descriptor.content, Content::Counters { .. });
                let mirrors = if is_counter { &self.counters } else { &self.data };
                let memory = &mirrors.last().expect("the view has made a mirror").memory;
                fill(first + element, memory.address, memory.bytes.len());
            }
        }
        Ok(table)
    }

    fn mirror(
        &mut self,
        buffer: usize,
        element: usize,
        granule: usize,
        usage: Usage,
    ) -> Result<&MappedBuffer<'d>> {
        let size = self.pipeline.buffers[buffer].size().next_multiple_of(granule);
        let memory = self.device.create_buffer(size, usage)?;
        Ok(&self.data.push_mut(Mirror { buffer, element, memory }).memory)
    }
}

impl Mirror<'_> {
    fn holds(&self, place: Place) -> bool {
        (self.buffer, self.element) == (place.buffer, place.element)
    }
}

impl View {
    fn whole(buffer: &MappedBuffer) -> Self {
        Self::Buffer(
            vk::DescriptorBufferInfo::default().buffer(buffer.handle).range(vk::WHOLE_SIZE),
        )
    }

    fn image(
        device: &Device,
        image_view: vk::ImageView,
        sampler: Option<&Sampler>,
    ) -> Result<Self> {
        let sampler = sampler.map(|it| device.create_sampler(it)).transpose()?;
        Ok(Self::Image(vk::DescriptorImageInfo {
            sampler: sampler.unwrap_or_default(),
            image_view,
            image_layout: LAYOUT,
        }))
    }
}

fn slot(bytes: &mut [u8], offset: usize) -> &mut [u8] {
    &mut bytes[offset..][..ADDRESS_SIZE]
}

//! The formatted views of a buffer's data: textures and texel buffers, and samplers to go with them.

use ash::vk::{
    self, DescriptorType, FormatFeatureFlags, ImageUsageFlags as Usage, ImageViewType as View,
};

use super::device::create;
use super::limits::within;
use super::memory::MappedBuffer;
use super::{Device, Result, VulkanError};
use crate::pipeline::Sampler;
use crate::{Buffer, Format};

/// Images stay in the one layout that serves every use.
pub const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// An image, and the buffer through which its texels come and go.
pub struct Texture {
    pub image: vk::Image,
    pub view: vk::ImageView,
    pub range: vk::ImageSubresourceRange,
    pub staging: vk::Buffer,
    pub regions: Vec<vk::BufferImageCopy>,
    pub is_writable: bool,
}

impl Device<'_> {
    /// A texture with the format and dimensions of `data`, for a descriptor of this type or else
    /// as a render target. `staging` is as large as the data.
    pub fn create_texture(
        &self,
        data: &Buffer,
        ty: Option<DescriptorType>,
        shape: View,
        staging: &MappedBuffer,
    ) -> Result<Texture> {
        let usage = match ty {
            None => Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC,
            Some(DescriptorType::STORAGE_IMAGE) => Usage::STORAGE | Usage::TRANSFER_SRC,
            Some(_) => Usage::SAMPLED,
        };
        let what = ty.map_or("render target".to_owned(), |ty| format!("{ty:?}"));
        let (image, view, range) =
            self.create_view(data, usage | Usage::TRANSFER_DST, shape, &what)?;
        Ok(Texture {
            image,
            view,
            range,
            staging: staging.handle,
            regions: regions(data),
            is_writable: usage.contains(Usage::TRANSFER_SRC),
        })
    }

    /// An image with the format and dimensions of `data`, and a view of all of it.
    pub fn create_view(
        &self,
        data: &Buffer,
        usage: Usage,
        shape: View,
        what: &str,
    ) -> Result<(vk::Image, vk::ImageView, vk::ImageSubresourceRange)> {
        let info = image_info(data, shape).usage(usage);
        if !self.supports_image(&info) {
            return Err(unsupported(data, what.to_owned()));
        }
        let range = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect(data))
            .level_count(info.mip_levels)
            .layer_count(info.array_layers);
        // SAFETY: the device supports the image, and the pipeline's checks have matched the
        // dimensions with the shape.
        unsafe {
            let image = self.create_image(&info)?;
            let view = vk::ImageViewCreateInfo::default()
                .image(image)
                .view_type(shape)
                .format(info.format)
                .subresource_range(range);
            Ok((image, create!(self, create_image_view, &view, destroy_image_view)?, range))
        }
    }

    /// A view of the whole texels in `buffer`, which holds one element of `data`.
    pub fn create_texel_view(
        &self,
        data: &Buffer,
        ty: DescriptorType,
        buffer: &MappedBuffer,
    ) -> Result<vk::BufferView> {
        let needed = match ty {
            DescriptorType::STORAGE_TEXEL_BUFFER => FormatFeatureFlags::STORAGE_TEXEL_BUFFER,
            _ => FormatFeatureFlags::UNIFORM_TEXEL_BUFFER,
        };
        let format = data.texel_format();
        if !self.buffer_features(format).contains(needed) {
            return Err(unsupported(data, format!("{ty:?}")));
        }
        let texels = data.size() / data.texel_size();
        within("maxTexelBufferElements", texels, self.adapter.limits.max_texel_buffer_elements)?;
        let info = vk::BufferViewCreateInfo::default()
            .buffer(buffer.handle)
            .format(format)
            .range(vk::WHOLE_SIZE);
        // SAFETY: the format and the size have just been checked.
        unsafe { create!(self, create_buffer_view, &info, destroy_buffer_view) }
    }

    pub fn create_sampler(&self, sampler: &Sampler) -> Result<vk::Sampler> {
        let mut info = sampler.create_info();
        let most = self.adapter.limits.max_sampler_lod_bias;
        info.mip_lod_bias = info.mip_lod_bias.clamp(-most, most);
        // SAFETY: the pipeline's checks cover the rest of the description.
        unsafe { create!(self, create_sampler, &info, destroy_sampler) }
    }

    pub fn buffer_features(&self, format: vk::Format) -> FormatFeatureFlags {
        // SAFETY: the adapter came from this instance.
        let properties = unsafe {
            self.instance.raw.get_physical_device_format_properties(self.adapter.handle, format)
        };
        properties.buffer_features
    }

    fn supports_image(&self, info: &vk::ImageCreateInfo) -> bool {
        // SAFETY: the adapter came from this instance.
        let limits = unsafe {
            self.instance.raw.get_physical_device_image_format_properties(
                self.adapter.handle,
                info.format,
                info.image_type,
                info.tiling,
                info.usage,
                info.flags,
            )
        };
        limits.is_ok_and(|most| {
            info.extent.width <= most.max_extent.width
                && info.extent.height <= most.max_extent.height
                && info.extent.depth <= most.max_extent.depth
                && info.mip_levels <= most.max_mip_levels
                && info.array_layers <= most.max_array_layers
        })
    }
}

fn image_info(data: &Buffer, shape: View) -> vk::ImageCreateInfo<'static> {
    let (image_type, flags) = match shape {
        View::TYPE_1D | View::TYPE_1D_ARRAY => (vk::ImageType::TYPE_1D, Default::default()),
        View::TYPE_3D => (vk::ImageType::TYPE_3D, Default::default()),
        View::CUBE | View::CUBE_ARRAY => {
            (vk::ImageType::TYPE_2D, vk::ImageCreateFlags::CUBE_COMPATIBLE)
        }
        _ => (vk::ImageType::TYPE_2D, Default::default()),
    };
    vk::ImageCreateInfo::default()
        .flags(flags)
        .image_type(image_type)
        .format(data.texel_format())
        .extent(data.dimensions.extent(0))
        .mip_levels(data.dimensions.mip_levels)
        .array_layers(data.dimensions.array_slices)
        .samples(vk::SampleCountFlags::TYPE_1)
}

/// Where each mip level of each slice lies in the data.
fn regions(data: &Buffer) -> Vec<vk::BufferImageCopy> {
    let (dimensions, mut offset) = (data.dimensions, 0);
    let mut regions = Vec::new();
    for slice in 0..dimensions.array_slices {
        for level in 0..dimensions.mip_levels {
            let layers = vk::ImageSubresourceLayers::default()
                .aspect_mask(aspect(data))
                .mip_level(level)
                .base_array_layer(slice)
                .layer_count(1);
            let region = vk::BufferImageCopy::default()
                .buffer_offset(offset)
                .image_subresource(layers)
                .image_extent(dimensions.extent(level));
            regions.push(region);
            offset += dimensions.texels(level) as u64 * data.texel_size() as u64;
        }
    }
    regions
}

fn aspect(data: &Buffer) -> vk::ImageAspectFlags {
    match data.format {
        Format::Depth32 => vk::ImageAspectFlags::DEPTH,
        _ => vk::ImageAspectFlags::COLOR,
    }
}

fn unsupported(data: &Buffer, what: String) -> VulkanError {
    VulkanError::Format { resource: data.name.clone(), what, format: data.texel_format() }
}

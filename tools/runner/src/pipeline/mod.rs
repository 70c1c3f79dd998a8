//! A pipeline file, read and checked.
//!
//! [`yaml`] has the file's shape. [`resolve`] turns that into a [`Pipeline`], in which names have
//! become indices and every offset is known to be in range.

mod buffer;
mod draw;
mod error;
mod format;
mod kind;
mod resolve;
mod sampler;
mod stage;
mod texture;
mod values;
mod yaml;

use ash::vk;

pub use buffer::Buffer;
pub(crate) use draw::Draw;
pub use error::{Location, PipelineError, Problem};
pub use format::Format;
pub(crate) use format::general_float;
pub(crate) use kind::kind_name;
pub(crate) use sampler::{AddressMode, Sampler};
pub use stage::Stage;
pub(crate) use texture::Dimensions;

use crate::compare::Check;

/// The bytes of a device address.
pub(crate) const ADDRESS_SIZE: usize = size_of::<vk::DeviceAddress>();

/// One dispatch or draw: its buffers, how the shaders reach them, and what they must end as.
#[derive(Clone, Debug)]
pub struct Pipeline {
    pub(crate) shaders: Vec<Shader>,
    pub(crate) work: Work,
    pub(crate) buffers: Vec<Buffer>,
    pub(crate) descriptors: Vec<Descriptor>,
    pub(crate) push_constants: Vec<u8>,
    pub(crate) addresses: Vec<Address>,
    pub(crate) checks: Vec<Check>,
}

impl Pipeline {
    /// Reads the contents of a pipeline file: UTF-8, or UTF-16 with a byte-order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self, PipelineError> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = yaml::without_doubled_commas(&text);
        resolve::resolve(&serde_saphyr::from_str(&text)?, &text)
    }

    /// A compute shader, or a vertex and a pixel shader in the file's order.
    pub fn shaders(&self) -> &[Shader] {
        &self.shaders
    }

    /// The name of the first shader's entry point.
    pub fn entry(&self) -> &str {
        &self.shaders[0].entry
    }

    /// The buffers as they are before the run.
    pub fn buffers(&self) -> &[Buffer] {
        &self.buffers
    }

    /// The number of descriptor sets, up to the last that holds anything.
    pub fn set_count(&self) -> u32 {
        self.descriptors.iter().map(|it| it.set + 1).max().unwrap_or(0)
    }

    pub(crate) fn stage_flags(&self) -> vk::ShaderStageFlags {
        self.shaders.iter().fold(Default::default(), |flags, shader| flags | shader.stage.flag())
    }

    pub(crate) fn draw(&self) -> Option<&Draw> {
        match &self.work {
            Work::Draw(draw) => Some(draw),
            Work::Dispatch { .. } => None,
        }
    }

    pub(crate) fn descriptor(&self, set: u32, binding: u32) -> Option<&Descriptor> {
        self.descriptors.iter().find(|it| (it.set, it.binding) == (set, binding))
    }
}

/// An entry of `Shaders`.
#[derive(Clone, Debug)]
pub struct Shader {
    pub stage: Stage,
    pub entry: String,
    pub(crate) location: Location,
    pub(crate) specializations: Vec<Specialization>,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Dispatch { group_count: [u32; 3] },
    Draw(Draw),
}

/// The value of a specialization constant.
#[derive(Clone, Debug)]
pub(crate) struct Specialization {
    pub location: Location,
    pub id: u32,
    pub bytes: Vec<u8>,
}

/// One binding of a descriptor set.
#[derive(Clone, Debug)]
pub(crate) struct Descriptor {
    pub location: Location,
    pub name: String,
    pub set: u32,
    pub binding: u32,
    pub ty: vk::DescriptorType,
    pub count: usize,
    pub content: Content,
}

/// What a binding holds. Each `buffer` is an index into [`Pipeline::buffers`].
#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// The shader sees the bytes, and zeros up to a multiple of `granule`.
    Bytes {
        buffer: usize,
        granule: usize,
    },
    Texels {
        buffer: usize,
    },
    Counters {
        buffer: usize,
    },
    Texture {
        buffer: usize,
        view: vk::ImageViewType,
        sampler: Option<Sampler>,
    },
    Sampler(Sampler),
    /// The addresses of storage buffers, each with whether the shader takes it for an array.
    Table {
        layout: crate::SlotLayout,
        slots: Vec<(Descriptor, bool)>,
    },
}

/// A device address to be written before the run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address {
    pub of: Place,
    pub into: Destination,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Destination {
    Buffer(Place),
    PushConstants { offset: usize },
}

/// A byte of a buffer. `element` is 0 unless the buffer is an array.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub buffer: usize,
    pub element: usize,
    pub offset: usize,
}

//! The `Bindings` of a pipeline that draws: where its vertices come from and its pixels go.

use ash::vk;
use serde_saphyr::Spanned;

use super::buffer::count;
use super::resolve::{Result, refuse};
use super::{Format, Location, Pipeline, Problem, texture, yaml};

/// A list of triangles. `target` and `vertex_buffer` are indices into [`Pipeline::buffers`].
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    pub target: usize,
    pub target_location: Location,
    pub vertex_buffer: Option<usize>,
    pub attributes: Vec<Attribute>,
    pub stride: usize,
    pub vertex_count: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub location: Location,
    pub name: String,
    /// The `Location` of the shader's input.
    pub input: u32,
    pub offset: usize,
    pub format: Format,
    pub channels: usize,
}

impl Attribute {
    pub fn vertex_format(&self) -> vk::Format {
        self.format.texel_formats()[self.channels - 1]
    }

    fn size(&self) -> usize {
        self.format.size() * self.channels
    }
}

impl Pipeline {
    pub(super) fn resolve_draw(
        &self,
        section: &Spanned<yaml::Bindings>,
        wanted_count: Option<&Spanned<u32>>,
    ) -> Result<Draw> {
        let bindings = &section.value;
        refuse(&bindings.viewports, "viewports")?;
        refuse(&bindings.scissors, "scissors")?;
        let target = self.render_target(&bindings.render_target)?;
        let (attributes, stride) = attributes(&bindings.vertex_attributes)?;
        let vertex_buffer = bindings.vertex_buffer.as_ref().map(|name| self.single_buffer(name));
        let vertex_buffer = vertex_buffer.transpose()?;
        if vertex_buffer.is_none() != attributes.is_empty() {
            return Err(Problem::VerticesAndAttributes.at(section));
        }

        let held = vertex_buffer.map(|buffer| (self.buffers[buffer].size() / stride) as u32);
        let vertex_count = match (wanted_count, held) {
            (Some(count), Some(held)) if count.value > held => {
                return Err(Problem::TooFewVertices { held, stride }.at(count));
            }
            (Some(count), _) => count.value,
            (None, Some(held)) => held,
            (None, None) => return Err(Problem::NoVertexCount.at(section)),
        };
        let target_location = Location::of(&bindings.render_target);
        Ok(Draw { target, target_location, vertex_buffer, attributes, stride, vertex_count })
    }

    fn render_target(&self, name: &Spanned<String>) -> Result<usize> {
        let index = self.single_buffer(name)?;
        let buffer = &self.buffers[index];
        if buffer.format == Format::Depth32 {
            return Err(Problem::Unsupported("render targets of depths").at(name));
        }
        if buffer.dimensions.mip_levels != 1 {
            let needs = "MipLevels 1";
            return Err(Problem::BadDimensions { name: name.value.clone(), needs }.at(name));
        }
        texture::check(buffer, vk::ImageViewType::TYPE_2D).map_err(|problem| problem.at(name))?;
        Ok(index)
    }

    fn single_buffer(&self, name: &Spanned<String>) -> Result<usize> {
        let index = self.find_buffer(name)?;
        match self.buffers[index].elements() {
            [bytes] if bytes.is_empty() => Err(Problem::Empty(name.value.clone()).at(name)),
            [_] => Ok(index),
            _ => Err(Problem::Unsupported("arrays in Bindings").at(name)),
        }
    }
}

/// The attributes, and the stride. As in the offloader, that is the sum of their sizes.
fn attributes(entries: &[yaml::VertexAttribute]) -> Result<(Vec<Attribute>, usize)> {
    let mut done: Vec<Attribute> = Vec::new();
    for &yaml::VertexAttribute { ref name, format, ref channels, offset, location } in entries {
        if format.bits() > 32 {
            return Err(Problem::Unsupported("attributes of 64-bit values").at(name));
        }
        let input = location.map_or(done.last().map_or(0, |last| last.input + 1), u32::from);
        if let Some(holder) = done.iter().find(|earlier| earlier.input == input) {
            return Err(Problem::LocationTaken { input, holder: holder.name.clone() }.at(name));
        }
        done.push(Attribute {
            location: Location::of(name),
            name: name.value.clone(),
            input,
            offset: offset.into(),
            format,
            channels: count(channels, "Channels", format.texel_formats().len())?,
        });
    }

    let stride: usize = done.iter().map(Attribute::size).sum();
    for (attribute, entry) in done.iter().zip(entries) {
        let (offset, alignment) = (attribute.offset, attribute.format.size());
        if offset + attribute.size() > stride {
            return Err(Problem::PastVertex { stride }.at(&entry.name));
        }
        if !offset.is_multiple_of(alignment) || !stride.is_multiple_of(alignment) {
            return Err(Problem::Misaligned { stride, alignment }.at(&entry.name));
        }
    }
    Ok((done, stride))
}

//! Turns the sections of a file into a [`Pipeline`], and checks them against each other.

use ash::vk;
use serde_saphyr::Spanned;

use super::buffer::MAX_TOTAL_BYTES;
use super::kind::Class;
use super::{
    ADDRESS_SIZE, Address, Buffer, Content, Descriptor, Destination, Location, Pipeline,
    PipelineError, Place, Problem, Sampler, Shader, Specialization, Stage, Work, texture, values,
    yaml,
};
use crate::compare::{Check, Rule};

pub type Result<T> = std::result::Result<T, PipelineError>;

/// What `Into` says in place of a buffer's name.
const PUSH_CONSTANTS: &str = "PushConstants";

pub fn resolve(file: &yaml::File, source: &str) -> Result<Pipeline> {
    refuse(&file.acceleration_structures, "acceleration structures")?;
    let shaders = shaders(&file.shaders)?;
    for sampler in &file.samplers {
        sampler.value.check().map_err(|problem| problem.at(sampler))?;
    }

    let mut pipeline = Pipeline {
        shaders,
        work: Work::Dispatch { group_count: [1; 3] },
        buffers: buffers(&file.buffers, source)?,
        descriptors: Vec::new(),
        push_constants: Vec::new(),
        addresses: Vec::new(),
        checks: Vec::new(),
    };
    pipeline.work = pipeline.work(file)?;
    for (set, entry) in (0..).zip(&file.descriptor_sets) {
        for resource in &entry.resources {
            pipeline.add_resource(set, resource, &file.samplers)?;
        }
    }
    for block in &file.push_constants {
        pipeline.add_push_constants(block, source)?;
    }
    for address in &file.addresses {
        pipeline.add_address(address)?;
    }
    for result in &file.results {
        pipeline.add_check(result)?;
    }
    Ok(pipeline)
}

pub fn refuse(key: &yaml::Unsupported, what: &'static str) -> Result<()> {
    key.as_ref().map_or(Ok(()), |key| Err(Problem::Unsupported(what).at(key)))
}

fn shaders(entries: &Spanned<Vec<yaml::Shader>>) -> Result<Vec<Shader>> {
    use Stage::{Compute, Pixel, Vertex};
    let stages: Vec<_> = entries.value.iter().map(|entry| entry.stage.value).collect();
    if !matches!(stages[..], [Compute] | [Vertex, Pixel] | [Pixel, Vertex]) {
        return Err(Problem::Stages.at(entries));
    }
    let shader = |entry: &yaml::Shader| {
        Ok(Shader {
            stage: entry.stage.value,
            entry: entry.entry.clone(),
            location: Location::of(&entry.stage),
            specializations: specializations(&entry.specialization_constants)?,
        })
    };
    entries.value.iter().map(shader).collect()
}

fn specializations(entries: &[yaml::SpecializationConstant]) -> Result<Vec<Specialization>> {
    let mut done: Vec<Specialization> = Vec::new();
    for &yaml::SpecializationConstant { ref id, format, ref value } in entries {
        if done.iter().any(|earlier| earlier.id == id.value) {
            return Err(Problem::RepeatedSpecialization(id.value).at(id));
        }
        let bad_value =
            || Problem::BadSpecialization { text: value.value.clone(), format }.at(value);
        let bytes = format.encode(&value.value).ok_or_else(bad_value)?;
        done.push(Specialization { location: Location::of(id), id: id.value, bytes });
    }
    Ok(done)
}

fn buffers(entries: &[yaml::Buffer], source: &str) -> Result<Vec<Buffer>> {
    let mut room = MAX_TOTAL_BYTES;
    let read = |entry| {
        let buffer = Buffer::read(entry, source, room)?;
        room = room.saturating_sub(buffer.total_size());
        Ok(buffer)
    };
    entries.iter().map(read).collect()
}

fn unknown(what: &'static str, name: &Spanned<String>) -> PipelineError {
    Problem::Unknown { what, name: name.value.clone() }.at(name)
}

fn find_sampler(samplers: &[Spanned<Sampler>], name: &Spanned<String>) -> Result<Sampler> {
    let found = samplers.iter().find(|sampler| sampler.value.name == name.value);
    Ok(found.ok_or_else(|| unknown("sampler", name))?.value.clone())
}

impl Pipeline {
    fn work(&self, file: &yaml::File) -> Result<Work> {
        let yaml::DispatchParameters { dispatch_group_count: groups, vertex_count } =
            file.dispatch_parameters.clone().unwrap_or_default();
        let first = &file.shaders.value[0];
        if first.stage.value == Stage::Compute {
            self.forbid(&file.bindings, "Bindings")?;
            self.forbid(&vertex_count, "VertexCount")?;
            let group_count = groups.map(|it| it.value).or(first.dispatch_size);
            return Ok(Work::Dispatch { group_count: group_count.unwrap_or([1; 3]) });
        }
        self.forbid(&groups, "DispatchGroupCount")?;
        let bindings =
            file.bindings.as_ref().ok_or_else(|| Problem::NoBindings.at(&first.stage))?;
        Ok(Work::Draw(self.resolve_draw(bindings, vertex_count.as_ref())?))
    }

    fn forbid<T>(&self, value: &Option<Spanned<T>>, key: &'static str) -> Result<()> {
        let stage = self.shaders[0].stage;
        value.as_ref().map_or(Ok(()), |value| Err(Problem::NotForStage { key, stage }.at(value)))
    }

    pub(super) fn find_buffer(&self, name: &Spanned<String>) -> Result<usize> {
        let found = self.buffers.iter().position(|buffer| buffer.name == name.value);
        found.ok_or_else(|| unknown("buffer", name))
    }

    fn add_resource(
        &mut self,
        set: u32,
        resource: &yaml::Resource,
        samplers: &[Spanned<Sampler>],
    ) -> Result<()> {
        refuse(&resource.heap_index, "descriptor heaps")?;
        refuse(&resource.tiles_mapped, "sparse resources")?;
        let name = &resource.name;
        let Some(bindings) = &resource.vulkan_binding else {
            return Err(Problem::NoBinding(name.value.clone()).at(name));
        };
        let content = self.content(resource, samplers)?;
        self.bind(name, set, &bindings.binding, resource.kind.ty, content)?;

        if resource.has_counter {
            let Some(binding) = &bindings.counter_binding else {
                return Err(Problem::NoCounterBinding(name.value.clone()).at(name));
            };
            let buffer = self.find_buffer(name)?;
            let Buffer { counters, elements, .. } = &mut self.buffers[buffer];
            counters.resize(elements.len(), 0);
            self.bind(
                name,
                set,
                binding,
                vk::DescriptorType::STORAGE_BUFFER,
                Content::Counters { buffer },
            )?;
        }
        Ok(())
    }

    fn content(&self, resource: &yaml::Resource, samplers: &[Spanned<Sampler>]) -> Result<Content> {
        let yaml::Resource { name, kind, .. } = resource;
        let buffer_of_at_least = |least: fn(&Buffer) -> usize| {
            let index = self.find_buffer(name)?;
            match &self.buffers[index] {
                buffer if buffer.size() >= least(buffer) => Ok(index),
                _ => Err(Problem::Empty(name.value.clone()).at(name)),
            }
        };
        Ok(match kind.class {
            Class::Sampler => Content::Sampler(find_sampler(samplers, name)?),
            Class::Bytes { granule } => {
                Content::Bytes { buffer: buffer_of_at_least(|_| 1)?, granule }
            }
            Class::Texels => Content::Texels { buffer: buffer_of_at_least(Buffer::texel_size)? },
            Class::Texture(view) => {
                let buffer = buffer_of_at_least(Buffer::texel_size)?;
                texture::check(&self.buffers[buffer], view).map_err(|problem| problem.at(name))?;
                let is_combined = kind.ty == vk::DescriptorType::COMBINED_IMAGE_SAMPLER;
                let sampler = is_combined.then(|| find_sampler(samplers, name)).transpose()?;
                Content::Texture { buffer, view, sampler }
            }
        })
    }

    fn bind(
        &mut self,
        name: &Spanned<String>,
        set: u32,
        number: &Spanned<u16>,
        ty: vk::DescriptorType,
        content: Content,
    ) -> Result<()> {
        let binding = number.value.into();
        if let Some(holder) = self.descriptor(set, binding) {
            let holder = holder.name.clone();
            return Err(Problem::BindingTaken { binding, holder }.at(number));
        }
        let count = match content {
            Content::Sampler(_) => 1,
            _ => self.buffers[self.find_buffer(name)?].elements.len(),
        };
        let (location, name) = (Location::of(name), name.value.clone());
        self.descriptors.push(Descriptor { location, name, set, binding, ty, count, content });
        Ok(())
    }

    fn add_push_constants(&mut self, block: &yaml::PushConstants, source: &str) -> Result<()> {
        if self.shaders.iter().all(|shader| shader.stage != block.stage.value) {
            return Err(Problem::NoSuchStage(block.stage.value).at(&block.stage));
        }
        for value in &block.values {
            let bytes = values::encode(&value.data, value.format, source)?;
            self.push_constants_at(value.offset, bytes.len()).copy_from_slice(&bytes);
        }
        Ok(())
    }

    /// Grows the block to reach these bytes.
    fn push_constants_at(&mut self, offset: u16, size: usize) -> &mut [u8] {
        let (start, end) = (usize::from(offset), usize::from(offset) + size);
        self.push_constants.resize(end.max(self.push_constants.len()), 0);
        &mut self.push_constants[start..end]
    }

    fn add_address(
        &mut self,
        &yaml::Address { ref of, plus, ref into, at }: &yaml::Address,
    ) -> Result<()> {
        let target = self.place(of, plus, 1)?;
        let is_texture = |descriptor: &Descriptor| matches!(descriptor.content, Content::Texture { buffer, .. } if buffer == target.buffer);
        let is_drawn_to = self.draw().is_some_and(|draw| draw.target == target.buffer);
        if is_drawn_to || self.descriptors.iter().any(is_texture) {
            return Err(Problem::AddressOfTexture(of.value.clone()).at(of));
        }
        let into = if into.value == PUSH_CONSTANTS && self.find_buffer(into).is_err() {
            let offset = at.try_into().map_err(|_| past_end(into, at))?;
            self.push_constants_at(offset, ADDRESS_SIZE);
            Destination::PushConstants { offset: at }
        } else {
            Destination::Buffer(self.place(into, at, ADDRESS_SIZE)?)
        };
        self.addresses.push(Address { of: target, into });
        Ok(())
    }

    /// Where `size` bytes start, with `offset` counting through the elements of an array.
    fn place(&self, name: &Spanned<String>, offset: usize, size: usize) -> Result<Place> {
        let buffer = self.find_buffer(name)?;
        let held = &self.buffers[buffer];
        if offset >= held.total_size() || offset % held.size() + size > held.size() {
            return Err(past_end(name, offset));
        }
        Ok(Place { buffer, element: offset / held.size(), offset: offset % held.size() })
    }

    fn add_check(&mut self, entry: &yaml::Result) -> Result<()> {
        let needs = |key| Problem::NoTolerance(key).at(&entry.rule);
        let rule = match entry.rule.value {
            yaml::Rule::Exact => Rule::Exact,
            yaml::Rule::Ulp => Rule::Ulp {
                ulps: entry.ulps.ok_or_else(|| needs("ULPT"))?,
                near_zero: entry.zero_tolerance,
            },
            yaml::Rule::Epsilon => Rule::Epsilon(entry.epsilon.ok_or_else(|| needs("Epsilon"))?),
        };
        let (actual, expected) =
            (self.find_buffer(&entry.actual)?, self.find_buffer(&entry.expected)?);
        let [left, right] = [actual, expected].map(|buffer| self.buffers[buffer].format);
        if rule != Rule::Exact && (left != right || !left.is_float()) {
            return Err(Problem::NotFloats(left, right).at(&entry.rule));
        }
        self.checks.push(Check {
            location: Location::of(&entry.result),
            name: entry.result.value.clone(),
            rule,
            may_flush_denormals: entry.denorm_mode == yaml::DenormMode::Any,
            actual,
            expected,
        });
        Ok(())
    }
}

fn past_end(name: &Spanned<String>, offset: usize) -> PipelineError {
    Problem::PastEnd { name: name.value.clone(), offset }.at(name)
}

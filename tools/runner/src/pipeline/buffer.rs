//! The data that a shader reads and writes, on the host's side.

use ash::vk;
use serde_saphyr::Spanned;

use super::values::{Values, encode, encode_one, items};
use super::{Dimensions, Format, PipelineError, Problem, yaml};

/// The most that the buffers of one pipeline may take together.
pub(super) const MAX_TOTAL_BYTES: usize = 1 << 30;
const MAX_ARRAY_SIZE: usize = 4096;

/// A named run of values, or an array of such runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    pub name: String,
    pub format: Format,
    /// The bytes of each resource of the array: at least one, and all equally long.
    pub(crate) elements: Vec<Vec<u8>>,
    /// One for each element, or none.
    pub(crate) counters: Vec<u32>,
    pub(crate) channels: usize,
    pub(crate) stride: usize,
    pub(crate) dimensions: Dimensions,
}

impl Buffer {
    /// The bytes of each resource of the array. A buffer that is no array has one.
    pub fn elements(&self) -> &[Vec<u8>] {
        &self.elements
    }

    /// The counter of each resource of the array, if it has counters.
    pub fn counters(&self) -> &[u32] {
        &self.counters
    }

    /// The bits of every value, through all the resources of the array.
    pub fn values(&self) -> impl Iterator<Item = u64> {
        self.elements.iter().flat_map(|bytes| self.values_in(bytes))
    }

    pub(crate) fn values_in(&self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks(self.format.size()).map(|value| {
            let mut bits = [0; 8];
            bits[..value.len()].copy_from_slice(value);
            u64::from_le_bytes(bits)
        })
    }

    /// The bytes of one resource of the array.
    pub(crate) fn size(&self) -> usize {
        self.elements[0].len()
    }

    pub(crate) fn total_size(&self) -> usize {
        self.size() * self.elements.len()
    }

    pub(crate) fn texel_size(&self) -> usize {
        self.format.size() * self.channels
    }

    pub(crate) fn texel_format(&self) -> vk::Format {
        self.format.texel_formats()[self.channels - 1]
    }

    /// The shape of a depth buffer for this render target. It has no data.
    pub(crate) fn depths(&self) -> Self {
        Self {
            name: self.name.clone(),
            format: Format::Depth32,
            elements: vec![Vec::new()],
            counters: Vec::new(),
            channels: 1,
            stride: 0,
            dimensions: self.dimensions,
        }
    }

    /// Decodes an entry of `Buffers`, which may take `room` bytes.
    pub(super) fn read(
        entry: &yaml::Buffer,
        source: &str,
        room: usize,
    ) -> Result<Self, PipelineError> {
        let channels = count(&entry.channels, "Channels", entry.format.texel_formats().len())?;
        let array_size = count(&entry.array_size, "ArraySize", MAX_ARRAY_SIZE)?;
        let elements = match (&entry.data, entry.fill_size, &entry.fill_value) {
            (Some(data), None, None) => decode(data, entry.format, array_size, source)?,
            (None, Some(size), _) if size.saturating_mul(array_size) > room => {
                return Err(Problem::TooLarge(MAX_TOTAL_BYTES).at(&entry.name));
            }
            (None, Some(size), value) => vec![fill(size, value, entry.format)?; array_size],
            _ => return Err(Problem::DataOrFill.at(&entry.name)),
        };
        let counters: Vec<_> =
            entry.counters.iter().flatten().copied().chain(entry.counter).collect();
        if !counters.is_empty() {
            one_each("counters", counters.len(), array_size).map_err(|it| it.at(&entry.name))?;
        }
        Ok(Self {
            name: entry.name.value.clone(),
            format: entry.format,
            elements,
            counters,
            channels,
            stride: entry.stride,
            dimensions: entry.output_props,
        })
    }
}

pub(super) fn count(
    given: &Option<Spanned<usize>>,
    key: &'static str,
    most: usize,
) -> Result<usize, PipelineError> {
    match given {
        None => Ok(1),
        Some(count) if (1..=most).contains(&count.value) => Ok(count.value),
        Some(count) => Err(Problem::OutOfRange { key, most }.at(count)),
    }
}

fn one_each(what: &'static str, found: usize, expected: usize) -> Result<(), Problem> {
    if found == expected { Ok(()) } else { Err(Problem::ArraySize { what, expected, found }) }
}

fn decode(
    data: &Spanned<Values>,
    format: Format,
    array_size: usize,
    source: &str,
) -> Result<Vec<Vec<u8>>, PipelineError> {
    if array_size == 1 {
        return Ok(vec![encode(data, format, source)?]);
    }
    let lists = items(data)?;
    one_each("lists", lists.len(), array_size).map_err(|problem| problem.at(data))?;
    let length = items(&lists[0])?.len();
    let element = |list| match items(list)?.len() == length {
        true => encode(list, format, source),
        false => Err(Problem::Ragged.at(list)),
    };
    lists.iter().map(element).collect()
}

fn fill(
    size: usize,
    value: &Option<Spanned<String>>,
    format: Format,
) -> Result<Vec<u8>, PipelineError> {
    let Some(value) = value else {
        return Ok(vec![0; size]);
    };
    let pattern = encode_one(&value.value, format).map_err(|problem| problem.at(value))?;
    let mut bytes = pattern.repeat(size.div_ceil(pattern.len()));
    bytes.truncate(size);
    Ok(bytes)
}

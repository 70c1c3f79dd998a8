//! Which layouts Vulkan lets a module declare with their natural types.
//!
//! This follows "Offset and Stride Assignment" in the Vulkan specification, and spirv-val where
//! that is stricter.

use super::{Layout, Memory, Parts, ROW, straddles};
use crate::Matrix;

/// How freely a device lets a block's members be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BlockLayout {
    Standard,
    /// Core in Vulkan 1.1.
    Relaxed,
    /// The `scalarBlockLayout` feature.
    Scalar,
}

impl BlockLayout {
    /// Whether a block may be declared with this layout.
    pub fn accepts(self, layout: &Layout, memory: Memory) -> bool {
        Check { device: self, memory }.accepts(layout, 0)
    }

    /// Whether a storage block may be an array of these.
    pub fn accepts_array(self, element: &Layout) -> bool {
        Check { device: self, memory: Memory::Storage }.accepts_elements(
            element,
            element.array_stride(),
            u32::MAX,
            0,
        )
    }
}

struct Check {
    device: BlockLayout,
    memory: Memory,
}

/// The length and the number of the vectors that SPIR-V sees in a matrix, if it can be one.
fn lines(layout: &Layout) -> Option<(u32, u32)> {
    let matrix = layout.ty.cast::<Matrix>().filter(|it| it.is_native())?;
    Some(if matrix.row_major() {
        (matrix.columns(), matrix.rows())
    } else {
        (matrix.rows(), matrix.columns())
    })
}

impl Check {
    fn round(&self, align: u32) -> u32 {
        if self.memory == Memory::Uniform && self.device != BlockLayout::Scalar {
            align.max(ROW)
        } else {
            align
        }
    }

    fn align(&self, layout: &Layout) -> u32 {
        let vector = |lanes: u32| layout.scalar_size() * lanes.next_power_of_two();
        match (&layout.parts, lines(layout)) {
            _ if self.device == BlockLayout::Scalar => layout.scalar_size(),
            (_, Some((length, _))) => self.round(vector(length)),
            (Parts::None, _) => layout.size,
            (Parts::Sequence { count, .. }, _) if layout.ty.as_vector().is_some() => vector(*count),
            (Parts::Sequence { element, .. }, _) => self.round(self.align(element)),
            (Parts::Members(members), _) => {
                self.round(members.iter().map(|(_, it)| self.align(it)).max().unwrap_or(1))
            }
        }
    }

    /// The bytes that the validator takes it to cover.
    fn extent(&self, layout: &Layout) -> u32 {
        let row_major = layout.ty.cast().is_some_and(Matrix::row_major);
        match (&layout.parts, lines(layout).zip(layout.matrix_stride())) {
            (_, Some(((_, count), stride))) if row_major => count * stride,
            (Parts::None, _) => layout.size,
            (Parts::Sequence { count, stride, element }, _) => {
                (count - 1) * stride + self.extent(element)
            }
            (Parts::Members(members), _) => {
                members.iter().map(|(offset, it)| offset + self.extent(it)).max().unwrap_or(0)
            }
        }
    }

    fn accepts(&self, layout: &Layout, at: u32) -> bool {
        if let Some(stride) = lines(layout).and(layout.matrix_stride()) {
            return stride.is_multiple_of(self.align(layout));
        }
        match &layout.parts {
            Parts::None => true,
            Parts::Sequence { count, stride, element } if layout.ty.as_vector().is_some() => {
                let crosses = self.device == BlockLayout::Relaxed && straddles(at, layout.size);
                (2..=4).contains(count) && *stride == element.size && !crosses
            }
            Parts::Sequence { count, stride, element } => {
                self.accepts_elements(element, *stride, *count, at)
            }
            Parts::Members(members) => !members.is_empty() && self.accepts_members(members, at),
        }
    }

    fn accepts_elements(&self, element: &Layout, stride: u32, count: u32, at: u32) -> bool {
        // An element's place in its row matters, and repeats within 16 elements.
        let places = if stride.is_multiple_of(ROW) || self.device != BlockLayout::Relaxed {
            1
        } else {
            ROW / (1 << stride.trailing_zeros())
        };
        stride.is_multiple_of(self.round(self.align(element)))
            && stride >= self.extent(element).max(1)
            && (0..count.min(places))
                .all(|index| self.accepts(element, (at + index * (stride % ROW)) % ROW))
    }

    fn accepts_members(&self, members: &[(u32, std::rc::Rc<Layout>)], at: u32) -> bool {
        let mut sorted: Vec<_> = members.iter().collect();
        sorted.sort_by_key(|(offset, _)| *offset);
        let mut free = 0;
        sorted.into_iter().all(|(offset, member)| {
            let is_vector = member.ty.as_vector().is_some();
            let align = if is_vector && self.device == BlockLayout::Relaxed {
                member.scalar_size()
            } else {
                self.align(member)
            };
            let fits = *offset >= free
                && offset.is_multiple_of(align)
                && self.accepts(member, (at + offset) % ROW);
            let is_padded = !is_vector && self.device != BlockLayout::Scalar;
            free =
                (offset + self.extent(member)).next_multiple_of(if is_padded { align } else { 1 });
            fits
        })
    }
}

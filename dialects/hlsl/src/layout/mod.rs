//! Where the bytes of a type lie in a buffer. Every target and reflection ask here.

mod rules;
mod vulkan;

use std::rc::Rc;

pub use rules::{Layouts, Memory};
use shale_define::Type;
pub use vulkan::BlockLayout;

use crate::{SourceLayout, as_sequence, parts};

/// A type with an offset for each of its parts.
#[derive(Debug)]
pub struct Layout<'c> {
    pub ty: Type<'c>,
    /// The bytes that it keeps from whatever follows.
    pub size: u32,
    pub align: u32,
    pub parts: Parts<'c>,
}

#[derive(Debug)]
pub enum Parts<'c> {
    None,
    /// Lanes, elements or rows. The rows of a column-major matrix are interleaved.
    Sequence {
        count: u32,
        stride: u32,
        element: Rc<Layout<'c>>,
    },
    Members(Vec<(u32, Rc<Layout<'c>>)>),
}

impl<'c> Layout<'c> {
    /// What a front end says of `ty`. It must [`SourceLayout::fits`].
    pub fn of_source(ty: Type<'c>, source: SourceLayout<'c>) -> Rc<Self> {
        let inner = source
            .inner()
            .into_iter()
            .zip(parts(ty))
            .map(|(source, ty)| Self::of_source(ty, source));
        let mut inner: Vec<_> = source.steps().into_iter().zip(inner).collect();
        let parts = match as_sequence(ty).and_then(|(count, _)| Some((count as u32, inner.pop()?)))
        {
            Some((count, (stride, element))) => Parts::Sequence { count, stride, element },
            None if inner.is_empty() => Parts::None,
            None => Parts::Members(inner),
        };
        Rc::new(Self { ty, size: source.size(), align: 1, parts })
    }

    /// The offset and the layout of one part.
    pub fn part(&self, index: usize) -> Option<(u32, &Rc<Self>)> {
        match &self.parts {
            Parts::None => None,
            Parts::Sequence { count, stride, element } => {
                (index < *count as usize).then(|| (index as u32 * stride, element))
            }
            Parts::Members(members) => members.get(index).map(|(offset, layout)| (*offset, layout)),
        }
    }

    pub fn each_part(&self) -> impl Iterator<Item = (u32, &Rc<Self>)> {
        (0..).map_while(|index| self.part(index))
    }

    /// The bytes from one part of a sequence to the next.
    pub fn stride(&self) -> Option<u32> {
        match self.parts {
            Parts::Sequence { stride, .. } => Some(stride),
            _ => None,
        }
    }

    /// The bytes from one element to the next in an array of these.
    pub fn array_stride(&self) -> u32 {
        self.size.next_multiple_of(self.align)
    }

    /// The bytes from one row to the next of a row-major matrix, or else from one column to the next.
    pub fn matrix_stride(&self) -> Option<u32> {
        let row_major = self.ty.cast::<crate::Matrix>()?.row_major();
        if row_major { self.stride() } else { self.part(0)?.1.stride() }
    }

    /// The size of the widest scalar.
    pub fn scalar_size(&self) -> u32 {
        match &self.parts {
            Parts::None => self.size.max(1),
            Parts::Sequence { element, .. } => element.scalar_size(),
            Parts::Members(members) => {
                members.iter().map(|(_, member)| member.scalar_size()).max().unwrap_or(1)
            }
        }
    }
}

/// A constant buffer is a run of rows of this many bytes.
pub const ROW: u32 = 16;

/// Whether a vector crosses from one row into the next, when it need not.
fn straddles(offset: u32, size: u32) -> bool {
    if size <= ROW { offset % ROW + size > ROW } else { !offset.is_multiple_of(ROW) }
}

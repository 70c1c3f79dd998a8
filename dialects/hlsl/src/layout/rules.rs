//! The packing rules.

use std::{cell::RefCell, rc::Rc};

use rustc_hash::FxHashMap;
use shale_define::Type;

use super::{Layout, Parts, ROW, straddles};
use crate::{Array, DevicePtr, Matrix, Packing, Struct, vector_or_scalar};

/// No type may be larger, so that offsets fit an i32 with room to spare.
const LARGEST: u64 = 1 << 30;

/// Each packing has one rule for constant buffers and one for all other memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    Uniform,
    /// Structured and byte buffers, push constants, and what device pointers point to.
    Storage,
}

/// Lays types out by one rule, and remembers them.
pub struct Layouts<'c> {
    /// A vector aligns to its length rounded up to 2 or 4, and not like its scalar.
    wide_vectors: bool,
    /// A member that is a vector aligns like its scalar, but does not straddle rows. With
    /// `wide_vectors` that holds only up to 32 bits, as in DXC.
    relaxed: bool,
    /// Arrays, their elements and structs open a row.
    rows: bool,
    /// What follows an array or a struct may use the padding at its end.
    open_ends: bool,
    known: RefCell<FxHashMap<Type<'c>, Rc<Layout<'c>>>>,
}

type Laid<'c> = Result<Rc<Layout<'c>>, String>;

impl<'c> Layouts<'c> {
    pub fn new(packing: Packing, memory: Memory) -> Self {
        let direct3d_rows = packing == Packing::Direct3D && memory == Memory::Uniform;
        Self {
            wide_vectors: matches!(packing, Packing::Gl | Packing::Relaxed),
            relaxed: packing == Packing::Relaxed || direct3d_rows,
            rows: packing != Packing::Scalar && memory == Memory::Uniform,
            open_ends: direct3d_rows,
            known: RefCell::default(),
        }
    }

    /// The layout of `ty`, or why it can have none.
    pub fn of(&self, ty: Type<'c>) -> Laid<'c> {
        if let Some(known) = self.known.borrow().get(&ty) {
            return Ok(Rc::clone(known));
        }
        let layout = if let Some((lanes, scalar)) = ty.as_vector() {
            self.vector(ty, lanes as u32, self.of(scalar)?)
        } else if let Some(array) = ty.cast::<Array>() {
            self.array(ty, array.length(), self.of(array.element())?)?
        } else if let Some(matrix) = ty.cast() {
            self.matrix(matrix)?
        } else if let Some(structure) = ty.cast() {
            self.structure(structure)?
        } else {
            let size = scalar_size(ty).ok_or_else(|| format!("{ty} cannot be in a buffer"))?;
            Layout { ty, size, align: size, parts: Parts::None }
        };
        Ok(Rc::clone(self.known.borrow_mut().entry(ty).or_insert(Rc::new(layout))))
    }

    fn vector(&self, ty: Type<'c>, count: u32, element: Rc<Layout<'c>>) -> Layout<'c> {
        let stride = element.size;
        let align =
            if self.wide_vectors { stride * count.next_power_of_two().min(4) } else { stride };
        Layout {
            ty,
            size: stride * count,
            align,
            parts: Parts::Sequence { count, stride, element },
        }
    }

    fn aggregate_align(&self, widest: u32) -> u32 {
        if self.rows { widest.max(ROW) } else { widest }
    }

    fn array(
        &self,
        ty: Type<'c>,
        count: u32,
        element: Rc<Layout<'c>>,
    ) -> Result<Layout<'c>, String> {
        let align = self.aggregate_align(element.align);
        let stride = element.size.next_multiple_of(align);
        let last = if self.open_ends { element.size } else { stride };
        let size = checked(ty, u64::from(count - 1) * u64::from(stride) + u64::from(last))?;
        Ok(Layout { ty, size, align, parts: Parts::Sequence { count, stride, element } })
    }

    /// A matrix packs as an array of its columns, or of its rows if it is row-major.
    fn matrix(&self, matrix: Matrix<'c>) -> Result<Layout<'c>, String> {
        let (rows, columns, scalar) = (matrix.rows(), matrix.columns(), self.of(matrix.scalar())?);
        let (lines, length) = if matrix.row_major() { (rows, columns) } else { (columns, rows) };
        let line = |length: u32| self.of(vector_or_scalar(length as usize, matrix.scalar()));
        // Only Direct3D's constant buffers give each scalar of a thin matrix a row.
        let (size, align, line_stride) = if lines == 1 || (length == 1 && !self.open_ends) {
            line(lines * length).map(|flat| (flat.size, flat.align, scalar.size))?
        } else {
            self.array(*matrix, lines, line(length)?)
                .map(|it| (it.size, it.align, it.stride().unwrap_or(0)))?
        };
        let (stride, lane_stride) = if matrix.row_major() {
            (line_stride, scalar.size)
        } else {
            (scalar.size, line_stride)
        };
        let element = match columns {
            1 => scalar,
            count => {
                let (size, align) = ((count - 1) * lane_stride + scalar.size, scalar.size);
                Rc::new(Layout {
                    ty: matrix.row(),
                    size,
                    align,
                    parts: Parts::Sequence { count, stride: lane_stride, element: scalar },
                })
            }
        };
        Ok(Layout {
            ty: *matrix,
            size,
            align,
            parts: Parts::Sequence { count: rows, stride, element },
        })
    }

    fn structure(&self, structure: Struct<'c>) -> Result<Layout<'c>, String> {
        let (mut members, mut end, mut widest) = (Vec::new(), 0_u32, 1);
        for member in structure.members() {
            let layout = self.of(member.ty())?;
            let offset = member.offset().unwrap_or_else(|| self.place(end, &layout));
            if !offset.is_multiple_of(layout.scalar_size()) {
                return Err(format!("the member {} cannot be at offset {offset}", member.name().0));
            }
            end = end.max(checked(*structure, u64::from(offset) + u64::from(layout.size))?);
            widest = widest.max(layout.align);
            members.push((offset, layout));
        }
        let mut spans: Vec<_> = members
            .iter()
            .zip(0..)
            .map(|((offset, it), index)| (*offset, offset + it.size, index))
            .collect();
        spans.sort_unstable();
        if let Some(pair) = spans.windows(2).find(|pair| pair[1].0 < pair[0].1) {
            let name = |index: usize| structure.member(index).map_or("", |member| member.name().0);
            return Err(format!("the members {} and {} overlap", name(pair[0].2), name(pair[1].2)));
        }
        let align = self.aggregate_align(widest);
        let size = if self.open_ends { end } else { end.next_multiple_of(align) };
        Ok(Layout { ty: *structure, size, align, parts: Parts::Members(members) })
    }

    /// The first offset from `end` on at which a member may start.
    fn place(&self, end: u32, member: &Layout) -> u32 {
        // In Direct3D's rows, the scalars of a thin matrix may each open one.
        let is_thin = |it: Matrix| {
            it.rows().min(it.columns()) == 1 && !(self.open_ends && member.align >= ROW)
        };
        let is_vector = member.ty.as_vector().is_some() || member.ty.cast().is_some_and(is_thin);
        if !(self.relaxed && is_vector) || (self.wide_vectors && member.scalar_size() > 4) {
            return end.next_multiple_of(member.align);
        }
        let offset = end.next_multiple_of(member.scalar_size());
        if straddles(offset, member.size) { offset.next_multiple_of(ROW) } else { offset }
    }
}

fn scalar_size(ty: Type) -> Option<u32> {
    match ty.width() {
        Some(1) => Some(4),
        Some(bits @ (8 | 16 | 32 | 64)) => Some(bits / 8),
        _ => ty.is::<DevicePtr>().then_some(8),
    }
}

fn checked(ty: Type, size: u64) -> Result<u32, String> {
    if size <= LARGEST { Ok(size as u32) } else { Err(format!("{ty} is larger than 1 GiB")) }
}

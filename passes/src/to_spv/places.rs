//! What a pointer has become: a recipe for reaching its pointee.

use std::rc::Rc;

use shale_define::{Located, Result, Type, Value};
use shale_hlsl::{
    self as hlsl,
    layout::{Layout, Memory},
};
use shale_spv::{
    self as spv, Operand, Operands, PointerType,
    spirv::{MemoryAccess, Op, StorageClass},
};

use super::{Lowering, bytes::Bytes, descriptors::Descriptor, emit::mark};

#[derive(Clone)]
pub enum Place<'c> {
    Typed(Chain<'c>),
    /// For a layout that Vulkan does not take, and for byte buffers.
    Bytes(Bytes<'c>),
    Texel {
        image: Descriptor<'c>,
        position: Value<'c>,
        lane: Option<Value<'c>>,
    },
}

/// An access chain that has not been built yet.
#[derive(Clone)]
pub struct Chain<'c> {
    pub base: Value<'c>,
    pub indices: Operands<'c>,
    /// The SPIR-V type of the pointee.
    pub ty: Type<'c>,
    pub is_writable: bool,
    pub is_nonuniform: bool,
    /// It leads into an input that has a location.
    pub is_varying: bool,
    /// Behind a device pointer: the pointee's layout, and the alignment that is known here.
    pub device: Option<(Rc<Layout<'c>>, u32)>,
}

/// What `align` is still known after a move by any multiple of `bytes`.
pub fn align_after(align: u32, bytes: u32) -> u32 {
    1 << (align | bytes).trailing_zeros()
}

/// The number in an index, if it is a constant.
pub fn fixed(index: Operand) -> Option<usize> {
    index.as_int().map(|index| index as u32 as usize)
}

impl<'c> Chain<'c> {
    pub fn new(base: Value<'c>, is_writable: bool) -> Self {
        let ty = base.ty().cast().map(PointerType::pointee).expect("a chain starts at a pointer");
        Self {
            base,
            indices: Operands::new(),
            ty,
            is_writable,
            is_nonuniform: false,
            is_varying: false,
            device: None,
        }
    }

    pub fn class(&self) -> StorageClass {
        self.base.ty().cast().map(PointerType::storage_class).expect("a chain starts at a pointer")
    }

    pub fn step(mut self, cx: &Lowering<'c>, index: impl Into<Operand<'c>>) -> Self {
        let index = index.into();
        self.ty = spv::part_type(self.ty, fixed(index), &cx.types.symbols)
            .expect("the pointee has parts");
        self.indices.push(index);
        self.device = self.device.and_then(|(layout, align)| {
            let (offset, part) = fixed(index)
                .and_then(|index| layout.part(index))
                .or_else(|| Some((layout.stride()?, layout.part(0)?.1)))?;
            Some((Rc::clone(part), align_after(align, offset)))
        });
        self
    }

    pub fn pointer(&self, cx: &Lowering<'c>) -> Value<'c> {
        if self.indices.is_empty() {
            return self.base;
        }
        let operands = [self.base.into()].into_iter().chain(self.indices.iter().copied());
        mark(
            cx.op(Op::AccessChain, PointerType::new(self.class(), self.ty), operands),
            self.is_nonuniform,
        )
    }

    fn alignment(&self) -> impl Iterator<Item = Operand<'c>> {
        self.device.iter().flat_map(|&(_, align)| [MemoryAccess::ALIGNED.into(), align.into()])
    }

    pub fn load(&self, cx: &Lowering<'c>) -> Value<'c> {
        mark(
            cx.op(Op::Load, self.ty, [self.pointer(cx).into()].into_iter().chain(self.alignment())),
            self.is_nonuniform && self.class() == StorageClass::UniformConstant,
        )
    }

    pub fn store(&self, cx: &Lowering<'c>, value: Value<'c>) {
        cx.effect(
            Op::Store,
            [self.pointer(cx).into(), value.into()].into_iter().chain(self.alignment()),
        );
    }
}

impl<'c> Place<'c> {
    /// The place of one part of the pointee.
    pub fn step(self, cx: &Lowering<'c>, index: Operand<'c>) -> Self {
        match self {
            Self::Typed(chain) => Self::Typed(chain.step(cx, index)),
            Self::Bytes(bytes) => Self::Bytes(bytes.step(cx, index)),
            Self::Texel { image, position, .. } => {
                Self::Texel { image, position, lane: Some(super::bytes::as_value(cx, index)) }
            }
        }
    }

    pub fn check_writable(&self, cx: &Lowering<'c>) -> Result<()> {
        let is_writable = match self {
            Self::Typed(chain) => chain.is_writable,
            Self::Bytes(bytes) => bytes.is_writable(),
            Self::Texel { image, .. } => image.ty().is_writable(),
        };
        if is_writable {
            Ok(())
        } else {
            Err(cx.error("this writes to something that can only be read"))
        }
    }
}

impl<'c> Lowering<'c> {
    pub fn layout(&self, ty: Type<'c>, memory: Memory) -> Result<Rc<Layout<'c>>> {
        self.types.layout(ty, memory).map_err(|why| self.error(why))
    }

    /// Converts between two SPIR-V types that stand for the `hlsl` type `ty`.
    pub fn recast(&self, value: Value<'c>, ty: Type<'c>, to: Type<'c>) -> Value<'c> {
        if value.ty() == to || !ty.is::<hlsl::Aggregate>() {
            return self.convert(value, to);
        }
        let differs = |leaf: Type| {
            leaf.scalar().is_bool()
                || leaf.scalar().signedness() == Some(shale_define::Signedness::Signed)
        };
        if self.version >= spv::Version::v1(4) && !hlsl::contains(ty, differs) {
            return self.op(Op::CopyLogical, to, [value]);
        }
        let part = |(index, ty)| {
            self.recast(
                self.extract(value, index, self.types.part(value.ty(), index)),
                ty,
                self.types.part(to, index),
            )
        };
        self.op(Op::CompositeConstruct, to, Vec::from_iter(hlsl::parts(ty).enumerate().map(part)))
    }
}

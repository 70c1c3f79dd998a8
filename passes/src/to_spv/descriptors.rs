//! Handles, and the places inside buffers.

use shale_define::{Located, Result, Rewrite, Type, Value};
use shale_hlsl::{
    self as hlsl, AnyResource,
    layout::{Memory, ROW},
};
use shale_spv::{
    Operand, operands,
    spirv::{Op, Scope},
};

use super::{
    Lowering, Rules,
    bytes::{Bytes, Words},
    emit::mark,
    places::{Chain, Place},
    resources::View,
};

/// One resource, or one element of an array of them.
#[derive(Clone, Copy)]
pub struct Descriptor<'c> {
    pub resource: hlsl::Resource<'c>,
    pub index: Option<Value<'c>>,
    pub is_nonuniform: bool,
}

impl<'c> Descriptor<'c> {
    pub fn ty(self) -> AnyResource<'c> {
        self.resource.ty().cast().expect("the op is verified")
    }
}

pub fn add(rules: &mut Rules) {
    rules.add(handle).add(element).add(bytes).add(contents).add(length).add(stride);
    rules.add(counter_of).add(increment).add(decrement).add(append).add(consume);
}

impl<'c> Lowering<'c> {
    /// The start of a chain into one of a descriptor's variables.
    pub fn chain(&mut self, descriptor: Descriptor<'c>, view: View) -> Result<Chain<'c>> {
        let variable = self.resource_variable(descriptor.resource, view)?;
        let chain = Chain {
            is_nonuniform: descriptor.is_nonuniform,
            ..Chain::new(variable, descriptor.ty().is_writable())
        };
        Ok(descriptor.index.into_iter().fold(chain, |chain, index| chain.step(self, index)))
    }

    /// An index as an operand, which is a plain number if it can be.
    pub fn index(&self, index: Value<'c>) -> Result<Operand<'c>> {
        index
            .as_int()
            .map_or_else(|| self.value(index).map(Operand::from), |index| Ok((index as u32).into()))
    }

    fn element_place(&mut self, buffer: Descriptor<'c>, index: Operand<'c>) -> Result<Place<'c>> {
        let layout = self.layout(element_of(buffer), Memory::Storage)?;
        let array = self.chain(buffer, View::Main)?.step(self, 0_u32);
        Ok(match self.types.is_accepted(&layout, None) {
            true => Place::Typed(array.step(self, index)),
            false => {
                let stride = layout.array_stride();
                Place::Bytes(
                    Bytes::new(Words::Array(array, buffer), layout).advance(self, index, stride),
                )
            }
        })
    }

    /// Adds to a buffer's counter, and gives the value from before.
    fn count(&mut self, buffer: Descriptor<'c>, change: i32) -> Result<Value<'c>> {
        let counter = self.chain(buffer, View::Counter)?.step(self, 0_u32).pointer(self);
        Ok(self.op(
            Op::AtomicIAdd,
            self.int(32),
            operands![counter, Scope::Device, 0_u32, self.u32(change as u32)],
        ))
    }

    /// Takes one from a buffer's counter, and gives the value from after.
    fn count_down(&mut self, buffer: Descriptor<'c>) -> Result<Value<'c>> {
        self.count(buffer, -1).map(|before| self.with(Op::ISub, before, 1))
    }
}

fn element_of(buffer: Descriptor) -> Type {
    buffer.ty().cast().map(hlsl::StructuredBuffer::element).expect("it is a structured buffer")
}

fn handle<'c>(handle: hlsl::Handle<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let resource: hlsl::Resource = cx.source.get(handle.resource()).expect("the op is verified");
    // An array of descriptors has one dimension.
    let indices = cx.values(handle.indices())?.into_iter().zip(resource.dimensions());
    let index = indices.fold(None, |outer: Option<Value>, (index, length)| {
        Some(outer.map_or(index, |outer| {
            cx.same(Op::IAdd, &[cx.with(Op::IMul, outer, length.into()), index])
        }))
    });
    // Some drivers look for the decoration on the index. A copy has it, since the value may have other uses.
    let is_nonuniform = handle.nonuniform() && index.is_some();
    let index = index.map(|index| {
        if is_nonuniform { mark(cx.same(Op::CopyObject, &[index]), true) } else { index }
    });
    cx.body.descriptors.insert(handle.handle(), Descriptor { resource, index, is_nonuniform });
    Ok(())
}

fn element<'c>(element: hlsl::Element<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let resource = cx.descriptor(element.resource())?;
    let place = match resource.ty().is::<hlsl::Image>() {
        true => Place::Texel { image: resource, position: cx.value(element.index())?, lane: None },
        false => cx.element_place(resource, cx.index(element.index())?)?,
    };
    cx.give_place(element.pointer(), place)
}

fn bytes<'c>(op: hlsl::Bytes<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (buffer, layout) =
        (cx.descriptor(op.buffer())?, cx.layout(op.pointer_type().pointee(), Memory::Storage)?);
    let (words, align) =
        (cx.chain(buffer, View::Main)?.step(cx, 0_u32), layout.scalar_size().min(4));
    let bytes =
        Bytes::new(Words::Array(words, buffer), layout).advance(cx, cx.index(op.offset())?, 1);
    cx.give_place(
        op.pointer(),
        Place::Bytes(Bytes { align: if bytes.dynamic.is_some() { align } else { ROW }, ..bytes }),
    )
}

fn contents<'c>(op: hlsl::Contents<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (constants, ty) = (cx.descriptor(op.constants())?, op.constants_type());
    let (layout, is_natural) = cx.types.constants(ty).map_err(|why| cx.error(why))?;
    let block = cx.chain(constants, View::Main)?;
    let place = match ty.is::<hlsl::ConstantBuffer>() {
        _ if is_natural => Place::Typed(block),
        true => Place::Bytes(Bytes::new(Words::Rows(block.step(cx, 0_u32)), layout)),
        false => Place::Bytes(Bytes::new(Words::Array(block.step(cx, 0_u32), constants), layout)),
    };
    cx.give_place(op.pointer(), place)
}

fn length<'c>(op: hlsl::Length<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let buffer = cx.descriptor(op.buffer())?;
    let block = cx.chain(buffer, View::Main)?;
    if buffer.ty().is::<hlsl::TypedBuffer>() {
        return cx.give(op.length(), cx.op(Op::ImageQuerySize, cx.int(32), [block.load(cx)]));
    }
    let mut length = cx.op(Op::ArrayLength, cx.int(32), operands![block.pointer(cx), 0_u32]);
    let declared =
        block.step(cx, 0_u32).ty.cast().and_then(shale_spv::ArrayType::stride).unwrap_or(4);
    let wanted = if buffer.ty().is::<hlsl::ByteBuffer>() {
        1
    } else {
        cx.layout(element_of(buffer), Memory::Storage)?.array_stride()
    };
    if wanted == 0 {
        return Err(cx.error("a buffer of empty elements has no length").into());
    } else if wanted < declared {
        length = cx.with(Op::IMul, length, (declared / wanted).into());
    } else if wanted > declared {
        length = cx.with(Op::UDiv, length, (wanted / declared).into());
    }
    cx.give(op.length(), length)
}

fn stride<'c>(op: hlsl::Stride<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let stride = cx.layout(op.buffer_type().element(), Memory::Storage)?.array_stride();
    cx.give(op.stride(), cx.u32(stride))
}

fn counter_of<'c>(op: hlsl::CounterOf<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    cx.body.descriptors.insert(op.counter(), cx.descriptor(op.buffer())?);
    Ok(())
}

fn increment<'c>(op: hlsl::Increment<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let before = cx.count(cx.descriptor(op.counter())?, 1)?;
    cx.give(op.before(), before)
}

fn decrement<'c>(op: hlsl::Decrement<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let after = cx.count_down(cx.descriptor(op.counter())?)?;
    cx.give(op.after(), after)
}

fn append<'c>(op: hlsl::Append<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let buffer = cx.descriptor(op.buffer())?;
    let index = cx.count(buffer, 1)?;
    let place = cx.element_place(buffer, index.into())?;
    Ok(cx.store(&place, op.value())?)
}

fn consume<'c>(op: hlsl::Consume<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let buffer = cx.descriptor(op.buffer())?;
    let index = cx.count_down(buffer)?;
    let place = cx.element_place(buffer, index.into())?;
    cx.load(&place, op.value())
}

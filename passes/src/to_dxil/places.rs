//! Pointers, and the ops that read and write through them.

use shale_define::{Located, Op, Result, Rewrite, Type, Value, bail, decline, ensure};
use shale_dxil::{self as dxil, Operation};
use shale_hlsl::{self as hlsl, AtomicKind};

use super::{
    Lowering, Rules, Scalars,
    arguments::{Argument, arguments, padded},
    bits::width,
    buffers::{Addressing, Span},
    images::Texel,
    values::scalar_types,
    variables::Cells,
};

/// What a pointer points to.
#[derive(Clone)]
pub enum Place<'c> {
    Variable(Cells<'c>),
    Buffer(Span<'c>),
    Texel(Texel<'c>),
    /// A static that holds a handle. It may be written, as clang does, but is never read.
    Nowhere,
}

/// The scalars that were read, and the status of each call that has one.
pub type Read<'c> = (Scalars<'c>, Scalars<'c>);

/// Where `%dx.types.ResRet` has its status.
pub const STATUS: usize = 4;

pub fn add(rules: &mut Rules) {
    rules
        .add(|op: hlsl::Element, cx| {
            cx.point(op, cx.element(op.resource(), cx.scalars(op.index())?)?)
        })
        .add(|op: hlsl::Bytes, cx| {
            let span = cx.span(op.buffer(), Addressing::Bytes, op.pointer_type().pointee())?;
            cx.point(op, Place::Buffer(span.moved(cx.scalar(op.offset())?, 1)))
        })
        .add(|op: hlsl::Contents, cx| {
            let span = cx.span(op.constants(), Addressing::Rows, op.pointer_type().pointee())?;
            cx.point(op, Place::Buffer(span))
        })
        .add(|op: hlsl::MemberPtr, cx| {
            let member = match cx.place(op.base())? {
                Place::Variable(cells) => {
                    Place::Variable(cells.member(op.member() as usize, &mut cx.member_starts))
                }
                Place::Buffer(span) => Place::Buffer(span.member(op.member() as usize)),
                other => other,
            };
            cx.point(op, member)
        })
        .add(|op: hlsl::Index, cx| {
            let index = cx.scalar(op.index())?;
            let element = match cx.place(op.base())? {
                Place::Variable(cells) => Place::Variable(cells.element(index)),
                Place::Buffer(span) => Place::Buffer(span.element(index)),
                Place::Texel(texel) => Place::Texel(Texel { lane: Some(index), ..texel }),
                Place::Nowhere => Place::Nowhere,
            };
            cx.point(op, element)
        })
        .add(|op: hlsl::Load, cx| {
            cx.define_read(*op, cx.read(&cx.place(op.pointer())?, op.value().ty())?)
        })
        .add(|op: hlsl::Store, cx| match cx.place(op.pointer())? {
            Place::Nowhere => Ok(()),
            place => Ok(cx.write(&place, cx.scalars(op.value())?)?),
        })
        .add(|op: hlsl::Append, cx| {
            let place = cx.element(op.buffer(), vec![cx.update_counter(op.buffer(), 1)?])?;
            Ok(cx.write(&place, cx.scalars(op.value())?)?)
        })
        .add(|op: hlsl::Consume, cx| {
            let place = cx.element(op.buffer(), vec![cx.update_counter(op.buffer(), -1)?])?;
            cx.define_read(*op, cx.read(&place, op.value().ty())?)
        })
        .add(is_mapped)
        .add(|op: hlsl::IsResident, cx| {
            all_mapped(*op, cx.body.statuses.get(&op.texel()).cloned(), cx)
        })
        .add(|op: hlsl::Atomic, cx| atomic(*op, Some(op.kind()), cx))
        .add(|op: hlsl::CompareExchange, cx| atomic(*op, None, cx));
}

/// Shares the read of a load that comes just before it.
fn is_mapped<'c>(op: hlsl::IsMapped<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let previous = op.previous().and_then(Op::cast::<hlsl::Load>);
    let statuses = match previous.filter(|load| load.pointer() == op.pointer()) {
        Some(load) => cx.body.statuses.get(&load.value()).cloned(),
        None => Some(cx.read(&cx.place(op.pointer())?, op.pointer_type().pointee())?.1),
    };
    all_mapped(*op, statuses, cx)
}

fn all_mapped<'c>(op: Op<'c>, statuses: Option<Scalars<'c>>, cx: &mut Lowering<'c>) -> Rewrite {
    let Some(statuses) = statuses.filter(|it| !it.is_empty()) else {
        return decline("only a read of a buffer or a texture has a status");
    };
    let each = statuses.into_iter().map(|it| cx.on(Operation::CheckAccessFullyMapped, &[it]));
    cx.define(op, [cx.reduce("andi", each)])
}

/// Without a kind it is a compare-exchange.
fn atomic<'c>(op: Op<'c>, kind: Option<AtomicKind>, cx: &mut Lowering<'c>) -> Rewrite {
    let ty = op.result(0).ty();
    if ty.is_float() && kind != Some(AtomicKind::Exchange) {
        return decline("DXIL can only exchange floats atomically");
    } else if width(ty) == 64 {
        cx.needs_model(6, "a 64-bit atomic operation");
    }
    let (int, kind) = (cx.int(width(ty)), kind.map(|it| dxil::AtomicKind::ALL[it as usize]));
    let values = cx.reinterpret(&cx.flat(op.operands().skip(1))?, int);
    let on_resource = |handle: Value<'c>, position: Vec<Argument<'c>>| match kind {
        Some(kind) => cx.call(
            Operation::AtomicBinOp,
            int,
            arguments![handle, kind as u32, position, values[0]],
        ),
        None => cx.call(
            Operation::AtomicCompareExchange,
            int,
            arguments![handle, position, &values[..]],
        ),
    };
    let before = match cx.place(op.operand(0))? {
        Place::Variable(cells) if ty == int => vec![cells.atomic(cx, kind, &values)],
        Place::Buffer(span) if span.is_writable => {
            on_resource(span.handle, padded(&span.position(cx, 0), 3))
        }
        Place::Texel(texel) if texel.image.rw() && texel.lane.is_none() => {
            on_resource(texel.handle, padded(&texel.position, 3))
        }
        _ => {
            return decline(
                "DXIL has atomics only for a UAV's scalars and for groupshared integers",
            );
        }
    };
    cx.define(op, cx.reinterpret(&before, ty))
}

impl<'c> Lowering<'c> {
    fn place(&self, pointer: Value<'c>) -> Result<Place<'c>> {
        self.body.places.get(&pointer).cloned().ok_or_else(|| self.untraced(pointer))
    }

    pub fn point(&mut self, op: impl Into<Op<'c>>, place: Place<'c>) -> Rewrite {
        self.body.places.insert(op.into().result(0), place);
        Ok(())
    }

    fn element(&self, resource: Value<'c>, position: Scalars<'c>) -> Result<Place<'c>> {
        let handle = self.scalar(resource)?;
        if let Some(image) = resource.ty().cast() {
            return Ok(Place::Texel(Texel { handle, image, position, lane: None }));
        }
        let buffer = resource
            .ty()
            .cast::<hlsl::StructuredBuffer>()
            .ok_or_else(|| self.untraced(resource))?;
        self.span(resource, Addressing::Element(position[0]), buffer.element()).map(Place::Buffer)
    }

    pub fn define_read(&mut self, op: Op<'c>, (scalars, statuses): Read<'c>) -> Rewrite {
        self.body.statuses.insert(op.result(0), statuses);
        self.define(op, scalars)
    }

    fn read(&self, place: &Place<'c>, ty: Type<'c>) -> Result<Read<'c>> {
        ensure!(!hlsl::holds_reference(ty), *self, "cannot tell what this {ty} refers to");
        let types = scalar_types(ty, self)?;
        let (stored, statuses) = match place {
            Place::Variable(cells) => (cells.read(self), Vec::new()),
            Place::Buffer(span) => span.read(self),
            Place::Texel(texel) => texel.read(self),
            Place::Nowhere => bail!(*self, "a struct that holds a resource cannot stay in memory"),
        };
        let scalars =
            stored.into_iter().zip(types).map(|(value, ty)| self.after_loading(value, ty));
        Ok((scalars.collect(), statuses))
    }

    fn write(&self, place: &Place<'c>, scalars: Scalars<'c>) -> Result<()> {
        let stored = Vec::from_iter(scalars.into_iter().map(|it| self.for_storing(it)));
        match place {
            Place::Variable(cells) => cells.write(self, &stored),
            Place::Buffer(span) if span.is_writable => span.write(self, &stored),
            Place::Texel(texel) if texel.image.rw() => texel.write(self, &stored),
            _ => return Err(self.error("this writes to a resource that can only be read")),
        }
        Ok(())
    }
}

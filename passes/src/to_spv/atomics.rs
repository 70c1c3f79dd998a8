//! `Interlocked` operations, which are relaxed.

use rustc_hash::FxHashSet;
use shale_define::{Located, Module, Result, Rewrite, Symbol, Value, bail, ensure};
use shale_hlsl::{self as hlsl, AtomicKind};
use shale_spv::{
    Operand, PointerType, operands,
    spirv::{Op, Scope, StorageClass},
};

use super::{Lowering, Rules, bytes::Words, emit::mark, places::Place, resources::View};
use crate::edit;

/// In the order of [`AtomicKind`].
const OPCODES: [Op; 9] = [
    Op::AtomicIAdd,
    Op::AtomicAnd,
    Op::AtomicOr,
    Op::AtomicXor,
    Op::AtomicSMin,
    Op::AtomicSMax,
    Op::AtomicUMin,
    Op::AtomicUMax,
    Op::AtomicExchange,
];

const RELAXED: u32 = 0;

pub fn add(rules: &mut Rules) {
    rules.add(atomic).add(compare_exchange);
}

/// The resources whose elements atomics work on.
pub fn images<'c>(module: &Module<'c>) -> FxHashSet<Symbol<'c>> {
    let atomics = edit::everywhere(module).into_iter().map(hlsl::Atomic::pointer);
    let exchanges = edit::everywhere(module).into_iter().map(hlsl::CompareExchange::pointer);
    let elements = atomics.chain(exchanges).filter_map(Value::defined_by::<hlsl::Element>);
    elements
        .filter_map(|element| element.resource().defined_by())
        .map(hlsl::Handle::resource)
        .collect()
}

/// A SPIR-V pointer to the scalar of type `value` that `pointer` points to.
fn pointer_to<'c>(
    cx: &mut Lowering<'c>,
    pointer: Value<'c>,
    value: Value<'c>,
) -> Result<Value<'c>> {
    let place = cx.place(pointer)?;
    place.check_writable(cx)?;
    match place {
        Place::Typed(chain) => {
            let is_shared = matches!(
                chain.class(),
                StorageClass::StorageBuffer
                    | StorageClass::Uniform
                    | StorageClass::PhysicalStorageBuffer
                    | StorageClass::Workgroup
            );
            ensure!(
                is_shared,
                *cx.emit,
                "an atomic operation needs a resource or groupshared memory"
            );
            Ok(chain.pointer(cx))
        }
        Place::Bytes(bytes) => match bytes.words {
            _ if bytes.unit() == bytes.layout.size => Ok(bytes.word(cx, 0, value.ty()).pointer(cx)),
            Words::Array(_, buffer) if bytes.layout.size == 8 => Ok(cx
                .chain(buffer, View::Wide)?
                .step(cx, 0_u32)
                .step(cx, bytes.count(cx, 0, 8))
                .pointer(cx)),
            _ => bail!(
                *cx.emit,
                "an atomic operation on {} needs an address that is aligned to its size",
                value.ty()
            ),
        },
        Place::Texel { image, position, lane } => {
            let chain = cx.chain(image, View::Main)?;
            let shape =
                chain.ty.cast().map(shale_spv::ImageType::describe).filter(|_| lane.is_none());
            let shape = shape.filter(|it| {
                super::images::ATOMIC_FORMATS.iter().any(|(format, ..)| *format == it.format)
            });
            let shape = shape.ok_or_else(|| {
                cx.error("an atomic operation needs texels of one 32-bit or 64-bit scalar")
            })?;
            let ty = PointerType::new(StorageClass::Image, shape.sampled_type);
            Ok(mark(
                cx.op(Op::ImageTexelPointer, ty, operands![chain.pointer(cx), position, 0_u32]),
                image.is_nonuniform,
            ))
        }
    }
}

/// Emits `opcode` with so many memory semantics, and with `values` as the type that is in memory.
fn apply<'c>(
    cx: &mut Lowering<'c>,
    op: shale_define::Op<'c>,
    opcode: Op,
    semantics: usize,
    values: &[Value<'c>],
) -> Rewrite {
    let (pointer, result) = (pointer_to(cx, op.operand(0), values[0])?, op.result(0));
    let stored: PointerType = pointer.ty().cast().expect("it is a pointer");
    ensure!(
        opcode != Op::AtomicFAddEXT || stored.pointee().is_float(),
        op,
        "cannot add floats in a buffer that is declared as words"
    );
    let scope = if stored.storage_class() == StorageClass::Workgroup {
        Scope::Workgroup
    } else {
        Scope::Device
    };
    let values = cx
        .values(values.iter().copied())?
        .into_iter()
        .map(|value| Operand::from(cx.bitcast(value, stored.pointee())));
    let operands = operands![pointer, scope]
        .into_iter()
        .chain(std::iter::repeat_n(RELAXED.into(), semantics))
        .chain(values);
    let before = cx.op(opcode, stored.pointee(), Vec::from_iter(operands));
    cx.give(result, cx.bitcast(before, result.ty()))
}

fn atomic<'c>(op: hlsl::Atomic<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let adds_floats = op.kind() == AtomicKind::Add && op.value().ty().is_float();
    apply(
        cx,
        *op,
        if adds_floats { Op::AtomicFAddEXT } else { OPCODES[op.kind() as usize] },
        1,
        &[op.value()],
    )
}

fn compare_exchange<'c>(op: hlsl::CompareExchange<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    apply(cx, *op, Op::AtomicCompareExchange, 2, &[op.value(), op.expected()])
}

//! The instructions that must change once their pointers have.

use shale_define::{Builder, Context, Patterns, Rewrite, Type, Value, bail, decline};
use shale_spv::{
    self as spv, ConstantKind, ConstantValue, Instruction, Opcode, Operand, Operands, PointerType,
    operands,
    spirv::{Decoration, Op},
};

use super::{Conversion, buffers::refusal, classes::device_pointer, slots::Slot};

type Rule<'c> = fn(Instruction<'c>, &mut Conversion<'c>) -> Rewrite;

pub fn all<'c>(context: Context<'c>) -> Patterns<'c, Conversion<'c>> {
    let rules: [(&[Opcode], Rule<'c>); 4] = [
        (&[Opcode::AccessChain, Opcode::InBoundsAccessChain], pick_buffer),
        (&[Opcode::PtrAccessChain, Opcode::InBoundsPtrAccessChain], step_over_buffers),
        (&[Opcode::PtrEqual, Opcode::PtrNotEqual], compare),
        (&[Opcode::PtrDiff], subtract),
    ];
    let mut patterns = Patterns::new(context);
    patterns.add(reference).add(constant).add(initializer);
    for (opcodes, rule) in rules {
        for opcode in opcodes {
            patterns.add_named(opcode.op_name(), move |op, cx| {
                Instruction::of(op).map_or_else(|| decline("another op"), |it| rule(it, cx))
            });
        }
    }
    patterns
}

fn pointee(ty: Type) -> Option<Type> {
    ty.cast().map(PointerType::pointee)
}

fn cast<'c>(builder: &Builder<'c>, pointer: Value<'c>, ty: Type<'c>) -> Value<'c> {
    if pointer.ty() == ty { pointer } else { spv::compute(builder, Op::Bitcast, ty, [pointer]) }
}

fn address<'c>(builder: &Builder<'c>, pointer: Value<'c>) -> Value<'c> {
    spv::compute(builder, Op::ConvertPtrToU, builder.int(64), [pointer])
}

impl<'c> Conversion<'c> {
    fn replace(&mut self, old: Value<'c>, new: Value<'c>) -> Rewrite {
        self.converted.insert(new);
        self.rewriter.replace(old.op().expect("patterns replace results"), [new])
    }

    /// The pointer to a whole buffer that `slot` holds as an `address`, as a `ty`.
    fn read_slot(&mut self, slot: Slot<'c>, address: Type<'c>, ty: Type<'c>) -> Value<'c> {
        let pointer = cast(&self.rewriter, slot.address(&self.rewriter, address), ty);
        self.converted.insert(pointer);
        self.origins.insert(pointer, slot);
        pointer
    }

    /// Follows `indices` from a pointer to slots. If they reach one, this gives it with the type
    /// of its address. The indices that are left over lead into the buffer.
    fn find_slot(
        &self,
        base: Value<'c>,
        indices: &mut impl Iterator<Item = Operand<'c>>,
    ) -> Option<(Slot<'c>, Type<'c>)> {
        let mut ty = pointee(base.ty()).filter(|it| self.slot_types.contains(it))?;
        let mut slot = Slot { base, indices: Operands::new(), member: 0 };
        while let Some(element) = spv::element_type(ty) {
            slot.indices.push(indices.next()?);
            ty = element;
        }
        Some((slot, spv::part_type(ty, Some(0), &self.symbols)?))
    }
}

/// The address of a variable becomes a load from its table.
fn reference<'c>(reference: spv::Ref<'c>, cx: &mut Conversion<'c>) -> Rewrite {
    let Some(&entry) = cx.entries.get(&reference.global()) else {
        return decline("it is not a storage buffer");
    };
    let (old, ty) = (reference.value(), reference.value().ty());
    if !old.is_used() {
        return cx.rewriter.erase(reference);
    }
    if let Some(at) = old.uses().iter().find(|at| at.op.name().starts_with("spv.Untyped")) {
        let error = refusal(entry.variable, "it is used as an untyped pointer");
        return Err(error.with_note(&at.op, "here").into());
    }
    let slot = Slot {
        base: entry.table.value(&cx.rewriter),
        indices: Operands::new(),
        member: entry.member,
    };
    let array = pointee(entry.address).and_then(|it| spv::part_type(it, Some(0), &cx.symbols));
    let Some(array) = array.filter(|_| entry.is_array) else {
        let pointer = cx.read_slot(slot, entry.address, ty);
        return cx.replace(old, pointer);
    };
    let wrapper = slot.address(&cx.rewriter, entry.address);
    let slots = spv::compute(
        &cx.rewriter,
        Op::AccessChain,
        device_pointer(array),
        operands![wrapper, 0_u32],
    );
    let is_single = !pointee(ty).is_some_and(|it| cx.slot_types.contains(&it));
    let pointer = match cx.find_slot(slots, &mut std::iter::repeat(0_u32.into())) {
        Some((first, address)) if is_single => cx.read_slot(first, address, ty),
        _ => cast(&cx.rewriter, slots, ty),
    };
    cx.replace(old, pointer)
}

/// `buffers[i].member` becomes `slots[i].address->member`.
fn pick_buffer<'c>(chain: Instruction<'c>, cx: &mut Conversion<'c>) -> Rewrite {
    let mut indices = chain.operands().into_iter().skip(1);
    let Some((slot, address)) =
        chain.values().next().and_then(|base| cx.find_slot(base, &mut indices))
    else {
        return decline("it does not pick a buffer from an array");
    };
    for index in slot.indices.iter().filter_map(|it| it.as_value()).filter(|it| it.has_one_use()) {
        spv::annotate(index, |it| it.remove(Decoration::NonUniform));
    }
    if indices.len() == 0 {
        let buffer = cx.read_slot(slot, address, chain.value().ty());
        return cx.replace(chain.value(), buffer);
    }
    let buffer = cx.read_slot(slot, address, address);
    chain.set_operands(&Operands::from_iter([buffer.into()].into_iter().chain(indices)));
    Ok(())
}

/// Buffers that were neighbours as descriptors are anywhere in memory.
fn step_over_buffers<'c>(chain: Instruction<'c>, cx: &mut Conversion<'c>) -> Rewrite {
    let (base, mut operands) = (chain.values().next(), chain.operands());
    let Some(ty) = base.filter(|it| cx.converted.contains(it)).and_then(|it| pointee(it.ty()))
    else {
        return decline("it was a device pointer before");
    };
    let block = spv::Struct::of_type(ty, &cx.symbols);
    if !cx.slot_types.contains(&ty)
        && !block.is_some_and(|it| spv::Annotations::of(it).has(Decoration::Block))
    {
        return decline("it stays inside its buffer");
    }
    if operands.remove(1).as_int() != Some(0) {
        return Err(cx.refuse(ty, *chain, "a pointer steps from it to another buffer").into());
    }
    let plain = spv::emit(&cx.rewriter, Op::AccessChain, chain.value().ty(), operands);
    cx.replace(chain.value(), plain.value())?;
    cx.rewriter.move_before(*plain);
    // It may well decline, and is right as it is then.
    let _ = pick_buffer(plain, cx);
    Ok(())
}

/// There is no null device pointer, other than the address 0.
pub fn null_pointer<'c>(builder: &Builder<'c>, ty: Type<'c>) -> Value<'c> {
    let zero = spv::constant(builder, ConstantValue::int(builder.int(64), 0));
    spv::compute(builder, Op::ConvertUToPtr, ty, [zero])
}

fn constant<'c>(constant: spv::Constant<'c>, cx: &mut Conversion<'c>) -> Rewrite {
    let (old, builder) = (constant.value(), &cx.rewriter);
    let Some(value) = constant.get::<ConstantValue>("value").filter(|it| it.ty() != old.ty())
    else {
        return decline("its type has not changed");
    };
    let new = match value.kind() {
        ConstantKind::Undef => spv::constant(builder, ConstantValue::undef(old.ty())),
        ConstantKind::Null if old.ty().is::<PointerType>() => null_pointer(builder, old.ty()),
        _ => bail!(constant.location(), "a constant {} cannot hold device pointers", value.ty()),
    };
    cx.replace(old, new)
}

/// An address is not a constant, so it is stored where it used to be an initializer.
fn initializer<'c>(variable: spv::Variable<'c>, cx: &mut Conversion<'c>) -> Rewrite {
    let Some(initial) = variable.values().next().filter(|it| cx.converted.contains(it)) else {
        return decline("it does not start with a converted pointer");
    };
    variable.set_operands(&variable.operands()[..1]);
    spv::emit(&Builder::after(**variable), Op::Store, None, [variable.value(), initial]);
    Ok(())
}

fn addresses<'c>(
    instruction: Instruction<'c>,
    cx: &Conversion<'c>,
) -> Result<[Value<'c>; 2], shale_define::Declined> {
    if instruction.values().filter(|it| cx.converted.contains(it)).count() != 2 {
        return decline("its pointers are not into storage buffers");
    }
    Ok([0, 1].map(|index| address(&cx.rewriter, instruction.operand(index))))
}

/// Device pointers can be compared only as integers.
fn compare<'c>(comparison: Instruction<'c>, cx: &mut Conversion<'c>) -> Rewrite {
    let opcode = if comparison.opcode() == Opcode::PtrEqual { Op::IEqual } else { Op::INotEqual };
    let sides = addresses(comparison, cx)?;
    cx.rewriter
        .replace(comparison, [spv::compute(&cx.rewriter, opcode, comparison.value().ty(), sides)])
}

/// The stride of a pointer's type, or else of the array that it has been picked from.
fn stride_at<'c>(pointer: Value<'c>, cx: &Conversion<'c>) -> Option<u32> {
    pointer.ty().cast().and_then(PointerType::stride).or_else(|| {
        let operands = pointer.defined_by::<spv::AccessChain>()?.operands();
        let [base, path @ .., _] = &operands[..] else { return None };
        let step = |ty, index: &Operand| {
            spv::part_type(ty, index.as_int().map(|it| it as usize), &cx.symbols)
        };
        path.iter()
            .try_fold(pointee(base.as_value()?.ty())?, step)?
            .cast()
            .and_then(spv::ArrayType::stride)
    })
}

fn subtract<'c>(difference: Instruction<'c>, cx: &mut Conversion<'c>) -> Rewrite {
    let (builder, ty, sides) = (&cx.rewriter, difference.value().ty(), addresses(difference, cx)?);
    let Some(stride) = difference.values().find_map(|pointer| stride_at(pointer, cx)) else {
        bail!(difference, "needs an ArrayStride on the type of its pointers");
    };
    let wide = if ty.width() == Some(64) { ty } else { builder.int(64) };
    let stride = spv::constant(builder, ConstantValue::int(wide, stride.into()));
    let count = spv::compute(
        builder,
        Op::SDiv,
        wide,
        [spv::compute(builder, Op::ISub, wide, sides), stride],
    );
    builder.replace(
        difference,
        [if wide == ty { count } else { spv::compute(builder, Op::SConvert, ty, [count]) }],
    )
}

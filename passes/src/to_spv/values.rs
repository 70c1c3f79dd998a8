//! Constants, vectors and aggregates.

use shale_define::{
    Attribute, Rewrite, Type, Value, decline, ensure,
    stock::{
        arith,
        vector::{self, Lane},
    },
};
use shale_hlsl as hlsl;
use shale_spv::{self as spv, ConstantValue, Operand, Version, operands, spirv::Op};

use super::{Lowering, Rules};

pub fn add(rules: &mut Rules) {
    rules
        .add(|op: arith::Constant, cx| constant(op.result(), op.value(), cx))
        .add(|op: hlsl::Constant, cx| constant(op.result(), op.value(), cx));
    rules
        .add(|op: hlsl::Construct, cx| construct(*op, cx))
        .add(|op: vector::FromElements, cx| construct(*op, cx));
    rules
        .add(poison)
        .add(select)
        .add(extract)
        .add(insert)
        .add(extract_lane)
        .add(insert_lane)
        .add(shuffle)
        .add(broadcast);
    rules.add_named("vector.to_elements", |op, cx| {
        let lanes = cx.lanes(cx.value(op.operand(0))?);
        op.results().zip(lanes).try_for_each(|(result, lane)| cx.give(result, lane))
    });
    rules.add(|_: hlsl::NonUniform, _| decline("run --hlsl-propagate-nonuniform first"));
}

impl<'c> Lowering<'c> {
    /// An `hlsl` constant as one of the SPIR-V type `ty`.
    pub fn constant_value(&self, value: Attribute<'c>, ty: Type<'c>) -> ConstantValue<'c> {
        if let Some(bits) = value.as_bits() {
            return ConstantValue::bits(ty, bits);
        }
        let part = |(index, &part)| self.constant_value(part, self.types.part(ty, index));
        let parts = value.as_array().map(|parts| {
            ConstantValue::composite(ty, &Vec::from_iter(parts.iter().enumerate().map(part)))
        });
        parts
            .or_else(|| ConstantValue::from_attribute(value))
            .unwrap_or_else(|| ConstantValue::null(ty))
    }

    /// A null device pointer is not a constant, and so neither is a zero that holds one.
    fn zero(&self, ty: Type<'c>, lowered: Type<'c>) -> Value<'c> {
        if ty.is::<hlsl::DevicePtr>() {
            self.op(Op::ConvertUToPtr, lowered, [self.bits(self.int(64), 0)])
        } else if hlsl::holds_device_pointer(ty) {
            let parts = hlsl::parts(ty)
                .enumerate()
                .map(|(index, part)| self.zero(part, self.types.part(lowered, index)));
            self.op(Op::CompositeConstruct, lowered, Vec::from_iter(parts))
        } else {
            spv::constant(self, ConstantValue::null(lowered))
        }
    }

    /// Before SPIR-V 1.4 only scalars, vectors and pointers can be selected.
    fn choose(&self, ty: Type<'c>, condition: Value<'c>, sides: [Value<'c>; 2]) -> Value<'c> {
        if self.version >= Version::v1(4) || !ty.is::<hlsl::Aggregate>() {
            return self.select(condition, sides[0], sides[1]);
        }
        let part = |(index, ty)| {
            self.choose(
                ty,
                condition,
                sides.map(|side| self.extract(side, index, self.types.part(side.ty(), index))),
            )
        };
        self.op(
            Op::CompositeConstruct,
            sides[0].ty(),
            Vec::from_iter(hlsl::parts(ty).enumerate().map(part)),
        )
    }
}

fn constant<'c>(result: Value<'c>, value: Attribute<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let ty = cx.type_of(result)?;
    cx.give(
        result,
        if value.is_unit() {
            cx.zero(result.ty(), ty)
        } else {
            spv::constant(cx, cx.constant_value(value, ty))
        },
    )
}

/// A reference that is poison is an error only where it is used.
fn poison<'c>(op: arith::Poison<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    if hlsl::holds_reference(op.result().ty()) {
        return Ok(());
    }
    let ty = cx.type_of(op.result())?;
    cx.give(op.result(), spv::constant(cx, ConstantValue::undef(ty)))
}

fn select<'c>(op: arith::Select<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let sides = [cx.value(op.if_true())?, cx.value(op.if_false())?];
    cx.give(op.result(), cx.choose(op.result().ty(), cx.value(op.condition())?, sides))
}

fn construct<'c>(op: shale_define::Op<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (parts, ty) = (cx.values(op.operands())?, cx.type_of(op.result(0))?);
    ensure!(parts.len() < 65_000, op, "has more parts than an instruction can hold");
    cx.give(
        op.result(0),
        if parts.is_empty() {
            cx.zero(op.result(0).ty(), ty)
        } else {
            cx.op(Op::CompositeConstruct, ty, parts)
        },
    )
}

fn extract<'c>(op: hlsl::Extract<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (aggregate, ty) = (cx.value(op.aggregate())?, cx.type_of(op.value())?);
    cx.give(op.value(), cx.extract(aggregate, op.index() as usize, ty))
}

fn insert<'c>(op: hlsl::Insert<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let aggregate = cx.value(op.aggregate())?;
    cx.give(
        op.result(),
        cx.op(
            Op::CompositeInsert,
            aggregate.ty(),
            operands![cx.value(op.value())?, aggregate, op.index()],
        ),
    )
}

fn extract_lane<'c>(op: vector::Extract<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let source = cx.value(op.source())?;
    let lane = match op.lane() {
        Some(Lane::Fixed(lane)) => cx.extract(source, lane, source.ty().scalar()),
        Some(Lane::Dynamic(index)) => {
            cx.op(Op::VectorExtractDynamic, source.ty().scalar(), [source, cx.value(index)?])
        }
        None => return decline("it takes no single lane"),
    };
    cx.give(op.result(), lane)
}

fn insert_lane<'c>(op: vector::Insert<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (value, into) = (cx.value(op.value())?, cx.value(op.operand(1))?);
    let result = match op.lane() {
        Some(Lane::Fixed(lane)) => {
            cx.op(Op::CompositeInsert, into.ty(), operands![value, into, lane as u32])
        }
        Some(Lane::Dynamic(index)) => {
            cx.same(Op::VectorInsertDynamic, &[into, value, cx.value(index)?])
        }
        None => return decline("it sets no single lane"),
    };
    cx.give(op.result(), result)
}

fn shuffle<'c>(op: vector::Shuffle<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (sources, ty) = (cx.values(op.operands())?, cx.type_of(op.result())?);
    // A poison lane may be any, and drivers do best with a real one.
    let lanes = op.mask().iter().map(|&lane| Operand::from(lane.max(0) as u32));
    cx.give(
        op.result(),
        cx.op(Op::VectorShuffle, ty, sources.into_iter().map(Operand::from).chain(lanes)),
    )
}

fn broadcast<'c>(op: vector::Broadcast<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (source, ty) = (cx.value(op.source())?, cx.type_of(op.result())?);
    cx.give(op.result(), cx.splat(ty, source))
}

//! Operations among invocations: waves, derivatives and barriers.

use shale_define::{Float, Rewrite, Type};
use shale_hlsl::{self as hlsl, Fence, System, WaveKind};
use shale_spv::{
    self as spv, ConstantValue, Operand, operands,
    spirv::{GroupOperation, MemorySemantics, Op, Scope},
};

use super::{Lowering, Rules};

/// In the order of [`hlsl::DerivativeKind`].
const DERIVATIVES: [Op; 7] =
    [Op::DPdx, Op::DPdy, Op::DPdxCoarse, Op::DPdyCoarse, Op::DPdxFine, Op::DPdyFine, Op::Fwidth];

pub fn add(rules: &mut Rules) {
    rules.add(wave).add(derivative).add(barrier).add(discard);
}

/// OpKill ends its block, so it stands in a function of its own.
fn discard<'c>(op: hlsl::Discard<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    if !op.may_end() || cx.version >= spv::Version::v1(6) {
        cx.effect(Op::DemoteToHelperInvocation, operands![]);
        return Ok(());
    }
    let function = *cx.discard.get_or_insert_with(|| {
        let (symbol, builder) = (cx.types.fresh("discard"), cx.types.module.builder());
        let function = spv::Function::build(&builder, symbol, &[], None);
        builder.move_to_end(function.body());
        spv::emit(&builder, Op::Kill, None, operands![]);
        symbol
    });
    cx.effect(Op::FunctionCall, operands![function]);
    Ok(())
}

fn wave<'c>(op: hlsl::Wave<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    use GroupOperation::{ExclusiveScan, Reduce};
    let (mut arguments, ty) = (cx.values(op.arguments())?, cx.type_of(op.value())?);
    let either = |floats, integers| if ty.scalar().is_float() { floats } else { integers };
    let (opcode, operation, direction) = match op.kind() {
        WaveKind::IsFirstLane => (Op::GroupNonUniformElect, None, None),
        WaveKind::AllTrue => (Op::GroupNonUniformAll, None, None),
        WaveKind::AnyTrue => (Op::GroupNonUniformAny, None, None),
        WaveKind::AllEqual => (Op::GroupNonUniformAllEqual, None, None),
        WaveKind::Ballot => (Op::GroupNonUniformBallot, None, None),
        WaveKind::CountBits => (Op::GroupNonUniformBallotBitCount, Some(Reduce), None),
        WaveKind::PrefixCountBits => (Op::GroupNonUniformBallotBitCount, Some(ExclusiveScan), None),
        WaveKind::ReadLaneFirst => (Op::GroupNonUniformBroadcastFirst, None, None),
        WaveKind::QuadReadLaneAt if ConstantValue::of(arguments[1]).is_some() => {
            (Op::GroupNonUniformQuadBroadcast, None, None)
        }
        WaveKind::ReadLaneAt | WaveKind::QuadReadLaneAt => (Op::GroupNonUniformShuffle, None, None),
        WaveKind::Sum => {
            (either(Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd), Some(Reduce), None)
        }
        WaveKind::Product => {
            (either(Op::GroupNonUniformFMul, Op::GroupNonUniformIMul), Some(Reduce), None)
        }
        WaveKind::PrefixSum => {
            (either(Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd), Some(ExclusiveScan), None)
        }
        WaveKind::PrefixProduct => {
            (either(Op::GroupNonUniformFMul, Op::GroupNonUniformIMul), Some(ExclusiveScan), None)
        }
        WaveKind::Min => {
            (either(Op::GroupNonUniformFMin, Op::GroupNonUniformSMin), Some(Reduce), None)
        }
        WaveKind::Max => {
            (either(Op::GroupNonUniformFMax, Op::GroupNonUniformSMax), Some(Reduce), None)
        }
        WaveKind::UnsignedMin => (Op::GroupNonUniformUMin, Some(Reduce), None),
        WaveKind::UnsignedMax => (Op::GroupNonUniformUMax, Some(Reduce), None),
        WaveKind::And => (Op::GroupNonUniformBitwiseAnd, Some(Reduce), None),
        WaveKind::Or => (Op::GroupNonUniformBitwiseOr, Some(Reduce), None),
        WaveKind::Xor => (Op::GroupNonUniformBitwiseXor, Some(Reduce), None),
        WaveKind::QuadAcrossX => (Op::GroupNonUniformQuadSwap, None, Some(0_u32)),
        WaveKind::QuadAcrossY => (Op::GroupNonUniformQuadSwap, None, Some(1)),
        WaveKind::QuadAcrossDiagonal => (Op::GroupNonUniformQuadSwap, None, Some(2)),
    };
    if opcode == Op::GroupNonUniformBallotBitCount {
        arguments[0] = cx.op(
            Op::GroupNonUniformBallot,
            Type::vector(4, cx.int(32)),
            operands![Scope::Subgroup, arguments[0]],
        );
    } else if opcode == Op::GroupNonUniformShuffle && op.kind() == WaveKind::QuadReadLaneAt {
        let lane = cx.system_value(System::LaneIndex, cx.int(32))?;
        arguments[1] = cx.same(Op::BitwiseOr, &[cx.with(Op::BitwiseAnd, lane, !3), arguments[1]]);
    }
    let operands = [Scope::Subgroup.into()].into_iter().chain(operation.map(Operand::from));
    cx.give(
        op.value(),
        cx.op(
            opcode,
            ty,
            operands
                .chain(arguments.into_iter().map(Operand::from))
                .chain(direction.map(Operand::from)),
        ),
    )
}

/// Vulkan takes derivatives only of 32-bit floats.
fn derivative<'c>(op: hlsl::Derivative<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let value = cx.value(op.value())?;
    let single = cx.convert(value, value.ty().with_scalar(cx.float(Float::F32)));
    cx.give(
        op.result(),
        cx.convert(cx.same(DERIVATIVES[op.kind() as usize], &[single]), value.ty()),
    )
}

fn barrier<'c>(op: hlsl::Barrier<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let resources = MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY;
    let (scope, memory) = match op.memory() {
        Fence::Group => (Scope::Workgroup, MemorySemantics::WORKGROUP_MEMORY),
        Fence::Device => (Scope::Device, resources),
        Fence::All => (Scope::Device, resources | MemorySemantics::WORKGROUP_MEMORY),
    };
    let semantics = memory | MemorySemantics::ACQUIRE_RELEASE;
    match op.sync() {
        true => cx.effect(Op::ControlBarrier, operands![Scope::Workgroup, scope, semantics]),
        false => cx.effect(Op::MemoryBarrier, operands![scope, semantics]),
    }
    Ok(())
}

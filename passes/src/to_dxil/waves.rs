//! Thread ids, waves, quads, derivatives and barriers.

use shale_define::{Rewrite, decline};
use shale_dxil::Operation::{self, *};
use shale_hlsl::{self as hlsl, DerivativeKind, Fence, System, WaveKind};

use super::{
    Lowering, Rules,
    arguments::{Argument, arguments},
    arithmetic::{Recipe, follow, lanes},
};

/// The codes of `WaveActiveOp` and `WavePrefixOp`.
const SUM: u32 = 0;
const PRODUCT: u32 = 1;
const MIN: u32 = 2;
const MAX: u32 = 3;
const SIGNED: u32 = 0;
const UNSIGNED: u32 = 1;

/// The flags of `Barrier`.
const SYNC_GROUP: u32 = 1;
const FENCE_UAVS: u32 = 2;
const FENCE_GROUPSHARED: u32 = 8;

pub fn add(rules: &mut Rules) {
    rules.add(|op: hlsl::IsHelper, cx| cx.define(op, cx.call(IsHelperLane, cx.int(1), Vec::new())));
    rules.add(system_value).add(wave).add(derivative).add(barrier).add(|_: hlsl::Discard, cx| {
        cx.plain(Discard, arguments![1]);
        Ok(())
    });
}

fn system_value<'c>(op: hlsl::SystemValue<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let operation = match op.which() {
        System::DispatchThreadId => ThreadId,
        System::GroupId => GroupId,
        System::GroupThreadId => ThreadIdInGroup,
        System::GroupIndex => FlattenedThreadIdInGroup,
        System::LaneIndex => WaveGetLaneIndex,
        System::LaneCount => WaveGetLaneCount,
        which => return decline(format!("DXIL has no {which}")),
    };
    let result = match op.value().ty().lanes() {
        1 => cx.plain(operation, Vec::new()),
        _ => (0..3).flat_map(|axis| cx.plain(operation, arguments![axis])).collect(),
    };
    cx.define(op, result)
}

/// The operation, and the codes that follow its operands.
fn encoding(kind: WaveKind) -> (Operation, &'static [u32]) {
    match kind {
        WaveKind::IsFirstLane => (WaveIsFirstLane, &[]),
        WaveKind::AllTrue => (WaveAllTrue, &[]),
        WaveKind::AnyTrue => (WaveAnyTrue, &[]),
        WaveKind::AllEqual => (WaveActiveAllEqual, &[]),
        WaveKind::Ballot => (WaveActiveBallot, &[]),
        WaveKind::CountBits => (WaveAllBitCount, &[]),
        WaveKind::PrefixCountBits => (WavePrefixBitCount, &[]),
        WaveKind::ReadLaneAt => (WaveReadLaneAt, &[]),
        WaveKind::ReadLaneFirst => (WaveReadLaneFirst, &[]),
        WaveKind::Sum => (WaveActiveOp, &[SUM, SIGNED]),
        WaveKind::Product => (WaveActiveOp, &[PRODUCT, SIGNED]),
        WaveKind::PrefixSum => (WavePrefixOp, &[SUM, SIGNED]),
        WaveKind::PrefixProduct => (WavePrefixOp, &[PRODUCT, SIGNED]),
        WaveKind::Min => (WaveActiveOp, &[MIN, SIGNED]),
        WaveKind::Max => (WaveActiveOp, &[MAX, SIGNED]),
        WaveKind::UnsignedMin => (WaveActiveOp, &[MIN, UNSIGNED]),
        WaveKind::UnsignedMax => (WaveActiveOp, &[MAX, UNSIGNED]),
        WaveKind::And => (WaveActiveBit, &[0]),
        WaveKind::Or => (WaveActiveBit, &[1]),
        WaveKind::Xor => (WaveActiveBit, &[2]),
        WaveKind::QuadReadLaneAt => (QuadReadLaneAt, &[]),
        WaveKind::QuadAcrossX => (QuadOp, &[0]),
        WaveKind::QuadAcrossY => (QuadOp, &[1]),
        WaveKind::QuadAcrossDiagonal => (QuadOp, &[2]),
    }
}

fn wave<'c>(op: hlsl::Wave<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (operation, codes) = encoding(op.kind());
    let codes = Vec::from_iter(codes.iter().copied().map(Argument::Number));
    let each = lanes(*op, cx)?.into_iter();
    let each = each.flat_map(|x| cx.call(operation, x[0].ty(), arguments![&x[..], codes.clone()]));
    let result = match op.kind() {
        WaveKind::IsFirstLane => cx.plain(operation, Vec::new()),
        WaveKind::AllEqual => vec![cx.reduce("andi", each)],
        _ => each.collect(),
    };
    cx.define(op, result)
}

fn derivative<'c>(op: hlsl::Derivative<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let recipe = match op.kind() {
        DerivativeKind::X | DerivativeKind::CoarseX => Recipe::Call(DerivCoarseX),
        DerivativeKind::Y | DerivativeKind::CoarseY => Recipe::Call(DerivCoarseY),
        DerivativeKind::FineX => Recipe::Call(DerivFineX),
        DerivativeKind::FineY => Recipe::Call(DerivFineY),
        DerivativeKind::Width => Recipe::Lanes(|e, x, _| {
            e.reduce("addf", [DerivCoarseX, DerivCoarseY].map(|it| e.on(FAbs, &[e.on(it, x)])))
        }),
    };
    follow(recipe, *op, cx)
}

fn barrier<'c>(op: hlsl::Barrier<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let fences = match op.memory() {
        Fence::Group => FENCE_GROUPSHARED,
        Fence::Device => FENCE_UAVS,
        Fence::All => FENCE_UAVS | FENCE_GROUPSHARED,
    };
    cx.plain(Barrier, arguments![if op.sync() { fences | SYNC_GROUP } else { fences }]);
    Ok(())
}

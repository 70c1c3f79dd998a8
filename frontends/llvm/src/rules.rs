//! What a call of each intrinsic means.

use shale_hlsl::{DerivativeKind as D, Function as F, System as S, WaveKind as W};

use crate::{
    directx, expansions,
    llvm::{self, Val},
};

/// How a call is imported.
#[derive(Clone, Copy)]
pub enum Rule {
    /// A function that is no intrinsic.
    Call,
    Ignore,
    /// Its first argument.
    Identity,
    /// A stock op on the first so many arguments.
    Stock(&'static str, usize),
    /// A stock op folded over the lanes of a vector, and over a start value if there is one.
    Reduce(&'static str),
    Expand(expansions::Expansion),
    Intrinsic(F),
    Wave(W),
    Derivative(D),
    System(S),
    Barrier,
    Discard,
    LoopToken,
    NonUniform,
    SpecConstant,
    Bulk,
    Handle {
        implicit: bool,
    },
    Counter {
        implicit: bool,
    },
    UpdateCounter,
    GetPointer,
    GetDimension,
    LoadTexel,
    StoreTexel,
    LoadWithStatus,
    StoreRaw,
    DiscardIf,
}

use Rule::*;

/// By name, without `llvm.` and the types at the end.
const RULES: &[(&str, Rule)] = &[
    ("spv.resource.getpointer", GetPointer),
    ("spv.resource.handlefrombinding", Handle { implicit: false }),
    ("spv.resource.handlefromimplicitbinding", Handle { implicit: true }),
    ("spv.resource.counterhandlefrombinding", Counter { implicit: false }),
    ("spv.resource.counterhandlefromimplicitbinding", Counter { implicit: true }),
    ("spv.resource.updatecounter", UpdateCounter),
    ("spv.resource.getdimensions.x", GetDimension),
    ("spv.resource.load.typedbuffer", LoadTexel),
    ("spv.resource.store.typedbuffer", StoreTexel),
    ("spv.resource.nonuniformindex", NonUniform),
    ("spv.thread.id", System(S::DispatchThreadId)),
    ("spv.group.id", System(S::GroupId)),
    ("spv.thread.id.in.group", System(S::GroupThreadId)),
    ("spv.num.workgroups", System(S::GroupCount)),
    ("spv.flattened.thread.id.in.group", System(S::GroupIndex)),
    ("__hlsl_wave_get_lane_index", System(S::LaneIndex)),
    ("spv.subgroup.local.invocation.id", System(S::LaneIndex)),
    ("spv.wave.get.lane.count", System(S::LaneCount)),
    ("spv.subgroup.size", System(S::LaneCount)),
    ("spv.subgroup.id", System(S::WaveIndex)),
    ("spv.num.subgroups", System(S::WaveCount)),
    ("spv.group.memory.barrier.with.group.sync", Barrier),
    ("spv.discard", Discard),
    ("spv.wave.active.countbits", Wave(W::CountBits)),
    ("spv.wave.all", Wave(W::AllTrue)),
    ("spv.wave.any", Wave(W::AnyTrue)),
    ("spv.wave.ballot", Wave(W::Ballot)),
    ("spv.wave.is.first.lane", Wave(W::IsFirstLane)),
    ("spv.wave.readlane", Wave(W::ReadLaneAt)),
    ("spv.wave.reduce.max", Wave(W::Max)),
    ("spv.wave.reduce.min", Wave(W::Min)),
    ("spv.wave.reduce.sum", Wave(W::Sum)),
    ("spv.wave.reduce.umax", Wave(W::UnsignedMax)),
    ("spv.wave.reduce.umin", Wave(W::UnsignedMin)),
    ("spv.ddx", Derivative(D::X)),
    ("spv.ddy", Derivative(D::Y)),
    ("spv.ddx.coarse", Derivative(D::CoarseX)),
    ("spv.ddy.coarse", Derivative(D::CoarseY)),
    ("spv.ddx.fine", Derivative(D::FineX)),
    ("spv.ddy.fine", Derivative(D::FineY)),
    ("spv.fwidth", Derivative(D::Width)),
    ("spv.all", Intrinsic(F::All)),
    ("spv.any", Intrinsic(F::Any)),
    ("spv.cross", Intrinsic(F::Cross)),
    ("spv.degrees", Intrinsic(F::Degrees)),
    ("spv.distance", Intrinsic(F::Distance)),
    ("spv.dot4add.i8packed", Intrinsic(F::SignedDot4Add)),
    ("spv.dot4add.u8packed", Intrinsic(F::UnsignedDot4Add)),
    ("spv.faceforward", Intrinsic(F::FaceForward)),
    ("spv.fdot", Intrinsic(F::Dot)),
    ("spv.sdot", Intrinsic(F::Dot)),
    ("spv.udot", Intrinsic(F::Dot)),
    ("spv.firstbitlow", Intrinsic(F::FirstBitLow)),
    ("spv.firstbitshigh", Intrinsic(F::SignedFirstBitHigh)),
    ("spv.firstbituhigh", Intrinsic(F::UnsignedFirstBitHigh)),
    ("spv.frac", Intrinsic(F::Frac)),
    ("spv.length", Intrinsic(F::Length)),
    ("spv.lerp", Intrinsic(F::Lerp)),
    ("spv.nclamp", Intrinsic(F::Clamp)),
    ("spv.sclamp", Intrinsic(F::SignedClamp)),
    ("spv.uclamp", Intrinsic(F::UnsignedClamp)),
    ("spv.normalize", Intrinsic(F::Normalize)),
    ("spv.radians", Intrinsic(F::Radians)),
    ("spv.reflect", Intrinsic(F::Reflect)),
    ("spv.refract", Intrinsic(F::Refract)),
    ("spv.saturate", Intrinsic(F::Saturate)),
    ("spv.sign", Intrinsic(F::Sign)),
    ("spv.smoothstep", Intrinsic(F::SmoothStep)),
    ("spv.step", Intrinsic(F::Step)),
    ("spv.unpackhalf2x16", Intrinsic(F::UnpackHalves)),
    ("spv.isinf", Stock("math.isinf", 1)),
    ("spv.isnan", Stock("math.isnan", 1)),
    ("spv.rsqrt", Stock("math.rsqrt", 1)),
    ("bitreverse", Intrinsic(F::ReverseBits)),
    ("abs", Stock("math.absi", 1)),
    ("acos", Stock("math.acos", 1)),
    ("asin", Stock("math.asin", 1)),
    ("atan", Stock("math.atan", 1)),
    ("atan2", Stock("math.atan2", 2)),
    ("ceil", Stock("math.ceil", 1)),
    ("copysign", Stock("math.copysign", 2)),
    ("cos", Stock("math.cos", 1)),
    ("cosh", Stock("math.cosh", 1)),
    ("ctlz", Stock("math.ctlz", 1)),
    ("ctpop", Stock("math.ctpop", 1)),
    ("cttz", Stock("math.cttz", 1)),
    ("exp", Stock("math.exp", 1)),
    ("exp2", Stock("math.exp2", 1)),
    ("fabs", Stock("math.absf", 1)),
    ("floor", Stock("math.floor", 1)),
    ("fma", Stock("math.fma", 3)),
    ("fmuladd", Stock("math.fma", 3)),
    ("log", Stock("math.log", 1)),
    ("log10", Stock("math.log10", 1)),
    ("log2", Stock("math.log2", 1)),
    ("nearbyint", Stock("math.roundeven", 1)),
    ("pow", Stock("math.powf", 2)),
    ("rint", Stock("math.roundeven", 1)),
    ("round", Stock("math.round", 1)),
    ("roundeven", Stock("math.roundeven", 1)),
    ("sin", Stock("math.sin", 1)),
    ("sinh", Stock("math.sinh", 1)),
    ("sqrt", Stock("math.sqrt", 1)),
    ("tan", Stock("math.tan", 1)),
    ("tanh", Stock("math.tanh", 1)),
    ("trunc", Stock("math.trunc", 1)),
    ("maximum", Stock("arith.maximumf", 2)),
    ("minimum", Stock("arith.minimumf", 2)),
    ("maximumnum", Stock("arith.maxnumf", 2)),
    ("minimumnum", Stock("arith.minnumf", 2)),
    ("maxnum", Stock("arith.maxnumf", 2)),
    ("minnum", Stock("arith.minnumf", 2)),
    ("smax", Stock("arith.maxsi", 2)),
    ("smin", Stock("arith.minsi", 2)),
    ("umax", Stock("arith.maxui", 2)),
    ("umin", Stock("arith.minui", 2)),
    ("vector.reduce.add", Reduce("arith.addi")),
    ("vector.reduce.mul", Reduce("arith.muli")),
    ("vector.reduce.and", Reduce("arith.andi")),
    ("vector.reduce.or", Reduce("arith.ori")),
    ("vector.reduce.xor", Reduce("arith.xori")),
    ("vector.reduce.smax", Reduce("arith.maxsi")),
    ("vector.reduce.smin", Reduce("arith.minsi")),
    ("vector.reduce.umax", Reduce("arith.maxui")),
    ("vector.reduce.umin", Reduce("arith.minui")),
    ("vector.reduce.fadd", Reduce("arith.addf")),
    ("vector.reduce.fmul", Reduce("arith.mulf")),
    ("vector.reduce.fmax", Reduce("arith.maxnumf")),
    ("vector.reduce.fmin", Reduce("arith.minnumf")),
    ("memcpy", Bulk),
    ("memmove", Bulk),
    ("memset", Bulk),
    ("experimental.convergence.loop", LoopToken),
    ("experimental.convergence.entry", Ignore),
    ("experimental.convergence.anchor", Ignore),
    ("experimental.noalias.scope.decl", Ignore),
    ("assume", Ignore),
    ("donothing", Ignore),
    ("sideeffect", Ignore),
    ("invariant.start", Ignore),
    ("invariant.end", Ignore),
    ("lifetime.start", Ignore),
    ("lifetime.end", Ignore),
    ("canonicalize", Identity),
    ("expect", Identity),
    ("threadlocal.address", Identity),
];

/// `None` for a function that is neither known nor defined.
pub fn of(callee: Val) -> Option<Rule> {
    if callee.name().starts_with("_Z20__spirv_SpecConstant") {
        return Some(SpecConstant);
    } else if callee.has_body() {
        return Some(Call);
    }
    // LLVM has checked the arguments of its own intrinsics. The others are checked here.
    let full = callee.name();
    let is_checked = callee.is_intrinsic();
    let name = llvm::unchecked_name(callee)
        .or(full.strip_prefix("llvm.").filter(|_| is_checked))
        .or(full.starts_with("__hlsl_").then_some(full))?;
    std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0)).find_map(|name| {
        match name.strip_prefix("dx.") {
            Some(own) => find(directx::RULES, own).or_else(|| find(RULES, &format!("spv.{own}"))),
            None => find(RULES, name).or_else(|| find(expansions::ALL, name).map(Expand)),
        }
    })
}

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, found)| found)
}

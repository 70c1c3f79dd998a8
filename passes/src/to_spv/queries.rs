//! What a shader can ask of the device, and tell the host.

use shale_define::{List, Rewrite, Value, decline};
use shale_hlsl as hlsl;
use shale_spv::{
    self as spv, Instruction, Opcode, Operand, operands,
    spirv::{Op, Scope},
};

use super::{Lowering, Rules};

/// Each read of an image, and its twin that also tells whether the texels are there.
const SPARSE: &[(Op, Op)] = &[
    (Op::ImageFetch, Op::ImageSparseFetch),
    (Op::ImageRead, Op::ImageSparseRead),
    (Op::ImageGather, Op::ImageSparseGather),
    (Op::ImageDrefGather, Op::ImageSparseDrefGather),
    (Op::ImageSampleImplicitLod, Op::ImageSparseSampleImplicitLod),
    (Op::ImageSampleExplicitLod, Op::ImageSparseSampleExplicitLod),
    (Op::ImageSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod),
    (Op::ImageSampleDrefExplicitLod, Op::ImageSparseSampleDrefExplicitLod),
];

pub fn add(rules: &mut Rules) {
    rules.add(is_resident).add(clock).add(print);
    rules.add(|op: hlsl::IsHelper, cx| {
        cx.give(op.result(), cx.op(Op::IsHelperInvocationEXT, cx.int(1), operands![]))
    });
}

/// The reads that a lowered texel was converted from or put together of.
fn reads(texel: Value) -> List<(Instruction, Op)> {
    let Some(instruction) = Instruction::defining(texel) else { return List::new() };
    match SPARSE.iter().find(|it| instruction.opcode() == it.0.into()) {
        Some(&(_, twin)) => List::from([(instruction, twin)]),
        None => {
            instruction.operands().iter().filter_map(|it| it.as_value()).flat_map(reads).collect()
        }
    }
}

fn is_resident<'c>(op: hlsl::IsResident<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (code, mut all) = (cx.int(32), None);
    for (read, twin) in reads(cx.value(op.texel())?) {
        let (symbol, texel) = (cx.types.fresh("Sparse"), read.value().ty());
        let members = [code, texel].map(|ty| spv::Member::new(ty, Default::default()));
        let pair =
            spv::Struct::build(&cx.types.declarations(), symbol, &members, &Default::default());
        cx.types.symbols.insert(*pair);
        let status = cx.extract(cx.op(twin, *pair.ty(), read.operands()), 0, code);
        let is_there = cx.op(Op::ImageSparseTexelsResident, cx.int(1), [status]);
        all = Some(all.map_or(is_there, |others| cx.same(Op::LogicalAnd, &[others, is_there])));
    }
    all.map_or_else(
        || decline("its texel is not read from an image"),
        |all| cx.give(op.result(), all),
    )
}

fn clock<'c>(op: hlsl::Clock<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let scope = if op.device() { Scope::Device } else { Scope::Subgroup };
    cx.give(op.ticks(), cx.op(Op::ReadClockKHR, cx.int(64), operands![scope]))
}

fn print<'c>(op: hlsl::Print<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let symbol = cx.types.fresh("format");
    spv::Global::build(&cx.types.declarations(), symbol, Op::String, None, operands![op.format()]);
    let opcode = Opcode::from_name("NonSemantic.DebugPrintf").expect("the grammar has it");
    let values = cx.values(op.values())?.into_iter().map(Operand::from);
    spv::emit(cx, opcode, None, operands![symbol].into_iter().chain(values));
    Ok(())
}

//! Linear algebra. A matrix's rows are SPIR-V's columns, so the sides of a product swap.

use shale_define::Rewrite;
use shale_hlsl as hlsl;
use shale_spv::spirv::{GlslStd450Op as Gl, Op};

use super::{
    Lowering, Rules,
    arithmetic::{Recipe, follow},
};

pub fn add(rules: &mut Rules) {
    rules.add(product);
    rules.add(|op: hlsl::Transpose, cx| follow(Recipe::Core(Op::Transpose), *op, cx));
    rules.add(|op: hlsl::Determinant, cx| follow(Recipe::Glsl(Gl::Determinant), *op, cx));
}

fn product<'c>(op: hlsl::Product<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let opcode = match [op.left(), op.right()].map(|side| side.ty().is::<hlsl::Matrix>()) {
        [false, _] => Op::MatrixTimesVector,
        [_, false] => Op::VectorTimesMatrix,
        _ => Op::MatrixTimesMatrix,
    };
    let (sides, ty) = (cx.values([op.right(), op.left()])?, cx.type_of(op.result())?);
    let result = cx.op(opcode, ty, sides);
    super::arithmetic::keep_precise(*op, result);
    cx.give(op.result(), result)
}

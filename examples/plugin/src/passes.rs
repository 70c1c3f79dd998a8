//! Into the `blend` dialect, and out of it.

use shale_define::{
    Module, Op, Options, Pass, PassOption, Patterns, Result, Rewrite, Rewriter, Value, decline,
    stock::arith,
};

use crate::dialect::Mix;

pub static RAISE: Pass = Pass {
    name: "raise-to-blend",
    summary: "Find interpolations that are written out",
    options: &[],
    run: |module, _| {
        let mut patterns = Patterns::new(module.context());
        patterns.add_named("arith.addf", raise_mix);
        patterns.apply_greedily(module.op(), &mut Rewriter::new(module.context()))
    },
};

/// `start + weight * (end - start)` is a mix.
fn raise_mix<'c>(sum: Op<'c>, rewriter: &mut Rewriter<'c>) -> Rewrite {
    let start = sum.operand(0);
    let Some([weight, span]) = operands_of(sum.operand(1), "arith.mulf") else {
        return decline("the second term is not a product");
    };
    match operands_of(span, "arith.subf") {
        Some([end, from]) if from == start => {
            rewriter.replace(sum, [Mix::build(rewriter, start, end, weight).value()])
        }
        _ => decline("the product is not of a distance from the first term"),
    }
}

fn operands_of<'c>(value: Value<'c>, name: &str) -> Option<[Value<'c>; 2]> {
    value.op().filter(|op| op.is_named(name)).map(|op| [op.operand(0), op.operand(1)])
}

pub static LOWER: Pass = Pass {
    name: "lower-blend",
    summary: "Turn the blend dialect into arithmetic",
    options: &[PassOption { name: "fuse", help: "use a fused multiply-add" }],
    run: lower,
};

fn lower(module: &Module, options: &Options) -> Result<()> {
    let fuses = options.get("fuse")?.unwrap_or(false);
    let mut patterns = Patterns::new(module.context());
    patterns.add(move |mix, rewriter| lower_mix(mix, rewriter, fuses));
    patterns.apply_once(module.op(), &mut Rewriter::new(module.context()))
}

fn lower_mix<'c>(mix: Mix<'c>, rewriter: &mut Rewriter<'c>, fuses: bool) -> Rewrite {
    let build = |name, operands: &[_]| arith::apply(rewriter, name, operands);
    let span = build("arith.subf", &[mix.end(), mix.start()]);
    let value = match fuses {
        true => build("math.fma", &[mix.weight(), span, mix.start()]),
        false => build("arith.addf", &[mix.start(), build("arith.mulf", &[mix.weight(), span])]),
    };
    rewriter.replace(mix, [value])
}

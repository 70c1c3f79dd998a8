//! An integer of an odd width becomes an i32 or an i64 whose spare bits are zero.

use rustc_hash::FxHashMap;
use shale_define::{
    Builder, List, Op, Result, Type, Value, ensure,
    stock::{
        arith::{self, IntegerPredicate, apply},
        cf,
        func::Func,
    },
};

/// The ops that read their operands as signed.
const SIGNED: &[&str] = &[
    "arith.divsi",
    "arith.remsi",
    "arith.shrsi",
    "arith.maxsi",
    "arith.minsi",
    "arith.extsi",
    "arith.sitofp",
    "math.absi",
];

/// The ops for which the width matters in other ways.
const REFUSED: &[&str] =
    &["arith.mulsi_extended", "arith.mului_extended", "arith.addui_extended", "arith.bitcast"];

pub fn is_odd(ty: Type) -> bool {
    ty.scalar().is_integer() && !matches!(ty.scalar().width(), Some(1 | 8 | 16 | 32 | 64))
}

fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

pub fn widen(function: Func) -> Result<()> {
    let ops: Vec<_> = function.blocks().ops().collect();
    let arguments = function.blocks().blocks().skip(1).flat_map(|block| block.arguments());
    // The width that each value had.
    let mut widths = FxHashMap::default();
    for value in
        arguments.chain(ops.iter().flat_map(|op| op.results())).filter(|value| is_odd(value.ty()))
    {
        let (ty, width) = (value.ty(), value.ty().scalar().width().unwrap_or(0));
        ensure!((1..64).contains(&width), value, "integers of {width} bits are not supported");
        value.set_type(ty.with_scalar(Type::int(ty.context(), width.next_multiple_of(32))));
        widths.insert(value, width);
    }
    for op in ops {
        if op.operands().chain(op.results()).any(|value| widths.contains_key(&value)) {
            let is_plain =
                matches!(op.name().split('.').next(), Some("arith" | "cf" | "vector" | "ub"))
                    || op.is_named("math.ctpop")
                    || op.is_named("math.absi");
            ensure!(
                is_plain && !REFUSED.contains(&op.name()),
                op,
                "is not supported on integers of an odd width"
            );
            repair(op, &mut widths);
        }
    }
    Ok(())
}

fn repair<'c>(op: Op<'c>, widths: &mut FxHashMap<Value<'c>, u32>) {
    let builder = Builder::before(op);
    let signed = IntegerPredicate::Slt as u32..=IntegerPredicate::Sge as u32;
    let is_signed = SIGNED.contains(&op.name())
        || op.cast::<arith::CmpI>().is_some_and(|it| signed.contains(&it.predicate()));
    for (index, operand) in op.operands().enumerate() {
        if let Some(&width) = widths
            .get(&operand)
            .filter(|_| is_signed && !(op.is_named("arith.shrsi") && index == 1))
        {
            let sign = arith::bits(&builder, operand.ty(), 1 << (width - 1));
            op.set_operand(
                index,
                apply(
                    &builder,
                    "arith.subi",
                    &[apply(&builder, "arith.xori", &[operand, sign]), sign],
                ),
            );
        }
    }
    if let Some(switch) = op.cast::<cf::Switch>() {
        cf::switch(&builder, switch.selector(), &switch.cases(), &Vec::from_iter(op.edges()));
        return op.erase();
    }
    let Some(result) = op.results().next() else { return };
    let (ty, width) = (result.ty(), widths.get(&result).copied());
    let value = if let Some(constant) = op.cast::<arith::Constant>() {
        let lanes =
            constant.value().as_elements().unwrap_or_else(|| List::from_elem(constant.value(), 1));
        let lanes: List<_> = lanes
            .iter()
            .map(|lane| arith::bits(&builder, ty.scalar(), lane.as_bits().unwrap_or(0)))
            .collect();
        shale_hlsl::join(&builder, ty, &lanes)
    } else if ["arith.trunci", "arith.extui", "arith.extsi"].contains(&op.name()) {
        arith::resize(&builder, op.operand(0), ty.scalar().width().unwrap_or(32), is_signed)
    } else {
        builder.copy(op).result(0)
    };
    let value = width.map_or(value, |width| {
        apply(&builder, "arith.andi", &[value, arith::bits(&builder, ty, mask(width))])
    });
    widths.extend(width.map(|width| (value, width)));
    op.replace_with(value);
}

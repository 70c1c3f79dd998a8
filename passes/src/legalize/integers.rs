//! An integer of an odd width becomes an i32 or an i64 whose spare bits are zero.

use rustc_hash::FxHashMap;
use shale_define::{
    Builder, List, Op, Result, Type, ensure,
    stock::{
        arith::{self, IntegerPredicate, apply},
        cf,
        func::Func,
    },
};

/// The ops that read their operands as signed.
const SIGNED: &[&str] = &[
    "arith.divsi",
    "arith.ceildivsi",
    "arith.floordivsi",
    "arith.remsi",
    "arith.shrsi",
    "arith.maxsi",
    "arith.minsi",
    "arith.extsi",
    "arith.index_cast",
    "arith.sitofp",
    "math.absi",
];

/// The ops for which the width matters in other ways.
const REFUSED: &[&str] = &[
    "arith.mulsi_extended",
    "arith.mului_extended",
    "arith.addui_extended",
    "arith.bitcast",
    "vector.bitcast",
    "vector.reduction",
];

pub fn is_odd(ty: Type) -> bool {
    ty.scalar().is_integer() && !matches!(ty.scalar().width(), Some(1 | 8 | 16 | 32 | 64))
}

fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

pub fn widen<'c>(function: Func<'c>) -> Result<()> {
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
    let widths_of = |op: Op<'c>| {
        List::from_iter(op.operands().chain(op.results()).map(|it| widths.get(&it).copied()))
    };
    let affected: Vec<_> = ops
        .into_iter()
        .map(|op| (op, widths_of(op)))
        .filter(|(_, it)| it.iter().any(Option::is_some))
        .collect();
    for (op, widths) in affected {
        let is_plain =
            matches!(op.name().split('.').next(), Some("arith" | "cf" | "vector" | "ub"))
                || op.is_named("math.ctpop")
                || op.is_named("math.absi");
        ensure!(
            is_plain && !REFUSED.contains(&op.name()),
            op,
            "is not supported on integers of an odd width"
        );
        repair(op, &widths);
    }
    Ok(())
}

/// `widths` has the odd width, if any, that each operand and then the result had.
fn repair(op: Op, widths: &[Option<u32>]) {
    let builder = Builder::before(op);
    let signed = IntegerPredicate::Slt as u32..=IntegerPredicate::Sge as u32;
    let is_signed = SIGNED.contains(&op.name())
        || op.cast::<arith::CmpI>().is_some_and(|it| signed.contains(&it.predicate()));
    for (index, operand) in op.operands().enumerate() {
        if let Some(width) =
            widths[index].filter(|_| is_signed && !(op.is_named("arith.shrsi") && index == 1))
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
        cf::switch(&builder, switch.selector(), &switch.cases(), &Vec::from_iter(op.edges()))
            .set(shale_hlsl::HINT, op.attribute(shale_hlsl::HINT));
        return op.erase();
    }
    let Some(result) = op.results().next() else { return };
    let (ty, width) = (result.ty(), widths[op.operand_count()]);
    let value = if let Some(constant) = op.cast::<arith::Constant>() {
        let lanes =
            constant.value().as_elements().unwrap_or_else(|| List::from([constant.value()]));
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
    op.replace_with(value);
}

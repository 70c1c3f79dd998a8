//! LLVM turns a choice between two members into a choice between their offsets in bytes. That says
//! nothing of a path, so it becomes a choice between addresses again.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use shale_define::{
    Builder, Value,
    stock::{arith, func::Func},
};
use shale_hlsl::Offset;

use crate::edit;

/// Each choice may become a branch, so this many values at most are looked at.
const MOST_VALUES: usize = 64;

pub fn choose_addresses(function: Func) {
    let incoming = LazyCell::new(|| edit::incoming_edges(function.blocks()));
    for offset in edit::all::<Offset>(function.blocks()) {
        let Some(index) =
            offset.index().filter(|it| offset.bytes() == 1 && it.constant().is_none())
        else {
            continue;
        };
        let Some(amounts) = constants(index, &incoming) else { continue };
        let builder = Builder::before(*offset);
        let moved = |bytes| Offset::build(&builder, offset.base(), None, bytes, false).address();
        let chosen = amounts[1..].iter().fold(moved(amounts[0]), |other, &bytes| {
            let is_it = arith::compare(
                &builder,
                arith::IntegerPredicate::Eq,
                index,
                arith::i32(&builder, bytes),
            );
            arith::select(&builder, is_it, moved(bytes), other)
        });
        offset.address().replace_uses(chosen);
        offset.erase();
    }
}

/// The values that `index` can have, if it is only ever a choice between constants.
fn constants<'c>(index: Value<'c>, incoming: &edit::Incoming<'c>) -> Option<Vec<i64>> {
    let (mut work, mut seen, mut found) = (vec![index], FxHashSet::default(), Vec::new());
    while let Some(value) = work.pop() {
        (seen.len() < MOST_VALUES && value.ty().width()? >= 32).then_some(())?;
        match (value.as_int(), value.op()) {
            _ if !seen.insert(value) => {}
            (Some(bytes), _) => found.push(i32::try_from(bytes).ok()?.into()),
            (_, None) => work.extend(edit::arriving(value, incoming)?),
            (_, Some(op)) => match op.name() {
                "arith.select" => work.extend(op.operands().skip(1)),
                "arith.trunci" | "arith.extsi" | "arith.extui" => work.push(op.operand(0)),
                "ub.poison" => {}
                _ => return None,
            },
        }
    }
    found.sort_unstable();
    found.dedup();
    (!found.is_empty()).then_some(found)
}

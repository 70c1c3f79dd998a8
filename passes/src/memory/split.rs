//! Splits locals into their parts, so that each part can be promoted.

use rustc_hash::FxHashMap;
use shale_define::{
    Builder, List, Op, Type, Use, Value,
    stock::{
        arith::{self, IntegerPredicate},
        func::Func,
        vector::{self, Lane},
    },
};
use shale_hlsl::{self as hlsl, Aggregate, Index, Load, Local, MemberPtr, Store};

use super::promote::is_access;
use crate::edit;

/// A longer array stays whole if it is also loaded or stored as a whole.
const LONGEST: usize = 256;

pub fn split(function: Func) {
    let mut work = edit::all::<Local>(function.blocks());
    while let Some(local) = work.pop() {
        if local.ty().as_vector().is_some() {
            access_whole_vector(local);
        } else if local.ty().is::<Aggregate>() {
            work.extend(split_aggregate(local));
        }
    }
}

/// Turns the accesses to a vector's lanes into accesses to all of it.
fn access_whole_vector(local: Local) {
    let uses = local.pointer().uses();
    let lanes: List<Index> = uses.iter().filter_map(|at| at.op.cast()).collect();
    let is_plain = |at: Use| {
        is_access(at)
            || at
                .op
                .cast::<Index>()
                .is_some_and(|it| it.pointer().uses().into_iter().all(is_access))
    };
    if !uses.into_iter().all(is_plain) {
        return;
    }
    for lane in lanes {
        for Use { op: access, .. } in lane.pointer().uses() {
            let builder = Builder::before(access);
            let whole = Load::build(&builder, local.pointer()).value();
            let lane = match lane
                .index()
                .as_int()
                .filter(|&it| (0..whole.ty().lanes() as i64).contains(&it))
            {
                Some(fixed) => Lane::Fixed(fixed as usize),
                None => Lane::Dynamic(arith::cast(
                    &builder,
                    "arith.index_castui",
                    lane.index(),
                    Type::index(builder.context()),
                )),
            };
            match access.cast::<Store>() {
                Some(store) => {
                    _ = Store::build(
                        &builder,
                        local.pointer(),
                        vector::insert(&builder, store.value(), whole, lane),
                    )
                }
                None => access.result(0).replace_uses(vector::extract(&builder, whole, lane)),
            }
            access.erase();
        }
        lane.erase();
    }
}

/// Which part `op` points to, if that is known.
fn fixed_part(op: Op, count: usize) -> Option<usize> {
    let member = op.cast::<MemberPtr>().map(|it| it.member() as usize);
    member
        .or_else(|| op.cast::<Index>()?.index().as_int()?.try_into().ok())
        .filter(|&part| part < count)
}

fn split_aggregate(local: Local) -> Vec<Local> {
    let (ty, uses) = (local.ty(), local.pointer().uses());
    let (count, must_split) = (hlsl::part_count(ty), hlsl::holds_reference(ty));
    let is_fixed = |at: &Use| fixed_part(at.op, count).is_some();
    let can_rewrite = |at: &Use| {
        is_fixed(at)
            || (is_access(*at) && (must_split || count <= LONGEST))
            || (must_split && at.op.is::<Index>())
    };
    if !uses.iter().all(can_rewrite) || !(must_split || uses.iter().any(is_fixed)) {
        return Vec::new();
    }
    let (mut made, mut parts) = (Vec::new(), FxHashMap::default());
    let mut part = |index: usize| -> Value {
        *parts.entry(index).or_insert_with(|| {
            made.push(Local::build(
                &Builder::before(*local),
                hlsl::part(ty, index).expect("the part exists"),
            ));
            made[made.len() - 1].pointer()
        })
    };
    for Use { op, .. } in uses {
        let builder = Builder::before(op);
        if let Some(index) = fixed_part(op, count) {
            op.replace_with(part(index));
        } else if let Some(store) = op.cast::<Store>() {
            for (index, value) in hlsl::split(&builder, store.value()).into_iter().enumerate() {
                Store::build(&builder, part(index), value);
            }
            op.erase();
        } else if let Some(element) = op.cast::<Index>() {
            // Handles cannot stay in memory, so an index into them becomes a choice of pointer.
            let first = part(0);
            op.replace_with((1..count).fold(first, |others, index| {
                let is_this = arith::compare(
                    &builder,
                    IntegerPredicate::Eq,
                    element.index(),
                    arith::i32(&builder, index as i64),
                );
                arith::select(&builder, is_this, part(index), others)
            }));
        } else {
            let values: List<_> =
                (0..count).map(|index| Load::build(&builder, part(index)).value()).collect();
            op.replace_with(hlsl::join(&builder, op.result(0).ty(), &values));
        }
    }
    local.erase();
    made
}

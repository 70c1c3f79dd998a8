//! Ops that are out of the IR, but stay allocated so that a stale handle does no harm.

use std::{
    cell::{Cell, RefCell},
    mem::ManuallyDrop,
};

use rustc_hash::FxHashSet;

use crate::{
    Context, Location, Module, Op, Region,
    ffi::{MlirOperation, call},
};

thread_local! {
    static ERASED: RefCell<Vec<MlirOperation>> = const { RefCell::new(Vec::new()) };
    /// The one among them that takes erased blocks.
    static HOLDER: Cell<Option<MlirOperation>> = const { Cell::new(None) };
}

pub(super) fn keep(op: Op) {
    ERASED.with_borrow_mut(|erased| erased.push(op.raw()));
}

/// A region that is freed with the erased ops.
pub(super) fn region(location: Location) -> Region {
    let known = HOLDER.get().map(Op::wrap).filter(|it| it.context() == location.context());
    let holder = known.unwrap_or_else(|| {
        let holder = ManuallyDrop::new(Module::new(location)).op();
        keep(holder);
        holder
    });
    HOLDER.set(Some(holder.raw()));
    holder.region(0)
}

/// An op that was put back in a block belongs to that block again, and may be freed with it.
pub(super) fn release_restored() {
    ERASED.with_borrow_mut(|erased| erased.retain(|&op| Op::wrap(op).block().is_none()));
}

/// Runs `pass`, and frees what it has erased. What was erased before stays.
pub(crate) fn free_after<T>(pass: impl FnOnce() -> T) -> T {
    release_restored();
    let before = ERASED.with_borrow(Vec::len);
    let outcome = pass();
    free(ERASED.with_borrow_mut(|erased| {
        let own = erased.split_off(before.min(erased.len()));
        // The pass may have put back an earlier one, and then erased it or an op around it.
        let earlier = FxHashSet::from_iter(erased.iter().map(|op| op.ptr));
        erased.retain(|&op| Op::wrap(op).block().is_none());
        let is_its = |op: &MlirOperation| !earlier.contains(&op.ptr);
        own.into_iter().filter(is_its).collect()
    }));
    outcome
}

pub(super) fn free_all_of(context: Context) {
    let is_its = |op: &mut MlirOperation| Op::wrap(*op).context() == context;
    free(ERASED.with_borrow_mut(|erased| erased.extract_if(.., is_its).collect()));
}

fn free(mut ops: Vec<MlirOperation>) {
    HOLDER.set(None);
    ops.retain(|&op| Op::wrap(op).block().is_none());
    ops.sort_unstable_by_key(|op| op.ptr);
    ops.dedup_by_key(|op| op.ptr);
    ops.into_iter().for_each(|op| call!(shaleOpFree(op)));
}

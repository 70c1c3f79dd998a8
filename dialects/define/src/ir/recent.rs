//! What MLIR's tables, and the checks of shapes, last gave this thread's newest session. Asking takes
//! several hundred instructions, and a compilation asks the same few things all the time.

use std::{cell::Cell, ffi::c_void, hash::BuildHasher, ptr};

use rustc_hash::FxBuildHasher;

use super::shape;
use crate::{Context, Result};

const SLOTS: usize = 256;

/// What is asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// By the hash of its text, so the answer may be another string.
    String(u64),
    /// By its type and its bits.
    Number(*const c_void, u64),
    /// The registered name of a definition.
    Op(*const c_void),
}

type Answer = *const c_void;

/// The address of a check, and a shape.
type Checked = (*const c_void, shape::Parts);

thread_local! {
    static OWNER: Cell<*mut c_void> = const { Cell::new(ptr::null_mut()) };
    static RECENT: [Cell<Option<(Key, Answer)>>; SLOTS] = const { [const { Cell::new(None) }; SLOTS] };
    static PASSED: [Cell<Option<Checked>>; SLOTS] = const { [const { Cell::new(None) }; SLOTS] };
}

/// The answer to `key`, from `ask` unless it is at hand. It must live as long as the context.
#[inline]
pub(crate) fn recall(context: Context, key: Key, ask: impl FnOnce() -> Answer) -> Answer {
    if OWNER.get() != context.raw().ptr {
        return ask();
    }
    RECENT.with(|slots| {
        let slot = &slots[FxBuildHasher.hash_one(key) as usize % SLOTS];
        match slot.get() {
            Some((held, answer)) if held == key => answer,
            _ => {
                let answer = ask();
                slot.set(Some((key, answer)));
                answer
            }
        }
    })
}

/// Runs `check` unless it is known to pass.
#[inline]
pub(super) fn pass_once(
    context: Context,
    key: Checked,
    check: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if OWNER.get() != context.raw().ptr {
        return check();
    }
    PASSED.with(|slots| {
        let slot = &slots[FxBuildHasher.hash_one(key) as usize % SLOTS];
        if slot.get() != Some(key) {
            check()?;
            slot.set(Some(key));
        }
        Ok(())
    })
}

pub(super) fn begin(context: Context) {
    OWNER.set(context.raw().ptr);
    RECENT.with(|slots| slots.iter().for_each(|slot| slot.set(None)));
    PASSED.with(|slots| slots.iter().for_each(|slot| slot.set(None)));
}

pub(super) fn end(context: Context) {
    if OWNER.get() == context.raw().ptr {
        OWNER.set(ptr::null_mut());
    }
}

//! Turns the crashes that bad input causes inside MLIR and LLVM into errors.
//!
//! Their parsers recurse without a limit, also along names, which no scan of the text can follow.
//! Their readers of bytecode and bitcode trust much of what they read.

#![allow(unsafe_code)]

use std::{
    cell::Cell,
    ffi::c_void,
    os::fd::{AsRawFd, BorrowedFd, RawFd},
    ptr,
    sync::Once,
};

/// A fault within this many bytes below the work's first frame is a stack overflow.
const DEEPEST_STACK: usize = 1 << 27;

/// What a thread is working on. The pointer is valid for as long as the thread holds this.
#[derive(Clone, Copy)]
struct Work {
    file: *const str,
    stack_top: usize,
    is_decoding: bool,
}

thread_local! {
    static WORK: Cell<Option<Work>> = const { Cell::new(None) };
    static LAST_WORDS: Cell<Option<RawFd>> = const { Cell::new(None) };
}

/// The byte that [`spare_process`] writes.
pub(crate) const LOST: u8 = u8::MAX;

/// Within `work`, a crash that is blamed on a file stops only this thread, which writes [`LOST`].
pub(crate) fn spare_process(to: BorrowedFd, work: impl FnOnce()) {
    LAST_WORDS.set(Some(to.as_raw_fd()));
    work();
    LAST_WORDS.set(None);
}

/// Puts back the outer work, after a panic too.
struct Restore(Option<Work>);

impl Drop for Restore {
    fn drop(&mut self) {
        WORK.set(self.0);
    }
}

/// Runs `work`. If that runs out of stack or memory, the process ends with an error about `file`,
/// or within [`spare_process`] the thread does.
pub(crate) fn guard<T>(file: &str, work: impl FnOnce() -> T) -> T {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(install);
    let outer = Restore(WORK.get());
    WORK.set(Some(Work { file, stack_top: (&raw const outer).addr(), is_decoding: false }));
    work()
}

/// Within [`guard`], any crash of `work` means that the file is damaged.
pub(crate) fn decoding<T>(work: impl FnOnce() -> T) -> T {
    let outer = Restore(WORK.get());
    WORK.set(outer.0.map(|outer| Work { is_decoding: true, ..outer }));
    work()
}

fn install() {
    for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT, libc::SIGILL, libc::SIGTRAP] {
        // SAFETY: zeros are a valid `sigaction`, and Rust gives each thread an alternate stack.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = (report as *const ()).addr();
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }
}

extern "C" fn report(signal: libc::c_int, details: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the kernel passes the details, and all of these calls are allowed in a handler.
    unsafe {
        let fault = (*details).si_addr().addr();
        let blame = WORK.get().and_then(|work| {
            let depth = work.stack_top.wrapping_sub(fault);
            let why = match signal {
                libc::SIGSEGV if depth < DEEPEST_STACK => "this input is nested too deeply\n",
                _ if work.is_decoding => "this file is damaged\n",
                // LLVM and Rust say why they abort, which is mostly for lack of memory.
                libc::SIGABRT => "gave up on this input, for the reason above\n",
                _ => return None,
            };
            Some((work.file, why))
        });
        let Some((file, why)) = blame else {
            // The fault is Shale's, so it must show as the crash that it is.
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
            return;
        };
        for part in [&*file, ": error: ", why] {
            libc::write(libc::STDERR_FILENO, part.as_ptr().cast(), part.len());
        }
        let Some(listener) = LAST_WORDS.get() else { libc::_exit(1) };
        libc::write(listener, [LOST].as_ptr().cast(), 1);
        // Its frames can neither go on nor be unwound.
        loop {
            libc::pause();
        }
    }
}

//! Runs code that may crash in a process of its own.

use std::{
    io::{self, Read, Write},
    os::fd::AsRawFd,
};

use crate::{Diagnostic, Located, Position, Result, ffi::hooks};

/// After this many seconds the work counts as hung.
const PATIENCE: u32 = 120;

/// Runs `work` on a copy of this process, which sees all of the IR and changes none of it.
/// `what` names the work in the error for a crash, which is reported at `at`.
pub fn isolate(
    what: &str,
    at: &impl Located,
    work: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let cannot_run = |why: io::Error| at.error(format!("cannot run {what}: {why}"));
    let (mut from_child, mut to_parent) = io::pipe().map_err(cannot_run)?;
    // SAFETY: the child touches only this thread's context and the allocator, and never returns.
    let child = unsafe { libc::fork() };
    if child == 0 {
        quieten();
        let reply = hooks::guard(work).map(encode).unwrap_or_default();
        let is_sent = to_parent.write_all(&reply).is_ok();
        // SAFETY: this skips the exit handlers and the buffers, which are the parent's.
        unsafe { libc::_exit(i32::from(!is_sent)) }
    } else if child < 0 {
        return Err(cannot_run(io::Error::last_os_error()));
    }
    drop(to_parent);
    let (mut reply, mut status) = (Vec::new(), 0);
    let received = from_child.read_to_end(&mut reply);
    // SAFETY: `child` is ours, and `status` outlives the call.
    unsafe { libc::waitpid(child, &mut status, 0) };
    received.map_err(cannot_run)?;
    decode(reply).filter(|_| status == 0).unwrap_or_else(|| {
        let is_hung = libc::WIFSIGNALED(status) && libc::WTERMSIG(status) == libc::SIGALRM;
        Err(at.error(format!("{what} {} on this module", if is_hung { "hung" } else { "crashed" })))
    })
}

/// A crash in the child leaves no core file and prints nothing.
fn quieten() {
    let sink = std::fs::File::options().write(true).open("/dev/null");
    // SAFETY: these calls change only this process's limits, signals and standard error.
    unsafe {
        libc::signal(libc::SIGSEGV, libc::SIG_DFL);
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        libc::alarm(PATIENCE);
        sink.iter().for_each(|sink| _ = libc::dup2(sink.as_raw_fd(), libc::STDERR_FILENO));
    }
}

/// The output, or an error's fields with zeros between them. The last byte says which.
fn encode(outcome: Result<Vec<u8>>) -> Vec<u8> {
    let is_ok = outcome.is_ok();
    let mut reply = outcome.unwrap_or_else(|error| {
        let Position { file, line, column } =
            error.position.unwrap_or(Position { file: String::new(), line: 0, column: 0 });
        let related = String::from_iter(error.related.iter().map(|it| format!("\n{it}")));
        format!("{line}\0{column}\0{file}\0{}{related}", error.message).into_bytes()
    });
    reply.push(is_ok.into());
    reply
}

fn decode(mut reply: Vec<u8>) -> Option<Result<Vec<u8>>> {
    if reply.pop()? != 0 {
        return Some(Ok(reply));
    }
    let reply = String::from_utf8_lossy(&reply);
    let [line, column, file, message] =
        reply.splitn(4, '\0').collect::<Vec<_>>().try_into().ok()?;
    let position =
        Position { file: file.to_owned(), line: line.parse().ok()?, column: column.parse().ok()? };
    Some(Err(Diagnostic {
        position: Some(position).filter(|_| !file.is_empty()),
        ..Diagnostic::error(message)
    }))
}

//! Runs code that may crash in a process of its own.

use std::{
    io::{self, PipeReader, Read, Write},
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
    Isolated::start(what, at, work)?.finish()
}

/// Work that [`isolate`] would wait for. Meanwhile this process can do something else.
pub struct Isolated<'a, L> {
    what: &'a str,
    at: &'a L,
    /// Until it has been waited for.
    child: Option<libc::pid_t>,
    reply: PipeReader,
}

fn cannot_run(what: &str, at: &impl Located, why: io::Error) -> Diagnostic {
    at.error(format!("cannot run {what}: {why}"))
}

impl<'a, L: Located> Isolated<'a, L> {
    pub fn start(what: &'a str, at: &'a L, work: impl FnOnce() -> Result<Vec<u8>>) -> Result<Self> {
        let (reply, mut to_parent) = io::pipe().map_err(|why| cannot_run(what, at, why))?;
        // SAFETY: the child touches only this thread's context and the allocator, and never returns.
        match unsafe { libc::fork() } {
            ..0 => Err(cannot_run(what, at, io::Error::last_os_error())),
            0 => {
                quieten();
                let reply = hooks::guard(work).map_or_default(encode);
                let is_sent = to_parent.write_all(&reply).is_ok();
                // SAFETY: this skips the exit handlers and the buffers, which are the parent's.
                unsafe { libc::_exit(i32::from(!is_sent)) }
            }
            child => Ok(Self { what, at, child: Some(child), reply }),
        }
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        let (what, at, mut reply) = (self.what, self.at, Vec::new());
        self.reply.read_to_end(&mut reply).map_err(|why| cannot_run(what, at, why))?;
        let status = self.child.take().map_or(0, wait);
        decode(reply).filter(|_| status == 0).unwrap_or_else(|| {
            let is_hung = libc::WIFSIGNALED(status) && libc::WTERMSIG(status) == libc::SIGALRM;
            let fate = if is_hung { "hung" } else { "crashed" };
            Err(at.error(format!("{what} {fate} on this module")))
        })
    }
}

impl<L> Drop for Isolated<'_, L> {
    fn drop(&mut self) {
        if let Some(child) = self.child {
            // SAFETY: nobody has waited for `child`, so the number is still its own.
            unsafe { libc::kill(child, libc::SIGKILL) };
            wait(child);
        }
    }
}

fn wait(child: libc::pid_t) -> i32 {
    let mut status = 0;
    // SAFETY: `child` is ours, and `status` outlives the call.
    unsafe { libc::waitpid(child, &mut status, 0) };
    status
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
        position: (!file.is_empty()).then_some(position),
        ..Diagnostic::error(message)
    }))
}

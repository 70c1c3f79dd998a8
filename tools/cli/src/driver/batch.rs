//! Many files on all cores. A file that crashes MLIR or LLVM costs its thread, and no other file.

use std::{
    io::{self, PipeWriter, Read, Write},
    os::fd::AsFd,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use indicatif::{ProgressBar, ProgressStyle};
use shale_define::{Dialect, Session};

use crate::crash;

/// As much as the main thread has, so that a file compiles in a batch if it does alone.
const STACK: usize = 8 << 20;

/// A session keeps each location that it has seen, and a new one takes a tenth of a small file's time.
const FILES_A_SESSION: usize = 8;

/// What a thread writes to the pipe for each file, unless [`crash::LOST`] is written for it.
const DONE: u8 = 0;
const FAILED: u8 = 1;

struct Batch<F> {
    total: usize,
    next: AtomicUsize,
    dialects: Vec<&'static Dialect>,
    progress: ProgressBar,
    outcomes: PipeWriter,
    compile: F,
}

/// Calls `compile` with each number below `total`, and counts the calls that fail.
pub(super) fn run(
    total: usize,
    jobs: Option<usize>,
    dialects: Vec<&'static Dialect>,
    compile: impl Fn(usize, &Session, &ProgressBar) -> bool + Send + Sync + 'static,
) -> io::Result<usize> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}").expect("a valid template");
    let progress = ProgressBar::new(total as u64).with_style(style);
    let ((mut reports, outcomes), next) = (io::pipe()?, AtomicUsize::new(0));
    let batch = Arc::new(Batch { total, next, dialects, progress, outcomes, compile });
    let start_thread = || {
        let batch = Arc::clone(&batch);
        thread::Builder::new().stack_size(STACK).spawn(move || batch.work()).map(drop)
    };
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = jobs.filter(|&jobs| jobs > 0).unwrap_or_else(cores);
    (0..threads.min(total)).try_for_each(|_| start_thread())?;

    let (mut failures, mut outcome) = (0, [DONE]);
    for _ in 0..total {
        reports.read_exact(&mut outcome)?;
        batch.progress.inc(1);
        failures += usize::from(outcome != [DONE]);
        if outcome == [crash::LOST] {
            start_thread()?;
        }
    }
    batch.progress.finish_and_clear();
    Ok(failures)
}

impl<F: Fn(usize, &Session, &ProgressBar) -> bool> Batch<F> {
    fn work(&self) {
        let take = || Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&it| it < self.total);
        crash::spare_process(self.outcomes.as_fd(), || {
            while let Some(first) = take() {
                let session = Session::new(&self.dialects);
                for number in
                    [first].into_iter().chain(std::iter::from_fn(take)).take(FILES_A_SESSION)
                {
                    let compile = || (self.compile)(number, &session, &self.progress);
                    let is_done = catch_unwind(AssertUnwindSafe(compile)).unwrap_or(false);
                    // Nobody reads any more if this fails.
                    _ = (&self.outcomes).write_all(&[if is_done { DONE } else { FAILED }]);
                }
            }
        });
    }
}

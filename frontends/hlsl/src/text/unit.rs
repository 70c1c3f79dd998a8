//! What all phases of one compilation share: the arena, the files and the diagnostics.

use std::cell::{Cell, OnceCell, RefCell};

use bumpalo::Bump;
use shale_define::{Diagnostic, Position, Severity};

use crate::limits;

/// A byte of the source, counted through all files in the order that they were opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct At(pub u32);

/// A failure whose message the [`Unit`] has already.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Result<T = ()> = std::result::Result<T, Reported>;

/// Returns the error that `$reporter.error` makes of a formatted message.
macro_rules! fail {
    ($reporter:expr, $($message:tt)+) => {
        return Err($reporter.error(format!($($message)+)))
    };
}
pub(crate) use fail;

struct File<'a> {
    name: &'a str,
    text: &'a str,
    start: At,
    included_at: Option<At>,
    line_starts: OnceCell<Vec<u32>>,
    /// From each `#line`: where it is, and the name and the number of the line after it.
    renumberings: Vec<(At, &'a str, u32)>,
}

impl File<'_> {
    /// The line and the column, from 1.
    fn locate(&self, at: At) -> (u32, u32) {
        let starts = self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(index, _)| index as u32 + 1);
            std::iter::once(0).chain(later).collect()
        });
        let offset = at.0 - self.start.0;
        let line = starts.partition_point(|&start| start <= offset);
        (line as u32, offset - starts[line - 1] + 1)
    }
}

pub struct Unit<'a> {
    pub arena: &'a Bump,
    files: RefCell<Vec<File<'a>>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
    errors: Cell<usize>,
    /// An error has been made that no [`Self::attempt`] may take back.
    is_doomed: Cell<bool>,
    is_over: Cell<bool>,
}

impl<'a> Unit<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        let (files, diagnostics, errors, is_doomed, is_over) = Default::default();
        Self { arena, files, diagnostics, errors, is_doomed, is_over }
    }

    pub fn keep<T: Copy>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn list<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    /// Where the file starts, unless there is too much source.
    pub fn add_file(&self, name: &'a str, text: &'a str, included_at: Option<At>) -> Option<At> {
        let mut files = self.files.borrow_mut();
        let start = files.last().map_or(0, |last| last.start.0 as usize + last.text.len() + 1);
        (start + text.len() <= limits::SOURCE_BYTES).then(|| {
            let (start, line_starts, renumberings) = (At(start as u32), OnceCell::new(), vec![]);
            files.push(File { name, text, start, included_at, line_starts, renumberings });
            start
        })
    }

    fn file_index(&self, at: At) -> usize {
        self.files.borrow().partition_point(|file| file.start <= at) - 1
    }

    pub fn renumber(&self, at: At, name: &'a str, line: u32) {
        let index = self.file_index(at);
        self.files.borrow_mut()[index].renumberings.push((at, name, line));
    }

    /// The file, the line and the column.
    pub fn locate(&self, at: At) -> (&'a str, u32, u32) {
        let file = &self.files.borrow()[self.file_index(at)];
        let (line, column) = file.locate(at);
        match file.renumberings[..file.renumberings.partition_point(|it| it.0 < at)].last() {
            Some(&(from, name, first)) => {
                (name, first.saturating_add(line).saturating_sub(file.locate(from).0 + 1), column)
            }
            None => (file.name, line, column),
        }
    }

    fn diagnostic(&self, severity: Severity, at: At, message: String) -> Diagnostic {
        let (file, line, column) = self.locate(at);
        Diagnostic::new(severity, Some(Position { file: file.into(), line, column }), message)
    }

    fn report(&self, severity: Severity, at: At, message: String) {
        if self.has_given_up() {
            return;
        }
        let includer = |&at: &At| self.files.borrow()[self.file_index(at)].included_at;
        let related = std::iter::successors(includer(&at), includer)
            .map(|at| self.diagnostic(Severity::Note, at, "in a file included from here".into()))
            .take(limits::ERRORS)
            .collect();
        let diagnostic = Diagnostic { related, ..self.diagnostic(severity, at, message) };
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    pub fn error(&self, at: At, message: impl Into<String>) -> Reported {
        self.report(Severity::Error, at, message.into());
        self.errors.set(self.errors.get() + 1);
        Reported
    }

    pub fn warn(&self, at: At, message: impl Into<String>) {
        if self.message_count() < limits::WARNINGS {
            self.report(Severity::Warning, at, message.into());
        }
    }

    /// Adds a note to the last diagnostic.
    pub fn note(&self, at: At, message: impl Into<String>) {
        let note = self.diagnostic(Severity::Note, at, message.into());
        if let Some(last) = self.diagnostics.borrow_mut().last_mut()
            && last.related.len() < limits::ERRORS
            && self.errors.get() <= limits::ERRORS
        {
            last.related.push(note);
        }
    }

    /// Ends the compilation, for an error that going on would only repeat.
    pub fn give_up(&self, at: At, message: impl Into<String>) -> Reported {
        self.error(at, message);
        self.is_doomed.set(true);
        self.is_over.set(true);
        Reported
    }

    pub fn error_count(&self) -> usize {
        self.errors.get()
    }

    /// If there are more than `before` errors, keeps them for good and says which use led to them.
    pub fn blame_instance(&self, before: usize, used_at: At) {
        if self.errors.get() > before && !self.is_over.get() {
            self.is_doomed.set(true);
            self.note(used_at, "in the template's instance that is used here");
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors.get() > 0
    }

    pub fn has_given_up(&self) -> bool {
        self.is_over.get() || self.errors.get() >= limits::ERRORS
    }

    fn message_count(&self) -> usize {
        self.diagnostics.borrow().len()
    }

    /// Runs something that is allowed to fail, and drops its messages if it does.
    pub fn attempt<T>(&self, work: impl FnOnce() -> Result<T>) -> Option<T> {
        let (count, errors) = (self.message_count(), self.errors.get());
        let outcome = work().ok();
        if outcome.is_none() && !self.is_doomed.get() {
            self.diagnostics.borrow_mut().truncate(count);
            self.errors.set(errors);
        }
        outcome
    }

    /// The warnings, or all diagnostics as one if there is an error among them.
    pub fn finish(&self) -> shale_define::Result<Vec<Diagnostic>> {
        let mut all = self.diagnostics.take();
        let Some(index) = all.iter().position(|it| it.severity == Severity::Error) else {
            return Ok(all);
        };
        let mut first = all.remove(index);
        first.related.extend(all);
        Err(first)
    }
}

//! Located errors, warnings and notes.

use std::{any::Any, cell::RefCell, fmt};

use melior::diagnostic::DiagnosticSeverity;

use crate::{
    Context, Location,
    ffi::{self, call},
};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Returns an error at `$at`, which is [`Located`].
#[macro_export]
macro_rules! bail {
    ($at:expr, $($message:tt)+) => {
        return Err($crate::Located::error(&$at, format!($($message)+)).into())
    };
}

/// Returns an error at `$at` unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $at:expr, $($message:tt)+) => {
        if $condition {
        } else {
            $crate::bail!($at, $($message)+);
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Remark,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "remark", "note"][self as usize]
    }
}

/// A place in a file. Lines and columns count from 1, and 0 means unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.file)?;
        let mut known = [self.line, self.column].into_iter().take_while(|&number| number != 0);
        known.try_for_each(|number| write!(out, ":{number}"))
    }
}

/// A message about the user's input. It borrows nothing, so it outlives the IR.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Diagnostic {
    pub severity: Severity,
    pub position: Option<Position>,
    pub message: String,
    /// Notes, and further errors of the same run.
    pub related: Vec<Diagnostic>,
}

/// Something that a diagnostic can point at.
pub trait Located {
    fn position(&self) -> Option<Position>;

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, self.position(), message)
    }

    fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, self.position(), message)
    }
}

impl Located for Position {
    fn position(&self) -> Option<Position> {
        Some(self.clone())
    }
}

impl<T: Located> Located for &T {
    fn position(&self) -> Option<Position> {
        T::position(self)
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        T::error(self, message)
    }
}

thread_local! {
    static PANIC: RefCell<Option<Diagnostic>> = const { RefCell::new(None) };
}

impl Diagnostic {
    pub fn new(severity: Severity, position: Option<Position>, message: impl Into<String>) -> Self {
        Self { severity, position, message: message.into(), related: Vec::new() }
    }

    /// An error that belongs to no place.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, None, message)
    }

    pub fn with_note(mut self, at: &impl Located, message: impl Into<String>) -> Self {
        self.related.push(Self::new(Severity::Note, at.position(), message));
        self
    }

    /// This diagnostic and all that are related to it.
    pub fn flatten(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.related.iter().flat_map(Self::flatten)).collect()
    }

    /// Reports it through MLIR. A warning ends up in [`crate::Session::take_warnings`].
    pub fn emit(&self, context: Context) {
        let locate = |it: &Self| match &it.position {
            Some(at) => Location::in_file(context, &at.file, at.line, at.column).raw(),
            None => Location::unknown(context).raw(),
        };
        let severity = match self.severity {
            Severity::Error => ffi::MlirDiagnosticSeverity_MlirDiagnosticError,
            Severity::Warning => ffi::MlirDiagnosticSeverity_MlirDiagnosticWarning,
            Severity::Remark | Severity::Note => ffi::MlirDiagnosticSeverity_MlirDiagnosticRemark,
        };
        let (places, notes): (Vec<_>, Vec<_>) =
            self.related.iter().map(|note| (locate(note), ffi::text(&note.message))).unzip();
        let message = ffi::text(&self.message);
        call!(shaleEmit(
            locate(self),
            severity,
            message,
            notes.len(),
            places.as_ptr(),
            notes.as_ptr()
        ));
    }

    pub(crate) fn from_mlir(reported: &melior::diagnostic::Diagnostic) -> Self {
        let severity = match reported.severity() {
            DiagnosticSeverity::Error => Severity::Error,
            DiagnosticSeverity::Warning => Severity::Warning,
            DiagnosticSeverity::Remark => Severity::Remark,
            DiagnosticSeverity::Note => Severity::Note,
        };
        let position = Location::wrap(reported.location().to_raw()).position();
        // melior's `Display` fails on a message that quotes bytes which are not UTF-8.
        let mut message = String::new();
        let _ = fmt::write(&mut message, format_args!("{reported}"));
        let notes = (0..reported.note_count()).filter_map(|index| reported.note(index).ok());
        Self {
            related: notes.map(|note| Self::from_mlir(&note)).collect(),
            ..Self::new(severity, position, message)
        }
    }

    pub(crate) fn keep_panic(payload: Box<dyn Any + Send>) {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        PANIC.with_borrow_mut(|first| {
            first.get_or_insert_with(|| Self::error(format!("internal error: {text}")));
        });
    }

    /// The first panic that a hook has stopped since the last call.
    pub(crate) fn take_panic() -> Result<()> {
        PANIC.take().map_or(Ok(()), Err)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = &self.position {
            write!(out, "{position}: ")?;
        }
        write!(out, "{}: {}", self.severity.name(), self.message)?;
        self.related.iter().try_for_each(|related| write!(out, "\n{related}"))
    }
}

/// The known name that a misspelt one is nearest to, if any is near.
pub fn closest<'n>(name: &str, known: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let (wanted, allowed) = (name.to_lowercase(), name.len().min(24) / 3);
    let rated = known
        .into_iter()
        .filter(|&it| it != name && it.len() < 100 && it.len().abs_diff(name.len()) <= allowed)
        .map(|it| (strsim::osa_distance(&wanted, &it.to_lowercase()), it));
    rated.min().filter(|&(distance, _)| distance <= allowed).map(|it| it.1)
}

/// The end of a message about an unknown name, which may be nothing.
pub fn suggestion<'n>(name: &str, known: impl IntoIterator<Item = &'n str>) -> String {
    closest(name, known).map_or_default(|it| format!("; did you mean '{it}'?"))
}

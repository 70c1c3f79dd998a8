//! The owner of an MLIR context, and the handle to it.

use std::{
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    rc::Rc,
};

use melior::dialect::DialectRegistry;

use crate::{
    Diagnostic, Dialect, Result, Severity,
    ffi::{self, call, handle, hooks},
};

/// Owns a context that knows the stock dialects and some declared ones, each loaded on first use.
///
/// A session belongs to one thread and starts none. Use one a thread to compile in parallel.
pub struct Session {
    context: melior::Context,
    warnings: Rc<RefCell<Vec<Diagnostic>>>,
}

impl Session {
    pub fn new(dialects: &[&'static Dialect]) -> Self {
        let registry = DialectRegistry::new();
        call!(shaleRegisterStockDialects(registry.to_raw()));
        for &dialect in dialects {
            let (name, definition) = (ffi::text(dialect.name), ffi::definition(dialect));
            call!(shaleRegister(
                registry.to_raw(),
                name,
                definition,
                dialect.inlinable,
                &hooks::HOOKS
            ));
        }
        let context = melior::Context::new_with_registry(&registry, false);
        // Only this call also turns off the locks around types, attributes and locations.
        context.enable_multi_threading(false);
        call!(shaleQuietErrors(context.to_raw()));
        let warnings = Rc::new(RefCell::new(Vec::new()));
        let log = Rc::clone(&warnings);
        context.attach_diagnostic_handler(move |reported| {
            hooks::guard(|| log.borrow_mut().push(Diagnostic::from_mlir(&reported))).is_some()
        });
        super::recent::begin(Context::wrap(context.to_raw()));
        Self { context, warnings }
    }

    pub fn context(&self) -> Context<'_> {
        Context::wrap(self.context.to_raw())
    }

    pub fn melior(&self) -> &melior::Context {
        &self.context
    }

    /// The warnings and remarks since the last call. Errors are returned where they happen.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.warnings.take()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        super::erased::free_all_of(self.context());
        super::recent::end(self.context());
    }
}

handle! {
    /// Where types, attributes and locations live.
    Context(MlirContext) as melior::ContextRef<'c>
}

impl<'c> Context<'c> {
    /// Lends melior's view of this context, in the form that its constructors take.
    pub fn with_melior<T>(self, body: impl FnOnce(&melior::Context) -> T) -> T {
        // `to_ref` points into the handle itself, which must therefore outlive the call.
        let handle = self.melior();
        // SAFETY: the context is live for `'c`, and the reference does not leave this call.
        body(unsafe { handle.to_ref() })
    }

    /// The dialects that this context can load, in alphabetical order.
    pub fn dialect_names(self) -> Vec<String> {
        let mut names = vec!["builtin".to_owned()];
        let add = |name: &[u8]| names.push(String::from_utf8_lossy(name).into_owned());
        ffi::with_strings(add, |each, sink| call!(shaleDialectNames(self.raw(), each, sink)));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Whether an op of this name can exist. A stock one is registered once its dialect is in use,
    /// and a declared one only to be built or parsed.
    pub fn has_registered(self, op: &str) -> bool {
        Dialect::registered_op(self, op).is_some()
    }

    /// Runs `body`, and drops the warnings and remarks that it reports.
    pub fn without_warnings<T>(self, body: impl FnOnce() -> T) -> T {
        self.with_melior(|context| {
            let handler = context.attach_diagnostic_handler(|reported| {
                !matches!(reported.severity(), melior::diagnostic::DiagnosticSeverity::Error)
            });
            let outcome = catch_unwind(AssertUnwindSafe(body));
            context.detach_diagnostic_handler(handler);
            outcome.unwrap_or_else(|panic| resume_unwind(panic))
        })
    }

    /// Runs something in MLIR that answers only yes or no, and returns the errors that it reports.
    pub fn capture(self, body: impl FnOnce() -> bool) -> Result<()> {
        let errors = RefCell::new(Vec::new());
        let succeeded = self.with_melior(|context| {
            let handler = context.attach_diagnostic_handler(|reported| {
                let error = hooks::guard(|| Diagnostic::from_mlir(&reported));
                let error = error.filter(|it| it.severity == Severity::Error);
                error.map(|error| errors.borrow_mut().push(error)).is_some()
            });
            let succeeded = hooks::guard(body);
            context.detach_diagnostic_handler(handler);
            succeeded
        });
        Diagnostic::take_panic()?;
        let mut errors = errors.into_inner().into_iter();
        match errors.next() {
            Some(mut first) => {
                first.related.extend(errors);
                Err(first)
            }
            None if succeeded == Some(true) => Ok(()),
            None => Err(Diagnostic::error("MLIR failed and gave no reason")),
        }
    }
}

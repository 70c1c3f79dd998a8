//! An owned `builtin.module`, and its text and bytecode.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

use melior::ir::operation::OperationPrintingFlags;

use crate::{
    Block, Builder, Context, Diagnostic, Dialect, Location, Op, Result, ensure,
    ffi::{self, call},
};

thread_local! {
    static NEEDS_POSITIONS: Cell<bool> = const { Cell::new(true) };
}

/// The root of all IR.
pub struct Module<'c>(melior::ir::Module<'c>);

#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    pub generic: bool,
    pub debug_info: bool,
    pub bytecode: bool,
    /// Leave out the `builtin.module` if it holds exactly one op.
    pub bare: bool,
    /// How many bytes to reserve, so that a long text is not copied as it grows.
    pub room: usize,
}

impl<'c> Module<'c> {
    pub fn new(location: Location<'c>) -> Self {
        Self(melior::ir::Module::new(location.melior()))
    }

    /// Parses and verifies text or bytecode. Ops that are not in a `builtin.module` get one.
    pub fn parse(context: Context<'c>, source: &[u8], file: &str) -> Result<Self> {
        let mut module = Self::new(Location::in_file(context, file, 0, 0));
        let (source, file, body) = (ffi::text(source), ffi::text(file), module.body().raw());
        let positions = NEEDS_POSITIONS.get();
        let parse = || call!(shaleParseSource(context.raw(), source, file, positions, body));
        context.capture(|| Dialect::for_parser(context, parse))?;
        if let Some(inner) = module.only_op().filter(|op| op.name() == "builtin.module") {
            call!(mlirOperationRemoveFromParent(inner.raw()));
            // SAFETY: `inner` is a module that no block owns any more.
            module = Self(unsafe {
                melior::ir::Module::from_raw(ffi::mlirModuleFromOperation(inner.raw()))
            });
        }
        module.verify()?;
        Ok(module)
    }

    /// Within `work`, [`Self::parse`] may save time by giving ops no line and column.
    pub fn without_positions<T>(work: impl FnOnce() -> T) -> T {
        let outer = NEEDS_POSITIONS.replace(false);
        let outcome = catch_unwind(AssertUnwindSafe(work));
        NEEDS_POSITIONS.set(outer);
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    pub fn op(&self) -> Op<'c> {
        Op::wrap(self.0.as_operation().to_raw())
    }

    pub fn context(&self) -> Context<'c> {
        self.op().context()
    }

    pub fn body(&self) -> Block<'c> {
        self.op().body()
    }

    /// A builder that appends to the module.
    pub fn builder(&self) -> Builder<'c> {
        Builder::at_end(self.body(), self.op().location())
    }

    pub fn melior(&mut self) -> &mut melior::ir::Module<'c> {
        &mut self.0
    }

    pub fn only_op(&self) -> Option<Op<'c>> {
        self.body().first().filter(|op| op.next().is_none())
    }

    pub fn verify(&self) -> Result<()> {
        self.op().verify()
    }

    /// A deep copy.
    pub fn duplicate(&self) -> Self {
        let copy = call!(mlirOperationClone(self.op().raw()));
        // SAFETY: the copy is a module that nothing else owns.
        Self(unsafe { melior::ir::Module::from_raw(ffi::mlirModuleFromOperation(copy)) })
    }

    /// The module as text or bytecode. Unless the form is generic, it must verify.
    pub fn write(&self, options: PrintOptions) -> Result<Vec<u8>> {
        let mut flags = OperationPrintingFlags::new().enable_debug_info(options.debug_info, false);
        if options.generic {
            flags = flags.print_generic_operation_form();
        }
        let text = match options.bytecode {
            true => ffi::MlirOpPrintingFlags { ptr: std::ptr::null_mut() },
            false => flags.to_raw(),
        };
        // Only an op without a parent prints its aliases.
        let bare = self.only_op().filter(|_| options.bare);
        bare.inspect(|op| call!(mlirOperationRemoveFromParent(op.raw())));
        let (root, mut out) = (bare.unwrap_or(self.op()).raw(), Vec::with_capacity(options.room));
        let keep = |part: &[u8]| out.extend_from_slice(part);
        ffi::with_strings(keep, |each, sink| call!(shaleWrite(root, text, each, sink)));
        bare.inspect(|op| op.move_to_end(self.body()));
        Diagnostic::take_panic()?;
        ensure!(!out.is_empty(), self.op().location(), "the module could not be written");
        Ok(out)
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        super::erased::release_restored();
    }
}

impl std::fmt::Display for Module<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.op().fmt(out)
    }
}

//! MLIR's printer, as a dialect's hooks see it.

use std::{fmt, marker::PhantomData, ops::Deref};

use crate::{
    Attribute, Block, EDGE_SIZES, Edge, List, Op, Region, Type, Value,
    ffi::{self, call},
};

/// Writes the syntax of a type, an attribute or an op. `write!` works on it.
///
/// MLIR prints everything twice, the first time only to find the types that need an alias.
pub struct Printer(*mut ffi::ShalePrinter);

impl Printer {
    pub(crate) fn new(raw: *mut ffi::ShalePrinter) -> Self {
        Self(raw)
    }

    /// Whether this is the first time, in which only types, attributes and regions count.
    pub fn is_dry_run(&self) -> bool {
        call!(shalePrinterIsDry(self.0))
    }

    pub fn text(&self, text: &str) {
        call!(shalePrintText(self.0, ffi::text(text)));
    }

    pub fn write_fmt(&self, arguments: fmt::Arguments) {
        struct Sink<'p>(&'p Printer);
        impl fmt::Write for Sink<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.text(text);
                Ok(())
            }
        }
        let _ = fmt::write(&mut Sink(self), arguments);
    }

    /// A quoted string.
    pub fn string(&self, text: &(impl AsRef<[u8]> + ?Sized)) {
        call!(shalePrintString(self.0, ffi::text(text), false));
    }

    /// A keyword if it is one, and else a quoted string.
    pub fn name(&self, text: &(impl AsRef<[u8]> + ?Sized)) {
        call!(shalePrintString(self.0, ffi::text(text), true));
    }

    /// `@name`.
    pub fn symbol(&self, name: &(impl AsRef<[u8]> + ?Sized)) {
        call!(shalePrintSymbol(self.0, ffi::text(name)));
    }

    /// Starts a line, one level deeper or shallower if `indent` is above or below 0.
    pub fn newline(&self, indent: i32) {
        call!(shalePrintNewline(self.0, indent));
    }

    pub fn ty(&self, ty: Type) {
        call!(shalePrintType(self.0, ty.raw()));
    }

    pub fn attribute(&self, attribute: Attribute) {
        call!(shalePrintAttribute(self.0, attribute.raw()));
    }

    /// Items with commas between them.
    pub fn list<T>(&self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(item);
        }
    }
}

/// Writes an op, from after its name.
pub struct OpPrinter(Printer);

impl Deref for OpPrinter {
    type Target = Printer;

    fn deref(&self) -> &Printer {
        &self.0
    }
}

impl OpPrinter {
    pub(crate) fn new(raw: *mut ffi::ShalePrinter) -> Self {
        Self(Printer(raw))
    }

    pub fn operand(&self, value: Value) {
        call!(shalePrintOperand(self.0.0, value.raw()));
    }

    /// Whether `value` is printed as `%name`, which it is not if that name is taken or illegal.
    pub fn prints_as(&self, value: Value, name: &[u8]) -> bool {
        call!(shalePrintsOperandAs(self.0.0, value.raw(), ffi::text(name)))
    }

    /// `%name: type`, for an argument of a region.
    pub fn argument(&self, value: Value) {
        assert!(value.as_argument().is_some(), "{value} is not an argument");
        call!(shalePrintArgument(self.0.0, value.raw()));
    }

    pub fn successor(&self, block: Block) {
        call!(shalePrintSuccessor(self.0.0, block.raw()));
    }

    pub fn edge(&self, edge: &Edge) {
        self.successor(edge.block);
        if !edge.arguments.is_empty() {
            self.text("(");
            self.list(&edge.arguments, |&value| self.operand(value));
            self.text(" : ");
            self.list(&edge.arguments, |value| self.ty(value.ty()));
            self.text(")");
        }
    }

    pub fn region(&self, region: Region, entry_arguments: bool) {
        call!(shalePrintRegion(self.0.0, region.raw(), entry_arguments));
    }

    /// ` prefix{name = value, ...}` for those attributes of `op` that the syntax has not `shown`.
    pub fn dictionary(&self, op: Op, prefix: &str, shown: impl Fn(&str) -> bool) {
        let rest = op
            .attributes()
            .iter()
            .filter(|named| !shown(named.name()) && named.name() != EDGE_SIZES);
        let rest: List<_> = rest.copied().collect();
        if !rest.is_empty() {
            self.text(prefix);
            call!(shalePrintDictionary(self.0.0, ffi::slice(&rest)));
        }
    }
}

/// Suggests names for values or blocks. MLIR makes them legal and unique.
pub struct Namer<T>(*mut ffi::ShaleNamer, PhantomData<T>);

impl<T> Namer<T> {
    pub(crate) fn new(raw: *mut ffi::ShaleNamer) -> Self {
        Self(raw, PhantomData)
    }
}

impl<'c> Namer<Value<'c>> {
    pub fn name(&self, value: Value<'c>, name: &(impl AsRef<[u8]> + ?Sized)) {
        call!(shaleName(self.0, value.raw().ptr.cast_mut(), ffi::text(name)));
    }
}

impl<'c> Namer<Block<'c>> {
    pub fn name(&self, block: Block<'c>, name: &(impl AsRef<[u8]> + ?Sized)) {
        call!(shaleName(self.0, block.raw().ptr, ffi::text(name)));
    }
}

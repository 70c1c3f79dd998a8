//! References to symbols, and the tables that resolve them.

use rustc_hash::FxHashMap;

use crate::{
    Attribute, Context, Op, OpView,
    ffi::{self, call},
};

/// A reference such as `@name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol<'c>(Attribute<'c>);

impl<'c> Symbol<'c> {
    pub fn new(context: Context<'c>, name: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        Self(Attribute::wrap(call!(mlirFlatSymbolRefAttrGet(context.raw(), ffi::text(name)))))
    }

    pub fn from_reference(attribute: Attribute<'c>) -> Option<Self> {
        call!(mlirAttributeIsAFlatSymbolRef(attribute.raw())).then_some(Self(attribute))
    }

    /// A reference to `op`, if it is a symbol.
    pub fn of(op: Op<'c>) -> Option<Self> {
        Some(Self::new(op.context(), op.attribute("sym_name")?.as_bytes()?))
    }

    pub fn attribute(self) -> Attribute<'c> {
        self.0
    }

    pub fn bytes(self) -> &'c [u8] {
        // SAFETY: it is a flat reference, whose name lives as long as the context.
        unsafe { ffi::bytes(ffi::mlirFlatSymbolRefAttrGetValue(self.0.raw())) }
    }

    /// The name, which is empty if it is not UTF-8.
    pub fn name(self) -> &'c str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }
}

impl std::fmt::Display for Symbol<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

/// The symbols in one op's body, as they were when the table was made or told of them.
#[derive(Default)]
pub struct SymbolTable<'c> {
    ops: FxHashMap<Symbol<'c>, Option<Op<'c>>>,
    suffixes: FxHashMap<Symbol<'c>, u32>,
}

impl<'c> SymbolTable<'c> {
    pub fn new(owner: Op<'c>) -> Self {
        let mut table = Self::default();
        owner.region(0).ops().for_each(|op| table.insert(op));
        table
    }

    pub fn insert(&mut self, op: Op<'c>) {
        self.ops.extend(Symbol::of(op).map(|symbol| (symbol, Some(op))));
    }

    pub fn op(&self, symbol: Symbol<'c>) -> Option<Op<'c>> {
        *self.ops.get(&symbol)?
    }

    pub fn get<T: OpView<'c>>(&self, symbol: Symbol<'c>) -> Option<T> {
        self.op(symbol)?.cast()
    }

    /// Reserves `name`, with a number after it if it is taken.
    pub fn fresh(&mut self, context: Context<'c>, name: &str) -> Symbol<'c> {
        let wanted = Symbol::new(context, name);
        let mut symbol = wanted;
        while self.ops.contains_key(&symbol) {
            let suffix = self.suffixes.entry(wanted).or_default();
            *suffix += 1;
            symbol = Symbol::new(context, &format!("{name}_{suffix}"));
        }
        self.ops.insert(symbol, None);
        symbol
    }
}

/// The verifier's cache of symbol tables, as seen from one op.
pub struct Symbols<'c> {
    raw: *mut ffi::ShaleSymbols,
    user: Op<'c>,
}

impl<'c> Symbols<'c> {
    pub(crate) fn new(raw: *mut ffi::ShaleSymbols, user: Op<'c>) -> Self {
        Self { raw, user }
    }

    pub fn op(&self, symbol: Symbol<'c>) -> Option<Op<'c>> {
        Op::maybe(call!(shaleSymbolLookup(self.raw, self.user.raw(), symbol.0.raw())))
    }

    /// The `T` that `symbol` names, or an error at the op that is being verified.
    pub fn get<T: OpView<'c>>(&self, symbol: Symbol<'c>) -> crate::Result<T> {
        let found = self.op(symbol).and_then(Op::cast);
        found.ok_or_else(|| {
            crate::Located::error(
                &self.user,
                format!("names {symbol}, which is not a {}", T::definition().name),
            )
        })
    }
}

//! A dialect, and its registration with MLIR.

use std::{cell::Cell, ptr::NonNull};

use crate::{
    Attribute, Builder, Context, DataDef, Op, OpDef, Parsed, Parser, Type,
    ffi::{self, call},
};

/// Makes the op that gives a folded constant.
type Materialize = for<'c> fn(&Builder<'c>, Attribute<'c>, Type<'c>) -> Option<Op<'c>>;

/// A namespace of ops, types and attributes. Declare it as a `static`, and fill in the rest from
/// [`Dialect::EMPTY`].
pub struct Dialect {
    pub name: &'static str,
    pub summary: &'static str,
    pub ops: fn() -> Vec<&'static OpDef>,
    pub types: fn() -> Vec<&'static DataDef>,
    pub attributes: fn() -> Vec<&'static DataDef>,
    pub constant: Option<Materialize>,
    /// Whether `--inline` may move its ops into a caller.
    pub inlinable: bool,
}

/// Lists definitions for a [`Dialect`]: `ops: definitions![Load, Store]`.
#[macro_export]
macro_rules! definitions {
    ($($view:ty),* $(,)?) => {
        || vec![$(<$view>::definition()),*]
    };
}

thread_local! {
    /// Rust code registers each op when it first builds one. Only MLIR's parser needs them all.
    static LOADING_FOR_RUST: Cell<bool> = const { Cell::new(false) };
    static IS_PARSING: Cell<bool> = const { Cell::new(false) };
}

impl Dialect {
    pub const EMPTY: Self = Self {
        name: "",
        summary: "",
        ops: Vec::new,
        types: Vec::new,
        attributes: Vec::new,
        constant: None,
        inlinable: false,
    };

    pub(crate) fn populate(&self, loaded: *mut ffi::ShaleDialect) {
        for (is_type, list) in [(true, self.types), (false, self.attributes)] {
            for data in list() {
                call!(shaleAddData(loaded, is_type, ffi::text(data.name), ffi::definition(data)));
            }
        }
        if !LOADING_FOR_RUST.get() {
            self.add_ops(loaded);
        }
    }

    fn add_ops(&self, loaded: *mut ffi::ShaleDialect) {
        (self.ops)().into_iter().for_each(|op| op.add_to(loaded));
    }

    /// Loads the dialect that a name such as `hlsl.load` belongs to.
    pub(crate) fn load_for(
        context: Context,
        name: &str,
    ) -> Option<(*mut ffi::ShaleDialect, Option<&'static Self>)> {
        let namespace = name.split_once('.').map_or(name, |(namespace, _)| namespace);
        let before = LOADING_FOR_RUST.replace(!IS_PARSING.get());
        let loaded = call!(shaleLoadDialect(context.raw(), ffi::text(namespace)));
        LOADING_FOR_RUST.set(before);
        (!loaded.is_null()).then(|| (loaded, Self::declared(loaded)))
    }

    fn declared(loaded: *mut ffi::ShaleDialect) -> Option<&'static Self> {
        // SAFETY: the binding gives back the `&'static Dialect` that was registered, or null.
        unsafe { ffi::shaleDialectDef(loaded).cast::<Self>().as_ref() }
    }

    pub(crate) fn registered_op(context: Context, name: &str) -> Option<NonNull<ffi::ShaleOpName>> {
        NonNull::new(call!(shaleOpName(context.raw(), ffi::text(name))))
    }

    /// Looks an op up by name, and registers it if need be.
    pub(crate) fn find_op(context: Context, name: &str) -> Option<NonNull<ffi::ShaleOpName>> {
        Self::registered_op(context, name).or_else(|| {
            if let (loaded, Some(dialect)) = Self::load_for(context, name)? {
                dialect.add_ops(loaded);
            }
            Self::registered_op(context, name)
        })
    }

    /// Runs MLIR's parser, for which each dialect that is or gets loaded has all of its ops.
    pub(crate) fn for_parser(context: Context, parse: impl FnOnce() -> bool) -> bool {
        Self::complete_loaded(context);
        let before = IS_PARSING.replace(true);
        let is_parsed = parse();
        IS_PARSING.set(before);
        is_parsed
    }

    /// Registers the ops that Rust code has had no need for so far.
    pub(crate) fn complete_loaded(context: Context) {
        let loaded = (0..).map(|index| call!(shaleLoadedDialect(context.raw(), index)));
        for loaded in loaded.take_while(|loaded| !loaded.is_null()) {
            Self::declared(loaded).inspect(|dialect| dialect.add_ops(loaded));
        }
    }

    /// Parses what follows `!dialect.` or `#dialect.`. A type comes back as a type attribute.
    pub(crate) fn parse_data<'c>(
        &self,
        is_type: bool,
        parser: &Parser<'c>,
    ) -> Parsed<Attribute<'c>> {
        let (list, kind) =
            if is_type { (self.types, "type") } else { (self.attributes, "attribute") };
        let (mark, mnemonic) = (parser.mark(), parser.keyword()?);
        let Some(data) = list().into_iter().find(|data| data.mnemonic() == mnemonic) else {
            return parser
                .fail_at(mark, format!("the {} dialect has no {kind} '{mnemonic}'", self.name));
        };
        let parameters = data.parse(parser)?;
        Ok(match is_type {
            true => Attribute::of_type(data.ty(parser.context(), &parameters)),
            false => data.attribute(parser.context(), &parameters),
        })
    }
}

//! The definition of an op: its name, its traits and its behaviour.

use std::{any::Any, ptr::NonNull};

use crate::{
    Attribute, Block, Context, Dialect, EDGE_SIZES, Edge, Namer, Op, OpParser, OpPrinter, Parsed,
    Reference, Result, Symbols, Value, bail, ensure,
    ffi::{self, call},
    ir::recent::{Key, recall},
};

bitflags::bitflags! {
    /// What MLIR's passes may assume of an op. One that states no effect may do anything.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// It can be removed if unused, and merged with an equal op.
        const PURE = ffi::ShalePure;
        /// It reads memory. It can be removed if unused, and merged if nothing writes in between.
        const READS = ffi::ShaleReads;
        const WRITES = ffi::ShaleWrites;
        /// Its result is fresh memory. It can be removed if unused, and is never merged.
        const ALLOCATES = ffi::ShaleAllocates;
        const TERMINATOR = ffi::ShaleTerminator;
        /// Its last operands go to its successors: see [`crate::OpParts::set_edges`].
        const BRANCH = ffi::ShaleBranch;
        /// It has no operands, and folds to its value.
        const CONSTANT = ffi::ShaleConstant;
        const COMMUTATIVE = ffi::ShaleCommutative;
        /// It has a `sym_name`.
        const SYMBOL = ffi::ShaleSymbol;
        /// [`Behavior::verify_symbols`] is called.
        const SYMBOL_USER = ffi::ShaleSymbolUser;
        const SYMBOL_TABLE = ffi::ShaleSymbolTable;
        /// [`Behavior::verify_regions`] checks this table's symbols and their uses, which saves
        /// MLIR a walk over everything in it.
        const CHECKS_SYMBOLS = ffi::ShaleChecksSymbols;
        /// Its regions use no value from outside.
        const ISOLATED = ffi::ShaleIsolated;
        /// Its regions are single blocks that end without a terminator.
        const NO_TERMINATOR = ffi::ShaleNoTerminator;
        /// [`Behavior::fold`] is called.
        const FOLDS = ffi::ShaleFolds;
        /// The `name_*` methods of [`Behavior`] are called.
        const NAMES = ffi::ShaleNames;
    }
}

/// What an op with one result folds to.
#[derive(Clone, Copy, Debug)]
pub enum Folded<'c> {
    Value(Value<'c>),
    Constant(Attribute<'c>),
}

impl<'c> Folded<'c> {
    pub fn constant(self) -> Option<Attribute<'c>> {
        match self {
            Self::Constant(constant) => Some(constant),
            Self::Value(_) => None,
        }
    }
}

/// How an op is read, written, checked and folded. [`crate::op!`] derives this; a dialect that is
/// driven by a table implements it.
#[allow(unused_variables)]
pub trait Behavior: Any + Send + Sync {
    fn parse(&self, parser: &mut OpParser) -> Parsed<()>;

    fn print(&self, op: Op, printer: &OpPrinter);

    /// Checks the op by itself. Its edges, if it is a branch, are known to be right.
    fn verify(&self, op: Op) -> Result<()>;

    /// Checks an op that has regions, after the ops in them.
    fn verify_regions(&self, op: Op) -> Result<()> {
        Ok(())
    }

    fn verify_symbols<'c>(&self, op: Op<'c>, symbols: &Symbols<'c>) -> Result<()> {
        Ok(())
    }

    /// `constants` has the value of each operand that is a constant.
    fn fold<'c>(&self, op: Op<'c>, constants: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        None
    }

    /// The effects of this very op, if they differ from those in its definition.
    fn effects(&self, op: Op) -> Option<Traits> {
        None
    }

    fn name_results<'c>(&self, op: Op<'c>, namer: &Namer<Value<'c>>) {}

    /// Names the arguments of the blocks in the op's only region.
    fn name_arguments<'c>(&self, op: Op<'c>, namer: &Namer<Value<'c>>) {}

    fn name_blocks<'c>(&self, op: Op<'c>, namer: &Namer<Block<'c>>) {}

    fn reference(&self) -> Reference {
        Reference::default()
    }
}

/// All that MLIR knows of an op. Its address is its identity, so it lives in a `static`.
pub struct OpDef {
    /// The name with its dialect.
    pub name: &'static str,
    pub traits: Traits,
    pub behavior: Box<dyn Behavior>,
}

/// A typed view of one kind of op.
pub trait OpView<'c>: Copy + Into<Op<'c>> {
    fn definition() -> &'static OpDef;

    fn of(op: Op<'c>) -> Option<Self>;
}

impl OpDef {
    /// The behaviour, if it is a `T`.
    pub fn behavior_as<T: Behavior>(&self) -> Option<&T> {
        (&*self.behavior as &dyn Any).downcast_ref()
    }

    pub(crate) fn add_to(&'static self, dialect: *mut ffi::ShaleDialect) {
        call!(shaleAddOp(dialect, ffi::text(self.name), ffi::definition(self), self.traits.bits()));
    }

    /// Registers the op unless that is done. A view of a stock op only loads its dialect.
    pub(crate) fn register(&'static self, context: Context) -> NonNull<ffi::ShaleOpName> {
        let name = recall(context, Key::Op(ffi::definition(self)), || {
            let registered = Dialect::registered_op(context, self.name).or_else(|| {
                if let (loaded, Some(_)) = Dialect::load_for(context, self.name)? {
                    self.add_to(loaded);
                }
                Dialect::registered_op(context, self.name)
            });
            registered.map_or(std::ptr::null(), |name| name.as_ptr().cast())
        });
        NonNull::new(name.cast_mut().cast())
            .unwrap_or_else(|| panic!("the session has no dialect for {}", self.name))
    }

    pub(crate) fn verify(&self, op: Op) -> Result<()> {
        if self.traits.contains(Traits::BRANCH) {
            verify_edges(op)?;
        } else {
            ensure!(op.successor_count() == 0, op, "takes no successors");
        }
        self.behavior.verify(op)
    }
}

fn verify_edges(op: Op) -> Result<()> {
    if let Some(sizes) = op.attribute(EDGE_SIZES) {
        let fits = sizes.as_i32s().is_some_and(|sizes| {
            let total: i64 = sizes.iter().map(|&size| i64::from(size)).sum();
            sizes.len() == op.successor_count()
                && sizes.iter().all(|&size| size >= 0)
                && total <= op.operand_count() as i64
        });
        ensure!(fits, op, "has {EDGE_SIZES} that do not fit its successors and operands");
    }
    for (index, Edge { block, arguments }) in op.edges().enumerate() {
        let (given, wanted) = (arguments.len(), block.argument_count());
        ensure!(
            given == wanted,
            op,
            "passes {given} values to successor {index}, which takes {wanted}"
        );
        for (given, wanted) in
            arguments.iter().map(|value| value.ty()).zip(block.arguments().map(Value::ty))
        {
            if given != wanted {
                bail!(op, "passes {given} to successor {index}, which takes {wanted}");
            }
        }
    }
    Ok(())
}

//! Rewrite patterns that are loaded at run time, in MLIR's `pdl` dialect.

mod check;
mod driver;
mod interpreter;
mod native;

use std::cmp::Reverse;

pub use check::Unknown;
pub use driver::Rewritten;
pub use native::{Call, Kind, Native};

use crate::{
    Context, Located, Module, Op, Position, Result, Symbol, ensure, ffi::call, isolate::isolate,
};

/// The patterns of one file, and the functions that they may call.
pub struct PatternFile<'c> {
    source: Module<'c>,
    patterns: Vec<Pattern<'c>>,
    natives: Vec<Native<'c>>,
}

/// One `pdl.pattern`.
pub struct Pattern<'c> {
    /// Its symbol, or else its number in the file.
    pub name: String,
    op: Op<'c>,
}

impl Located for Pattern<'_> {
    fn position(&self) -> Option<Position> {
        self.op.position()
    }
}

impl<'c> PatternFile<'c> {
    /// `parse` reads the file, once the `pdl` dialect is there. `suggest` gives the right spelling
    /// of a name, if it can guess.
    pub fn load(
        context: Context<'c>,
        parse: impl FnOnce() -> Result<Module<'c>>,
        natives: Vec<Native<'c>>,
        suggest: impl Fn(Unknown) -> Option<String>,
    ) -> Result<Self> {
        call!(shalePdlLoad(context.raw()));
        let source = parse()?;
        let ops = source.op().descendants();
        ops.iter().try_for_each(|&op| check::names(op, &natives, &suggest))?;
        // What a pattern must say of an op's result types depends on the op, which is known by now.
        source.verify()?;
        let found = (1..).zip(ops.into_iter().filter(|op| op.is_named("pdl.pattern")));
        let patterns = Vec::from_iter(found.map(|(number, op)| Pattern {
            name: Symbol::of(op).map_or(format!("#{number}"), |it| it.name().to_owned()),
            op,
        }));
        ensure!(!patterns.is_empty(), source.op().location(), "this file has no pdl.pattern");
        Ok(Self { source, patterns, natives })
    }

    /// The patterns, in the file's order.
    pub fn patterns(&self) -> &[Pattern<'c>] {
        &self.patterns
    }

    /// Rewrites the ops inside `root` until no pattern matches, and tells `observe` of each rewrite.
    ///
    /// Nothing is folded, and only the ops that a rewrite leaves unused are removed.
    ///
    /// `observe` and the native functions also run in a copy of the process, before they run here.
    pub fn apply(&self, root: Op<'c>, mut observe: impl FnMut(&Rewritten<'c>)) -> Result<()> {
        // MLIR's interpreter checks its input only with assertions, so a copy of the process goes
        // first. Any error but a crash will come again.
        isolate("MLIR's interpreter for these patterns", &self.source.op().location(), || {
            let _ = driver::run(self, root, &mut observe);
            Ok(Vec::new())
        })?;
        driver::run(self, root, &mut observe)
    }

    /// The patterns' indices, in the order in which to try them.
    fn by_benefit(&self) -> Vec<usize> {
        let benefit = |index: &usize| self.patterns[*index].op.attribute("benefit")?.as_int();
        let mut order = Vec::from_iter(0..self.patterns.len());
        order.sort_by_key(|index| Reverse(benefit(index)));
        order
    }
}

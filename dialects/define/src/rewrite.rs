//! Rewrite patterns, on melior's drivers.

use std::{borrow::Cow, cell::RefCell, mem, ops::Deref, rc::Rc};

use melior::{GreedyRewriteDriverConfig, GreedySimplifyRegionLevel, RewritePatternSet};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Builder, Context, Diagnostic, Dialect, Located, Location, Op, OpDef, OpView, Result, Use,
    Value, bail,
    ffi::{self, call, hooks},
};

pub(crate) const NO_LISTENER: ffi::MlirRewriterBase =
    ffi::MlirRewriterBase { ptr: std::ptr::null_mut() };

/// Why a pattern did not rewrite its op.
#[derive(Debug)]
pub enum Declined {
    /// It does not apply, and has changed nothing.
    Because(Cow<'static, str>),
    /// The input is wrong, and the pass fails.
    Error(Diagnostic),
}

impl Declined {
    /// The error of a conversion that cannot go on at `op`.
    fn into_error(self, op: Op) -> Diagnostic {
        match self {
            Self::Because(why) => op.error(format!("is not supported: {why}")),
            Self::Error(error) => error,
        }
    }
}

impl From<Diagnostic> for Declined {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

pub type Rewrite = Result<(), Declined>;

pub fn decline<T>(reason: impl Into<Cow<'static, str>>) -> Result<T, Declined> {
    Err(Declined::Because(reason.into()))
}

/// A builder, placed before the matched op, whose edits the driver hears of.
pub struct Rewriter<'c> {
    builder: Builder<'c>,
    /// Erased once the pattern returns, so that its handles stay valid.
    doomed: RefCell<Vec<Op<'c>>>,
}

impl<'c> Deref for Rewriter<'c> {
    type Target = Builder<'c>;

    fn deref(&self) -> &Builder<'c> {
        &self.builder
    }
}

impl<'c> Rewriter<'c> {
    pub fn new(context: Context<'c>) -> Self {
        Self { builder: Builder::new(Location::unknown(context)), doomed: RefCell::default() }
    }

    /// Hands the uses of `op`'s results to `values`, and erases it.
    pub fn replace(
        &self,
        op: impl Into<Op<'c>>,
        values: impl IntoIterator<Item = Value<'c>>,
    ) -> Rewrite {
        let (op, values) = (op.into(), crate::List::from_iter(values));
        if values.len() != op.result_count() {
            bail!(
                op,
                "has {} results, but is replaced with {} values",
                op.result_count(),
                values.len()
            );
        }
        for (result, value) in op.results().zip(values) {
            result.uses().into_iter().for_each(|at| self.set_operand(at, value));
        }
        self.erase(op)
    }

    pub fn erase(&self, op: impl Into<Op<'c>>) -> Rewrite {
        let (op, mut doomed) = (op.into(), self.doomed.borrow_mut());
        if !doomed.contains(&op) {
            doomed.push(op);
        }
        Ok(())
    }

    pub fn set_operand(&self, at: Use<'c>, value: Value<'c>) {
        self.modify(at.op, || at.set(value));
    }

    /// Changes `op` in place.
    pub fn modify(&self, op: Op<'c>, change: impl FnOnce()) {
        change();
        if let Some(driver) = self.driver() {
            call!(mlirRewriterBaseFinalizeOpModification(driver, op.raw()));
        }
    }

    fn driver(&self) -> Option<ffi::MlirRewriterBase> {
        Some(self.listener.get()).filter(|driver| !driver.ptr.is_null())
    }

    fn finish(&self) -> Result<()> {
        for op in self.doomed.take() {
            crate::ensure!(
                !op.results().any(Value::is_used),
                op,
                "is erased by a pattern, but still used"
            );
            match self.driver() {
                Some(driver) => call!(mlirRewriterBaseEraseOp(driver, op.raw())),
                None => op.erase(),
            }
        }
        Ok(())
    }
}

/// What patterns are given to work with: a rewriter, and whatever else their pass needs.
pub trait Rewriting<'c> {
    fn rewriter(&self) -> &Rewriter<'c>;

    /// Prepares for a pattern on `op`.
    fn enter(&mut self, op: Op<'c>) {
        self.rewriter().move_before(op);
        self.rewriter().set_location(op.location());
    }
}

impl<'c> Rewriting<'c> for Rewriter<'c> {
    fn rewriter(&self) -> &Rewriter<'c> {
        self
    }
}

type Names = Vec<&'static str>;
type Body<'c, S> = Box<dyn Fn(Op<'c>, &mut S) -> Rewrite + 'c>;

/// A set of patterns. Those for the same op are tried in the order in which they were added.
pub struct Patterns<'c, S = Rewriter<'c>> {
    context: Context<'c>,
    patterns: FxHashMap<&'static str, Vec<Body<'c, S>>>,
    definitions: Vec<&'static OpDef>,
}

#[derive(Clone, Copy, PartialEq)]
enum Driver {
    Greedy,
    Local,
    Walk,
    Convert,
}

impl<'c, S: Rewriting<'c>> Patterns<'c, S> {
    pub fn new(context: Context<'c>) -> Self {
        Self { context, patterns: FxHashMap::default(), definitions: Vec::new() }
    }

    /// Adds a pattern. The type of its first parameter picks the ops that it is tried on.
    pub fn add<V: OpView<'c>>(&mut self, pattern: impl Fn(V, &mut S) -> Rewrite + 'c) -> &mut Self {
        let body = move |op, state: &mut S| {
            V::of(op).map_or_else(|| decline("another op"), |view| pattern(view, state))
        };
        self.definitions.push(V::definition());
        self.add_named(V::definition().name, body)
    }

    /// Adds a pattern for the ops called `name`.
    pub fn add_named(
        &mut self,
        name: &'static str,
        pattern: impl Fn(Op<'c>, &mut S) -> Rewrite + 'c,
    ) -> &mut Self {
        self.patterns.entry(name).or_default().push(Box::new(pattern));
        self
    }

    /// Rewrites, folds and removes dead code inside `root` until nothing changes. `root` must be
    /// isolated from above, as a function is.
    pub fn apply_greedily(&self, root: Op<'c>, state: &mut S) -> Result<()> {
        self.drive(Driver::Greedy, self.all_names(), root, state)
    }

    /// Like [`Self::apply_greedily`], but several times faster: it leaves blocks and their arguments
    /// alone, and looks at an op again only when a neighbour has changed.
    pub fn apply_locally(&self, root: Op<'c>, state: &mut S) -> Result<()> {
        self.drive(Driver::Local, self.all_names(), root, state)
    }

    /// Visits each op inside `root` once, in order. A pattern erases no op but its own.
    pub fn apply_once(&self, root: Op<'c>, state: &mut S) -> Result<()> {
        self.drive(Driver::Walk, self.all_names(), root, state)
    }

    /// Like [`Self::apply_once`], but also in unreachable blocks, which MLIR's drivers pass over.
    pub fn apply_everywhere(&self, root: Op<'c>, state: &mut S) -> Result<()> {
        let names = FxHashSet::from_iter(self.patterns.keys().map(|name| name.as_bytes()));
        for op in root.descendants_where(|op| names.contains(op.name_bytes())) {
            if let Err(Declined::Error(error)) = attempt(&self.patterns[op.name()], op, state) {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Like [`Self::apply_once`], but an op that no pattern takes is an error.
    pub fn convert(&self, root: Op<'c>, state: &mut S) -> Result<()> {
        // Only the patterns that have work reach the driver, so that no other dialect is loaded.
        self.drive(Driver::Convert, self.needed_names(root)?, root, state)
    }

    /// Like [`Self::convert`], but also in unreachable blocks.
    pub fn convert_everywhere(&self, root: Op<'c>, state: &mut S) -> Result<()> {
        root.descendants().into_iter().try_for_each(|op| {
            attempt(self.lowering_of(op)?.1, op, state).map_err(|it| it.into_error(op))
        })
    }

    /// The name of `op` and its patterns, of which it must have some.
    fn lowering_of(&self, op: Op) -> Result<(&'static str, &[Body<'c, S>])> {
        match self.patterns.get_key_value(op.name()) {
            Some((&name, patterns)) => Ok((name, patterns)),
            None => bail!(op, "is not supported here: it has no lowering"),
        }
    }

    /// The names of the ops inside `root`.
    fn needed_names(&self, root: Op<'c>) -> Result<Names> {
        let mut seen = FxHashSet::default();
        let firsts = root.descendants_where(|op| seen.insert(op.name_bytes().as_ptr()));
        firsts.into_iter().map(|op| Ok(self.lowering_of(op)?.0)).collect()
    }

    /// Registers each op too, as MLIR would take a name that is not registered for an unknown op.
    fn all_names(&self) -> Names {
        self.definitions.iter().for_each(|definition| _ = definition.register(self.context));
        self.patterns.keys().for_each(|name| _ = Dialect::find_op(self.context, name));
        self.patterns.keys().copied().collect()
    }

    fn drive(&self, driver: Driver, names: Names, root: Op<'c>, state: &mut S) -> Result<()> {
        let mut failure = None;
        let by_number = Vec::from_iter(names.iter().map(|name| &self.patterns[name]));
        let mut attempt = |number: usize, op: Op<'c>, rewriter| {
            if failure.is_some() {
                return false;
            }
            state.rewriter().listener.set(rewriter);
            let outcome = hooks::guard(|| attempt(by_number[number], op, state));
            state.rewriter().listener.set(NO_LISTENER);
            failure = match outcome {
                Some(Ok(())) => return true,
                Some(Err(Declined::Because(_))) if driver != Driver::Convert => None,
                Some(Err(declined)) => Some(declined.into_error(op)),
                None => Diagnostic::take_panic()
                    .err()
                    .map(|panic| Diagnostic { position: op.position(), ..panic }),
            };
            false
        };
        let converged = self.run_melior(driver, names, root, &mut attempt);
        failure.map_or(converged, Err)
    }

    fn run_melior(
        &self,
        driver: Driver,
        names: Names,
        root: Op<'c>,
        attempt: &mut Attempt<'_, 'c>,
    ) -> Result<()> {
        // SAFETY: melior wants `'static` callbacks. These are freed below, before `attempt` ends.
        let attempt: &'static mut Attempt<'static, 'static> = unsafe { mem::transmute(attempt) };
        let attempt = Rc::new(RefCell::new(attempt));
        let frozen = self.context.with_melior(|context| {
            let set = RewritePatternSet::new(context);
            for (number, name) in names.into_iter().enumerate() {
                let attempt = Rc::clone(&attempt);
                let callback = move |_, op, rewriter| {
                    attempt.borrow_mut()(
                        number,
                        Op::wrap(op),
                        call!(mlirPatternRewriterAsBase(rewriter)),
                    )
                };
                set.add(melior::create_op_rewrite_pattern(name, 1, context, callback, &[]));
            }
            set.freeze()
        });
        // SAFETY: the set is nothing but its handle. melior's drivers take it and never free it.
        let leaked: ffi::MlirFrozenRewritePatternSet = unsafe { mem::transmute_copy(&frozen) };
        let converged = if matches!(driver, Driver::Greedy | Driver::Local) {
            let config = GreedyRewriteDriverConfig::new();
            config.set_use_top_down_traversal(true);
            // Merging equal blocks would change which lanes meet.
            config.set_region_simplification_level(GreedySimplifyRegionLevel::Normal);
            if driver == Driver::Local {
                config.set_region_simplification_level(GreedySimplifyRegionLevel::Disabled);
                config.set_max_iterations(1);
            }
            melior::apply_patterns_and_fold_greedily_with_op(root.melior(), frozen, &config).is_ok()
                || driver == Driver::Local
        } else {
            melior::walk_and_apply_patterns(root.melior(), frozen);
            true
        };
        call!(mlirFrozenRewritePatternSetDestroy(leaked));
        Diagnostic::take_panic()?;
        crate::ensure!(converged, root.location(), "the patterns do not converge");
        Ok(())
    }
}

fn attempt<'c, S: Rewriting<'c>>(patterns: &[Body<'c, S>], op: Op<'c>, state: &mut S) -> Rewrite {
    let mut outcome = decline("no pattern");
    for pattern in patterns {
        state.enter(op);
        outcome = pattern(op, state);
        if !matches!(outcome, Err(Declined::Because(_))) {
            break;
        }
    }
    outcome?;
    Ok(state.rewriter().finish()?)
}

/// Tries the patterns of the name with this number.
type Attempt<'a, 'c> = dyn FnMut(usize, Op<'c>, ffi::MlirRewriterBase) -> bool + 'a;

//! Passes, and pipelines of them.

use std::{fmt::Display, str::FromStr, sync::Once};

use melior::pass::PassManager;

use crate::{
    Diagnostic, Dialect, Module, Result,
    ffi::{call, hooks},
    stock::sccp,
};

/// A transformation of a whole module that a command line can name.
pub struct Pass {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [PassOption],
    pub run: fn(&Module, &Options) -> Result<()>,
}

pub struct PassOption {
    pub name: &'static str,
    pub help: &'static str,
}

/// The `name=value` pairs that a pass was given.
#[derive(Clone, Debug, Default)]
pub struct Options(Vec<(String, String)>);

impl Options {
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.0.push((name.to_owned(), value.to_string()));
        self
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let given = self.0.iter().rfind(|(key, _)| key == name);
        let parse = |(_, text): &(_, String)| {
            text.parse().map_err(|why| {
                Diagnostic::error(format!("bad value '{text}' for the option {name}: {why}"))
            })
        };
        given.map(parse).transpose()
    }
}

impl Pass {
    /// Reads options as mlir-opt does: `a=1 b`, where `b` means `b=true`.
    /// A word that names no option is the value of the first.
    pub fn parse_options(&self, text: &str) -> Result<Options> {
        let known = |name: &str| self.options.iter().any(|option| option.name == name);
        text.split_whitespace().try_fold(Options::default(), |options, word| {
            match (word.split_once('='), self.options) {
                (Some((name, value)), _) if known(name) => Ok(options.with(name, value)),
                (None, _) if known(word) => Ok(options.with(word, true)),
                (None, [first, ..]) => Ok(options.with(first.name, word)),
                _ => {
                    Err(Diagnostic::error(format!("the pass {} has no option '{word}'", self.name)))
                }
            }
        })
    }
}

/// The passes of MLIR that are linked in, each with its summary.
pub const STOCK_PASSES: &[(&str, &str)] = &[
    ("canonicalize", "Fold and simplify ops, and remove dead code"),
    ("control-flow-sink", "Move pure ops into the one structured branch that uses them"),
    ("convert-scf-to-cf", "Turn structured control flow into branches"),
    ("cse", "Merge equal ops"),
    ("inline", "Inline calls"),
    ("loop-invariant-code-motion", "Hoist invariant ops out of structured loops"),
    ("print-op-stats", "Count the ops of each kind"),
    ("sccp", "Propagate constants through control flow"),
    ("strip-debuginfo", "Remove all locations"),
    ("symbol-dce", "Remove private symbols that nothing uses"),
    ("symbol-privatize", "Make symbols private"),
];

/// One entry of a pipeline.
#[derive(Clone)]
pub enum Step {
    Declared(&'static Pass, Options),
    /// Some of MLIR's own passes, in its pipeline syntax: `cse` or `func.func(canonicalize)`.
    Stock(String),
}

impl From<&'static Pass> for Step {
    fn from(pass: &'static Pass) -> Self {
        Self::Declared(pass, Options::default())
    }
}

impl Step {
    pub fn name(&self) -> &str {
        match self {
            Self::Declared(pass, _) => pass.name,
            Self::Stock(text) => text,
        }
    }

    /// Runs the step, and does not verify what it leaves.
    pub fn run(&self, module: &Module) -> Result<()> {
        let outcome = crate::ir::erased::free_after(|| match self {
            Self::Declared(pass, options) => hooks::guard(|| (pass.run)(module, options)),
            Self::Stock(text) if text.contains("sccp") => {
                Some(sccp::with_positions_hidden(module.op(), || run_stock(module, text)))
            }
            Self::Stock(text) => Some(run_stock(module, text)),
        });
        Diagnostic::take_panic().and(outcome.unwrap_or(Ok(())))
    }
}

fn run_stock(module: &Module, passes: &str) -> Result<()> {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| call!(shaleRegisterStockPasses()));
    let context = module.context();
    // MLIR lets no op be registered while its passes run.
    Dialect::complete_loaded(context);
    context.with_melior(|melior| {
        let manager = PassManager::new(melior);
        manager.enable_verifier(false);
        melior::utility::parse_pass_pipeline(
            manager.as_operation_pass_manager(),
            &format!("builtin.module({passes})"),
        )
        .map_err(|why| Diagnostic::error(why.to_string()))?;
        context.capture(|| {
            call!(mlirPassManagerRunOnOp(manager.to_raw(), module.op().raw())).value != 0
        })
    })
}

/// Steps that run in order.
#[derive(Clone, Default)]
pub struct Pipeline {
    pub steps: Vec<Step>,
}

impl Pipeline {
    /// Runs every step, and verifies the result.
    pub fn run(&self, module: &Module) -> Result<()> {
        self.steps.iter().try_for_each(|step| step.run(module))?;
        module.verify()
    }
}

impl<S: Into<Step>> FromIterator<S> for Pipeline {
    fn from_iter<I: IntoIterator<Item = S>>(steps: I) -> Self {
        Self { steps: steps.into_iter().map(Into::into).collect() }
    }
}

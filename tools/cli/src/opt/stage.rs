//! The passes that a command line asks for.

use std::{fmt, path::PathBuf};

use clap::{Arg, ArgAction, ArgMatches};
use shale_define::{Diagnostic, Module, PassOption, Result, STOCK_PASSES, Step};

use super::pipeline;
use crate::{Toolchain, patterns};

const APPLY_PATTERNS: &str = "apply-patterns";
const PASS_PIPELINE: &str = "pass-pipeline";

/// One pass, with its options.
pub enum Stage {
    Step { name: &'static str, step: Step },
    Patterns(PathBuf),
}

/// A pass that a command line can name.
pub struct Entry {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [PassOption],
    pub is_stock: bool,
}

pub fn entries(toolchain: &Toolchain) -> impl Iterator<Item = Entry> {
    let patterns = Entry {
        name: APPLY_PATTERNS,
        summary: "Apply the rewrite patterns in a PDL or PDLL file until none matches",
        options: &[PassOption { name: "file", help: "the file; PDLL if its name ends in .pdll" }],
        is_stock: false,
    };
    let declared = toolchain.passes.iter().map(|pass| Entry {
        name: pass.name,
        summary: pass.summary,
        options: pass.options,
        is_stock: false,
    });
    let stock = STOCK_PASSES.iter().map(|&(name, summary)| Entry {
        name,
        summary,
        options: &[],
        is_stock: true,
    });
    [patterns].into_iter().chain(declared).chain(stock)
}

pub fn find(toolchain: &Toolchain, name: &str) -> Result<Entry> {
    entries(toolchain).find(|it| it.name == name).ok_or_else(|| {
        let hint = shale_define::suggestion(name, entries(toolchain).map(|it| it.name));
        Diagnostic::error(format!("there is no pass '{name}'{hint}"))
    })
}

impl Stage {
    /// `anchors` names the ops, outermost first, to which the pass is confined.
    pub fn new(toolchain: &Toolchain, name: &str, options: &str, anchors: &[&str]) -> Result<Self> {
        let Entry { name, is_stock, .. } = find(toolchain, name)?;
        if is_stock {
            let pass =
                if options.is_empty() { name.to_owned() } else { format!("{name}{{{options}}}") };
            let nested = anchors.iter().rfold(pass, |inner, anchor| format!("{anchor}({inner})"));
            return Ok(Self::Step { name, step: Step::Stock(nested) });
        }
        if let Some(anchor) = anchors.last() {
            let message =
                format!("{name} runs on the whole module, so it cannot be in {anchor}(...)");
            return Err(Diagnostic::error(message));
        }
        if let Some(&pass) = toolchain.passes.iter().find(|it| it.name == name) {
            return Ok(Self::Step {
                name,
                step: Step::Declared(pass, pass.parse_options(options)?),
            });
        }
        match options.trim_prefix("file=") {
            "" => Err(Diagnostic::error(format!("{name} needs a file"))),
            file => Ok(Self::Patterns(file.into())),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Step { name, .. } => name,
            Self::Patterns(_) => APPLY_PATTERNS,
        }
    }

    pub fn run(
        &self,
        toolchain: &Toolchain,
        module: &Module,
        settings: &patterns::Settings,
    ) -> Result<()> {
        match self {
            Self::Step { step, .. } => step.run(module),
            Self::Patterns(file) => patterns::apply(toolchain, module, file, settings),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step { step, .. } => out.write_str(step.name()),
            Self::Patterns(file) => write!(out, "{APPLY_PATTERNS}={}", file.display()),
        }
    }
}

/// A flag for each pass, and `--pass-pipeline`.
pub fn flags(toolchain: &Toolchain) -> impl Iterator<Item = Arg> {
    let flag = |name| Arg::new(name).long(name).help_heading("Passes").action(ArgAction::Append);
    let pipeline = flag(PASS_PIPELINE)
        .value_name("PIPELINE")
        .help("Passes in MLIR's syntax, such as 'builtin.module(cse,func.func(canonicalize))'");
    let passes = entries(toolchain).map(move |pass| {
        if pass.name == APPLY_PATTERNS {
            return flag(pass.name).value_name("FILE").help(pass.summary);
        }
        let options = pass.options.iter().map(|it| format!("\n  {}: {}", it.name, it.help));
        flag(pass.name)
            .help(pass.summary.to_owned() + &String::from_iter(options))
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("")
            .value_name("OPTIONS")
    });
    [pipeline].into_iter().chain(passes)
}

/// The passes, in the order of their flags.
pub fn given(toolchain: &Toolchain, matches: &ArgMatches) -> Result<Vec<Stage>> {
    let mut flags = Vec::new();
    for name in entries(toolchain).map(|it| it.name).chain([PASS_PIPELINE]) {
        let places = matches.indices_of(name).into_iter().flatten();
        let values = matches.get_many::<String>(name).into_iter().flatten();
        flags.extend(places.zip(values).map(|(place, value)| (place, name, value)));
    }
    flags.sort_unstable();
    let mut stages = Vec::new();
    for (_, name, value) in flags {
        match name {
            PASS_PIPELINE => stages.extend(pipeline::parse(toolchain, value)?),
            _ => stages.push(Stage::new(toolchain, name, value, &[])?),
        }
    }
    Ok(stages)
}

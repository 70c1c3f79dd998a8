//! `--apply-patterns`: rewrites from a PDL or PDLL file, on any level.

mod diff;
mod natives;
mod pdll;
mod uniform;

use std::{io::Write, path::Path};

pub use natives::standard_natives;
pub(crate) use pdll::{declaration, write_includes};
use shale_define::{
    Context, Diagnostic, Located, Module, Result, Severity,
    pdl::{Native, PatternFile, Rewritten, Unknown},
};
use shale_spv::{Annotations, Instruction, spirv::Decoration};

use crate::{Format, Source, Toolchain, crash};

/// Makes some native functions, afresh for each file that is applied.
pub type Natives = for<'c> fn(Context<'c>) -> Vec<Native<'c>>;

/// These describe a value, whichever instruction computes it.
const OF_THE_VALUE: [Decoration; 3] =
    [Decoration::NonUniform, Decoration::RelaxedPrecision, Decoration::NoContraction];

#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "patterns")]
pub struct Settings {
    /// Show each rewrite as a diff on standard error, with its source line
    #[arg(long)]
    pub show_rewrites: bool,
    /// Do not say how often each pattern fired
    #[arg(long)]
    pub no_pattern_counts: bool,
}

/// Applies the patterns in `path` until none matches. Their counts go to the session, as remarks.
pub fn apply(
    toolchain: &Toolchain,
    module: &Module,
    path: &Path,
    settings: &Settings,
) -> Result<()> {
    let (context, mut source) = (module.context(), Source::read(path)?);
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdll")) {
        source.bytes = pdll::compile(toolchain, context, &source)?;
    }
    let parse = || crash::guard(&source.name, || source.load(context, Format::Mlir));
    let suggest = |unknown: Unknown<'_>| right_spelling(toolchain, context, unknown);
    let file = PatternFile::load(context, parse, natives(toolchain, context), suggest)?;

    let (mut counts, mut differ) = (vec![0; file.patterns().len()], diff::Differ::default());
    file.apply(module.op(), |rewrite| {
        counts[rewrite.pattern] += 1;
        keep_annotations(rewrite);
        if settings.show_rewrites {
            let hunk = differ.hunk(&file.patterns()[rewrite.pattern].name, rewrite);
            // There is nowhere to report a failure to write here.
            let _ = std::io::stderr().write_all(hunk.as_bytes());
        }
    })?;
    for (pattern, count) in
        file.patterns().iter().zip(counts).filter(|_| !settings.no_pattern_counts)
    {
        let message =
            format!("'{}' fired {count} time{}", pattern.name, if count == 1 { "" } else { "s" });
        Diagnostic::new(Severity::Remark, pattern.position(), message).emit(context);
    }
    Ok(())
}

pub(crate) fn natives<'c>(toolchain: &Toolchain, context: Context<'c>) -> Vec<Native<'c>> {
    toolchain.natives.iter().flat_map(|make| make(context)).collect()
}

fn right_spelling(toolchain: &Toolchain, context: Context, unknown: Unknown) -> Option<String> {
    let ops = toolchain.dialects.iter().flat_map(|dialect| (dialect.ops)()).map(|op| op.name);
    match unknown {
        Unknown::Op(name) => shale_define::closest(name, ops),
        Unknown::Native(name) => {
            shale_define::closest(name, natives(toolchain, context).iter().map(|it| it.name))
        }
    }
    .map(str::to_owned)
}

/// A pattern cannot easily copy these, and to lose NonUniform or `precise` would be a silent error.
fn keep_annotations(rewrite: &Rewritten) {
    for &(old, new) in &rewrite.replaced {
        let Some((from, to)) = old.op().zip(new.op().filter(|op| rewrite.added.contains(op)))
        else {
            continue;
        };
        if Instruction::of(to).is_some() {
            let (had, mut has) = (Annotations::of(from), Annotations::of(to));
            has.name = has.name.or(had.name);
            OF_THE_VALUE.into_iter().filter(|&it| had.has(it)).for_each(|it| has.add(it));
            has.apply(to);
        } else if let Some(precise) = from.attribute(shale_hlsl::PRECISE) {
            to.set(shale_hlsl::PRECISE, precise);
        }
    }
}

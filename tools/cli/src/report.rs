//! Diagnostics on standard error, as compilers show them.

use std::{io::Write, path::Path, process::ExitCode};

use rustc_hash::FxHashMap;
use shale_define::{Diagnostic, Position, Result};

use crate::{Source, compile::is_hlsl};

/// Lines that are longer than this are not quoted.
const LONGEST_QUOTE: usize = 400;

/// Some lines of a file by their numbers, each with its text if it can be quoted.
type Lines = FxHashMap<u32, Option<String>>;

/// Prints `file:line:column: error: message` for each, and the line with a caret if it is in `source`
/// or in a file that it includes.
pub(crate) fn print(diagnostics: &[Diagnostic], source: Option<&Source>) {
    let all = Vec::from_iter(diagnostics.iter().flat_map(Diagnostic::flatten));
    let mut files = FxHashMap::<_, Lines>::default();
    for position in all.iter().filter_map(|it| it.position.as_ref()) {
        files.entry(&position.file).or_default().insert(position.line, None);
    }
    source
        .inspect(|source| files.iter_mut().for_each(|(file, lines)| _ = fill(lines, file, source)));
    let mut report = String::new();
    for each in all {
        report += &format!("{}\n", Diagnostic { related: Vec::new(), ..each.clone() });
        let at = each.position.as_ref();
        report.extend(at.and_then(|at| quote(files[&at.file][&at.line].as_ref()?, at)));
    }
    // There is nowhere left to report a failure to report.
    let _ = std::io::stderr().write_all(report.as_bytes());
}

/// Finds all the wanted lines in one pass over `source`, or over a file that it includes.
fn fill(lines: &mut Lines, file: &str, source: &Source) -> Option<()> {
    let is_include = file != source.name && is_hlsl(source) && Path::new(file).is_file();
    let include = is_include.then(|| Source::read(Path::new(file)).ok()).flatten();
    let text = include.as_ref().or((file == source.name).then_some(source))?.text()?;
    for (line, number) in text.lines().zip(1..).filter(|it| it.0.len() <= LONGEST_QUOTE) {
        lines.entry(number).and_modify(|wanted| *wanted = Some(line.to_owned()));
    }
    Some(())
}

fn quote(line: &str, position: &Position) -> Option<String> {
    let before = line.get(..position.column.saturating_sub(1) as usize)?;
    let indent: String = before.chars().map(|it| if it == '\t' { it } else { ' ' }).collect();
    Some(format!("{line}\n{indent}^\n"))
}

/// Prints the error, if there is one, and gives the exit code.
pub(crate) fn finish(outcome: Result<()>, source: Option<&Source>) -> ExitCode {
    outcome
        .map_err(|error| print(&[error], source))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

//! Diagnostics on standard error, as compilers show them.

use std::{io::Write, path::Path, process::ExitCode};

use shale_define::{Diagnostic, Position, Result};

use crate::{Format, Source};

/// Lines that are longer than this are not quoted.
const LONGEST_QUOTE: usize = 400;

/// Prints `file:line:column: error: message`, and the line with a caret if it is in `source` or in
/// a file that it includes.
pub(crate) fn print(diagnostic: &Diagnostic, source: Option<&Source>) {
    let text = source.and_then(|source| Some((&source.name, source.text()?)));
    let mut report = String::new();
    for each in diagnostic.flatten() {
        report += &format!("{}\n", Diagnostic { related: Vec::new(), ..each.clone() });
        if let (Some(position), Some((name, text))) = (&each.position, &text)
            && position.file == **name
        {
            report.extend(quote(text, position));
        } else if let Some(position) = each.position.as_ref().filter(|it| is_include(it, source)) {
            let file = Source::read(Path::new(&position.file)).ok();
            report.extend(file.and_then(|file| quote(&file.text()?, position)));
        }
    }
    // There is nowhere left to report a failure to report.
    let _ = std::io::stderr().write_all(report.as_bytes());
}

fn is_include(position: &Position, source: Option<&Source>) -> bool {
    source.is_some_and(|it| it.format().is_none_or(|format| format == Format::Hlsl))
        && Path::new(&position.file).is_file()
}

fn quote(text: &str, position: &Position) -> Option<String> {
    let line = text
        .lines()
        .nth(position.line.checked_sub(1)? as usize)
        .filter(|line| line.len() <= LONGEST_QUOTE)?;
    let before = line.get(..position.column.saturating_sub(1) as usize)?;
    let indent: String = before.chars().map(|it| if it == '\t' { it } else { ' ' }).collect();
    Some(format!("{line}\n{indent}^\n"))
}

/// Prints the error, if there is one, and gives the exit code.
pub(crate) fn finish(outcome: Result<()>, source: Option<&Source>) -> ExitCode {
    outcome.map_err(|error| print(&error, source)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

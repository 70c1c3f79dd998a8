//! `--verify-diagnostics`: comments such as `// expected-error @+1 {{part of the message}}`.

use shale_define::{Diagnostic, Located, Position, Result};

use crate::Source;

struct Expectation<'s> {
    severity: &'s str,
    /// `None` for `@unknown`.
    line: Option<u32>,
    message: &'s str,
    written_at: u32,
}

fn expectations(text: &str) -> Vec<Expectation<'_>> {
    let lines: Vec<_> = text.lines().collect();
    let is_code = |&index: &usize| !lines[index].contains("expected-");
    let parse = |index: usize| {
        let (head, rest) = lines[index].split_once("expected-")?.1.split_once("{{")?;
        let (severity, place) = head.split_once('@').unwrap_or((head, "+0"));
        let line = match place.trim() {
            "unknown" => None,
            "below" => (index..lines.len()).find(is_code),
            "above" => (0..index).rfind(is_code),
            offset => index.checked_add_signed(offset.parse().ok()?),
        };
        let (line, written_at) = (line.map(|line| line as u32 + 1), index as u32 + 1);
        Some(Expectation {
            severity: severity.trim(),
            line,
            message: rest.rsplit_once("}}")?.0,
            written_at,
        })
    };
    (0..lines.len()).filter_map(parse).collect()
}

/// Fails unless the diagnostics are exactly those that the source expects.
pub(crate) fn check(source: &Source, reported: &[Diagnostic]) -> Result<()> {
    let text = source.text().unwrap_or_default();
    let mut waiting = expectations(&text);
    let mut faults = Vec::new();
    for seen in reported.iter().flat_map(Diagnostic::flatten) {
        let line = seen.position.as_ref().map(|at| at.line).filter(|&line| line != 0);
        let claims = |it: &Expectation| {
            it.severity == seen.severity.name()
                && it.line == line
                && seen.message.contains(it.message)
        };
        match waiting.iter().position(claims) {
            Some(index) => _ = waiting.remove(index),
            None => {
                let message = format!("unexpected {}: {}", seen.severity.name(), seen.message);
                faults.push(Diagnostic {
                    position: seen.position.clone(),
                    ..Diagnostic::error(message)
                });
            }
        }
    }
    faults.extend(waiting.iter().map(|it| {
        let at = Position { file: source.name.clone(), line: it.written_at, column: 1 };
        at.error(format!("expected {} \"{}\" was not produced", it.severity, it.message))
    }));
    let mut faults = faults.into_iter();
    faults.next().map_or(Ok(()), |first| Err(Diagnostic { related: faults.collect(), ..first }))
}

//! `--verify-diagnostics`: comments such as `// expected-error @+1 {{part of the message}}`.

use shale_define::{Diagnostic, Located, Position, Result, ensure};

use crate::Source;

struct Expectation<'s> {
    severity: &'s str,
    /// `None` for `@unknown`.
    line: Option<u32>,
    message: &'s str,
    written_at: Position,
}

fn expectations<'s>(text: &'s str, file: &str) -> Result<Vec<Expectation<'s>>> {
    let (lines, mut found) = (Vec::from_iter(text.lines()), Vec::new());
    let is_code = |&index: &usize| parts(lines[index]).is_none();
    for (index, line) in lines.iter().enumerate() {
        let Some((severity, place, message)) = parts(line) else { continue };
        let written_at = Position { file: file.to_owned(), line: index as u32 + 1, column: 1 };
        let meant = match place {
            "below" => (index..lines.len()).find(is_code),
            "above" => (0..index).rfind(is_code),
            offset => offset.parse().ok().and_then(|it| index.checked_add_signed(it)),
        };
        ensure!(meant.is_some() || place == "unknown", written_at, "'@{place}' names no line");
        found.push(Expectation {
            severity,
            line: meant.map(|it| it as u32 + 1),
            message,
            written_at,
        });
    }
    Ok(found)
}

/// The severity, the place and the message in `expected-severity @place {{message}}`.
fn parts(line: &str) -> Option<(&str, &str, &str)> {
    let (head, rest) = line.split_once("expected-")?.1.split_once("{{")?;
    let (severity, place) = head.split_once('@').unwrap_or((head, "+0"));
    Some((severity.trim(), place.trim(), rest.rsplit_once("}}")?.0))
}

/// Fails unless the diagnostics are exactly those that the source expects.
pub(crate) fn check(source: &Source, reported: &[Diagnostic]) -> Result<()> {
    let text = source.text().unwrap_or_default();
    let mut waiting = expectations(&text, &source.name)?;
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
        it.written_at.error(format!("expected {} \"{}\" was not produced", it.severity, it.message))
    }));
    let mut faults = faults.into_iter();
    faults.next().map_or(Ok(()), |first| Err(Diagnostic { related: faults.collect(), ..first }))
}

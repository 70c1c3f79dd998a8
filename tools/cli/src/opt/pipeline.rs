//! MLIR's syntax for pipelines: `builtin.module(a{option=1},func.func(b,c))`.

use shale_define::{Diagnostic, Result};

use super::stage::Stage;
use crate::Toolchain;

pub fn parse(toolchain: &Toolchain, text: &str) -> Result<Vec<Stage>> {
    let fault = |what: &str| Diagnostic::error(format!("{what} in the pipeline '{text}'"));
    let (mut stages, mut anchors, mut rest) = (Vec::new(), Vec::new(), text);
    loop {
        let (name, after) = rest.split_at(rest.find([',', '(', ')', '{']).unwrap_or(rest.len()));
        let name = name.trim();
        if let Some(inside) = after.strip_prefix('(') {
            anchors.push(name);
            rest = inside;
            continue;
        }
        let (options, after) = split_options(after).ok_or_else(|| fault("a '{' is not closed"))?;
        if !name.is_empty() {
            let is_root = matches!(anchors.first(), Some(&("builtin.module" | "any")));
            stages.push(Stage::new(toolchain, name, options, &anchors[is_root.into()..])?);
        }
        rest = after.trim_start();
        while let Some(outside) = rest.strip_prefix(')') {
            anchors.pop().ok_or_else(|| fault("a ')' closes nothing"))?;
            rest = outside.trim_start();
        }
        rest = match rest.strip_prefix(',') {
            Some(next) => next,
            None if !rest.is_empty() => return Err(fault("a ',' is missing")),
            None if !anchors.is_empty() => return Err(fault("a '(' is not closed")),
            None => return Ok(stages),
        };
    }
}

/// What is in the braces at the start of `text`, if it has any, and what follows them.
fn split_options(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with('{') {
        return Some(("", text));
    }
    let mut depth = 0;
    let end = text.find(|it| {
        depth += i32::from(it == '{') - i32::from(it == '}');
        depth == 0
    })?;
    Some((text[1..end].trim(), &text[end + 1..]))
}

//! What MLIR's verifier leaves unchecked: that the ops and the functions in a pattern exist.

use super::{Kind, Native};
use crate::{Diagnostic, Dialect, Located, Op, Result, Value, ensure};

/// A name in a pattern that stands for nothing.
#[derive(Clone, Copy, Debug)]
pub enum Unknown<'a> {
    Op(&'a str),
    Native(&'a str),
}

pub(super) fn names(
    op: Op,
    natives: &[Native],
    suggest: &impl Fn(Unknown) -> Option<String>,
) -> Result<()> {
    let text = |name| op.attribute(name).map(|it| it.as_str().unwrap_or_default());
    let unknown = |what: &str, name: &str, unknown| -> Diagnostic {
        let hint = suggest(unknown).map(|it| format!("; did you mean '{it}'?"));
        op.location().error(format!("there is no {what} '{name}'{}", hint.unwrap_or_default()))
    };
    match (op.name(), text("opName"), text("name")) {
        ("pdl.operation", Some(name), _) => {
            let is_known = Dialect::find_op(op.context(), name).is_some()
                || op.context().with_melior(|it| it.allow_unregistered_dialects());
            if is_known { Ok(()) } else { Err(unknown("op", name, Unknown::Op(name))) }
        }
        ("pdl.apply_native_constraint" | "pdl.apply_native_rewrite", _, Some(name)) => {
            let native = natives.iter().find(|it| it.name == name);
            call(op, native.ok_or_else(|| unknown("native function", name, Unknown::Native(name)))?)
        }
        ("pdl.rewrite", _, Some(name)) => Err(op
            .location()
            .error(format!("a rewrite needs a body here; '{name}' cannot stand for one"))),
        _ => Ok(()),
    }
}

fn call(op: Op, native: &Native) -> Result<()> {
    let (name, at) = (native.name, op.location());
    let (caller, results) = match native.is_constraint() {
        true => ("pdl.apply_native_constraint", &[][..]),
        false => ("pdl.apply_native_rewrite", &[Kind::Value.pdl_type()][..]),
    };
    ensure!(op.is_named(caller), at, "'{name}' is for {caller}");
    let spell = |value: Value| value.ty().to_string();
    let parameters = Vec::from_iter(native.parameters.iter().map(|(_, kind)| kind.pdl_type()));
    ensure!(
        Vec::from_iter(op.operands().map(spell)) == parameters
            && Vec::from_iter(op.results().map(spell)) == results,
        at,
        "'{name}' has the type ({}) -> ({})",
        parameters.join(", "),
        results.join(", ")
    );
    Ok(())
}

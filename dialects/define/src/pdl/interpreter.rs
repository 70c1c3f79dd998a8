//! Tries one pattern on one op, with MLIR's interpreter.

use std::{ffi::c_void, iter::successors};

use super::{Call, Native, Pattern, native::Body};
use crate::{
    Diagnostic, List, Located, Op, Result, Value,
    ffi::{self, call, hooks},
};

/// A pattern as bytecode.
pub(super) struct Compiled<'a, 'c> {
    raw: *mut ffi::ShalePdl,
    natives: &'a [Native<'c>],
}

/// What a pattern has built, and what it asks to be removed.
pub(super) struct Edits<'c> {
    pub created: Vec<Op<'c>>,
    /// Each op, with the values that take the place of its results, if any do.
    pub removed: Vec<(Op<'c>, List<Value<'c>>)>,
}

/// What the interpreter's callbacks work on.
struct Host<'a, 'c> {
    root: Op<'c>,
    natives: &'a [Native<'c>],
    removed: Vec<(Op<'c>, List<Value<'c>>)>,
    failure: Option<String>,
}

impl<'a, 'c> Compiled<'a, 'c> {
    pub fn new(pattern: &Pattern<'c>, natives: &'a [Native<'c>]) -> Self {
        let names = Vec::from_iter(natives.iter().map(|it| ffi::text(it.name)));
        Self { raw: call!(shalePdlCompile(pattern.op.raw(), ffi::slice(&names))), natives }
    }

    /// Nothing, if the pattern does not match.
    pub fn attempt(&self, root: Op<'c>) -> Result<Option<Edits<'c>>> {
        let mut host = Host { root, natives: self.natives, removed: Vec::new(), failure: None };
        let callbacks = ffi::ShalePdlHost {
            state: (&raw mut host).cast(),
            call: Some(call_native),
            remove: Some(remove),
        };
        let before = root.previous();
        let matched = call!(shalePdlApply(self.raw, root.raw(), &callbacks));
        Diagnostic::take_panic()?;
        if let Some(why) = host.failure {
            return Err(root.location().error(why));
        }
        Ok(matched.then(|| {
            // Everything is built just before the root.
            let created = successors(root.previous(), |op| op.previous());
            let mut created = Vec::from_iter(created.take_while(|&op| Some(op) != before));
            created.reverse();
            Edits { created, removed: host.removed }
        }))
    }
}

impl Drop for Compiled<'_, '_> {
    fn drop(&mut self) {
        call!(shalePdlFree(self.raw));
    }
}

extern "C" fn call_native(
    state: *mut c_void,
    index: usize,
    arguments: ffi::ShaleSlice,
    result: *mut ffi::MlirValue,
) -> bool {
    // SAFETY: `state` is the host in `attempt`, and the rest lives through this call.
    let (host, arguments, result) =
        unsafe { (&mut *state.cast::<Host>(), ffi::items(arguments), &mut *result) };
    let native = &host.natives[index];
    let call = Call { root: host.root, parameters: native.parameters, arguments };
    let outcome = hooks::guard(|| match &native.body {
        _ if arguments.iter().any(|it| it.is_null()) => {
            Err("an argument is a result that its op does not have".to_owned())
        }
        Body::Constraint(holds) => holds(&call),
        Body::Rewrite(build) => build(&call).map(|value| *result = value.raw()).map(|()| true),
    });
    outcome.unwrap_or(Ok(false)).unwrap_or_else(|why| {
        host.failure.get_or_insert(format!("{}: {why}", native.name));
        false
    })
}

extern "C" fn remove(state: *mut c_void, op: ffi::MlirOperation, values: ffi::ShaleSlice) {
    // SAFETY: `state` is the host in `attempt`, and the values live through this call.
    let (host, values) =
        unsafe { (&mut *state.cast::<Host>(), ffi::items::<Option<Value>>(values)) };
    match Op::maybe(op).zip(values.iter().copied().collect()) {
        Some(removal) => host.removed.push(removal),
        None => host.failure = Some("a replacement is a result that its op does not have".into()),
    }
}

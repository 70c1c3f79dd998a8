//! Single ops and values as text, under the names that they have in their function.

use std::{ffi::c_void, marker::PhantomData};

use melior::ir::operation::OperationPrintingFlags;

use crate::{
    Op, Value,
    ffi::{self, call},
};

/// The names of the values and blocks inside one op, as they were when this was made.
pub struct Listing<'c> {
    state: ffi::MlirAsmState,
    context: PhantomData<&'c ()>,
}

impl<'c> Listing<'c> {
    /// If `scope` does not verify, its ops print in generic form.
    pub fn new(scope: Op<'c>) -> Self {
        let flags = OperationPrintingFlags::new().use_local_scope();
        call!(mlirOpPrintingFlagsSkipRegions(flags.to_raw()));
        let state = call!(mlirAsmStateCreateForOperation(scope.raw(), flags.to_raw()));
        Self { state, context: PhantomData }
    }

    /// The op without the contents of its regions.
    pub fn op(&self, op: Op<'c>) -> String {
        collect(|add, out| call!(mlirOperationPrintWithState(op.raw(), self.state, add, out)))
    }

    pub fn value(&self, value: Value<'c>) -> String {
        collect(|add, out| call!(mlirValuePrintAsOperand(value.raw(), self.state, add, out)))
    }
}

impl Drop for Listing<'_> {
    fn drop(&mut self) {
        call!(mlirAsmStateDestroy(self.state));
    }
}

fn collect(print: impl FnOnce(ffi::MlirStringCallback, *mut c_void)) -> String {
    let mut out = Vec::new();
    ffi::with_strings(|part| out.extend_from_slice(part), print);
    String::from_utf8_lossy_owned(out)
}

//! Parsing, and what belongs to the module as a whole.

use std::{ffi::CString, ptr, sync::Once};

use llvm_sys::{
    analysis::LLVMVerifierFailureAction,
    prelude::{LLVMContextRef, LLVMModuleRef},
};
use shale_define::{Located, Position, Result};

use super::{Ty, Val, c_text, call};

pub struct Module {
    context: LLVMContextRef,
    raw: LLVMModuleRef,
}

/// The intrinsics whose arguments differ between LLVM 20, 21 and 22.
const CHANGED: [&str; 2] = ["llvm.spv.resource.handlefrom", "llvm.dx.resource.handlefrom"];

/// What those start with instead of `llvm.`. Only an intrinsic may return a DirectX handle.
pub const UNCHECKED: &str = "llvm.unchecked.";

fn take_message(message: *mut std::ffi::c_char) -> String {
    if message.is_null() {
        return String::new();
    }
    // SAFETY: LLVM made this string, and it is freed only below.
    let text = unsafe { std::ffi::CStr::from_ptr(message) }.to_string_lossy().into_owned();
    call!(core::LLVMDisposeMessage(message));
    text
}

impl Module {
    /// Parses and verifies text or bitcode.
    pub fn parse(source: &[u8], file: &str) -> Result<Self> {
        // Otherwise the parser verifies a module that has debug information, and aborts if it fails.
        static OPTIONS: Once = Once::new();
        let options = [c"shale".as_ptr(), c"-disable-auto-upgrade-debug-info".as_ptr()];
        OPTIONS.call_once(|| {
            call!(support::LLVMParseCommandLineOptions(2, options.as_ptr(), c"".as_ptr()))
        });

        let mut module = Self { context: call!(core::LLVMContextCreate()), raw: ptr::null_mut() };
        let buffer = call!(core::LLVMCreateMemoryBufferWithMemoryRangeCopy(
            source.as_ptr().cast(),
            source.len(),
            c"in".as_ptr()
        ));
        let mut message = ptr::null_mut();
        let failed = call!(ir_reader::LLVMParseIRInContext2(
            module.context,
            buffer,
            &mut module.raw,
            &mut message
        )) != 0;
        call!(core::LLVMDisposeMemoryBuffer(buffer));
        if failed {
            let message = take_message(message);
            let (place, why) = message
                .lines()
                .next()
                .and_then(|line| line.split_once(" error: "))
                .unwrap_or(("", &message));
            let mut numbers = place.split(':').filter_map(|number| number.parse().ok());
            let (line, column) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
            return Err(Position { file: file.to_owned(), line, column }.error(why));
        }
        module
            .verify()
            .map_err(|why| Position { file: file.to_owned(), line: 0, column: 0 }.error(why))?;
        Ok(module)
    }

    fn verify(&self) -> Result<(), String> {
        // Under other names these are unknown intrinsics, of which the verifier has no opinion.
        let has_changed = |it: &Val| CHANGED.iter().any(|prefix| it.name().starts_with(prefix));
        for function in self.functions().filter(has_changed) {
            let name = function.name().replacen("llvm.", UNCHECKED, 1);
            call!(core::LLVMSetValueName2(function.raw(), name.as_ptr().cast(), name.len()));
        }
        let (action, mut message) =
            (LLVMVerifierFailureAction::LLVMReturnStatusAction, ptr::null_mut());
        let failed = call!(analysis::LLVMVerifyModule(self.raw, action, &mut message)) != 0;
        let message = take_message(message);
        if failed {
            Err(format!(
                "this is not valid LLVM IR: {}",
                message.lines().take(3).collect::<Vec<_>>().join("\n")
            ))
        } else {
            Ok(())
        }
    }

    pub fn triple(&self) -> &str {
        c_text(call!(core::LLVMGetTarget(self.raw)))
    }

    pub fn is_for_directx(&self) -> bool {
        self.triple().starts_with("dxil")
    }

    pub fn functions(&self) -> impl Iterator<Item = Val<'_>> {
        let first = Val::new(call!(core::LLVMGetFirstFunction(self.raw)));
        std::iter::successors(first, |function| {
            Val::new(call!(core::LLVMGetNextFunction(function.raw())))
        })
    }

    /// The nodes of `!name`.
    pub fn metadata(&self, name: &str) -> Vec<Val<'_>> {
        let name = CString::new(name).unwrap_or_default();
        let mut nodes = vec![
            ptr::null_mut();
            call!(core::LLVMGetNamedMetadataNumOperands(self.raw, name.as_ptr()))
                as usize
        ];
        call!(core::LLVMGetNamedMetadataOperands(self.raw, name.as_ptr(), nodes.as_mut_ptr()));
        nodes.into_iter().filter_map(Val::new).collect()
    }

    /// The bytes from one `ty` to the next, by the data layout.
    pub fn size_of(&self, ty: Ty) -> u64 {
        if ty.is_sized() { call!(target::LLVMABISizeOfType(self.layout(), ty.raw())) } else { 0 }
    }

    /// The bytes that storing a `ty` may change.
    pub fn stored_size_of(&self, ty: Ty) -> u64 {
        if ty.is_sized() { call!(target::LLVMStoreSizeOfType(self.layout(), ty.raw())) } else { 0 }
    }

    pub fn align_of(&self, ty: Ty) -> u64 {
        if ty.is_sized() {
            call!(target::LLVMABIAlignmentOfType(self.layout(), ty.raw())).into()
        } else {
            1
        }
    }

    fn layout(&self) -> llvm_sys::target::LLVMTargetDataRef {
        // SAFETY: the module is live.
        unsafe { llvm_sys::target::LLVMGetModuleDataLayout(self.raw) }
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        // The context owns the module.
        call!(core::LLVMContextDispose(self.context));
    }
}

impl std::fmt::Display for Ty<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = take_message(call!(core::LLVMPrintTypeToString(self.raw())));
        out.write_str(text.split(" = type").next().unwrap_or(&text))
    }
}

impl std::fmt::Display for Val<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(take_message(call!(core::LLVMPrintValueToString(self.raw()))).trim())
    }
}

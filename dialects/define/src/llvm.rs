//! The verifier and the data layout of an LLVM module, without the start-up cost of LLVM's C API
//! for them.

use std::ffi::c_void;

use crate::ffi;
pub use crate::ffi::ShaleLlvmLayout as Layout;

/// What is wrong with a module, if anything.
///
/// # Safety
/// `module` must be a live `LLVMModuleRef`.
pub unsafe fn verify(module: *const c_void) -> Result<(), String> {
    let mut faults = Vec::new();
    let is_valid = ffi::with_strings(
        |text| faults.extend_from_slice(text),
        // SAFETY: the caller's promise.
        |each, sink| unsafe { ffi::shaleLlvmVerify(module, each, sink) },
    );
    if is_valid { Ok(()) } else { Err(String::from_utf8_lossy_owned(faults)) }
}

/// # Safety
/// `module` must be a live `LLVMModuleRef`, and `ty` a sized `LLVMTypeRef` of its context.
pub unsafe fn layout(module: *const c_void, ty: *mut c_void) -> Layout {
    // SAFETY: the caller's promise.
    unsafe { ffi::shaleLlvmLayout(module, ty) }
}

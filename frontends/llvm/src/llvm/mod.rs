//! A safe, read-only view of an LLVM module, over LLVM's C API.
//!
//! Most of that API casts its argument unchecked, so each method here tests the kind first.
#![allow(unsafe_code)]

mod constant;
mod function;
mod instruction;
mod metadata;
mod module;
mod ty;
mod value;

use llvm_sys::LLVMValueKind as Kind;
pub use llvm_sys::{
    LLVMAtomicRMWBinOp as AtomicOp, LLVMOpcode as Opcode, LLVMTypeKind as TypeKind,
};
pub use module::{Module, unchecked_name};
pub use ty::Ty;
pub use value::Val;

/// Calls LLVM with references that are live, and of the kinds that the function casts them to.
macro_rules! call {
    ($($function:ident)::+($($argument:expr),*)) => {{
        #[allow(clippy::macro_metavars_in_unsafe)]
        // SAFETY: see above.
        let result = unsafe { llvm_sys::$($function)::+($($argument),*) };
        result
    }};
}
use call;

/// Bytes that LLVM owns, as `get` gives them with their length.
fn bytes<'m, N: Default + TryInto<usize>>(
    get: impl FnOnce(&mut N) -> *const std::ffi::c_char,
) -> &'m [u8] {
    let mut length = N::default();
    let data = get(&mut length);
    match length.try_into() {
        // SAFETY: LLVM gave this many bytes, and they live as long as the module.
        Ok(length) if !data.is_null() => unsafe { std::slice::from_raw_parts(data.cast(), length) },
        _ => &[],
    }
}

/// A string that ends in a NUL, or an empty one for a null pointer or for bytes that are not UTF-8.
fn c_text<'m>(text: *const std::ffi::c_char) -> &'m str {
    if text.is_null() {
        return "";
    }
    // SAFETY: it is not null, and lives as long as the module.
    unsafe { std::ffi::CStr::from_ptr(text) }.to_str().unwrap_or_default()
}

/// Empty for bytes that are not UTF-8.
fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

/// Copies and frees a string that LLVM has handed over.
fn take_message(message: *mut std::ffi::c_char) -> String {
    if message.is_null() {
        return String::new();
    }
    // SAFETY: LLVM made this string, and it is freed only below.
    let text = unsafe { std::ffi::CStr::from_ptr(message) }.to_string_lossy().into_owned();
    call!(core::LLVMDisposeMessage(message));
    text
}

fn present<T>(reference: *mut T) -> Option<*mut T> {
    (!reference.is_null()).then_some(reference)
}

fn attribute_kind(name: &str) -> u32 {
    call!(core::LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()))
}

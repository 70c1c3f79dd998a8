//! A safe, read-only view of an LLVM module, over LLVM's C API.
//!
//! Most of that API casts its argument unchecked, so each method here tests the kind first.
#![allow(unsafe_code)]

mod module;
mod ty;
mod value;

pub use llvm_sys::{
    LLVMAtomicRMWBinOp as AtomicOp, LLVMOpcode as Opcode, LLVMTypeKind as TypeKind,
};
pub use module::{Module, UNCHECKED};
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

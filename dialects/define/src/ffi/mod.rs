//! The C++ binding's declarations, and the conversions that calling it needs.

pub(crate) mod hooks;

use std::ffi::c_void;

pub use generated::ShaleLlvmLayout;
pub(crate) use generated::*;
pub(crate) use mlir_sys::*;

#[allow(non_upper_case_globals, non_snake_case, dead_code, clippy::all)]
mod generated {
    use mlir_sys::*;
    include!(concat!(env!("OUT_DIR"), "/binding.rs"));
}

pub(crate) fn text(text: &(impl AsRef<[u8]> + ?Sized)) -> MlirStringRef {
    let bytes = text.as_ref();
    MlirStringRef { data: bytes.as_ptr().cast(), length: bytes.len() }
}

pub(crate) fn slice<T>(items: &[T]) -> ShaleSlice {
    ShaleSlice { data: items.as_ptr().cast(), length: items.len() }
}

/// # Safety
/// `slice` must hold values of `T` that live for `'a`.
pub(crate) unsafe fn items<'a, T>(slice: ShaleSlice) -> &'a [T] {
    match slice.length {
        // An empty `ArrayRef` may hold a null pointer.
        0 => &[],
        // SAFETY: the caller's promise.
        length => unsafe { std::slice::from_raw_parts(slice.data.cast(), length) },
    }
}

/// # Safety
/// `text` must live for `'a`.
pub(crate) unsafe fn bytes<'a>(text: MlirStringRef) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { items(ShaleSlice { data: text.data.cast(), length: text.length }) }
}

/// Makes a call that takes an `MlirStringCallback` with its data, and hands the strings to `each`.
pub(crate) fn with_strings<F: FnMut(&[u8]), T>(
    mut each: F,
    call: impl FnOnce(MlirStringCallback, *mut c_void) -> T,
) -> T {
    extern "C" fn pass<F: FnMut(&[u8])>(string: MlirStringRef, each: *mut c_void) {
        // SAFETY: `each` is the closure above, and the string lives through this call.
        hooks::guard(|| unsafe { (*each.cast::<F>())(bytes(string)) });
    }
    call(Some(pass::<F>), (&raw mut each).cast())
}

pub(crate) fn definition<T>(definition: &'static T) -> ShaleDef {
    std::ptr::from_ref(definition).cast()
}

/// Makes a call whose only demand is that its handles are live and of the kind that it names.
/// Handles are never null, and each use checks the kind first.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        #[allow(unused_unsafe, clippy::macro_metavars_in_unsafe)]
        // SAFETY: see above.
        let result = unsafe { $crate::ffi::$function($($argument),*) };
        result
    }};
}
pub(crate) use call;

/// Declares a non-null handle with the layout of MLIR's own, so that slices and options of it
/// cross the boundary without a copy.
macro_rules! handle {
    ($(#[$meta:meta])* $name:ident($raw:ident) $(as $melior:ty)?) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'c>(std::ptr::NonNull<std::ffi::c_void>, std::marker::PhantomData<&'c ()>);

        #[allow(dead_code)]
        impl<'c> $name<'c> {
            pub(crate) fn maybe(raw: $crate::ffi::$raw) -> Option<Self> {
                std::ptr::NonNull::new(raw.ptr as *mut _).map(|at| Self(at, std::marker::PhantomData))
            }

            #[track_caller]
            pub(crate) fn wrap(raw: $crate::ffi::$raw) -> Self {
                Self::maybe(raw).expect(concat!("a null ", stringify!($name), ": its op was erased"))
            }

            pub(crate) fn raw(self) -> $crate::ffi::$raw {
                Self::raw_or_null(Some(self))
            }

            pub(crate) fn raw_or_null(handle: Option<Self>) -> $crate::ffi::$raw {
                $crate::ffi::$raw { ptr: handle.map_or(std::ptr::null_mut(), |it| it.0.as_ptr()) }
            }

            $(
                /// The same object as melior sees it.
                pub fn melior(self) -> $melior {
                    // SAFETY: the handle is live for `'c`.
                    unsafe { <$melior>::from_raw(self.raw()) }
                }
            )?
        }
    };
}
pub(crate) use handle;

/// Shows a handle as MLIR prints it.
macro_rules! display_through_melior {
    ($($name:ident),*) => {$(
        impl std::fmt::Display for $name<'_> {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.melior(), out)
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, out)
            }
        }
    )*};
}
pub(crate) use display_through_melior;

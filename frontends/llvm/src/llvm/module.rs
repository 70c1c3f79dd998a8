//! Parsing, and what belongs to the module as a whole.

use std::{ffi::CString, ptr, sync::Once};

use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use shale_define::{Located, Position, Result, llvm};

use super::{Ty, Val, c_text, call, take_message};

pub struct Module {
    context: LLVMContextRef,
    raw: LLVMModuleRef,
}

/// The intrinsics whose arguments differ between LLVM 20, 21 and 22.
const CHANGED: [&str; 2] = ["spv.resource.handlefrom", "dx.resource.handlefrom"];

/// What those start with instead of `llvm.`. Only an intrinsic may return a DirectX handle.
const UNCHECKED: &str = "llvm.unchecked.";

fn changed_name<'m>(function: Val<'m>, prefix: &str) -> Option<&'m str> {
    function
        .name()
        .strip_prefix(prefix)
        .filter(|name| CHANGED.iter().any(|it| name.starts_with(it)))
}

/// The name, without `llvm.`, of an intrinsic whose arguments the verifier has not checked.
pub fn unchecked_name(function: Val<'_>) -> Option<&str> {
    changed_name(function, UNCHECKED)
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
        for function in self.functions() {
            let Some(name) = changed_name(function, "llvm.") else { continue };
            let name = format!("{UNCHECKED}{name}");
            call!(core::LLVMSetValueName2(function.raw(), name.as_ptr().cast(), name.len()));
        }
        // SAFETY: the module is live.
        unsafe { llvm::verify(self.raw.cast()) }.map_err(|faults| {
            let first = Vec::from_iter(faults.lines().take(3));
            format!("this is not valid LLVM IR: {}", first.join("\n"))
        })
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
        self.layout(ty).map_or(0, |it| it.size)
    }

    /// The bytes that storing a `ty` may change.
    pub fn stored_size_of(&self, ty: Ty) -> u64 {
        self.layout(ty).map_or(0, |it| it.stored)
    }

    pub fn align_of(&self, ty: Ty) -> u64 {
        self.layout(ty).map_or(1, |it| it.align)
    }

    fn layout(&self, ty: Ty) -> Option<llvm::Layout> {
        // SAFETY: the module is live, and the type is sized.
        ty.is_sized().then(|| unsafe { llvm::layout(self.raw.cast(), ty.raw().cast()) })
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        // The context owns the module.
        call!(core::LLVMContextDispose(self.context));
    }
}

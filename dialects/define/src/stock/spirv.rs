//! MLIR's own `spirv` dialect, to and from a binary.
//!
//! Its serializer and deserializer crash on some input, so each runs in a process of its own.

use std::mem::ManuallyDrop;

use crate::{
    Context, Located, Location, Module, Op, PrintOptions, Result, Session,
    ffi::{self, call},
    isolate::{Isolated, isolate},
};

/// The name of the dialect's module op.
pub const MODULE: &str = "spirv.module";

/// Its attribute for the version, the capabilities and the extensions.
pub const REQUIREMENTS: &str = "vce_triple";

/// The binary of a `spirv.module`, in this machine's byte order. One without [`REQUIREMENTS`]
/// declares version 1.0 and nothing else.
///
/// # Panics
/// If `module` is another op.
pub fn serialize(module: Op) -> Result<Vec<u8>> {
    assert!(module.is_named(MODULE), "{} is not a {MODULE}", module.name());
    isolate("MLIR's SPIR-V serializer", &module.location(), || {
        let mut out = Vec::new();
        module.context().capture(|| {
            let keep = |bytes: &[u8]| out.extend_from_slice(bytes);
            ffi::with_strings(keep, |each, sink| {
                call!(shaleSpirvSerialize(module.raw(), each, sink))
            })
        })?;
        Ok(out)
    })
}

/// A module that holds the `spirv.module` for a binary. It verifies, and its text parses back.
pub fn deserialize<'c>(
    context: Context<'c>,
    words: &[u32],
    at: &impl Located,
) -> Result<Module<'c>> {
    const WHAT: &str = "MLIR's SPIR-V deserializer";
    const NAME: &str = "<spirv dialect>";
    // For a process that is about to end, so it frees nothing.
    let written = |options| {
        // A context keeps the first body that it sees for each struct's name, so start with none.
        let session = ManuallyDrop::new(Session::new(&[]));
        let (fresh, words) = (session.context(), ffi::slice(words));
        let root = ManuallyDrop::new(Module::new(Location::unknown(fresh)));
        fresh.capture(|| call!(shaleSpirvDeserialize(fresh.raw(), words, root.body().raw())))?;
        root.verify()?;
        let written = root.write(options)?;
        Module::parse(context, &written, NAME).map(ManuallyDrop::new).map(|_| written)
    };
    // The text is only tried, and at the same time, since it takes far longer to read than bytecode.
    let text = Isolated::start(WHAT, at, || written(PrintOptions::default()).map(|_| Vec::new()))?;
    let bytecode = PrintOptions { bytecode: true, ..PrintOptions::default() };
    let bytecode = isolate(WHAT, at, || written(bytecode));
    let module = bytecode.and_then(|it| Module::parse(context, &it, NAME));
    text.finish().and(module)
}

//! Brings the storage buffers of Vulkan 1.0, which are in the Uniform class, to their own class.
//!
//! The Uniform class also has uniform buffers, so the type of a pointer does not tell that it is
//! into a BufferBlock. Such a pointer cannot be chosen or stored, so its uses are easy to follow.

use rustc_hash::FxHashMap;
use shale_define::{Located, Op, Result, SymbolTable};
use shale_spv::{
    self as spv, Annotations, PointerType,
    spirv::{Decoration, StorageClass},
};

use super::classes::{derived_from, in_class};
use crate::analysis::descriptors::{block, display_name};

pub(super) fn is_buffer_block<'c>(variable: spv::Global<'c>, symbols: &SymbolTable<'c>) -> bool {
    variable.storage_class() == Some(StorageClass::Uniform)
        && block(variable, symbols)
            .is_some_and(|it| Annotations::of(it).has(Decoration::BufferBlock))
}

/// Also declares the extension that the class needs before SPIR-V 1.3.
pub(crate) fn use_storage_buffer_class(module: spv::Module) -> Result<()> {
    if leave_uniform_class(module, &SymbolTable::new(*module))? {
        spv::add_missing(module)?;
    }
    Ok(())
}

/// Says whether there was a variable to move. An untyped one stays.
pub(super) fn leave_uniform_class<'c>(
    module: spv::Module<'c>,
    symbols: &SymbolTable<'c>,
) -> Result<bool> {
    let typed = |it: spv::Global<'c>| Some((it.symbol(), (it, it.ty()?.cast::<PointerType>()?)));
    let variables: FxHashMap<_, _> =
        module.all().filter(|&it| is_buffer_block(it, symbols)).filter_map(typed).collect();
    if variables.is_empty() {
        return Ok(false);
    }
    let moved = |pointer| in_class(pointer, StorageClass::StorageBuffer);
    for reference in module.descendants().into_iter().filter_map(Op::cast::<spv::Ref>) {
        let Some(&(variable, _)) = variables.get(&reference.global()) else { continue };
        let pointers = derived_from(reference.value()).map_err(|user| {
            let name = display_name(variable);
            let message = format!(
                "the BufferBlock '{name}' cannot move to the StorageBuffer class: a pointer into it is passed on"
            );
            variable.location().error(message).with_note(&user, "here")
        })?;
        pointers.into_iter().for_each(|it| it.set_type(moved(it.ty())));
    }
    for (variable, pointer) in variables.into_values() {
        let mut operands = variable.operands();
        operands[0] = StorageClass::StorageBuffer.into();
        variable.set_operands(&operands);
        variable.set_type(moved(*pointer));
        if let Some(block) = block(variable, symbols) {
            let mut annotations = Annotations::of(block);
            annotations.remove(Decoration::BufferBlock);
            annotations.with(Decoration::Block).apply(block);
        }
    }
    Ok(true)
}

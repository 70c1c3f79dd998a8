//! Brings the storage buffers of Vulkan 1.0, which are in the Uniform class, to their own class.

use rustc_hash::FxHashMap;
use shale_define::{Op, Result, SymbolTable};
use shale_spv::{self as spv, spirv::StorageClass};

use super::{
    buffers::Buffer,
    retype::{in_class, leave_uniform_class},
};

pub(crate) fn use_storage_buffer_class(module: spv::Module) -> Result<()> {
    let symbols = SymbolTable::new(*module);
    let uniforms =
        module.all::<spv::Global>().filter(|it| it.storage_class() == Some(StorageClass::Uniform));
    let buffers = uniforms
        .filter_map(|it| Buffer::of(it, &symbols).transpose())
        .collect::<Result<Vec<_>>>()?;
    if buffers.is_empty() {
        return Ok(());
    }
    let variables =
        FxHashMap::from_iter(buffers.iter().map(|it| (it.variable.symbol(), it.variable)));
    for reference in module.descendants().into_iter().filter_map(Op::cast::<spv::Ref>) {
        if let Some(&variable) = variables.get(&reference.global()) {
            leave_uniform_class(reference.value(), variable)?;
        }
    }
    for buffer in buffers {
        let mut operands = buffer.variable.operands();
        operands[0] = StorageClass::StorageBuffer.into();
        buffer.variable.set_operands(&operands);
        buffer.variable.set_type(in_class(*buffer.pointer, StorageClass::StorageBuffer));
        buffer.decorate_block();
    }
    spv::add_missing(module)
}

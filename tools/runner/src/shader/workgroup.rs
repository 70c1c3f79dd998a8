//! How much of a device one workgroup takes.

use std::collections::{BTreeSet, HashMap};

use rspirv::spirv::{BuiltIn, Decoration, ExecutionMode, Op, StorageClass};

use super::Module;
use super::index::Index;

/// Both are lower bounds: a number that the driver must compute counts as 1, and padding as nothing.
#[derive(Clone, Copy)]
pub(crate) struct Workgroup {
    pub size: [u32; 3],
    pub shared_bytes: usize,
}

impl Workgroup {
    /// `used` has the ids that the entry point `function` reaches.
    pub(super) fn of(module: &Module, index: &Index, function: u32, used: &BTreeSet<u32>) -> Self {
        let size = size(module, index, function).unwrap_or([1; 3]);
        Self { size, shared_bytes: shared_bytes(module, index, used) }
    }
}

/// A constant that is the built-in `WorkgroupSize` overrides the execution mode.
fn size(module: &Module, index: &Index, function: u32) -> Option<[u32; 3]> {
    let numbers = |ids: [u32; 3]| ids.map(|id| index.number(id).unwrap_or(1));
    let is_built_in =
        |id| index.decoration(id, Decoration::BuiltIn) == Some(&[BuiltIn::WorkgroupSize as u32]);
    let composites = [Op::ConstantComposite, Op::SpecConstantComposite].map(|op| module.all(op));
    let built_in = composites.into_iter().flatten().find_map(|operands| match *operands {
        [_, id, x, y, z] if is_built_in(id) => Some(numbers([x, y, z])),
        _ => None,
    });
    built_in.or_else(|| {
        let mut modes = module.execution_modes().filter(|&(target, ..)| target == function);
        modes.find_map(|(_, mode, operands)| match mode {
            ExecutionMode::LocalSize => operands.try_into().ok(),
            ExecutionMode::LocalSizeId => operands.try_into().ok().map(numbers),
            _ => None,
        })
    })
}

/// Variables lie side by side, but those that are blocks all alias.
fn shared_bytes(module: &Module, index: &Index, used: &BTreeSet<u32>) -> usize {
    let (sizes, mut total) = (type_sizes(module, index), 0_usize);
    for (class, ty) in used.iter().filter_map(|&id| index.global(id)) {
        let size =
            sizes.get(&ty).copied().filter(|_| class == StorageClass::Workgroup).unwrap_or(0);
        let is_block = index.decoration(ty, Decoration::Block).is_some();
        total = if is_block { total.max(size) } else { total.saturating_add(size) };
    }
    total
}

/// The bytes of the scalars in each type. A type is declared after its parts.
fn type_sizes(module: &Module, index: &Index) -> HashMap<u32, usize> {
    let mut sizes: HashMap<u32, usize> = HashMap::new();
    for &(op, operands) in module.instructions.iter().take_while(|(op, _)| *op != Op::Function) {
        let of = |ty: &u32| sizes.get(ty).copied().unwrap_or(0);
        let size = match (op, operands) {
            (Op::TypeBool, [_]) => size_of::<ash::vk::Bool32>(),
            (Op::TypeInt | Op::TypeFloat, &[_, width, ..]) => width as usize / 8,
            (Op::TypeVector | Op::TypeMatrix, &[_, part, count]) => {
                of(&part).saturating_mul(count as usize)
            }
            (Op::TypeArray, &[_, part, length]) => {
                of(&part).saturating_mul(index.number(length).unwrap_or(1) as usize)
            }
            (Op::TypeStruct, [_, members @ ..]) => {
                members.iter().map(of).fold(0, usize::saturating_add)
            }
            _ => continue,
        };
        sizes.insert(operands[0], size);
    }
    sizes
}

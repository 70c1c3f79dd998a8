//! Makes a shader bindless: storage buffers stop being descriptors, and are reached through one
//! [`table`] of device addresses for each descriptor set.
//!
//! Every such buffer is converted, so [`retype`] can move all pointers into them by type alone,
//! wherever they flow. The [`patterns`] then mend the instructions that a device pointer does not
//! suit, [`alignment`] says what each access may assume, and [`bounds`] keeps it inside its buffer.

mod alignment;
mod bounds;
pub(crate) mod buffer_blocks;
mod buffers;
mod classes;
mod lengths;
mod patterns;
mod retype;
mod slots;
pub mod table;

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{
    Builder, Op, Pass, PassOption, Result, Rewriter, Rewriting, Symbol, SymbolTable, Type, Value,
};
use shale_spv::{self as spv, spirv::Capability};

use self::buffers::Buffer;

pub static PASS: Pass = Pass {
    name: "spv-buffers-to-pointers",
    summary: "Reach storage buffers through tables of device addresses, in place of descriptors",
    options: &[
        PassOption {
            name: "set",
            help: "the descriptor set of the tables; by default the first that the module does not use",
        },
        PassOption {
            name: "unchecked",
            help: "leave out the checks that keep accesses inside their buffers",
        },
    ],
    run: |root, options| {
        let (set, is_checked) = (options.get("set")?, options.get("unchecked")? != Some(true));
        spv::Module::all_in(root).try_for_each(|module| run(module, set, is_checked))
    },
};

/// What only arrays of buffer descriptors need.
const OBSOLETE: [Capability; 2] = [
    Capability::StorageBufferArrayDynamicIndexing,
    Capability::StorageBufferArrayNonUniformIndexing,
];

struct Conversion<'c> {
    rewriter: Rewriter<'c>,
    module: spv::Module<'c>,
    symbols: SymbolTable<'c>,
    /// Where new structs and variables go.
    declarations: Builder<'c>,
    /// What each type has become.
    types: FxHashMap<Type<'c>, Type<'c>>,
    /// The slot struct for each block.
    slots: FxHashMap<Type<'c>, Type<'c>>,
    /// The slots, and the arrays of them, that stand for descriptors.
    slot_types: FxHashSet<Type<'c>>,
    /// The values that have become device pointers.
    converted: FxHashSet<Value<'c>>,
    /// By the symbol of each old variable.
    entries: FxHashMap<Symbol<'c>, slots::Entry<'c>>,
    /// Where each pointer to a whole buffer was read from.
    origins: FxHashMap<Value<'c>, slots::Slot<'c>>,
}

impl<'c> Rewriting<'c> for Conversion<'c> {
    fn rewriter(&self) -> &Rewriter<'c> {
        &self.rewriter
    }
}

fn run(module: spv::Module, set: Option<u32>, is_checked: bool) -> Result<()> {
    let symbols = SymbolTable::new(*module);
    let buffers = Buffer::all_in(module, &symbols)?;
    if buffers.is_empty() {
        return Ok(());
    }
    let set = slots::choose_set(module, &buffers, set)?;
    buffer_blocks::leave_uniform_class(module, &symbols)?;
    // After what they point to, so that no pointer needs a forward declaration.
    let is_declaration = |op: &Op| op.is::<spv::Struct>() || op.is::<spv::Global>();
    let last = module.body().ops().filter(is_declaration).last();
    let mut conversion = Conversion {
        rewriter: Rewriter::new(module.context()),
        module,
        symbols,
        declarations: last.map_or_else(|| module.builder(), Builder::after),
        types: FxHashMap::default(),
        slots: FxHashMap::default(),
        slot_types: FxHashSet::default(),
        converted: FxHashSet::default(),
        entries: FxHashMap::default(),
        origins: FxHashMap::default(),
    };
    buffers.iter().for_each(Buffer::decorate_members);
    conversion.retype(&buffers)?;
    conversion.declare_tables(&buffers, set)?;
    patterns::all(module.context()).apply_everywhere(*module, &mut conversion)?;
    conversion.compute_lengths()?;
    conversion.align_accesses();
    if is_checked {
        module.all().for_each(|function| conversion.check_bounds(function));
    }
    buffers::remove(module, &buffers, &mut conversion.symbols)?;
    for declared in module.all::<spv::Capability>() {
        if OBSOLETE.iter().any(|&it| declared.operands()[..] == [it.into()]) {
            declared.erase();
        }
    }
    spv::add_missing(module)
}

//! The variables of storage buffers: finding them, and removing them at the end.

use rustc_hash::FxHashMap;
use shale_define::{Builder, Diagnostic, Located, Op, Result, Symbol, SymbolTable, Type};
use shale_spv::{
    self as spv, Annotations, Instruction, Opcode, Operand, PointerType,
    spirv::{Decoration, StorageClass},
};

use super::{Conversion, buffer_blocks::is_buffer_block, classes::in_class, table};
use crate::analysis::descriptors::{block, contents, display_name, without_arrays};

/// A storage buffer, or an array of them.
pub struct Buffer<'c> {
    pub variable: spv::Global<'c>,
    /// Its type in the StorageBuffer class.
    pub pointer: PointerType<'c>,
    pub block: spv::Struct<'c>,
    pub set: u32,
    pub binding: u32,
}

pub fn refusal(variable: spv::Global, why: &str) -> Diagnostic {
    let name = display_name(variable);
    variable.location().error(format!("the buffer '{name}' cannot become a pointer: {why}"))
}

impl<'c> Conversion<'c> {
    /// An error that names a buffer of the type `block`, or of the slots for it.
    pub(super) fn refuse(&self, block: Type<'c>, at: Op<'c>, why: &str) -> Diagnostic {
        let block = without_arrays(block);
        let has_block = |variable: &spv::Global<'c>| {
            let held = contents(*variable).map(without_arrays);
            self.entries.contains_key(&variable.symbol())
                && held.is_some_and(|it| it == block || self.slots.get(&it) == Some(&block))
        };
        match self.module.all().find(has_block) {
            Some(variable) => refusal(variable, why).with_note(&at, "here"),
            None => at.location().error(format!("a buffer cannot become a pointer: {why}")),
        }
    }
}

impl<'c> Buffer<'c> {
    pub fn all_in(module: spv::Module<'c>, symbols: &SymbolTable<'c>) -> Result<Vec<Self>> {
        module.all().filter_map(|variable| Self::of(variable, symbols).transpose()).collect()
    }

    fn of(variable: spv::Global<'c>, symbols: &SymbolTable<'c>) -> Result<Option<Self>> {
        let block = block(variable, symbols);
        let is_buffer = match variable.storage_class() {
            Some(StorageClass::StorageBuffer) => !block.is_some_and(table::is_table),
            _ => is_buffer_block(variable, symbols),
        };
        if !is_buffer {
            return Ok(None);
        }
        let (annotations, refuse) = (Annotations::of(variable), |why| refusal(variable, why));
        let typed = variable.ty().filter(|it| it.is::<PointerType>());
        let pointer = typed.and_then(|it| in_class(it, StorageClass::StorageBuffer).cast());
        let binding = annotations.literal(Decoration::Binding);
        Ok(Some(Self {
            variable,
            pointer: pointer.ok_or_else(|| refuse("it is an untyped variable"))?,
            block: block.ok_or_else(|| refuse("it is not a block"))?,
            set: annotations.literal(Decoration::DescriptorSet).unwrap_or(0),
            binding: binding.ok_or_else(|| refuse("it has no binding"))?,
        }))
    }

    pub fn is_array(&self) -> bool {
        self.pointer.pointee().is::<spv::ArrayType>()
    }

    /// Makes the members of the block say what the variable said. Another buffer of the same type
    /// becomes coherent or volatile too, which can only cost time.
    pub fn decorate_members(&self) {
        for kept in [Decoration::Coherent, Decoration::Volatile] {
            if Annotations::of(self.variable).has(kept) {
                let mut members = self.block.members();
                members.iter_mut().for_each(|member| member.annotations.add(kept));
                self.block.set_members(&members);
            }
        }
    }
}

/// Erases the variables. Entry points forget them, and debug information says that they are gone.
pub fn remove<'c>(
    module: spv::Module<'c>,
    buffers: &[Buffer<'c>],
    symbols: &mut SymbolTable<'c>,
) -> Result<()> {
    let removed: FxHashMap<Symbol, _> =
        buffers.iter().map(|it| (it.variable.symbol(), it.variable)).collect();
    buffers.iter().for_each(|buffer| buffer.variable.erase());
    for entry in module.all::<spv::EntryPoint>() {
        let mut interface = entry.interface();
        interface.retain(|symbol| !removed.contains_key(symbol));
        entry.set_interface(&interface);
    }
    let mut placeholders = FxHashMap::default();
    // Only attributes name symbols.
    for op in module.descendants_where(|op| !op.attributes().is_empty()) {
        let Some((opcode, mut operands)) = parts_of(op) else { continue };
        let mut is_changed = false;
        for operand in &mut operands {
            let Some(&variable) = operand.as_symbol().and_then(|it| removed.get(&it)) else {
                continue;
            };
            // Each set of debug instructions starts with its DebugInfoNone.
            let none = Opcode::from_number(opcode.set(), 0).filter(|_| opcode.is_debug_info());
            let none = none.ok_or_else(|| {
                refusal(variable, "its address is needed before the shader runs")
                    .with_note(&op, format!("by this {opcode}"))
            })?;
            *operand = Operand::Symbol(*placeholders.entry(none).or_insert_with(|| {
                let place = op.parent().filter(|it| it.is::<spv::Function>()).unwrap_or(op);
                let symbol = symbols.fresh(op.context(), "_none");
                spv::Global::build(&Builder::before(place), symbol, none, None, [0; 0]).symbol()
            }));
            is_changed = true;
        }
        if is_changed {
            op.cast::<spv::Global>().inspect(|global| global.set_operands(&operands));
            Instruction::of(op).inspect(|instruction| instruction.set_operands(&operands));
        }
    }
    Ok(())
}

fn parts_of(op: Op<'_>) -> Option<(Opcode, spv::Operands<'_>)> {
    let global = || op.cast::<spv::Global>().map(|it| (it.opcode(), it.operands()));
    Instruction::of(op).map(|it| (it.opcode(), it.operands())).or_else(global)
}

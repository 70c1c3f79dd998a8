//! Types, constants, strings and globals, each written once and after what it needs.

use super::{Words, Writer};
use crate::grammar::{Opcode, Section};
use crate::requirements::implies;
use crate::{
    Annotations, ConstantKind, ConstantValue, Global, Module, Operand, PointerType, Struct,
    StructType, TypeForm, void_type,
};
use rustc_hash::FxHashMap;
use shale_define::{Result, Symbol, Type, bail, ensure};
use spirv::{Capability, StorageClass};

/// How deeply definitions may wait on each other. It keeps the recursion within the stack.
const NESTING_LIMIT: u32 = 600;

/// What an instruction needs of a symbol that it names.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// It may refer forward.
    Id,
    Definition,
    /// A decoration's operand must come before its target, but a variable must keep its turn.
    DefinitionOfConstant,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Named,
    Open,
    Defined,
}

#[derive(Default)]
pub struct Declarations<'c> {
    types: FxHashMap<Type<'c>, u32>,
    constants: FxHashMap<ConstantValue<'c>, u32>,
    strings: FxHashMap<&'c [u8], u32>,
    symbols: FxHashMap<Symbol<'c>, (u32, Stage)>,
    /// Pointers that have an OpTypeForwardPointer, by the struct that they wait for.
    forward: FxHashMap<Symbol<'c>, Vec<(Type<'c>, u32)>>,
    /// The ids of those, for use inside structs only.
    forward_ids: FxHashMap<Type<'c>, u32>,
    open_structs: u32,
    depth: u32,
    has_addresses: bool,
}

impl Declarations<'_> {
    pub fn new(module: Module) -> Self {
        let has_addresses =
            module.capabilities().any(|it| implies(it, Capability::Addresses as u32));
        Self { has_addresses, ..Self::default() }
    }
}

impl<'c> Writer<'c> {
    fn nested<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        ensure!(
            self.declared.depth < NESTING_LIMIT,
            self.at,
            "needs definitions that nest more than {NESTING_LIMIT} deep"
        );
        self.declared.depth += 1;
        let outcome = body(self);
        self.declared.depth -= 1;
        outcome
    }

    pub(super) fn type_or_void(&mut self, ty: Option<Type<'c>>) -> Result<u32> {
        self.ty(ty.unwrap_or_else(|| void_type(self.at.context())))
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type<'c>) -> Result<u32> {
        self.declared
            .types
            .get(&ty)
            .copied()
            .map_or_else(|| self.nested(|this| this.new_type(ty)), Ok)
    }

    fn new_type(&mut self, ty: Type<'c>) -> Result<u32> {
        if let Some(named) = ty.cast::<StructType>() {
            return self.symbol(named.symbol(), Need::Definition);
        }
        if let Some(id) = self.forward_pointer(ty)? {
            return Ok(id);
        }
        let Some(form) = TypeForm::of(ty) else {
            bail!(self.at, "uses {ty}, which is not a type of SPIR-V")
        };
        for inner in form.operands.iter().filter_map(|it| it.as_type()) {
            self.ty(inner)?;
        }
        // A struct inside it may have pointed back at it.
        if let Some(&id) = self.declared.types.get(&ty) {
            return Ok(id);
        }
        let id = self.out.fresh_id();
        self.define_type(ty, &form, id).map(|()| id)
    }

    fn define_type(&mut self, ty: Type<'c>, form: &TypeForm<'c>, id: u32) -> Result<()> {
        self.annotate(id, None, &form.annotations)?;
        self.instruction(
            Section::Globals,
            form.opcode,
            None,
            id,
            &form.operands,
            Need::Definition,
        )?;
        self.declared.types.insert(ty, id);
        Ok(())
    }

    /// Inside a struct, a pointer to a struct that is still to come is only announced. That breaks
    /// cycles, and keeps long chains of such structs off the stack.
    fn forward_pointer(&mut self, ty: Type<'c>) -> Result<Option<u32>> {
        let Some(pointer) = ty.cast::<PointerType>().filter(|_| self.declared.open_structs > 0)
        else {
            return Ok(None);
        };
        let Some(target) = pointer.pointee().cast().map(StructType::symbol) else {
            return Ok(None);
        };
        let class = pointer.storage_class();
        let is_allowed =
            self.declared.has_addresses || class == StorageClass::PhysicalStorageBuffer;
        match self.declared.symbols.get(&target).map_or(Stage::Named, |it| it.1) {
            Stage::Defined => return Ok(None),
            Stage::Named if !is_allowed => return Ok(None),
            _ => {}
        }
        if let Some(&id) = self.declared.forward_ids.get(&ty) {
            return Ok(Some(id));
        }
        let id = self.out.fresh_id();
        self.declared.forward_ids.insert(ty, id);
        self.declared.forward.entry(target).or_default().push((ty, id));
        self.put(Section::Globals, Opcode::TypeForwardPointer, &[id, class as u32])
            .map(|()| Some(id))
    }

    #[inline]
    pub(super) fn constant(&mut self, value: ConstantValue<'c>) -> Result<u32> {
        self.declared
            .constants
            .get(&value)
            .copied()
            .map_or_else(|| self.nested(|this| this.new_constant(value)), Ok)
    }

    fn new_constant(&mut self, value: ConstantValue<'c>) -> Result<u32> {
        let ty = value.ty();
        let (opcode, operands) = match value.kind() {
            ConstantKind::Number(0) if ty.is_bool() => (Opcode::ConstantFalse, Words::new()),
            ConstantKind::Number(_) if ty.is_bool() => (Opcode::ConstantTrue, Words::new()),
            ConstantKind::Number(bits) => {
                (Opcode::Constant, ConstantValue::words(ty, bits).into_iter().collect())
            }
            ConstantKind::Composite(parts) => (
                Opcode::ConstantComposite,
                parts.into_iter().map(|it| self.constant(it)).collect::<Result<_>>()?,
            ),
            ConstantKind::Null => (Opcode::ConstantNull, Words::new()),
            ConstantKind::Undef => (Opcode::Undef, Words::new()),
        };
        let (ty, id) = (self.ty(ty)?, self.out.fresh_id());
        self.put(Section::Globals, opcode, &[&[ty, id], &operands[..]].concat())?;
        self.declared.constants.insert(value, id);
        Ok(id)
    }

    pub(super) fn string(&mut self, text: &'c [u8]) -> Result<u32> {
        if let Some(&id) = self.declared.strings.get(text) {
            return Ok(id);
        }
        let id = self.out.fresh_id();
        self.declared.strings.insert(text, id);
        self.instruction(
            Section::Sources,
            Opcode::String,
            None,
            id,
            &[Operand::String(text)],
            Need::Id,
        )
        .map(|()| id)
    }

    pub(super) fn symbol(&mut self, symbol: Symbol<'c>, need: Need) -> Result<u32> {
        let (id, stage) = *self
            .declared
            .symbols
            .entry(symbol)
            .or_insert_with(|| (self.out.fresh_id(), Stage::Named));
        if stage == Stage::Defined {
            return Ok(id);
        }
        let Some(op) = self.symbols.op(symbol) else {
            bail!(self.at, "names {symbol}, which is not defined")
        };
        let global = op.cast::<Global>();
        let is_wanted = match global.map(Global::opcode) {
            Some(Opcode::String) => true,
            // Functions and extended instructions are written when the module's walk gets to them.
            Some(opcode) if opcode.is_extended() || opcode == Opcode::GraphARM => false,
            Some(opcode) if opcode.is_variable() => need == Need::Definition,
            Some(_) => need != Need::Id,
            None => need != Need::Id && op.is::<Struct>(),
        };
        if !is_wanted {
            return Ok(id);
        }
        ensure!(stage == Stage::Named, op, "is defined in terms of itself");
        self.declared.symbols.insert(symbol, (id, Stage::Open));
        let before = std::mem::replace(&mut self.at, op);
        self.nested(|this| match (global, op.cast()) {
            (Some(global), _) => this.global(global, global.opcode().section()),
            (_, declared) => declared.map_or(Ok(()), |declared| this.structure(declared, id)),
        })?;
        self.at = before;
        Ok(id)
    }

    pub(super) fn global(&mut self, global: Global<'c>, section: Section) -> Result<()> {
        let (symbol, opcode) = (global.symbol(), global.opcode());
        let id = self
            .declared
            .symbols
            .entry(symbol)
            .or_insert_with(|| (self.out.fresh_id(), Stage::Open))
            .0;
        let may_refer_forward = opcode == Opcode::ExtInstWithForwardRefsKHR
            || opcode.set().is_some_and(|it| it.is_legacy_debug_info());
        let need = if may_refer_forward { Need::DefinitionOfConstant } else { Need::Definition };
        let open_structs = std::mem::take(&mut self.declared.open_structs);
        self.annotate(id, None, &Annotations::of(global))?;
        self.instruction(section, opcode, global.ty(), id, &global.operands(), need)?;
        self.declared.open_structs = open_structs;
        self.declared.symbols.insert(symbol, (id, Stage::Defined));
        Ok(())
    }

    fn structure(&mut self, declared: Struct<'c>, id: u32) -> Result<()> {
        let mut words = Words::from([id]);
        self.declared.open_structs += 1;
        self.annotate(id, None, &Annotations::of(declared))?;
        for (index, member) in (0..).zip(declared.members()) {
            words.push(self.ty(member.ty)?);
            self.annotate(id, Some(index), &member.annotations)?;
        }
        self.declared.open_structs -= 1;
        self.put(Section::Globals, Opcode::TypeStruct, &words)?;
        self.declared.symbols.insert(declared.symbol(), (id, Stage::Defined));
        self.declared.types.insert(*declared.ty(), id);
        for (pointer, id) in self.declared.forward.remove(&declared.symbol()).unwrap_or_default() {
            TypeForm::of(pointer).map_or(Ok(()), |form| self.define_type(pointer, &form, id))?;
        }
        Ok(())
    }
}

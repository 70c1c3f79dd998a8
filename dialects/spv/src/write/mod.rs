//! Writes a `spv.module` as a binary.
//!
//! Types, constants, strings and imports are declared when something first needs them. Everything
//! else keeps the order that it has in the module, within its section.

mod declarations;
mod edges;
mod function;

use crate::binary::Encoder;
use crate::grammar::{Cursor, Kind, Opcode, Section, Set, Yields};
use crate::{
    Annotations, ConstantValue, Decoration, Function, Global, Instruction, MemoryModel, Module,
    Operand, Struct,
};
use declarations::{Declarations, Need};
use rustc_hash::FxHashMap;
use shale_define::{Located, Op, Result, SymbolTable, Type, Value, bail, ensure};
use smallvec::SmallVec;

/// The words of one instruction, after its first.
type Words = SmallVec<u32, 12>;

/// The binary of a module that verifies.
pub fn write(module: Module) -> Result<Vec<u32>> {
    ensure!(
        module.all::<MemoryModel>().count() == 1,
        module,
        "needs exactly one spv.MemoryModel to be written"
    );
    let mut writer = Writer {
        out: Encoder::default(),
        symbols: SymbolTable::new(*module),
        declared: Declarations::new(module),
        values: FxHashMap::default(),
        imports: FxHashMap::default(),
        sets: FxHashMap::default(),
        at: *module,
    };
    for import in module.all::<crate::ExtInstImport>() {
        writer.at = import.into();
        let id = writer.import(import.operands()[0].as_string().unwrap_or_default())?;
        writer.annotate(id, None, &Annotations::of(import))?;
    }
    writer.module_body(module)?;
    Ok(writer.out.finish(module.version()))
}

struct Writer<'c> {
    out: Encoder,
    symbols: SymbolTable<'c>,
    declared: Declarations<'c>,
    /// The ids in the current function.
    values: FxHashMap<Value<'c>, u32>,
    imports: FxHashMap<&'c [u8], u32>,
    /// The first import of any revision of each set.
    sets: FxHashMap<Set, u32>,
    /// Where an error is reported.
    at: Op<'c>,
}

impl<'c> Writer<'c> {
    fn module_body(&mut self, module: Module<'c>) -> Result<()> {
        // Extended instructions may stand between functions, and a graph's body follows them.
        let (mut loose, mut is_in_graph) = (Section::Globals, false);
        for op in module.body().ops() {
            self.at = op;
            if let Some(function) = op.cast::<Function>() {
                loose = loose.max(function::section(function));
                self.function(function)?;
            } else if let Some(global) = op.cast::<Global>() {
                let opcode = global.opcode();
                is_in_graph |= opcode == Opcode::GraphARM;
                match (is_in_graph, opcode.is_extended()) {
                    (true, _) => self.global(global, Section::Functions)?,
                    (false, true) => self.global(global, loose)?,
                    (false, false) => _ = self.symbol(global.symbol(), Need::Definition)?,
                }
            } else if let Some(declared) = op.cast::<Struct>() {
                self.symbol(declared.symbol(), Need::Definition)?;
            } else if let Some(instruction) = Instruction::of(op) {
                let opcode = instruction.opcode();
                let section = match opcode.section() {
                    Section::Imports => continue,
                    Section::Globals if is_in_graph => Section::Functions,
                    Section::Globals => {
                        op.next().and_then(Op::cast).map_or(loose, function::section)
                    }
                    section => section,
                };
                is_in_graph &= opcode != Opcode::GraphEndARM;
                self.instruction(section, opcode, None, 0, &instruction.operands(), Need::Id)?;
            } else {
                return self.foreign(op);
            }
        }
        Ok(())
    }

    fn foreign<T>(&self, op: Op) -> Result<T> {
        bail!(op, "is not in the spv dialect, so it cannot be written as SPIR-V")
    }

    fn put(&mut self, section: Section, opcode: Opcode, words: &[u32]) -> Result<()> {
        self.out
            .put(section, opcode, words)
            .map_err(|why| self.at.error(format!("cannot be written: {why}")))
    }

    /// Writes any instruction. `id` counts only if it has a result, and no type means void.
    fn instruction(
        &mut self,
        section: Section,
        opcode: Opcode,
        ty: Option<Type<'c>>,
        id: u32,
        operands: &[Operand<'c>],
        need: Need,
    ) -> Result<()> {
        let mut words = Words::new();
        if opcode.yields() == Yields::Value {
            words.push(self.type_or_void(ty)?);
        }
        if opcode.yields() != Yields::Nothing {
            words.push(id);
        }
        if let Some(set) = opcode.set() {
            words.extend([self.import_of(set)?, opcode.number()]);
        }
        self.operands(&mut words, operands, opcode.cursor(), need)?;
        self.put(section, if opcode.set().is_some() { Opcode::ExtInst } else { opcode }, &words)
    }

    #[inline]
    fn operands(
        &mut self,
        words: &mut Words,
        operands: &[Operand<'c>],
        mut cursor: Cursor,
        need: Need,
    ) -> Result<()> {
        for &operand in operands {
            let kind = cursor.peek().map_or(Kind::Integer, |slot| slot.kind);
            operand.advance(&mut cursor);
            let word = match (operand, kind) {
                (Operand::Value(value), _) => self.value(value)?,
                (Operand::Literal(word), _) if kind.is_id() => {
                    self.constant(ConstantValue::u32(self.at.context(), word))?
                }
                (Operand::Literal(word), _) => word,
                (Operand::String(name), Kind::Import) => self.import(name)?,
                (Operand::String(text), Kind::Id) => self.string(text)?,
                (Operand::String(text), _) => {
                    words.extend(Encoder::string(text));
                    continue;
                }
                (Operand::Symbol(symbol), _) => self.symbol(symbol, need)?,
                (Operand::Type(ty), _) => self.ty(ty)?,
                (Operand::Constant(value), _) => self.constant(value)?,
            };
            words.push(word);
        }
        Ok(())
    }

    fn import(&mut self, name: &'c [u8]) -> Result<u32> {
        if let Some(&id) = self.imports.get(name) {
            return Ok(id);
        }
        let id = self.out.fresh_id();
        self.imports.insert(name, id);
        if let Some(set) = Set::from_import(name) {
            self.sets.entry(set).or_insert(id);
        }
        self.instruction(
            Section::Imports,
            Opcode::ExtInstImport,
            None,
            id,
            &[Operand::String(name)],
            Need::Id,
        )?;
        Ok(id)
    }

    fn import_of(&mut self, set: Set) -> Result<u32> {
        let found = self.sets.get(&set).copied();
        found.map_or_else(|| self.import(set.import().as_bytes()), Ok)
    }

    /// Names and decorates `target`, or one of its members.
    fn annotate(
        &mut self,
        target: u32,
        member: Option<u32>,
        annotations: &Annotations<'c>,
    ) -> Result<()> {
        let start = || Words::from_iter([target].into_iter().chain(member));
        if let Some(name) = annotations.name {
            let mut words = start();
            words.extend(Encoder::string(name));
            self.put(
                Section::Names,
                if member.is_some() { Opcode::MemberName } else { Opcode::Name },
                &words,
            )?;
        }
        for decoration in &annotations.decorations {
            let (mut words, opcode) = (start(), decoration.opcode());
            self.operands(
                &mut words,
                decoration.operands(),
                Decoration::cursor(opcode),
                Need::DefinitionOfConstant,
            )?;
            self.put(
                Section::Annotations,
                if member.is_some() { opcode.for_member() } else { opcode },
                &words,
            )?;
        }
        Ok(())
    }
}

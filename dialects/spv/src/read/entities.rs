//! What the ids outside functions stand for. Each is worked out on first use.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{List, Symbol, Type, Value};

use super::index::Note;
use super::{Fault, Read, Reader, fail};
use crate::binary::{self, Binary, Id, Instruction};
use crate::grammar::Opcode;
use crate::parts::operand::intern;
use crate::types::opcode_of;
use crate::{Annotations, ConstantValue, Decoration, Operand, StructType, TypeForm, verify};

/// A constant with more parts than this gets a symbol, so that text grows only linearly.
const INLINE_PARTS: u32 = 64;
/// How many types one type may spell out. It also bounds their nesting, which MLIR recurses over.
const TYPE_PARTS: u32 = 1024;
/// How many definitions may wait on later ones at once. A valid module needs a handful.
const FORWARD_LIMIT: u32 = 64;

#[derive(Clone, Copy, Default)]
pub enum Entity<'c> {
    #[default]
    Unknown,
    Type(Type<'c>),
    Constant(ConstantValue<'c>),
    /// An OpString, or the name of an imported set.
    String(&'c [u8]),
    Symbol(Symbol<'c>),
}

pub struct Entities<'c> {
    /// With the number of parts that each spells out.
    known: Vec<(Entity<'c>, u32)>,
    /// What an id is in the function with the given number.
    pub values: Vec<Option<(u32, Value<'c>)>>,
    /// How often each array type has been declared.
    twins: FxHashMap<Type<'c>, u32>,
    waiting: u32,
}

impl Entities<'_> {
    pub fn new(binary: &Binary) -> Self {
        let count = binary.id_count();
        Self {
            known: vec![Default::default(); count],
            values: vec![None; count],
            twins: FxHashMap::default(),
            waiting: 0,
        }
    }
}

pub fn is_void(ty: Type) -> bool {
    opcode_of(ty) == Some(Opcode::TypeVoid)
}

/// Two groups may give an id the same decoration, which it cannot have twice over.
fn drop_repeats(annotations: &mut Annotations) {
    if annotations.decorations.len() > 1 {
        let mut seen = FxHashSet::default();
        annotations.decorations.retain(|it| seen.insert(it.clone()));
    }
}

impl<'b, 'c> Reader<'b, 'c> {
    pub(super) fn definition_of(&self, id: Id) -> Option<&'b Instruction> {
        Some(&self.binary.instructions[self.index.facts(id).definition? as usize])
    }

    #[inline]
    pub(super) fn entity(&mut self, at: &Instruction, id: Id) -> Read<Entity<'c>> {
        match self.entities.known[id.index()].0 {
            Entity::Unknown => self.new_entity(at, id),
            known => Ok(known),
        }
    }

    fn new_entity(&mut self, at: &Instruction, id: Id) -> Read<Entity<'c>> {
        let facts = self.index.facts(id);
        let Some(instruction) = self
            .definition_of(id)
            .filter(|it| !facts.is_in_function && it.opcode != Opcode::DecorationGroup)
        else {
            return fail(at, Fault::Undefined(self.binary.number(id)));
        };
        if self.entities.waiting == FORWARD_LIMIT {
            return fail(instruction, Fault::TooDeep(self.binary.number(id)));
        }
        self.entities.waiting += 1;
        let is_plain = !facts.has_notes;
        let (entity, parts) = match (instruction.opcode, self.binary.operands(instruction)) {
            (Opcode::TypeStruct, _) => {
                (Entity::Type(*StructType::new(self.new_symbol(instruction, id))), 1)
            }
            (opcode, _) if opcode.is_type() => self.new_type(instruction, id)?,
            (Opcode::ExtInstImport, &[binary::Operand::String(key)]) => {
                (Entity::String(self.string(key)), 1)
            }
            // A file's name would fill every OpLine, and an unused string would be lost.
            (Opcode::String, &[binary::Operand::String(key)])
                if is_plain && facts.is_used && !facts.is_file =>
            {
                (Entity::String(self.string(key)), 1)
            }
            _ if is_plain && let Some(constant) = self.plain_constant(instruction)? => constant,
            _ => (Entity::Symbol(self.new_symbol(instruction, id)), 1),
        };
        self.entities.waiting -= 1;
        self.entities.known[id.index()] = (entity, parts);
        Ok(entity)
    }

    /// One more than the parts of the ids among `operands`, which have been worked out.
    fn parts(&self, operands: &[binary::Operand]) -> u32 {
        operands
            .iter()
            .filter_map(|it| it.id())
            .fold(1, |sum, id| sum + self.entities.known[id.index()].1)
    }

    fn new_type(&mut self, instruction: &Instruction, id: Id) -> Read<(Entity<'c>, u32)> {
        let (opcode, raw) = (instruction.opcode, self.binary.operands(instruction));
        let mut form = TypeForm::new(opcode, self.operands(instruction, raw)?);
        let mut parts = self.parts(raw);
        if TypeForm::may_repeat(opcode) {
            form.annotations = self.annotations(id)?;
            parts += self
                .index
                .notes(id)
                .iter()
                .map(|&note| self.parts(self.noted(note).1) - 1)
                .sum::<u32>()
                .min(TYPE_PARTS);
        }
        // A function type is as long as its instruction, and only a pointer can nest it.
        if parts > TYPE_PARTS && opcode != Opcode::TypeFunction {
            return fail(instruction, Fault::TooDeep(self.binary.number(id)));
        }
        verify::type_form(&form).or_else(|why| fail(instruction, Fault::Type(why)))?;
        let mut ty = form.build(self.context);
        if self.index.copies_logically && opcode == Opcode::TypeArray {
            let earlier = self.entities.twins.entry(ty).or_default();
            form.twin = std::mem::replace(earlier, *earlier + 1);
            ty = form.build(self.context);
        }
        Ok((Entity::Type(ty), parts.min(TYPE_PARTS)))
    }

    fn plain_constant(&mut self, instruction: &Instruction) -> Read<Option<(Entity<'c>, u32)>> {
        let (opcode, raw) = (instruction.opcode, self.binary.operands(instruction));
        if opcode != Opcode::Undef && !opcode.within(Opcode::ConstantTrue, Opcode::ConstantNull) {
            return Ok(None);
        }
        let Some(ty) = self.result_type(instruction)? else { return Ok(None) };
        let constant = match opcode {
            Opcode::Undef => Some(ConstantValue::undef(ty)),
            Opcode::ConstantNull => Some(ConstantValue::null(ty)),
            Opcode::ConstantTrue | Opcode::ConstantFalse if ty.is_bool() => {
                Some(ConstantValue::bool(self.context, opcode == Opcode::ConstantTrue))
            }
            Opcode::Constant => ConstantValue::from_words(
                ty,
                &List::from_iter(raw.iter().filter_map(|it| it.word())),
            ),
            Opcode::ConstantComposite if ty.width().is_none() => {
                let part = |id| {
                    Ok(if let Entity::Constant(part) = self.entity(instruction, id)? {
                        Some(part)
                    } else {
                        None
                    })
                };
                let parts: Option<Vec<_>> =
                    raw.iter().filter_map(|it| it.id()).map(part).collect::<Read<_>>()?;
                parts
                    .filter(|_| self.parts(raw) <= INLINE_PARTS)
                    .map(|parts| ConstantValue::composite(ty, &parts))
            }
            _ => None,
        };
        let type_parts =
            instruction.result_type.map_or(0, |id| self.entities.known[id.index()].1 / 8);
        Ok(constant.map(|constant| (Entity::Constant(constant), self.parts(raw) + type_parts)))
    }

    pub(super) fn string(&self, key: u32) -> &'c [u8] {
        intern(self.context, self.binary.string(key))
    }

    #[inline]
    pub(super) fn ty(&mut self, at: &Instruction, id: Id) -> Read<Type<'c>> {
        match self.entity(at, id)? {
            Entity::Type(ty) => Ok(ty),
            _ => fail(at, Fault::WrongKind(self.binary.number(id), "a type")),
        }
    }

    /// An operand that is not an SSA value.
    pub(super) fn operand(&mut self, at: &Instruction, raw: binary::Operand) -> Read<Operand<'c>> {
        Ok(match raw {
            binary::Operand::Word(word) => Operand::Literal(word),
            binary::Operand::String(key) => Operand::String(self.string(key)),
            binary::Operand::Id(id) | binary::Operand::EnumId(id) => match self.entity(at, id)? {
                Entity::Type(ty) => ty.into(),
                Entity::Constant(constant) => constant.into(),
                Entity::String(text) => Operand::String(text),
                Entity::Symbol(symbol) => symbol.into(),
                Entity::Unknown => return fail(at, Fault::Undefined(self.binary.number(id))),
            },
        })
    }

    /// A note's instruction, and those of its operands that say something.
    pub(super) fn noted(&self, note: Note) -> (&'b Instruction, &'b [binary::Operand]) {
        let instruction = &self.binary.instructions[note.instruction as usize];
        (instruction, &self.binary.operands(instruction)[note.skipped..])
    }

    #[inline]
    pub(super) fn annotations(&mut self, id: Id) -> Read<Annotations<'c>> {
        let mut found = Annotations::default();
        if self.index.facts(id).has_notes {
            for note in List::from_iter(
                self.index.notes(id).iter().copied().filter(|it| it.member.is_none()),
            ) {
                self.apply(note, &mut found)?;
            }
            drop_repeats(&mut found);
        }
        Ok(found)
    }

    pub(super) fn member_annotations(
        &mut self,
        id: Id,
        members: usize,
    ) -> Read<Vec<Annotations<'c>>> {
        let mut found = vec![Annotations::default(); members];
        for note in self.index.notes(id).to_vec() {
            note.member.map_or(Ok(()), |member| self.apply(note, &mut found[member as usize]))?;
        }
        found.iter_mut().for_each(drop_repeats);
        Ok(found)
    }

    fn apply(&mut self, note: Note, annotations: &mut Annotations<'c>) -> Read<()> {
        let (instruction, raw) = self.noted(note);
        let operands = self.operands(instruction, raw)?;
        let is_this = |it: &Opcode| [*it, it.for_member()].contains(&instruction.opcode);
        match [Opcode::Decorate, Opcode::DecorateId, Opcode::DecorateString]
            .into_iter()
            .find(is_this)
        {
            None => annotations.name = operands[0].as_string(),
            opcode => annotations.decorations.push(Decoration::from_operands(opcode, operands)),
        }
        Ok(())
    }
}

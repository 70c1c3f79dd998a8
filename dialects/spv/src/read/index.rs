//! A first pass over a binary, since an id may be named, decorated and used before it is defined.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Fault, Read, fail};
use crate::binary::{Binary, Id, Instruction, Operand};
use crate::grammar::{Opcode, Section};

/// How many decorations the groups of one module may stand for. A few words can multiply them.
const GROUP_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// The index of the instruction that defines it.
    pub definition: Option<u32>,
    pub is_in_function: bool,
    /// Whether an instruction other than a name or a decoration uses it.
    pub is_used: bool,
    /// Whether an OpLine names it as its file.
    pub is_file: bool,
    pub has_notes: bool,
}

/// An instruction that names or decorates an id.
#[derive(Clone, Copy)]
pub struct Note {
    pub instruction: u32,
    pub member: Option<u32>,
    /// How many of its operands say what it applies to.
    pub skipped: usize,
}

#[derive(Default)]
pub struct Index {
    facts: Vec<Facts>,
    notes: FxHashMap<Id, SmallVec<Note, 2>>,
    /// Each function's instructions, and each other instruction that is not a [`Note`].
    pub outside_functions: Vec<Range<usize>>,
    /// The first OpEntryPoint of each function that has one.
    pub entry_points: FxHashMap<Id, u32>,
    pub copies_logically: bool,
}

impl Index {
    pub fn new(binary: &Binary) -> Read<Self> {
        let mut index =
            Self { facts: vec![Facts::default(); binary.id_count()], ..Self::default() };
        let (mut function, mut groups) = (None, Vec::new());
        for (number, instruction) in binary.instructions.iter().enumerate() {
            let opcode = instruction.opcode;
            if matches!(opcode.section(), Section::Names | Section::Annotations)
                && opcode != Opcode::DecorationGroup
            {
                match (function, opcode) {
                    (Some(_), _) => return fail(instruction, Fault::Misplaced(opcode)),
                    (_, Opcode::GroupDecorate | Opcode::GroupMemberDecorate) => {
                        groups.push(instruction)
                    }
                    _ => index.note(binary, instruction, number as u32),
                }
                continue;
            }
            index.record(binary, instruction, number as u32, function.is_some())?;
            match (function, opcode) {
                _ if opcode.is_continuation() => {
                    return fail(instruction, Fault::Unsupported(opcode));
                }
                (None, Opcode::Function) => function = Some(number),
                (Some(start), Opcode::FunctionEnd) => {
                    index.outside_functions.push(start..number + 1);
                    function = None;
                }
                (None, _) => index.outside_functions.push(number..number + 1),
                (Some(_), _) => {}
            }
        }
        if let Some(start) = function {
            return fail(
                &binary.instructions[start],
                Fault::Malformed("this function has no OpFunctionEnd"),
            );
        }
        index.expand_groups(binary, &groups)?;
        index.check_targets(binary).map(|()| index)
    }

    #[inline]
    pub fn facts(&self, id: Id) -> Facts {
        self.facts[id.index()]
    }

    pub fn notes(&self, id: Id) -> &[Note] {
        self.notes.get(&id).map_or(&[], |notes| notes)
    }

    #[inline]
    fn record(
        &mut self,
        binary: &Binary,
        instruction: &Instruction,
        number: u32,
        is_in_function: bool,
    ) -> Read<()> {
        if let Some(id) = instruction.result {
            let facts = &mut self.facts[id.index()];
            facts.is_in_function = is_in_function;
            if facts.definition.replace(number).is_some() {
                return fail(instruction, Fault::Redefined(binary.number(id)));
            }
        }
        for id in binary.operands(instruction).iter().filter_map(|it| it.id()) {
            self.facts[id.index()].is_used = true;
            self.facts[id.index()].is_file |= instruction.opcode == Opcode::Line;
        }
        match (instruction.opcode, binary.operands(instruction)) {
            (Opcode::EntryPoint, &[_, Operand::Id(function), ..]) => {
                _ = self.entry_points.entry(function).or_insert(number)
            }
            (Opcode::CopyLogical, _) => self.copies_logically = true,
            _ => {}
        }
        Ok(())
    }

    fn note(&mut self, binary: &Binary, instruction: &Instruction, number: u32) {
        let is_for_member =
            instruction.opcode == Opcode::MemberName || instruction.opcode.is_member_decoration();
        let operands = binary.operands(instruction);
        let member = operands[1].word().filter(|_| is_for_member);
        if let Some(target) = operands[0].id() {
            self.add(
                target,
                Note { instruction: number, member, skipped: 1 + usize::from(is_for_member) },
            );
        }
    }

    fn add(&mut self, target: Id, note: Note) {
        self.facts[target.index()].has_notes = true;
        self.notes.entry(target).or_default().push(note);
    }

    /// Hands each group's decorations to its targets.
    fn expand_groups(&mut self, binary: &Binary, uses: &[&Instruction]) -> Read<()> {
        let mut total = 0;
        for &instruction in uses {
            let [Operand::Id(group), targets @ ..] = binary.operands(instruction) else { continue };
            let is_decoration = |note: &&Note| {
                binary.instructions[note.instruction as usize].opcode.is_decoration()
            };
            total += self.notes(*group).len() * targets.len().max(1);
            if total > GROUP_LIMIT {
                return fail(
                    instruction,
                    Fault::Malformed("the groups stand for too many decorations"),
                );
            }
            let notes: Vec<_> = self.notes(*group).iter().filter(is_decoration).copied().collect();
            for target in
                targets.chunks(if instruction.opcode == Opcode::GroupDecorate { 1 } else { 2 })
            {
                let (id, member) = match *target {
                    [Operand::Id(id)] => (Some(id), None),
                    [Operand::Word(word), Operand::Word(member)] => (binary.id(word), Some(member)),
                    _ => (None, None),
                };
                let Some(id) = id else {
                    return fail(instruction, Fault::Malformed("a group's target is not defined"));
                };
                notes.iter().for_each(|&note| self.add(id, Note { member, ..note }));
            }
        }
        Ok(())
    }

    /// A note on something that does not exist would be lost without a word.
    fn check_targets(&self, binary: &Binary) -> Read<()> {
        let is_astray = |id: Id, note: &Note| {
            let Some(target) =
                self.facts(id).definition.map(|it| &binary.instructions[it as usize])
            else {
                return true;
            };
            note.member.is_some_and(|it| {
                target.opcode != Opcode::TypeStruct || it as usize >= binary.operands(target).len()
            })
        };
        let astray = self
            .notes
            .iter()
            .flat_map(|(&id, notes)| notes.iter().filter(move |it| is_astray(id, it)));
        match astray.map(|note| note.instruction).min() {
            Some(first) => fail(
                &binary.instructions[first as usize],
                Fault::Malformed("what this names or decorates does not exist"),
            ),
            None => Ok(()),
        }
    }
}

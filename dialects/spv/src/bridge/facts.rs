//! Tells whether one binary still says all that another does, whatever its ids and its blocks.
//!
//! Each instruction becomes a fact: a hash of its opcode, its literals, its decorations and its
//! operands' hashes. Names, lines and the branches between blocks are not facts.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spirv::StorageClass;

use crate::binary::{Binary, Id, Instruction, Operand};
use crate::grammar::{Enum, Opcode, Section};

/// What `before` has and `after` lacks, in words.
pub fn first_loss(before: &Binary, after: &Binary) -> Option<String> {
    let mut kept: FxHashMap<u64, u32> = FxHashMap::default();
    facts(after).into_iter().for_each(|fact| *kept.entry(fact.hash).or_default() += 1);
    let is_lost = |fact: &Fact| match kept.get_mut(&fact.hash) {
        Some(_) if fact.may_merge => false,
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    let mut wanted = facts(before);
    // A lost decoration also changes all that is built on its target, so it makes the best report.
    wanted.sort_by_key(|fact| decoration(before, fact.instruction).is_none());
    let lost = wanted.into_iter().find(is_lost)?.instruction;
    Some(decoration(before, lost).map_or(format!("an Op{}", lost.opcode), |kind| {
        format!("the decoration {}", Enum::Decoration.spell(kind))
    }))
}

struct Fact<'b> {
    hash: u64,
    instruction: &'b Instruction,
    /// Whether one of it is as good as several.
    may_merge: bool,
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

fn decoration(binary: &Binary, instruction: &Instruction) -> Option<u32> {
    let is_for_member = instruction.opcode.is_member_decoration();
    (is_for_member || instruction.opcode.is_decoration())
        .then(|| binary.operands(instruction)[1 + usize::from(is_for_member)].word())?
}

fn facts(binary: &Binary) -> Vec<Fact<'_>> {
    // MLIR puts Block on every struct that a buffer pointer leads to, and that changes nothing.
    let is_telling = |it: &&Instruction| {
        decoration(binary, it).is_some_and(|kind| kind != spirv::Decoration::Block as u32)
    };
    let mut decorations: FxHashMap<Id, Vec<&Instruction>> = FxHashMap::default();
    for instruction in binary.instructions.iter().filter(is_telling) {
        binary.operands(instruction)[0]
            .id()
            .into_iter()
            .for_each(|target| decorations.entry(target).or_default().push(instruction));
    }
    let mut hashes = Hashes { binary, by_id: vec![0; binary.id_count()] };
    let by_name = pointers_by_name(binary);
    by_name.iter().for_each(|(pointer, &(_, name))| hashes.by_id[pointer.index()] = name);
    let pointed_at: FxHashSet<_> = by_name.values().map(|it| it.0).collect();
    let mut facts = Vec::new();
    // Entry points and execution modes come last here, as they refer forward.
    let is_early = |it: &&Instruction| {
        matches!(it.opcode.section(), Section::EntryPoints | Section::ExecutionModes)
    };
    let (early, rest): (Vec<_>, Vec<_>) = binary.instructions.iter().partition(is_early);
    let mut is_in_function = false;
    for instruction in rest.into_iter().chain(early) {
        let opcode = instruction.opcode;
        is_in_function |= opcode == Opcode::Function;
        let own = hashes.of(instruction);
        let mut whole = own;
        for &note in instruction.result.and_then(|id| decorations.get(&id)).into_iter().flatten() {
            let said = hash((note.opcode, hashes.operands(&binary.operands(note)[1..])));
            facts.push(Fact { hash: hash((opcode, said)), instruction: note, may_merge: true });
            whole = whole.wrapping_add(said);
        }
        if let Some(id) = instruction.result.filter(|id| !by_name.contains_key(id)) {
            // A value inside a function goes by its type, as phis may come between it and its uses.
            let is_local = is_in_function && opcode != Opcode::Function;
            hashes.by_id[id.index()] = if is_local || opcode == Opcode::Undef {
                hashes.id(instruction.result_type)
            } else {
                whole
            };
        }
        if is_fact(binary, instruction)
            || instruction.result.is_some_and(|id| pointed_at.contains(&id))
        {
            let may_merge =
                matches!(opcode, Opcode::Capability | Opcode::Extension | Opcode::TypeStruct);
            facts.push(Fact { hash: whole, instruction, may_merge });
        }
    }
    facts
}

/// The device pointers to named structs, each with its struct and a hash of that name. A cycle of
/// them can be entered anywhere, so they go by name, and each struct is a fact of its own.
fn pointers_by_name(binary: &Binary) -> FxHashMap<Id, (Id, u64)> {
    let (mut names, mut structs, mut pointers) =
        (FxHashMap::default(), FxHashMap::default(), FxHashMap::default());
    for instruction in &binary.instructions {
        match (instruction.opcode, instruction.result, binary.operands(instruction)) {
            (Opcode::Name, _, &[Operand::Id(id), Operand::String(key)]) => {
                _ = names.insert(id, hash(binary.string(key)))
            }
            (Opcode::TypeStruct, Some(id), _) => {
                structs.extend(names.get(&id).map(|&name| (id, name)))
            }
            (Opcode::TypePointer, Some(id), &[Operand::Word(class), Operand::Id(pointee)])
                if class == StorageClass::PhysicalStorageBuffer as u32 =>
            {
                pointers.insert(id, pointee);
            }
            _ => {}
        }
    }
    pointers
        .into_iter()
        .filter_map(|(id, pointee)| Some((id, (pointee, *structs.get(&pointee)?))))
        .collect()
}

fn is_fact(binary: &Binary, instruction: &Instruction) -> bool {
    let opcode = instruction.opcode;
    match opcode {
        // Types and plain constants count through what uses them.
        _ if opcode.is_type() || opcode.within(Opcode::ConstantTrue, Opcode::ConstantNull) => false,
        Opcode::TypeForwardPointer | Opcode::ExtInstImport | Opcode::Undef | Opcode::Nop => false,
        Opcode::Label
        | Opcode::Branch
        | Opcode::Phi
        | Opcode::Unreachable
        | Opcode::Line
        | Opcode::NoLine => false,
        Opcode::SelectionMerge => binary.operands(instruction)[1] != Operand::Word(0),
        _ => !matches!(
            opcode.section(),
            Section::Sources | Section::Names | Section::Processes | Section::Annotations
        ),
    }
}

struct Hashes<'b> {
    binary: &'b Binary,
    /// Zero for an id that is still to come.
    by_id: Vec<u64>,
}

impl Hashes<'_> {
    fn id(&self, id: Option<Id>) -> u64 {
        id.map_or(0, |id| self.by_id[id.index()])
    }

    fn operands(&self, operands: &[Operand]) -> Vec<u64> {
        let each = operands.iter().map(|&operand| match operand {
            Operand::Word(word) => word.into(),
            Operand::String(key) => hash(self.binary.string(key)),
            _ => self.id(operand.id()),
        });
        each.collect()
    }

    fn of(&self, instruction: &Instruction) -> u64 {
        let (opcode, raw) = (instruction.opcode, self.binary.operands(instruction));
        let mut operands = self.operands(raw);
        match opcode {
            // Labels and callees may come before or after, and an interface has no order.
            Opcode::SelectionMerge | Opcode::FunctionCall => operands[0] = 0,
            Opcode::LoopMerge => operands[..2].fill(0),
            Opcode::BranchConditional => operands[1..3].fill(0),
            Opcode::Switch => operands = vec![operands[0], raw.len() as u64],
            Opcode::EntryPoint => operands[3..].sort_unstable(),
            // A mask with no bits is as good as none.
            Opcode::Load | Opcode::Store | Opcode::CopyMemory
                if raw.last() == Some(&Operand::Word(0)) =>
            {
                _ = operands.pop()
            }
            _ => {}
        }
        hash((opcode, self.id(instruction.result_type), operands))
    }
}

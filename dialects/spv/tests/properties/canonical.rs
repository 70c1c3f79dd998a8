//! A binary as lines that do not depend on its id numbers, or on the order of its declarations.

use std::collections::{BTreeSet, HashMap};

use shale_spv::Opcode;
use shale_spv::binary::{Binary, Id, Instruction, Operand, bytes};
use shale_spv::grammar::Section;

/// Variables and all that is in a function go by position. Other ids go by content.
pub fn canonical(words: &[u32]) -> BTreeSet<String> {
    let binary = Binary::decode(&bytes(words)).unwrap();
    let mut module = Module {
        binary: &binary,
        places: HashMap::new(),
        values: HashMap::new(),
        notes: HashMap::new(),
    };
    let (mut facts, mut is_in_function) = (Vec::new(), false);
    for instruction in &binary.instructions {
        let opcode = instruction.opcode;
        is_in_function |= opcode == Opcode::Function;
        if matches!(opcode.section(), Section::Names | Section::Annotations) {
            let target = binary.operands(instruction)[0].id().unwrap();
            module.notes.entry(target).or_default().push(instruction);
        } else if let Some(id) =
            instruction.result.filter(|_| !is_in_function && !opcode.is_variable())
        {
            module.values.insert(id, instruction);
        } else {
            module.places.extend(instruction.result.map(|id| (id, facts.len())));
            facts.push(instruction);
        }
    }
    let lines =
        facts.iter().enumerate().map(|(place, it)| format!("{place:04}: {}", module.spell(it, 0)));
    lines.chain([binary.version.to_string()]).collect()
}

struct Module<'b> {
    binary: &'b Binary,
    places: HashMap<Id, usize>,
    values: HashMap<Id, &'b Instruction>,
    notes: HashMap<Id, Vec<&'b Instruction>>,
}

impl Module<'_> {
    fn name(&self, id: Id) -> String {
        match self.places.get(&id) {
            Some(place) => format!("%{place}"),
            None => format!("({})", self.spell(self.values[&id], 0)),
        }
    }

    fn spell(&self, instruction: &Instruction, skipped: usize) -> String {
        let raw = &self.binary.operands(instruction)[skipped..];
        let operand = |(index, &operand): (usize, &Operand)| match operand {
            // The generator's selectors have 64 bits, so each third word after the default is a label.
            Operand::Word(word) if instruction.opcode == Opcode::Switch && index % 3 == 1 => {
                self.name(self.binary.id(word).unwrap())
            }
            Operand::Word(word) => word.to_string(),
            Operand::String(key) => format!("{:?}", self.binary.string(key)),
            Operand::Id(id) | Operand::EnumId(id) => self.name(id),
        };
        let mut operands: Vec<_> = raw.iter().enumerate().map(operand).collect();
        if instruction.opcode == Opcode::Phi {
            operands = BTreeSet::from_iter(operands.chunks(2).map(|pair| pair.join(" from ")))
                .into_iter()
                .collect();
        }
        let notes = instruction.result.and_then(|id| self.notes.get(&id)).into_iter().flatten();
        let notes: BTreeSet<_> = notes.map(|note| format!("[{}]", self.spell(note, 1))).collect();
        let ty = instruction.result_type.map(|id| self.name(id));
        Vec::from_iter(
            [instruction.opcode.to_string()].into_iter().chain(ty).chain(operands).chain(notes),
        )
        .join(" ")
    }
}

//! Chooses symbols that say what they stand for. One without an OpName begins with `_`.

use shale_define::Symbol;

use super::Reader;
use crate::binary::{Id, Instruction, Operand};
use crate::grammar::{Enum, Opcode};

const LONGEST: usize = 64;

/// `name` as an identifier, without the parameter list that a mangled name has.
pub fn identifier(name: &[u8]) -> String {
    let stem = name.iter().take_while(|&&byte| byte != b'(').take(LONGEST);
    let word: String = stem
        .map(|&byte| if byte.is_ascii_alphanumeric() || byte == b'.' { byte.into() } else { '_' })
        .collect();
    if word.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        format!("_{word}")
    } else {
        word
    }
}

impl<'b, 'c> Reader<'b, 'c> {
    pub(super) fn new_symbol(&mut self, instruction: &Instruction, id: Id) -> Symbol<'c> {
        let name = self
            .given_name(id)
            .unwrap_or_else(|| format!("_{}", self.hint(instruction, id).trim_start_matches('_')));
        self.symbols.fresh(self.context, &name)
    }

    /// The last OpName, as an identifier, unless that is empty.
    pub(super) fn given_name(&self, id: Id) -> Option<String> {
        let mut notes = self.index.notes(id).iter().map(|&note| self.noted(note));
        let (_, operands) = notes.rfind(|(instruction, _)| instruction.opcode == Opcode::Name)?;
        self.first_string(operands).map(identifier).filter(|name| !name.is_empty())
    }

    fn first_string(&self, operands: &[Operand]) -> Option<&'b [u8]> {
        operands.iter().find_map(|&it| {
            if let Operand::String(key) = it { Some(self.binary.string(key)) } else { None }
        })
    }

    fn hint(&self, instruction: &Instruction, id: Id) -> String {
        let (opcode, operands) = (instruction.opcode, self.binary.operands(instruction));
        let specific = match opcode {
            Opcode::Function => {
                let entry = self
                    .index
                    .entry_points
                    .get(&id)
                    .map(|&it| &self.binary.instructions[it as usize]);
                entry.and_then(|it| self.first_string(self.binary.operands(it))).map(identifier)
            }
            Opcode::String => self
                .first_string(operands)
                .and_then(|it| it.rsplit(|byte| b"/\\".contains(byte)).next())
                .map(identifier),
            _ if opcode.is_extended() => {
                let string = operands
                    .first()
                    .and_then(|it| self.definition_of(it.id()?))
                    .filter(|it| it.opcode == Opcode::String);
                string
                    .and_then(|it| self.first_string(self.binary.operands(it)))
                    .map(identifier)
                    .filter(|it| it.len() < LONGEST / 2)
            }
            _ => self.builtin(id).or_else(|| self.variable_hint(instruction)),
        };
        let general = || {
            opcode
                .name()
                .rsplit('.')
                .next()
                .unwrap_or_default()
                .trim_start_matches("Type")
                .to_owned()
        };
        specific.filter(|it| !it.is_empty()).unwrap_or_else(general)
    }

    fn builtin(&self, id: Id) -> Option<String> {
        self.index.notes(id).iter().find_map(|&note| match *self.noted(note).1 {
            [Operand::Word(kind), Operand::Word(which)]
                if kind == spirv::Decoration::BuiltIn as u32 && note.member.is_none() =>
            {
                Some(Enum::BuiltIn.enumerant(which)?.name.to_owned())
            }
            _ => None,
        })
    }

    /// The name of what a variable holds, or else its storage class.
    fn variable_hint(&self, variable: &Instruction) -> Option<String> {
        let class = self
            .binary
            .operands(variable)
            .first()?
            .word()
            .filter(|_| variable.opcode.is_variable())?;
        let pointee = self
            .binary
            .operands(self.definition_of(variable.result_type?)?)
            .get(1)
            .and_then(|it| it.id());
        pointee
            .and_then(|it| self.given_name(it))
            .or_else(|| Some(Enum::StorageClass.enumerant(class)?.name.to_owned()))
    }
}

//! Follows an instruction's operands through the grammar.

use super::{Count, Enum, Kind, Opcode, Set, Slot};
use smallvec::SmallVec;

/// Says what the next operand must be. That depends on the ones before, since an enumerant brings
/// parameters with it.
///
/// The decoder, parser, printer, verifier and writer all walk operands with this.
#[derive(Clone, Debug)]
pub struct Cursor {
    rest: &'static [Slot],
    /// The parameters still owed to an enumerant, last first.
    parameters: SmallVec<Slot, 8>,
    /// What follows an enumerant that the grammar does not know.
    unknown: Kind,
    /// `Some` after a [`Kind::Import`], holding the set if the grammar knows it.
    import: Option<Option<Set>>,
}

impl Cursor {
    pub fn new(slots: &'static [Slot], unknown: Kind) -> Self {
        Self { rest: slots, parameters: SmallVec::new(), unknown, import: None }
    }

    /// The same cursor for a part of its instruction.
    pub fn over(self, slots: &'static [Slot]) -> Self {
        Self { rest: slots, ..self }
    }

    /// The slot of the next operand, or `None` if there can be no more.
    #[inline]
    pub fn peek(&self) -> Option<Slot> {
        self.parameters.last().or(self.rest.first()).copied()
    }

    /// Whether the next operand is a parameter of an earlier one.
    pub fn in_parameters(&self) -> bool {
        !self.parameters.is_empty()
    }

    /// The operand that has to come next, if the list cannot end here.
    #[inline]
    pub fn missing(&self) -> Option<Kind> {
        let mut slots = self.parameters.iter().rev().chain(self.rest);
        slots.find(|slot| slot.count == Count::One).map(|slot| slot.kind)
    }

    /// Moves past an operand. `word` matters only if it is an enumerant or an opcode.
    #[inline]
    pub fn advance(&mut self, word: u32) {
        let Some(slot) = self.peek() else { return };
        let repeats = slot.count == Count::Any || slot.kind == Kind::Number;
        if slot.kind == Kind::Number {
            self.rest = &[Slot { kind: Kind::Number, count: Count::Any }];
        }
        if !repeats && self.parameters.pop().is_none() {
            self.rest = &self.rest[1..];
        }
        match slot.kind {
            Kind::Enum(known) => self.expect_parameters(known, word),
            Kind::Opcode if self.import.is_none() => {
                self.rest = self.opcode(word).map_or(&[], Opcode::slots);
            }
            _ => {}
        }
    }

    /// Moves past a string, which may name the set of the opcode that follows.
    pub fn advance_string(&mut self, text: &[u8]) {
        if self.peek().is_some_and(|slot| slot.kind == Kind::Import) {
            self.import = Some(Set::from_import(text));
        }
        self.advance(0);
    }

    /// What `word` means in a slot of [`Kind::Opcode`].
    pub fn opcode(&self, word: u32) -> Option<Opcode> {
        match self.import {
            Some(set) => Opcode::from_number(Some(set?), word),
            None => Opcode::from_number(None, word),
        }
    }

    fn expect_parameters(&mut self, known: Enum, word: u32) {
        let at = self.parameters.len();
        for part in known.parts(word) {
            if let Some(enumerant) = known.enumerant(part) {
                for &parameter in enumerant.parameters {
                    self.parameters.insert(at, parameter);
                }
            } else if let Some(kind) = self.parameter_of_unknown(known) {
                self.parameters.insert(at, Slot { kind, count: Count::Any });
            }
        }
    }

    /// An unknown enumerant may take the rest of the instruction, where all of its enum's
    /// parameters are of one kind. Elsewhere a guess could mistake an id for a number.
    fn parameter_of_unknown(&self, known: Enum) -> Option<Kind> {
        match known {
            Enum::Decoration | Enum::ExecutionMode | Enum::LoopControl => Some(self.unknown),
            Enum::ImageOperands | Enum::TensorAddressingOperands => Some(Kind::Id),
            _ => None,
        }
    }
}

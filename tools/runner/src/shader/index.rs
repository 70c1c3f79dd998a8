//! Looks up a module's declarations.

use std::collections::{BTreeSet, HashMap};

use rspirv::grammar::{INSTRUCTION_TABLE, OperandKind, OperandQuantifier};
use rspirv::spirv::{Decoration, Op, StorageClass};

use super::{Module, string};
use crate::pipeline::Specialization;

/// The module's declarations by their ids.
#[derive(Default)]
pub struct Index<'a> {
    /// Types, constants and global variables, with all their operands.
    pub definitions: HashMap<u32, (Op, &'a [u32])>,
    /// By target and decoration.
    decorations: HashMap<(u32, u32), &'a [u32]>,
    /// By struct, member and decoration, the first operand.
    member_decorations: HashMap<(u32, u32, u32), u32>,
    names: HashMap<u32, &'a [u32]>,
    pub bodies: HashMap<u32, &'a [(Op, &'a [u32])]>,
    specializations: &'a [Specialization],
}

impl<'a> Index<'a> {
    pub fn new(module: &'a Module, specializations: &'a [Specialization]) -> Self {
        let mut index = Self { specializations, ..Self::default() };
        for part in module.instructions.chunk_by(|_, next| next.0 != Op::Function) {
            if let [(Op::Function, [_, id, ..]), body @ ..] = part {
                index.bodies.insert(*id, body);
            } else {
                part.iter().for_each(|&(op, operands)| index.declare(op, operands));
            }
        }
        index
    }

    fn declare(&mut self, op: Op, operands: &'a [u32]) {
        match (op, operands) {
            (Op::Name, [id, name @ ..]) => _ = self.names.insert(*id, name),
            (Op::Decorate, [id, decoration, rest @ ..]) => {
                _ = self.decorations.insert((*id, *decoration), rest)
            }
            (Op::MemberDecorate, &[id, member, decoration, number, ..]) => {
                _ = self.member_decorations.insert((id, member, decoration), number)
            }
            _ => {
                let mut kinds = INSTRUCTION_TABLE.get(op).operands.iter();
                let result = kinds.position(|operand| operand.kind == OperandKind::IdResult);
                if let Some(&id) = result.and_then(|at| operands.get(at)) {
                    self.definitions.insert(id, (op, operands));
                }
            }
        }
    }

    /// The ids that the function names, itself or through calls.
    pub fn ids_used_by(&self, function: u32) -> BTreeSet<u32> {
        let mut used = BTreeSet::from([function]);
        let mut pending = vec![function];
        while let Some(id) = pending.pop() {
            for &(op, operands) in self.bodies.get(&id).copied().unwrap_or_default() {
                pending.extend(leading_ids(op, operands).filter(|&id| used.insert(id)));
            }
        }
        used
    }

    pub fn decoration(&self, id: u32, decoration: Decoration) -> Option<&'a [u32]> {
        self.decorations.get(&(id, decoration as u32)).copied()
    }

    pub fn member_number(&self, ty: u32, member: u32, decoration: Decoration) -> Option<u32> {
        self.member_decorations.get(&(ty, member, decoration as u32)).copied()
    }

    pub fn name(&self, id: u32) -> String {
        let name = self.names.get(&id).map(|name| string(name));
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("%{id}"))
    }

    /// The storage class of a global variable, and the type of what it holds.
    pub fn global(&self, id: u32) -> Option<(StorageClass, u32)> {
        let (class, held) = match *self.definitions.get(&id)? {
            (Op::Variable, &[pointer, _, class, ..]) => {
                (class, *self.definitions.get(&pointer)?.1.get(2)?)
            }
            (Op::UntypedVariableKHR, &[_, _, class, held, ..]) => (class, held),
            _ => return None,
        };
        Some((StorageClass::from_u32(class)?, held))
    }

    /// The low word of an integer constant after specialization, unless it must be computed.
    pub fn number(&self, id: u32) -> Option<u32> {
        let (Op::Constant | Op::SpecConstant, &[_, _, default, ..]) = *self.definitions.get(&id)?
        else {
            return None;
        };
        let constant_id = self.decoration(id, Decoration::SpecId).and_then(<[_]>::first);
        let given = self.specializations.iter().find(|it| Some(&it.id) == constant_id);
        Some(given.map_or(default, |given| {
            u32::from_le_bytes(std::array::from_fn(|at| given.bytes.get(at).copied().unwrap_or(0)))
        }))
    }
}

/// The operands before the first literal, which is where a variable or a callee can stand.
fn leading_ids(op: Op, operands: &[u32]) -> impl Iterator<Item = u32> {
    use OperandKind::{IdRef, IdResult, IdResultType, PairIdRefIdRef};
    let kinds = INSTRUCTION_TABLE.get(op).operands.iter();
    let ids =
        kinds.take_while(|it| matches!(it.kind, IdResultType | IdResult | IdRef | PairIdRefIdRef));
    let count = ids.map(|it| match it.quantifier {
        OperandQuantifier::ZeroOrMore => operands.len(),
        _ => 1,
    });
    operands.iter().copied().take(count.sum())
}

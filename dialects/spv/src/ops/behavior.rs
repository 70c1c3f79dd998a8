//! The definitions of the ops that follow the grammar.

use super::constant;
use crate::grammar::{Count, Opcode, Yields};
use crate::parts::annotations::NAME;
use crate::{AnyBranch, Instruction, Operand, PointerType, text, verify};
use shale_define::{
    Attribute, Behavior, Folded, Namer, Op, OpDef, OpParser, OpPrinter, Parsed, Reference, Result,
    Traits, Value,
};
use spirv::{MemoryAccess, StorageClass};
use std::sync::OnceLock;

/// Each is made on first use, as most modules need a few dozen of them.
pub(crate) fn definition(opcode: Opcode) -> &'static OpDef {
    static DEFINITIONS: [OnceLock<OpDef>; Opcode::COUNT] =
        [const { OnceLock::new() }; Opcode::COUNT];
    DEFINITIONS[opcode.index()].get_or_init(|| {
        assert!(opcode.has_op(), "Op{opcode} is not an op of the spv dialect");
        OpDef {
            name: opcode.op_name(),
            traits: traits(opcode),
            behavior: Box::new(FromGrammar(opcode)),
        }
    })
}

fn traits(opcode: Opcode) -> Traits {
    match opcode {
        Opcode::Constant => Traits::NAMES | Traits::PURE | Traits::CONSTANT | Traits::FOLDS,
        Opcode::Load => Traits::NAMES | Traits::READS,
        // No branch folds, as that would change which invocations run together.
        _ if opcode.is_branch() => Traits::TERMINATOR | Traits::BRANCH,
        _ if opcode.is_terminator() => Traits::TERMINATOR,
        _ if opcode.yields() != Yields::Value => Traits::empty(),
        _ if opcode.is_pure() => Traits::NAMES | Traits::PURE,
        _ => Traits::NAMES,
    }
}

pub(crate) fn describe(opcode: Opcode) -> Reference {
    let operand = |slot: &crate::grammar::Slot| match slot.count {
        Count::One => slot.kind.to_string(),
        Count::Optional => format!("perhaps {}", slot.kind),
        Count::Any => format!("any number, each {}", slot.kind),
    };
    let operands: Vec<_> = opcode.slots().iter().map(operand).collect();
    let source = opcode.set().map_or(format!("Op{opcode}"), |set| {
        format!("Instruction {} of {}", opcode.number(), set.import())
    });
    let docs = match operands.is_empty() {
        true => format!("{source}."),
        false => format!("{source}. Operands: {}.", operands.join("; ")),
    };
    Reference { docs, ..Reference::default() }
}

pub(super) struct FromGrammar(pub Opcode);

impl Behavior for FromGrammar {
    fn parse(&self, parser: &mut OpParser) -> Parsed<()> {
        match self.0 {
            Opcode::Constant => constant::parse(parser),
            Opcode::Label => text::branch::parse_label(parser),
            opcode if opcode.is_branch() => text::branch::parse(opcode, parser),
            opcode => text::instruction::parse(opcode, parser),
        }
    }

    fn print(&self, op: Op, printer: &OpPrinter) {
        let instruction = Instruction::known(op, self.0);
        match self.0 {
            // Looking for aliases: the types of operands have been seen where those are defined.
            _ if op.attributes().is_empty() && printer.is_dry_run() => {
                op.results().for_each(|it| printer.ty(it.ty()))
            }
            Opcode::Label if op.attributes().len() == 1 && printer.is_dry_run() => {}
            Opcode::Constant => constant::print(op, printer),
            Opcode::Label => text::branch::print_label(op, printer),
            _ if let Some(branch) = AnyBranch::from_instruction(instruction) => {
                text::branch::print(branch, printer)
            }
            _ => text::instruction::print(instruction, printer),
        }
    }

    fn verify(&self, op: Op) -> Result<()> {
        verify::instruction(Instruction::known(op, self.0))
    }

    fn fold<'c>(&self, op: Op<'c>, _: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        op.attribute(constant::VALUE).map(Folded::Constant)
    }

    fn effects(&self, op: Op) -> Option<Traits> {
        let is_observable =
            self.0 == Opcode::Load && !is_plain_load(Instruction::known(op, self.0));
        is_observable.then_some(Traits::READS | Traits::WRITES)
    }

    fn name_results<'c>(&self, op: Op<'c>, namer: &Namer<Value<'c>>) {
        if op.attributes().is_empty() {
            return;
        }
        let Some(result) = op.results().next() else { return };
        if self.0 == Opcode::Constant {
            namer.name(result, constant::ssa_name(op, result.ty()).as_bytes());
        } else if let Some(name) = op.attribute(NAME).and_then(Attribute::as_bytes) {
            namer.name(result, name);
        }
    }

    fn reference(&self) -> Reference {
        describe(self.0)
    }
}

/// Whether a load may be merged or dropped. In memory that others can write, its variable may be
/// decorated Volatile or Coherent, which does not show on the load.
fn is_plain_load(load: Instruction) -> bool {
    use StorageClass::{Function, Input, Private, PushConstant, UniformConstant};
    let (pointer, access) = match load.operands()[..] {
        [Operand::Value(pointer)] => (pointer, 0),
        [Operand::Value(pointer), Operand::Literal(access), ..] => (pointer, access),
        _ => return false,
    };
    let class = pointer.ty().cast().map(PointerType::storage_class);
    access & !MemoryAccess::ALIGNED.bits() == 0
        && matches!(class, Some(Function | Private | Input | PushConstant | UniformConstant))
}

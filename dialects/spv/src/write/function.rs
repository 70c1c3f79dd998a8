//! Functions, their blocks and their instructions.

use super::declarations::Need;
use super::edges::Edges;
use super::{Words, Writer};
use crate::flow::{Flow, Node};
use crate::grammar::{Opcode, Section, Yields};
use crate::ops::constant;
use crate::ops::function::{AFTER_TERMINATOR, BEFORE_PARAMETER};
use crate::{Annotations, AnyBranch, ConstantValue, Function, Instruction, Ref};
use shale_define::{Block, Op, Result, Value};

const BODY: Section = Section::Functions;

pub fn section(function: Function) -> Section {
    if function.region(0).entry().is_some() { BODY } else { Section::FunctionDeclarations }
}

/// Where the variables of a function go: after those that open its entry block.
#[derive(Default)]
struct Variables {
    /// The end of that opening run, once it is over.
    end: Option<usize>,
    /// The words of those that stand anywhere else.
    late: Vec<u32>,
}

impl<'c> Writer<'c> {
    pub(super) fn function(&mut self, function: Function<'c>) -> Result<()> {
        let (section, entry) = (section(function), function.region(0).entry());
        let id = self.symbol(function.symbol(), Need::Id)?;
        let header = [
            self.type_or_void(function.result_type())?,
            id,
            function.control().bits(),
            self.ty(function.function_type())?,
        ];
        self.annotate(id, None, &Annotations::of(function))?;
        self.put(section, Opcode::Function, &header)?;
        self.values = Default::default();
        let mut early = entry
            .into_iter()
            .flat_map(Block::ops)
            .filter_map(Instruction::of)
            .filter(|it| it.opcode() != Opcode::Constant)
            .map_while(|it| Some((it, parameter_after(it)?)))
            .peekable();
        for (index, ty) in function.parameter_types().into_iter().enumerate() {
            while let Some((instruction, _)) = early.next_if(|it| it.1 as usize <= index) {
                self.ordinary(instruction)?;
            }
            let words = [self.ty(ty)?, self.out.fresh_id()];
            self.values.extend(entry.map(|entry| (entry.argument(index), words[1])));
            self.annotate(words[1], None, &function.parameter_annotations(index))?;
            self.put(section, Opcode::FunctionParameter, &words)?;
        }

        early.try_for_each(|(instruction, _)| self.ordinary(instruction))?;

        let flow = Flow::new(function)?;
        let (edges, mut variables) = (Edges::new(&flow, &mut self.out), Variables::default());
        for index in flow.layout() {
            self.put(BODY, Opcode::Label, &[edges.labels[index]])?;
            match (flow.nodes[index].block, &edges.targets[index][..]) {
                (Some(block), _) => {
                    self.block(block, index, &flow.nodes[index], &edges, &mut variables)?
                }
                (None, []) => self.put(BODY, Opcode::Unreachable, &[])?,
                (None, target) => self.put(BODY, Opcode::Branch, target)?,
            }
            for &(label, target) in &edges.detours[index] {
                self.put(BODY, Opcode::Label, &[label])?;
                self.put(BODY, Opcode::Branch, &[target])?;
            }
        }
        if let Some(end) = variables.end {
            self.out.section(BODY).splice(end..end, variables.late);
        }
        self.put(section, Opcode::FunctionEnd, &[])
    }

    fn block(
        &mut self,
        block: Block<'c>,
        index: usize,
        node: &Node<'c>,
        edges: &Edges<'c>,
        variables: &mut Variables,
    ) -> Result<()> {
        let mut phis = 0..if index == 0 { 0 } else { block.argument_count() };
        let last_placed_phi = if phis.is_empty() { None } else { last_placed_phi(block) };
        let mut is_placing_phis = last_placed_phi.is_some();
        let (mut is_in_head, mut trailing) = (index == 0, Vec::new());
        for op in block.ops() {
            self.at = op;
            let instruction = match Instruction::of(op) {
                Some(it) if it.opcode() == Opcode::Constant => continue,
                Some(it) => it,
                None if op.is::<Ref>() => continue,
                None => return self.foreign(op),
            };
            let opcode = instruction.opcode();
            is_in_head = is_in_head && parameter_after(instruction).is_some();
            if is_in_head {
                continue;
            } else if can_leave_block(opcode) && op.attribute(AFTER_TERMINATOR).is_some() {
                trailing.push(instruction);
                continue;
            }
            let due = match op
                .operands()
                .next()
                .filter(|_| opcode == Opcode::Phi)
                .and_then(Value::as_argument)
            {
                _ if !is_placing_phis => phis.end,
                described => described.map_or(0, |(_, argument)| argument + 1),
            };
            while phis.start < due {
                self.phi(block.argument(phis.start), phis.start, index, edges)?;
                phis.start += 1;
            }
            is_placing_phis &= Some(op) != last_placed_phi;

            let start = self.out.section(BODY).len();
            let may_precede_variables = opcode.is_variable()
                || opcode.is_line()
                || opcode == Opcode::Label
                || is_non_semantic(instruction);
            if !may_precede_variables {
                variables.end.get_or_insert(start);
            }
            match opcode {
                Opcode::Label => self.annotate(edges.labels[index], None, &Annotations::of(op))?,
                Opcode::Phi => self
                    .value(op.operand(0))
                    .and_then(|id| self.annotate(id, None, &Annotations::of(op)))?,
                _ if let Some(branch) = AnyBranch::from_instruction(instruction) => {
                    self.branch(branch, node, &edges.targets[index], edges)?
                }
                _ => self.ordinary(instruction)?,
            }
            if opcode.is_variable() && variables.end.is_some() {
                variables.late.extend(self.out.section(BODY).drain(start..));
            }
        }
        trailing.into_iter().try_for_each(|instruction| self.ordinary(instruction))
    }

    fn ordinary(&mut self, instruction: Instruction<'c>) -> Result<()> {
        let (opcode, result) = (instruction.opcode(), instruction.results().next());
        let id = match result {
            Some(result) => *self.values.entry(result).or_insert_with(|| self.out.fresh_id()),
            None if opcode.yields() == Yields::Nothing => 0,
            None => self.out.fresh_id(),
        };
        if !instruction.attributes().is_empty() {
            self.annotate(id, None, &Annotations::of(instruction))?;
        }
        self.instruction(
            BODY,
            opcode,
            result.map(Value::ty),
            id,
            &instruction.operands(),
            Need::Definition,
        )
    }

    /// The id of a value, which may be defined later on.
    #[inline]
    pub(super) fn value(&mut self, value: Value<'c>) -> Result<u32> {
        if let Some(&id) = self.values.get(&value) {
            return Ok(id);
        }
        let id = if let Some(reference) = value.defined_by::<Ref>() {
            self.symbol(reference.global(), Need::Definition)?
        } else if let Some(constant) =
            value.defined_by::<crate::Constant>().and_then(|it| constant::value(it.into()))
        {
            self.constant(constant)?
        } else {
            self.out.fresh_id()
        };
        self.values.insert(value, id);
        Ok(id)
    }

    fn phi(
        &mut self,
        argument: Value<'c>,
        position: usize,
        node: usize,
        edges: &Edges<'c>,
    ) -> Result<()> {
        let mut words = Words::from([self.ty(argument.ty())?, self.value(argument)?]);
        for incoming in &edges.incoming[node] {
            let value = match &incoming.values {
                Some(values) => self.value(values[position])?,
                None => self.constant(ConstantValue::undef(argument.ty()))?,
            };
            words.extend([value, incoming.from]);
        }
        self.put(BODY, Opcode::Phi, &words)
    }

    fn branch(
        &mut self,
        branch: AnyBranch<'c>,
        node: &Node<'c>,
        targets: &[u32],
        edges: &Edges<'c>,
    ) -> Result<()> {
        if let Some(merge) = node.merge.and_then(|_| branch.merge()) {
            let mut words: Words = node
                .merge
                .into_iter()
                .chain(node.continue_target)
                .map(|it| edges.labels[it])
                .collect();
            self.operands(&mut words, &merge.control, merge.cursor(), Need::Definition)?;
            self.put(BODY, merge.opcode(), &words)?;
        }
        let Some(selector) = branch.selector() else {
            return self.put(BODY, Opcode::Branch, targets);
        };
        let mut words = Words::from([self.value(selector)?, targets[0]]);
        for (index, &target) in targets[1..].iter().enumerate() {
            words.extend(
                branch
                    .cases()
                    .get(index)
                    .into_iter()
                    .flat_map(|&case| ConstantValue::words(selector.ty(), case as u64)),
            );
            words.push(target);
        }
        words.extend(branch.weights());
        self.put(BODY, branch.opcode(), &words)
    }
}

fn can_leave_block(opcode: Opcode) -> bool {
    opcode.is_line() || opcode.is_extended()
}

fn parameter_after(instruction: Instruction) -> Option<u32> {
    can_leave_block(instruction.opcode()).then(|| instruction.get(BEFORE_PARAMETER))?
}

fn is_non_semantic(instruction: Instruction) -> bool {
    let opcode = instruction.opcode();
    let is_imported = || {
        instruction.operands()[0].as_string().is_some_and(|set| set.starts_with(b"NonSemantic."))
    };
    opcode.set().map_or_else(
        || opcode.is_extended() && is_imported(),
        |set| set.is_non_semantic() || set.is_legacy_debug_info(),
    )
}

/// Phis open their block, but debug instructions may stand among them. A `spv.Phi` in that opening
/// run then marks where its phi goes.
fn last_placed_phi(block: Block<'_>) -> Option<Op<'_>> {
    let opening = block.ops().map_while(Instruction::of).take_while(|it| {
        matches!(it.opcode(), Opcode::Label | Opcode::Phi)
            || it.opcode().is_line()
            || is_non_semantic(*it)
    });
    opening.filter(|it| it.opcode() == Opcode::Phi).last().map(Op::from)
}

//! Builds a function and its ops.

use rustc_hash::FxHashMap;
use shale_define::{Attribute, Block, Builder, Edge, List, Location, Op, OpParts, Value};

use super::blocks::{Blocks, RawBlock};
use super::entities::{Entity, is_void};
use super::{Fault, Read, Reader, fail};
use crate::binary::{self, Id, Instruction};
use crate::grammar::{Opcode, Section, Yields};
use crate::ops::branch::{CASES, WEIGHTS};
use crate::ops::function::{AFTER_TERMINATOR, BEFORE_PARAMETER, Header};
use crate::ops::label::LABEL;
use crate::parts::operand::{OPERANDS, intern, pack};
use crate::{AnyBranch, Function, Merge, Operand, Operands, Ref, constant, emit};

impl<'b, 'c> Reader<'b, 'c> {
    /// `all` runs from the OpFunction to the OpFunctionEnd.
    pub(super) fn function(&mut self, all: &'b [Instruction]) -> Read<()> {
        let (opening, inside) = (&all[0], &all[1..all.len() - 1]);
        let (head, body) = inside.split_at(
            inside.iter().position(|it| it.opcode == Opcode::Label).unwrap_or(inside.len()),
        );
        let function = self.declare(opening, head, body.is_empty())?;
        if body.is_empty() {
            // An imported function has nowhere to keep the lines of its parameters.
            let stray = head
                .iter()
                .find(|it| it.opcode != Opcode::FunctionParameter && !it.opcode.is_line());
            return stray.map_or(Ok(()), |it| fail(it, Fault::Misplaced(it.opcode)));
        }
        let (entry, raw) = (function.add_entry(), self.blocks(body)?);
        let blocks = [entry]
            .into_iter()
            .chain(raw.all[1..].iter().map(|_| function.region(0).add_block()))
            .collect();
        let builder = Builder::at_end(entry, self.top.location());
        let mut reader = Body {
            number: opening.offset,
            outer: self,
            builder,
            blocks,
            last_hoisted: None,
            passed: FxHashMap::default(),
        };
        reader.head(head)?;
        reader.body(body, &raw)
    }

    fn declare(
        &mut self,
        opening: &Instruction,
        head: &[Instruction],
        is_imported: bool,
    ) -> Read<Function<'c>> {
        let (Some(id), &[binary::Operand::Word(control), binary::Operand::Id(declared)]) =
            (opening.result, self.binary.operands(opening))
        else {
            return fail(opening, Fault::Misplaced(opening.opcode));
        };
        let mut header =
            Header { control, annotations: self.annotations(id)?, ..Header::default() };
        header.result = self.result_type(opening)?.filter(|&ty| !is_void(ty));
        header.is_private = !is_imported
            && !self.index.entry_points.contains_key(&id)
            && !header.annotations.has(spirv::Decoration::LinkageAttributes);
        for parameter in head.iter().filter(|it| it.opcode == Opcode::FunctionParameter) {
            let annotations = parameter.result.map(|id| self.annotations(id)).transpose()?;
            header.parameters.extend(self.result_type(parameter)?.zip(annotations));
        }
        let Entity::Symbol(symbol) = self.entity(opening, id)? else {
            return fail(opening, Fault::Misplaced(opening.opcode));
        };
        let function = Function::declare(&self.top, symbol, &header);
        match function.function_type() == self.ty(opening, declared)? {
            true => Ok(function),
            false => fail(
                opening,
                Fault::Malformed("this function's result and parameters do not match its type"),
            ),
        }
    }
}

struct Body<'r, 'b, 'c> {
    outer: &'r mut Reader<'b, 'c>,
    /// Tells this function's values from those of others.
    number: u32,
    builder: Builder<'c>,
    blocks: Vec<Block<'c>>,
    /// The last of the constants and references that open the entry block.
    last_hoisted: Option<Op<'c>>,
    /// What the phis of a block take from a predecessor, by the indices of the two.
    passed: FxHashMap<(usize, usize), List<Id>>,
}

impl<'b, 'c> Body<'_, 'b, 'c> {
    /// The parameters, and the debug instructions among them.
    fn head(&mut self, head: &[Instruction]) -> Read<()> {
        let mut parameters = 0_u32;
        for instruction in head {
            if instruction.opcode == Opcode::FunctionParameter {
                self.define(instruction, self.blocks[0].argument(parameters as usize));
                parameters += 1;
            } else {
                self.outside_block(instruction)?.set(BEFORE_PARAMETER, parameters);
            }
        }
        Ok(())
    }

    fn outside_block(&mut self, instruction: &Instruction) -> Read<Op<'c>> {
        match instruction.opcode.is_line() || instruction.opcode.is_extended() {
            true => self.instruction(instruction),
            false => fail(instruction, Fault::Misplaced(instruction.opcode)),
        }
    }

    fn body(&mut self, body: &[Instruction], raw: &Blocks) -> Read<()> {
        let labels: Vec<_> = self
            .outer
            .labels(raw)
            .iter()
            .map(|it| intern(self.outer.context, it.as_bytes()))
            .collect();
        let mut endings = Vec::with_capacity(raw.all.len());
        for (index, block) in raw.all.iter().enumerate() {
            self.builder.move_to_end(self.blocks[index]);
            self.label(&body[block.range.start], block.id, labels[index], index == 0)?;
            self.block(index, &body[block.range.start + 1..block.range.end], raw)?;
            endings.push(self.builder.location());
            self.builder.set_location(self.outer.top.location());
        }
        // Last, since a branch may pass on a value that a later block defines.
        for ((index, block), location) in raw.all.iter().enumerate().zip(endings) {
            self.builder.move_to_end(self.blocks[index]);
            self.builder.set_location(location);
            match block.terminator.opcode.is_branch() {
                true => self.branch(index, block, &labels)?,
                false => _ = self.instruction(block.terminator)?,
            }
        }
        Ok(())
    }

    fn label(
        &mut self,
        instruction: &Instruction,
        id: Id,
        label: &[u8],
        is_entry: bool,
    ) -> Read<()> {
        let (context, annotations) = (self.outer.context, self.outer.annotations(id)?);
        if !is_entry || !annotations.is_empty() {
            let mut parts =
                OpParts { attributes: annotations.entries(context), ..OpParts::default() };
            parts.set(LABEL, Attribute::string(context, label));
            self.outer.locate(&self.builder, instruction);
            crate::Instruction::create(&self.builder, Opcode::Label, &parts);
        }
        Ok(())
    }

    fn block(&mut self, index: usize, instructions: &[Instruction], raw: &Blocks) -> Read<()> {
        let RawBlock { merge, terminator, .. } = raw.all[index];
        // If debug instructions stand among the phis, each phi gets an op that keeps its place.
        let mut rest = instructions.iter().skip_while(|it| it.opcode == Opcode::Phi);
        let places_phis = rest.any(|it| it.opcode == Opcode::Phi);
        for instruction in instructions {
            match instruction.opcode {
                _ if instruction.offset > terminator.offset => {
                    self.outside_block(instruction)?.set(AFTER_TERMINATOR, true)
                }
                _ if instruction.offset == terminator.offset
                    || merge.is_some_and(|it| it.offset == instruction.offset) => {}
                Opcode::Phi if index > 0 => self.phi(index, instruction, places_phis, raw)?,
                _ => _ = self.instruction(instruction)?,
            }
        }
        Ok(())
    }

    fn phi(&mut self, index: usize, phi: &Instruction, is_placed: bool, raw: &Blocks) -> Read<()> {
        let (block, operands) = (self.blocks[index], self.outer.binary.operands(phi));
        let (Some(ty), Some(id)) = (self.outer.result_type(phi)?, phi.result) else {
            return Ok(());
        };
        for pair in operands.chunks(2) {
            let passed = self
                .passed
                .entry((raw.find(phi, pair.get(1).and_then(|it| it.id()))?, index))
                .or_default();
            if passed.len() != block.argument_count() {
                return fail(
                    phi,
                    Fault::Malformed("the phis of this block do not name each predecessor once"),
                );
            }
            passed.extend(pair[0].id());
        }
        self.outer.locate(&self.builder, phi);
        let argument = block.add_argument(ty, self.builder.location());
        self.define(phi, argument);
        let annotations = self.outer.annotations(id)?;
        if is_placed || !annotations.is_empty() {
            annotations.apply(emit(&self.builder, Opcode::Phi, None, [argument]));
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: &Instruction) -> Read<Op<'c>> {
        let (opcode, context) = (instruction.opcode, self.outer.context);
        let is_special = matches!(opcode, Opcode::Constant | Opcode::Phi)
            || opcode.is_branch()
            || opcode.yields() == Yields::Id;
        if !opcode.has_op() || is_special || opcode.section() != Section::Globals {
            return fail(instruction, Fault::Misplaced(opcode));
        }
        let (mut operands, mut parts) = (Operands::new(), OpParts::default());
        for &raw in self.outer.binary.operands(instruction) {
            let operand = self.operand(instruction, raw)?;
            operand.as_value().into_iter().for_each(|value| parts.operands.push(value));
            operands.push(operand);
        }
        if let Some(id) = instruction.result {
            if let Some(ty) = self.outer.result_type(instruction)?
                && (self.outer.index.facts(id).is_used || !is_void(ty))
            {
                parts.results.push(ty);
            }
            if self.outer.index.facts(id).has_notes {
                parts.attributes = self.outer.annotations(id)?.entries(context);
            }
        }
        if parts.operands.len() < operands.len() {
            parts.set_param(context, OPERANDS, pack(context, &operands));
        }
        if opcode.is_line() {
            self.follow_line(instruction);
        }
        self.outer.locate(&self.builder, instruction);
        let op = *crate::Instruction::create(&self.builder, opcode, &parts);
        if !parts.results.is_empty() {
            self.define(instruction, op.result(0));
        }
        Ok(op)
    }

    /// Gives the ops after an OpLine its place in the source, for diagnostics.
    fn follow_line(&self, line: &Instruction) {
        use binary::Operand::{Id, String, Word};
        let source = match *self.outer.binary.operands(line) {
            [Id(file), Word(line), Word(column)] => self.outer.definition_of(file).and_then(|it| {
                match *self.outer.binary.operands(it) {
                    [String(key)] => Some(Location::in_file(
                        self.outer.context,
                        self.outer.binary.string(key),
                        line,
                        column,
                    )),
                    _ => None,
                }
            }),
            _ => None,
        };
        self.builder.set_location(source.unwrap_or(self.outer.top.location()));
    }

    fn branch(&mut self, index: usize, raw: &RawBlock, labels: &[&'c [u8]]) -> Read<()> {
        let (at, context) = (raw.terminator, self.outer.context);
        let (operands, mut parts) = (self.outer.binary.operands(at), OpParts::default());
        if let Some(selector) = operands[0].id().filter(|_| at.opcode != Opcode::Branch) {
            parts.operands.push(self.value(at, selector)?);
        }
        match at.opcode {
            Opcode::Switch => parts.set(CASES, Attribute::i64s(context, &raw.cases)),
            _ => parts.set_param(
                context,
                WEIGHTS,
                Vec::from_iter(operands.iter().filter_map(|it| it.word())),
            ),
        }
        if let Some(merge) = raw.merge {
            let control = self
                .outer
                .operands(merge, &self.outer.binary.operands(merge)[raw.declared.len()..])?;
            let continue_target = raw.declared.get(1).map(|&it| labels[it]);
            parts.attributes.extend(
                Merge { merge: labels[raw.declared[0]], continue_target, control }.entries(context),
            );
        }
        let mut edges = List::new();
        for &target in &raw.successors {
            let ids = self.passed.get(&(index, target)).cloned().unwrap_or_default();
            let arguments = ids.into_iter().map(|id| self.value(at, id)).collect::<Read<_>>()?;
            edges.push(Edge { block: self.blocks[target], arguments });
        }
        self.outer.locate(&self.builder, at);
        AnyBranch::create(&self.builder, at.opcode, parts, &edges);
        Ok(())
    }

    fn define(&mut self, instruction: &Instruction, value: Value<'c>) {
        if let Some(id) = instruction.result {
            self.outer.entities.values[id.index()] = Some((self.number, value));
        }
    }

    #[inline]
    fn local(&self, id: Id) -> Option<Value<'c>> {
        self.outer.entities.values[id.index()].filter(|it| it.0 == self.number).map(|it| it.1)
    }

    /// A value, unless the operand is no value or reads better in place: a scope is a word, and the
    /// numbers of debug information would crowd the function.
    #[inline]
    fn operand(&mut self, at: &Instruction, raw: binary::Operand) -> Read<Operand<'c>> {
        let Some(id) = raw.id() else { return self.outer.operand(at, raw) };
        let prefers_constant =
            matches!(raw, binary::Operand::EnumId(_)) || at.opcode.is_debug_info();
        if let Some(value) = self
            .local(id)
            .filter(|_| !prefers_constant || self.outer.index.facts(id).is_in_function)
        {
            return Ok(value.into());
        }
        let is_value = match self.outer.entity(at, id)? {
            Entity::Constant(_) => !prefers_constant,
            Entity::Symbol(_) => self.global_type(id)?.is_some(),
            _ => false,
        };
        if is_value { self.value(at, id).map(Operand::Value) } else { self.outer.operand(at, raw) }
    }

    fn global_type(&mut self, id: Id) -> Read<Option<shale_define::Type<'c>>> {
        let global = self.outer.definition_of(id).filter(|it| it.opcode != Opcode::Function);
        Ok(global
            .map(|it| self.outer.result_type(it))
            .transpose()?
            .flatten()
            .filter(|&ty| !is_void(ty)))
    }

    /// A constant or a global becomes a value at the top of the function when it is first used.
    fn value(&mut self, at: &Instruction, id: Id) -> Read<Value<'c>> {
        if let Some(value) = self.local(id) {
            return Ok(value);
        }
        let top = self.last_hoisted.map_or_else(
            || Builder::at_start(self.blocks[0], self.outer.top.location()),
            Builder::after,
        );
        let value = match self.outer.entity(at, id)? {
            Entity::Constant(value) => constant(&top, value),
            Entity::Symbol(symbol) if let Some(ty) = self.global_type(id)? => {
                Ref::build(&top, symbol, ty).value()
            }
            _ => return fail(at, Fault::WrongKind(self.outer.binary.number(id), "a value")),
        };
        self.last_hoisted = value.op();
        self.outer.entities.values[id.index()] = Some((self.number, value));
        Ok(value)
    }
}

//! One function: its blocks, its branches, and the values of its instructions.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;
use shale_define::{
    Block, Builder, Edge, List, Location, OpParts, Result, Type, Value, bail,
    stock::{arith, cf, func},
};
use shale_hlsl::{self as hlsl, Hint, SourceLayout};

use crate::{
    llvm::{Opcode, Val},
    module::Importer,
};

pub struct Function<'i, 'm, 'c> {
    pub importer: &'i mut Importer<'m, 'c>,
    pub builder: Builder<'c>,
    /// The first block. It holds the constants, and gets LLVM's first block appended at the end.
    prologue: Block<'c>,
    blocks: FxHashMap<Val<'m>, Block<'c>>,
    /// For each edge, the value that it gives to each phi.
    incoming: FxHashMap<(Val<'m>, Val<'m>), List<Val<'m>>>,
    pub values: FxHashMap<Val<'m>, Value<'c>>,
    /// Pointers keep their types for as long as they can. This has what they will need as addresses.
    pub layouts: FxHashMap<Value<'c>, SourceLayout<'c>>,
}

impl<'i, 'm, 'c> Function<'i, 'm, 'c> {
    pub fn import(
        importer: &'i mut Importer<'m, 'c>,
        function: Val<'m>,
        declared: func::Func<'c>,
        lines: &[u32],
    ) -> Result<()> {
        let prologue = declared.add_entry();
        let builder = Builder::at_end(prologue, declared.location());
        let blocks =
            function.blocks().map(|block| (block, declared.blocks().add_block())).collect();
        let (incoming, layouts) = Default::default();
        let values = FxHashMap::with_capacity_and_hasher(lines.len(), Default::default());
        let mut this = Self { importer, builder, prologue, blocks, incoming, values, layouts };
        this.parameters(function)?;
        function.blocks().try_for_each(|block| this.phis(block))?;

        let lines = lines_by_block(function, lines);
        for block in dominators_first(function) {
            this.builder.move_to_end(this.blocks[&block]);
            let mut lines = lines.get(&block).copied().unwrap_or_default().iter();
            for instruction in block.instructions() {
                let line = lines.next().map(|&line| this.importer.line(line));
                let source = instruction.source_position().map(|(file, line, column)| {
                    Location::in_file(this.importer.context, file, line, column)
                });
                this.builder.set_location(source.or(line).unwrap_or(declared.location()));
                this.statement(block, instruction)?;
            }
        }
        if let Some((first, op)) = prologue.next().and_then(|first| Some((first, first.first()?))) {
            prologue.take_from(op);
            first.erase();
        }
        Ok(())
    }

    fn parameters(&mut self, function: Val<'m>) -> Result<()> {
        for (index, (parameter, mut value)) in
            function.parameters().zip(self.prologue.arguments()).enumerate()
        {
            if let Some(ty) = function.by_value(index) {
                value = self.copy_of(value, ty)?;
            }
            self.values.insert(parameter, value);
        }
        Ok(())
    }

    fn phis(&mut self, block: Val<'m>) -> Result<()> {
        for (index, phi) in
            block.instructions().take_while(|it| it.opcode() == Some(Opcode::LLVMPHI)).enumerate()
        {
            let argument = self.blocks[&block].add_argument(self.ty(phi)?, self.builder.location());
            self.values.insert(phi, argument);
            for (from, value) in phi.incoming().zip(phi.operands()) {
                // A switch can name the same successor twice.
                let given = self.incoming.entry((from, block)).or_default();
                given.truncate(index);
                given.push(value);
            }
        }
        Ok(())
    }

    fn statement(&mut self, block: Val<'m>, instruction: Val<'m>) -> Result<()> {
        match instruction.opcode() {
            Some(Opcode::LLVMPHI) => {}
            Some(Opcode::LLVMBr | Opcode::LLVMSwitch) => self.branch(block, instruction)?,
            Some(Opcode::LLVMRet) => {
                let values = self.operands(instruction)?;
                func::Return::build(&self.builder, &values);
            }
            Some(Opcode::LLVMUnreachable) => {
                _ = self.builder.create_named("ub.unreachable", &OpParts::default())
            }
            _ => {
                let value = self.instruction(instruction)?;
                self.values.extend(value.map(|value| (instruction, value)));
            }
        }
        Ok(())
    }

    fn branch(&mut self, block: Val<'m>, branch: Val<'m>) -> Result<()> {
        let mut edges = Vec::new();
        for target in branch.successors() {
            let given = self.incoming.get(&(block, target)).cloned().unwrap_or_default();
            edges.push(Edge::new(self.blocks[&target], self.values(&given)?));
        }
        let op = match (branch.opcode(), &edges[..]) {
            (Some(Opcode::LLVMBr), [target]) => cf::br(&self.builder, target.clone()),
            (Some(Opcode::LLVMBr), [if_true, if_false]) => {
                let condition = self.value(branch.operand(0))?;
                cf::cond_br(&self.builder, condition, if_true.clone(), if_false.clone())
            }
            _ => {
                let selector = self.value(branch.operand(0))?;
                let Some(cases) = branch
                    .cases()
                    .map(|case| Some(case.as_int()? as u64))
                    .collect::<Option<Vec<_>>>()
                else {
                    bail!(self.builder, "a switch on {} is not supported", selector.ty());
                };
                cf::switch(&self.builder, selector, &cases, &edges)
            }
        };
        if let Some(hint) = hint(branch) {
            op.set(hlsl::HINT, hint);
        }
        Ok(())
    }

    pub fn ty(&self, value: Val<'m>) -> Result<Type<'c>> {
        self.importer.types.value(value.ty(), &self.builder)
    }

    /// The value of an operand. A pointer comes as an address.
    pub fn value(&mut self, value: Val<'m>) -> Result<Value<'c>> {
        self.value_or_pointer(value).map(|value| self.untyped(value))
    }

    pub fn values(&mut self, values: &[Val<'m>]) -> Result<List<Value<'c>>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    pub fn operands(&mut self, instruction: Val<'m>) -> Result<List<Value<'c>>> {
        instruction.operands().map(|value| self.value(value)).collect()
    }

    /// Like [`Self::value`], but a pointer that still has its type keeps it.
    pub fn value_or_pointer(&mut self, value: Val<'m>) -> Result<Value<'c>> {
        if let Some(&known) = self.values.get(&value) {
            return Ok(known);
        }
        let resume = self.builder.block();
        self.builder.move_to_end(self.prologue);
        // Only unreachable code can use an instruction that is not known yet.
        let made = if value.is_constant() && !value.is_undefined() {
            self.build_constant(value)?
        } else {
            arith::poison(&self.builder, self.ty(value)?)
        };
        resume.inspect(|&block| self.builder.move_to_end(block));
        self.values.insert(value, made);
        Ok(made)
    }
}

/// The blocks as they are listed, except that each waits for a predecessor. That puts it after its
/// dominators, and so after the values that it uses. The unreachable ones come last.
fn dominators_first(function: Val) -> Vec<Val> {
    let listed = Vec::from_iter(function.blocks());
    let mut waiting: FxHashMap<_, _> = listed.iter().copied().zip(0..).collect();
    let mut order = Vec::new();
    for start in &listed {
        let mut ready = BinaryHeap::from_iter(waiting.remove(start).map(Reverse));
        while let Some(Reverse::<usize>(next)) = ready.pop() {
            order.push(listed[next]);
            let targets = listed[next].terminator().into_iter().flat_map(Val::successors);
            ready.extend(targets.filter_map(|target| waiting.remove(&target)).map(Reverse));
        }
    }
    order
}

/// The lines are a guess, which is right if there is one for each instruction.
fn lines_by_block<'m, 'l>(
    function: Val<'m>,
    mut lines: &'l [u32],
) -> FxHashMap<Val<'m>, &'l [u32]> {
    let own = |block: Val<'m>| Some((block, lines.split_off(..block.instructions().count())?));
    let all: Option<_> = function.blocks().map(own).collect();
    all.filter(|_| lines.is_empty()).unwrap_or_default()
}

fn hint(branch: Val) -> Option<Hint> {
    if let Some(node) = branch.metadata("hlsl.controlflow.hint") {
        return [Hint::Branch, Hint::Flatten]
            .get((node.item(1)?.as_int()? as usize).wrapping_sub(1))
            .copied();
    }
    branch.metadata("llvm.loop")?.items().into_iter().skip(1).find_map(|property| {
        match property?.item(0)?.as_metadata_text() {
            "llvm.loop.unroll.disable" => Some(Hint::Loop),
            "llvm.loop.unroll.enable" | "llvm.loop.unroll.full" | "llvm.loop.unroll.count" => {
                Some(Hint::Unroll)
            }
            _ => None,
        }
    })
}

//! Follows divergence through the variables that each invocation has to itself.
//!
//! A local or a pointer parameter gets a fact for each write and for each place where writes meet,
//! as if it were in SSA form. So one that is set under a divergent branch is uniform until the
//! paths meet again.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Block, List, Symbol, Value};
use shale_spv::{self as spv, Instruction, Opcode, PointerType, spirv::StorageClass};

use super::{Fact, Survey, control::Control, parameters, sources};

/// What a pointer points into.
#[derive(Clone, Copy)]
enum Root<'c> {
    /// A variable of this function, or a pointer parameter.
    Local(Value<'c>),
    Private(Symbol<'c>),
    /// Shared memory, or something that [`sources`] takes for divergent.
    Other,
}

fn is_tracked(pointer: Value) -> bool {
    !matches!(root(pointer), Root::Other)
}

fn root(pointer: Value) -> Root {
    let class = pointer.ty().cast().map(PointerType::storage_class);
    if !matches!(class, Some(StorageClass::Function | StorageClass::Private)) {
        return Root::Other;
    }
    let base = sources::base_of(pointer);
    let is_parameter =
        base.as_argument().is_some_and(|(block, _)| block.region().entry() == Some(block));
    match base.defined_by::<spv::Ref>() {
        Some(reference) => Root::Private(reference.global()),
        None if base.defined_by::<spv::Variable>().is_some() => Root::Local(base),
        // One into a Private variable could be written behind the function's back.
        None if is_parameter && class == Some(StorageClass::Function) => Root::Local(base),
        None => Root::Other,
    }
}

/// The pointers that `instruction` may write through.
fn written(instruction: Instruction<'_>) -> impl Iterator<Item = Value<'_>> {
    let count = match instruction.opcode() {
        Opcode::Store | Opcode::CopyMemory => 1,
        opcode if opcode == Opcode::Load || opcode.is_pure() || opcode.is_debug_info() => 0,
        _ => usize::MAX,
    };
    instruction.values().take(count)
}

pub struct Locals<'c> {
    /// For each block, the locals whose writes meet there.
    meetings: FxHashMap<Block<'c>, List<Value<'c>>>,
    /// The last fact about each local, and the block that it is from.
    current: FxHashMap<Value<'c>, (Fact<'c>, Block<'c>)>,
    /// What [`Self::current`] was before each change.
    undo: Vec<(Value<'c>, Option<(Fact<'c>, Block<'c>)>)>,
    /// The open blocks of the dominator tree, and how long [`Self::undo`] was at their start.
    scopes: Vec<(usize, usize)>,
}

impl<'c> Locals<'c> {
    pub fn new(function: spv::Function<'c>, control: &Control<'c>) -> Self {
        let (cfg, entry) = (&control.cfg, function.body());
        let mut work = Vec::new();
        for (number, block) in cfg.blocks.iter().enumerate() {
            for pointer in block.ops().filter_map(Instruction::of).flat_map(written) {
                if let Root::Local(local) = root(pointer) {
                    work.push((local, number));
                }
            }
        }
        let frontiers = if work.is_empty() { Vec::new() } else { cfg.frontiers() };
        let (mut meetings, mut placed) = (FxHashMap::<_, List<_>>::default(), FxHashSet::default());
        while let Some((local, number)) = work.pop() {
            for &join in frontiers[number].iter().filter(|&&join| placed.insert((local, join))) {
                meetings.entry(cfg.blocks[join]).or_default().push(local);
                work.push((local, join));
            }
        }
        let current = entry.arguments().map(|it| (it, (Fact::Before(it, entry), entry))).collect();
        Self { meetings, current, undo: Vec::new(), scopes: Vec::new() }
    }

    fn set(&mut self, local: Value<'c>, fact: Fact<'c>, block: Block<'c>) {
        self.undo.push((local, self.current.insert(local, (fact, block))));
    }

    pub fn enter(&mut self, number: usize, survey: &mut Survey<'_, 'c>) {
        let cfg = &survey.control.cfg;
        while let Some((_, length)) = self.scopes.pop_if(|open| open.0 != cfg.dominator[number]) {
            for (local, before) in self.undo.drain(length..).rev() {
                match before {
                    Some(before) => self.current.insert(local, before),
                    None => self.current.remove(&local),
                };
            }
        }
        self.scopes.push((number, self.undo.len()));
        let block = cfg.blocks[number];
        for local in self.meetings.get(&block).cloned().unwrap_or_default() {
            survey.graph.add(Fact::Joins(block), Fact::Before(local, block));
            self.set(local, Fact::Before(local, block), block);
        }
    }

    pub fn leave(&self, block: Block<'c>, survey: &mut Survey<'_, 'c>) {
        for next in block.successors() {
            for &local in self.meetings.get(&next).into_iter().flatten() {
                self.read(Fact::Before(local, next), next, local, survey);
            }
        }
    }

    /// Makes `effect` depend on what `pointer` points to.
    fn read(
        &self,
        effect: Fact<'c>,
        at: Block<'c>,
        pointer: Value<'c>,
        survey: &mut Survey<'_, 'c>,
    ) {
        match root(pointer) {
            Root::Local(local) => {
                self.current
                    .get(&local)
                    .inspect(|&&(fact, from)| survey.depend(effect, at, fact, from));
            }
            Root::Private(symbol) => survey.graph.add(Fact::Private(symbol), effect),
            Root::Other if sources::is_shared(pointer, survey.symbols) => {}
            Root::Other => survey.graph.add(Fact::Always, effect),
        }
    }

    pub fn visit(
        &mut self,
        instruction: Instruction<'c>,
        block: Block<'c>,
        survey: &mut Survey<'_, 'c>,
    ) {
        let callee = survey.callee(instruction);
        let arguments: List<_> =
            callee.into_iter().flat_map(|it| parameters(it, instruction)).collect();
        for &(parameter, argument) in arguments.iter().filter(|it| is_tracked(it.0)) {
            let entry = parameter.block().unwrap_or(block);
            self.read(Fact::Before(parameter, entry), block, argument, survey);
        }
        match instruction.opcode() {
            Opcode::Load => {
                for result in instruction.results().map(Fact::Value) {
                    match instruction.values().next() {
                        Some(pointer) => self.read(result, block, pointer, survey),
                        None => survey.graph.add(Fact::Always, result),
                    }
                }
            }
            Opcode::Return | Opcode::ReturnValue => {
                let entry = survey.function.body();
                for parameter in entry.arguments().filter(|&it| is_tracked(it)) {
                    self.read(Fact::Finally(parameter), block, parameter, survey);
                    survey.graph.add(Fact::Joins(entry), Fact::Finally(parameter));
                }
            }
            _ => {}
        }
        for pointer in written(instruction) {
            let root = root(pointer);
            let effect = match root {
                Root::Local(local) => Fact::After(local, *instruction),
                Root::Private(symbol) => Fact::Private(symbol),
                Root::Other => continue,
            };
            match instruction.opcode() {
                Opcode::Store | Opcode::CopyMemory | Opcode::GL_Modf | Opcode::GL_Frexp => {
                    instruction.values().for_each(|value| survey.use_value(effect, block, value));
                }
                Opcode::FunctionCall if callee.is_some() && matches!(root, Root::Local(_)) => {
                    survey.use_value(effect, block, pointer);
                    let parameters = arguments.iter().filter(|it| it.1 == pointer);
                    parameters.for_each(|it| survey.graph.add(Fact::Finally(it.0), effect));
                }
                _ => survey.graph.add(Fact::Always, effect),
            }
            if let Some(source) =
                instruction.values().nth(1).filter(|_| instruction.opcode() == Opcode::CopyMemory)
            {
                self.read(effect, block, source, survey);
            }
            match root {
                Root::Local(local) => {
                    // What a write to one part leaves alone is still there.
                    if pointer != local {
                        self.read(effect, block, local, survey);
                    }
                    self.set(local, effect, block);
                }
                _ => survey.graph.add(Fact::Runs(block), effect),
            }
        }
    }
}

//! Blocks, and SSA form across them.
//!
//! A scalar or vector local is a register: just its latest value. Where paths meet, the parser has
//! told which registers might differ, and those that do become block arguments.

use shale_define::{
    Edge, SymbolName, Type,
    stock::{cf, func::Func},
};

use super::*;

/// The function that is being emitted.
pub struct Body<'a> {
    pub function: Func<'a>,
    pub block: Block<'a>,
    /// The block has no terminator yet.
    pub is_open: bool,
    pub registers: Vec<Value<'a>>,
    pub constants: FxHashMap<(Ty<'a>, &'a [u64]), Value<'a>>,
    /// What [`Emitter::open`] made of each global, by its address.
    pub globals: FxHashMap<*const (), Held<'a>>,
    pub this: Option<Operand<'a>>,
    pub result: Ty<'a>,
    /// The highest rank of a function that it can see.
    pub horizon: usize,
    /// An intrinsic's formula is being evaluated.
    pub in_library: bool,
    /// An entry point's `return` goes here, with its value in this register.
    pub exit: Option<(JoinId, usize)>,
    pub break_to: Option<JoinId>,
    pub continue_to: Option<JoinId>,
    /// The header of each loop around this point, and its token once one is needed.
    pub loops: Vec<(Block<'a>, Option<Value<'a>>)>,
    pub joins: Vec<Join<'a>>,
}

#[derive(Clone, Copy)]
pub struct JoinId(usize);

/// A block ahead, where paths meet.
#[derive(Default)]
pub struct Join<'a> {
    block: Option<Block<'a>>,
    registers: List<usize>,
    /// A branch, the number of its edge, and what the registers hold there.
    incoming: Vec<(Op<'a>, usize, Snapshot<'a>)>,
}

pub type Snapshot<'a> = List<Value<'a>>;

/// Where an edge goes.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Block(Block<'a>),
    Join(JoinId),
}

impl<'a> From<Block<'a>> for Target<'a> {
    fn from(block: Block<'a>) -> Self {
        Self::Block(block)
    }
}

impl From<JoinId> for Target<'_> {
    fn from(join: JoinId) -> Self {
        Self::Join(join)
    }
}

impl<'a> Body<'a> {
    pub fn declare(builder: &Builder<'a>, symbol: Symbol<'a>, ty: Type<'a>) -> Func<'a> {
        Func::build(builder, SymbolName(symbol), ty)
    }

    /// The body of a new function that has no parameters and no result.
    pub fn of_procedure(builder: &Builder<'a>, symbol: Symbol<'a>) -> Self {
        Self::new(Self::declare(builder, symbol, Type::function(builder.context(), &[], &[])))
    }

    pub fn new(function: Func<'a>) -> Self {
        Self {
            function,
            block: function.add_entry(),
            is_open: true,
            registers: Vec::new(),
            constants: FxHashMap::default(),
            globals: FxHashMap::default(),
            this: None,
            result: Ty::Void,
            horizon: usize::MAX,
            in_library: false,
            exit: None,
            break_to: None,
            continue_to: None,
            loops: Vec::new(),
            joins: Vec::new(),
        }
    }

    pub fn add_block(&self) -> Block<'a> {
        self.function.blocks().add_block()
    }

    pub fn add_register(&mut self, value: Value<'a>) -> usize {
        self.registers.push(value);
        self.registers.len() - 1
    }

    /// Adds a register to those that a join merges.
    pub fn carry(&mut self, join: JoinId, register: usize) {
        self.joins[join.0].registers.push(register);
    }

    pub fn merged_by(&self, join: JoinId) -> &[usize] {
        &self.joins[join.0].registers
    }

    pub fn snapshot(&self, join: JoinId) -> Snapshot<'a> {
        self.merged_by(join).iter().map(|&register| self.registers[register]).collect()
    }

    pub fn restore(&mut self, join: JoinId, values: &[Value<'a>]) {
        for (&register, &value) in self.joins[join.0].registers.iter().zip(values) {
            self.registers[register] = value;
        }
    }

    /// Another join of the same registers.
    pub fn join_like(&mut self, join: JoinId) -> JoinId {
        self.joins.push(Join { registers: self.merged_by(join).into(), ..Join::default() });
        JoinId(self.joins.len() - 1)
    }

    fn block_of(&mut self, target: Target<'a>) -> Block<'a> {
        match target {
            Target::Block(block) => block,
            Target::Join(id) => {
                *self.joins[id.0].block.get_or_insert_with(|| self.function.blocks().add_block())
            }
        }
    }
}

impl<'a> Emitter<'a> {
    /// Goes on at the end of a block that has no terminator.
    pub(in crate::emit) fn resume(&mut self, block: Block<'a>) {
        (self.body.block, self.body.is_open) = (block, true);
        self.builder.move_to_end(block);
    }

    /// Emits into the function that initializes statics.
    pub(in crate::emit) fn in_initializer<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Some(initializer) = self.initializer.take() else { return work(self) };
        let (outer, location) =
            (std::mem::replace(&mut self.body, initializer), self.builder.location());
        self.builder.move_to_end(self.body.block);
        let outcome = work(self);
        self.initializer = Some(std::mem::replace(&mut self.body, outer));
        self.builder.move_to_end(self.body.block);
        self.builder.set_location(location);
        outcome
    }

    pub(in crate::emit) fn join(&mut self, writes: Writes<'a>) -> JoinId {
        let register = |name: &&'a str| match self.scopes.visible(self.scope, name).next()? {
            Entity::Local(Operand { held: Held::Register(register), .. }, function) => {
                (function == *self.body.function).then_some(register)
            }
            _ => None,
        };
        self.body.joins.push(Join {
            registers: writes.iter().filter_map(register).collect(),
            ..Join::default()
        });
        JoinId(self.body.joins.len() - 1)
    }

    /// Ends the block with the branch that `build` makes to these targets.
    pub(super) fn terminate(
        &mut self,
        targets: &[Target<'a>],
        build: impl FnOnce(&Builder<'a>, &[Edge<'a>]) -> Op<'a>,
    ) -> Op<'a> {
        let edges = List::from_iter(targets.iter().map(|&it| Edge::from(self.body.block_of(it))));
        let branch = build(&self.builder, &edges);
        for (edge, &target) in targets.iter().enumerate() {
            if let Target::Join(join) = target {
                let values = self.body.snapshot(join);
                self.body.joins[join.0].incoming.push((branch, edge, values));
            }
        }
        self.body.is_open = false;
        branch
    }

    pub(in crate::emit) fn jump(&mut self, join: JoinId) {
        if self.body.is_open {
            self.terminate(&[join.into()], |builder, edges| cf::br(builder, edges[0].clone()));
        }
    }

    pub(in crate::emit) fn branch(
        &mut self,
        condition: Value<'a>,
        if_true: impl Into<Target<'a>>,
        if_false: impl Into<Target<'a>>,
    ) -> Op<'a> {
        let build = |builder: &Builder<'a>, to: &[Edge<'a>]| {
            cf::cond_br(builder, condition, to[0].clone(), to[1].clone())
        };
        self.terminate(&[if_true.into(), if_false.into()], build)
    }

    /// Goes on at a join, which the present block runs into if it is open.
    pub(in crate::emit) fn meet(&mut self, id: JoinId) {
        let Some(block) = self.body.joins[id.0].block else { return };
        self.jump(id);
        let (mut incoming, mut differing) =
            (std::mem::take(&mut self.body.joins[id.0].incoming), List::new());
        let mut values = incoming[0].2.clone();
        for (index, value) in values.iter_mut().enumerate() {
            if incoming.iter().any(|(_, _, given)| given[index] != *value) {
                *value = block.add_argument(value.ty(), self.builder.location());
                differing.push(index);
            }
        }
        for (branch, edge, given) in incoming.drain(..).filter(|_| !differing.is_empty()) {
            branch.set_edge(edge, &Edge::new(block, differing.iter().map(|&index| given[index])));
        }
        self.body.restore(id, &values);
        block.move_to_end(self.body.function.blocks());
        self.resume(block);
    }

    /// Says that the op just emitted meets only the lanes that are in the same iteration.
    pub(in crate::emit) fn converge(&mut self) {
        let mut outer = None;
        for (header, token) in &mut self.body.loops {
            outer = Some(*token.get_or_insert_with(|| {
                let builder = Builder::at_start(*header, self.builder.location());
                let token = hlsl::LoopToken::build(&builder).token();
                outer.inspect(|&outer| _ = hlsl::Within::build(&builder, outer));
                token
            }));
        }
        outer.inspect(|&token| _ = hlsl::Within::build(&self.builder, token));
    }
}

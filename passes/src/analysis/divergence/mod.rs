//! Which values of a `spv.module` may differ between the invocations of a workgroup or a draw.
//!
//! Each fact that could be divergent is a node of a graph, and an edge says that one makes another
//! so. [`sources`] knows where divergence starts, [`control`] adds the edges from branches, and
//! [`locals`] follows values through variables. The answer is what the sources reach.
//!
//! Divergence is never missed, but may be seen where there is none: all calls of a function share
//! one answer, all parts of a composite too, and so do all stores to a Private variable.

mod control;
mod locals;
mod sources;

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Block, List, Op, Symbol, SymbolTable, Value};
use shale_spv::{self as spv, Instruction, Opcode};

use self::{control::Control, locals::Locals};

/// Something that is divergent or not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact<'c> {
    Always,
    Value(Value<'c>),
    /// Which successor the block goes on to.
    Branches(Block<'c>),
    /// Which predecessor the block is entered from. For the entry, which return is taken.
    Joins(Block<'c>),
    /// Whether an invocation that runs the block's immediate dominator gets to it.
    Reaches(Block<'c>),
    /// Whether an invocation runs the block at all.
    Runs(Block<'c>),
    /// In which iteration an invocation leaves the loop with this header.
    Leaves(Block<'c>),
    /// What the function returns.
    Result(Symbol<'c>),
    /// What a Private variable holds, at any time.
    Private(Symbol<'c>),
    /// What a local or a pointer parameter holds at the start of a block.
    Before(Value<'c>, Block<'c>),
    /// What it holds after an op that may write to it.
    After(Value<'c>, Op<'c>),
    /// What a pointer parameter holds when its function returns.
    Finally(Value<'c>),
}

#[derive(Default)]
struct Graph<'c> {
    effects: FxHashMap<Fact<'c>, List<Fact<'c>>>,
}

impl<'c> Graph<'c> {
    fn add(&mut self, cause: Fact<'c>, effect: Fact<'c>) {
        self.effects.entry(cause).or_default().push(effect);
    }
}

/// The result of the analysis. A value that is made after it counts as uniform.
pub struct Divergence<'c> {
    divergent: FxHashSet<Fact<'c>>,
    /// By each function's op.
    controls: FxHashMap<Op<'c>, Control<'c>>,
}

impl<'c> Divergence<'c> {
    pub fn new(module: spv::Module<'c>) -> Self {
        let (symbols, mut graph) = (SymbolTable::new(*module), Graph::default());
        let mut controls = FxHashMap::default();
        let mut called: FxHashSet<_> = module.all().map(spv::EntryPoint::function).collect();
        let functions: Vec<spv::Function> =
            module.all().filter(|it: &spv::Function| it.region(0).entry().is_some()).collect();
        for &function in &functions {
            let calls = function.region(0).ops().filter_map(Op::cast);
            called.extend(calls.map(spv::FunctionCall::callee));
            let control = Control::new(function, &mut graph);
            Survey { function, symbols: &symbols, control: &control, graph: &mut graph }.run();
            controls.insert(*function, control);
        }
        // Another module, or an instruction that takes a function, may call the others.
        for body in functions.iter().filter(|it| !called.contains(&it.symbol())).map(|it| it.body())
        {
            let parameters =
                body.arguments().flat_map(|it| [Fact::Value(it), Fact::Before(it, body)]);
            parameters.chain([Fact::Runs(body)]).for_each(|fact| graph.add(Fact::Always, fact));
        }
        let (mut divergent, mut work) = (FxHashSet::default(), vec![Fact::Always]);
        while let Some(fact) = work.pop() {
            if divergent.insert(fact) {
                work.extend(graph.effects.remove(&fact).unwrap_or_default());
            }
        }
        Self { divergent, controls }
    }

    /// Whether all invocations that compute `value` together get the same.
    pub fn is_uniform(&self, value: Value<'c>) -> bool {
        !self.divergent.contains(&Fact::Value(value))
    }

    /// Whether all invocations that run `user` together see the same `value`.
    pub fn is_uniform_at(&self, value: Value<'c>, user: Op<'c>) -> bool {
        self.is_uniform(value) && !self.outlives_divergent_loop(value, user)
    }

    /// Whether `user` is outside a loop that makes `value`, and that invocations leave at different
    /// times. Each then has the value of its own last iteration.
    pub fn outlives_divergent_loop(&self, value: Value<'c>, user: Op<'c>) -> bool {
        let control = user.parent().and_then(|function| self.controls.get(&function));
        let Some(((control, made), used)) = control.zip(value.block()).zip(user.block()) else {
            return false;
        };
        !is_invariant(value)
            && control.loops_left(made, used).any(|fact| self.divergent.contains(&fact))
    }
}

/// Constants and the addresses of globals are the same in every iteration, wherever they stand.
fn is_invariant(value: Value) -> bool {
    value.op().is_some_and(|op| op.is::<spv::Constant>() || op.is::<spv::Ref>())
}

/// Adds the edges of one function.
struct Survey<'a, 'c> {
    function: spv::Function<'c>,
    symbols: &'a SymbolTable<'c>,
    control: &'a Control<'c>,
    graph: &'a mut Graph<'c>,
}

impl<'c> Survey<'_, 'c> {
    fn run(&mut self) {
        let mut locals = Locals::new(self.function, self.control);
        for number in self.control.cfg.in_preorder() {
            let block = self.control.cfg.blocks[number];
            locals.enter(number, self);
            for instruction in block.ops().filter_map(Instruction::of) {
                self.instruction(instruction, block);
                locals.visit(instruction, block, self);
            }
            locals.leave(block, self);
        }
    }

    /// `effect`, which is in the block `at`, depends on `cause`, which is in the block `from`.
    fn depend(&mut self, effect: Fact<'c>, at: Block<'c>, cause: Fact<'c>, from: Block<'c>) {
        for cause in self.control.loops_left(from, at).chain([cause]) {
            self.graph.add(cause, effect);
        }
    }

    fn use_value(&mut self, effect: Fact<'c>, at: Block<'c>, value: Value<'c>) {
        if !is_invariant(value) {
            self.depend(effect, at, Fact::Value(value), value.block().unwrap_or(at));
        }
    }

    fn instruction(&mut self, instruction: Instruction<'c>, block: Block<'c>) {
        let result = instruction.results().next().map(Fact::Value);
        if let Some(branch) = spv::AnyBranch::of(*instruction) {
            branch.selector().inspect(|&it| self.use_value(Fact::Branches(block), block, it));
            for edge in branch.edges() {
                for (phi, value) in edge.block.arguments().zip(edge.arguments) {
                    self.use_value(Fact::Value(phi), edge.block, value);
                    self.graph.add(Fact::Joins(edge.block), Fact::Value(phi));
                }
            }
        } else if instruction.opcode() == Opcode::ReturnValue {
            let effect = Fact::Result(self.function.symbol());
            self.graph.add(Fact::Joins(self.function.body()), effect);
            instruction.values().for_each(|value| self.use_value(effect, block, value));
        } else if let Some(callee) = self.callee(instruction) {
            self.graph.add(Fact::Runs(block), Fact::Runs(callee.body()));
            result.inspect(|&result| self.graph.add(Fact::Result(callee.symbol()), result));
            for (parameter, argument) in parameters(callee, instruction) {
                self.use_value(Fact::Value(parameter), block, argument);
            }
        } else if let Some(result) = result {
            if sources::follows_operands(instruction) {
                instruction.values().for_each(|value| self.use_value(result, block, value));
            } else {
                self.graph.add(Fact::Always, result);
            }
        }
    }

    /// The function that `instruction` calls, if it has a body.
    fn callee(&self, instruction: Instruction<'c>) -> Option<spv::Function<'c>> {
        let callee =
            self.symbols.get::<spv::Function>(instruction.cast::<spv::FunctionCall>()?.callee());
        callee.filter(|it| it.region(0).entry().is_some())
    }
}

/// Each parameter with the value that `call` gives it, unless that is a literal.
fn parameters<'c>(
    callee: spv::Function<'c>,
    call: Instruction<'c>,
) -> impl Iterator<Item = (Value<'c>, Value<'c>)> {
    let pairs = callee.body().arguments().zip(call.operands().into_iter().skip(1));
    pairs.filter_map(|(parameter, argument)| Some((parameter, argument.as_value()?)))
}

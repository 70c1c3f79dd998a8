//! Finds the descriptor indices that depend on the invocation, and marks them NonUniform.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Builder, List, Located, Op, Pass, Result, Symbol, SymbolTable, Use, Value};
use shale_spv::{
    self as spv, Annotations, ArrayType, Instruction, Opcode, PointerType,
    spirv::{Decoration, StorageClass},
};

use crate::analysis::{
    Divergence,
    descriptors::{contents, display_name},
};

pub static PASS: Pass = Pass {
    name: "spv-infer-nonuniform",
    summary: "Mark NonUniform the descriptor indices that depend on the invocation, and warn of each",
    options: &[],
    run: |root, _| spv::Module::all_in(root).try_for_each(run),
};

/// A pointer to descriptors or into one, or an image or a sampler, that comes from an array.
#[derive(Clone, Copy)]
struct Derived<'c> {
    value: Value<'c>,
    variable: spv::Global<'c>,
    /// How many more indices pick a descriptor.
    dimensions: usize,
    /// The access chain that had an index which is not a constant.
    chosen_by: Option<Op<'c>>,
    is_divergent: bool,
}

struct Inference<'c> {
    symbols: SymbolTable<'c>,
    module: spv::Module<'c>,
    /// Not computed if every index is a constant.
    divergence: OnceCell<Divergence<'c>>,
    calls: FxHashMap<Symbol<'c>, List<Op<'c>>>,
    /// The divergent indices.
    indices: Vec<Use<'c>>,
    /// The values to mark.
    divergent: Vec<Value<'c>>,
    /// The chains through which an access lacks its mark, with their variables.
    forgotten: FxHashMap<Op<'c>, spv::Global<'c>>,
}

fn dimensions(variable: spv::Global) -> usize {
    let is_descriptor = matches!(
        variable.storage_class(),
        Some(StorageClass::UniformConstant | StorageClass::Uniform | StorageClass::StorageBuffer)
    ) && Annotations::of(variable).has(Decoration::Binding);
    let outermost = contents(variable).filter(|_| is_descriptor).and_then(|it| it.cast());
    std::iter::successors(outermost, |it: &ArrayType| it.element().cast()).count()
}

fn is_marked(value: Value) -> bool {
    Annotations::of_value(value).has(Decoration::NonUniform)
}

fn run(module: spv::Module) -> Result<()> {
    let arrays = module.all().filter(|&it| dimensions(it) > 0);
    let arrays: FxHashMap<_, _> = arrays.map(|it| (it.symbol(), it)).collect();
    if arrays.is_empty() {
        return Ok(());
    }
    let (ops, mut work, mut calls) =
        (module.descendants(), Vec::new(), FxHashMap::<_, List<_>>::default());
    for &op in &ops {
        if let Some(&variable) = op.cast().and_then(|it: spv::Ref| arrays.get(&it.global())) {
            let (value, dimensions) = (op.result(0), dimensions(variable));
            work.push(Derived {
                value,
                variable,
                dimensions,
                chosen_by: None,
                is_divergent: false,
            });
        } else if let Some(call) = op.cast::<spv::FunctionCall>() {
            calls.entry(call.callee()).or_default().push(op);
        }
    }
    let (symbols, divergence) = (SymbolTable::new(*module), OnceCell::new());
    let (indices, divergent, forgotten) = Default::default();
    let mut inference =
        Inference { symbols, module, divergence, calls, indices, divergent, forgotten };
    let mut seen = FxHashSet::default();
    while let Some(derived) = work.pop() {
        if seen.insert((derived.value, derived.chosen_by.is_some(), derived.is_divergent)) {
            inference.follow(derived, &mut work);
        }
    }
    for chain in &ops {
        if let Some(&variable) = inference.forgotten.get(chain) {
            let name = display_name(variable);
            let message = format!(
                "this index into '{name}' depends on the invocation, so it has been marked NonUniform"
            );
            chain.warning(message).emit(module.context());
        }
    }
    if inference.divergent.is_empty() {
        return Ok(());
    }
    inference.mark();
    spv::add_missing(module)
}

impl<'c> Inference<'c> {
    fn divergence(&self) -> &Divergence<'c> {
        self.divergence.get_or_init(|| Divergence::new(self.module))
    }

    fn follow(&mut self, from: Derived<'c>, work: &mut Vec<Derived<'c>>) {
        let uses = from.value.uses();
        let is_stale = |at: &Use<'c>| self.divergence().outlives_divergent_loop(from.value, at.op);
        if !from.is_divergent && from.chosen_by.is_some() && uses.iter().any(is_stale) {
            return work.push(Derived { is_divergent: true, ..from });
        }
        self.divergent.extend(from.is_divergent.then_some(from.value));
        for (at, user) in uses.into_iter().filter_map(|at| Some((at, Instruction::of(at.op)?))) {
            let onward = self.passed_on(at, user);
            let is_access =
                onward.is_empty() && user.opcode() != Opcode::Phi && !user.opcode().is_debug_info();
            if from.is_divergent && is_access && !is_marked(from.value) {
                self.forgotten.extend(from.chosen_by.map(|chain| (chain, from.variable)));
            }
            let next = self.after_indices(from, user);
            work.extend(onward.into_iter().map(|value| Derived { value, ..next }));
        }
    }

    /// What is known once `user` has picked among the descriptors, if it does.
    fn after_indices(&mut self, mut from: Derived<'c>, user: Instruction<'c>) -> Derived<'c> {
        let skipped = match user.opcode() {
            Opcode::AccessChain | Opcode::InBoundsAccessChain => 1,
            Opcode::UntypedAccessChainKHR | Opcode::UntypedInBoundsAccessChainKHR => 2,
            _ => return from,
        };
        let mut position = 0;
        for operand in user.operands().into_iter().skip(skipped).take(from.dimensions) {
            from.dimensions -= 1;
            let Some(index) = operand.as_value() else { continue };
            position += 1;
            if index.constant().is_some() {
                continue;
            } else if !self.divergence().is_uniform_at(index, *user) {
                self.indices.push(Use { op: *user, index: position });
                from = Derived { chosen_by: Some(*user), is_divergent: true, ..from };
            } else {
                from.chosen_by.get_or_insert(*user);
            }
        }
        from
    }

    /// The values that stand for the same descriptor after this use. An access has none.
    fn passed_on(&self, at: Use<'c>, user: Instruction<'c>) -> List<Value<'c>> {
        let result = || user.results().collect();
        match user.opcode() {
            Opcode::CopyObject
            | Opcode::Select
            | Opcode::SampledImage
            | Opcode::Image
            | Opcode::ImageTexelPointer => result(),
            Opcode::Load => {
                let class = at.get().ty().cast().map(PointerType::storage_class);
                if class == Some(StorageClass::UniformConstant) { result() } else { List::new() }
            }
            Opcode::FunctionCall => {
                let callee =
                    user.cast().and_then(|it: spv::FunctionCall| self.symbols.op(it.callee()));
                let parameters = callee
                    .and_then(|it| it.region(0).entry())
                    .into_iter()
                    .flat_map(|it| it.arguments());
                let given = parameters.zip(user.operands().into_iter().skip(1));
                given
                    .filter(|(_, argument)| argument.as_value() == Some(at.get()))
                    .map(|it| it.0)
                    .collect()
            }
            Opcode::ReturnValue => {
                let calls = user.parent().and_then(Symbol::of).and_then(|it| self.calls.get(&it));
                calls.into_iter().flatten().flat_map(|call| call.results()).collect()
            }
            opcode
                if opcode.is_access_chain()
                    || opcode.within(
                        Opcode::UntypedAccessChainKHR,
                        Opcode::UntypedInBoundsPtrAccessChainKHR,
                    ) =>
            {
                result()
            }
            _ => {
                let phi = |edge| {
                    Some(
                        user.successor(edge)
                            .argument(user.edge_operands(edge).position(|it| it == at.index)?),
                    )
                };
                (0..user.successor_count()).filter_map(phi).collect()
            }
        }
    }

    fn mark(&self) {
        let mark = |value| spv::annotate(value, |it| it.add(Decoration::NonUniform));
        self.divergent.iter().copied().for_each(mark);
        // Some drivers look at the index. A copy is marked, since the value may have other uses.
        for at in self.indices.iter().filter(|at| !is_marked(at.get())) {
            let copy = spv::compute(
                &Builder::before(at.op),
                Opcode::CopyObject,
                at.get().ty(),
                [at.get()],
            );
            mark(copy);
            at.set(copy);
        }
    }
}

//! Finds the descriptor indices that depend on the invocation, and marks them NonUniform.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Builder, Located, Op, Pass, Result, Use, Value};
use shale_spv::{
    self as spv, Annotations, ArrayType, Instruction, Opcode,
    spirv::{Decoration, StorageClass},
};

use crate::analysis::{
    Divergence, Forwarding,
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
    module: spv::Module<'c>,
    forwarding: Forwarding<'c>,
    /// Not computed if every index is a constant.
    divergence: OnceCell<Divergence<'c>>,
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
    let (ops, mut work) = (module.descendants(), Vec::new());
    for reference in ops.iter().filter_map(|op| op.cast::<spv::Ref>()) {
        if let Some(&variable) = arrays.get(&reference.global()) {
            let (value, dimensions) = (reference.value(), dimensions(variable));
            work.push(Derived {
                value,
                variable,
                dimensions,
                chosen_by: None,
                is_divergent: false,
            });
        }
    }
    let (divergence, indices, divergent, forgotten) = Default::default();
    let mut inference = Inference {
        module,
        forwarding: Forwarding::new(module),
        divergence,
        indices,
        divergent,
        forgotten,
    };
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
            let onward = self.forwarding.after(at);
            if from.is_divergent && onward.is_none() && !is_marked(from.value) {
                self.forgotten.extend(from.chosen_by.map(|chain| (chain, from.variable)));
            }
            let next = self.after_indices(from, user);
            work.extend(onward.into_iter().flatten().map(|value| Derived { value, ..next }));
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

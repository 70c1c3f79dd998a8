//! A pixel shader's inputs, read again at another place.
//!
//! HLSL asks this of a value, and SPIR-V of a pointer. So the instructions between the load of the
//! input and the value are emitted once more.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Module, Result, Rewrite, Symbol, Type, Value, bail, ensure};
use shale_hlsl::{self as hlsl, Site};
use shale_spv::{
    ConstantValue, Instruction, Operand,
    spirv::{GlslStd450Op as Gl, Op},
};

use super::{Lowering, Rules, places::Chain};
use crate::edit;

/// What may come between: swizzles, and the step from an input's type to that of its value.
const PASSED_THROUGH: [Op; 6] = [
    Op::CompositeExtract,
    Op::CompositeInsert,
    Op::CompositeConstruct,
    Op::VectorShuffle,
    Op::Bitcast,
    Op::INotEqual,
];
const MOST_STEPS: usize = 256;

pub fn add(rules: &mut Rules) {
    rules.add(interpolate);
}

/// The inputs that are read at a vertex. Each is an array of the three vertices' values.
pub fn per_vertex_inputs<'c>(module: &Module<'c>) -> FxHashSet<Symbol<'c>> {
    let reads = edit::everywhere::<hlsl::Interpolate>(module).into_iter();
    let mut work =
        Vec::from_iter(reads.filter(|it| it.site() == Site::Vertex).map(|it| it.value()));
    let mut seen = FxHashSet::default();
    while let Some(value) = work.pop() {
        if let Some(op) = value.op().filter(|&op| seen.insert(op)) {
            work.extend(op.operands().take(if op.is::<hlsl::Index>() { 1 } else { usize::MAX }));
        }
    }
    seen.into_iter().filter_map(|op| op.cast()).map(hlsl::Variable::global).collect()
}

struct Rereading<'c, 'l> {
    cx: &'l Lowering<'c>,
    op: hlsl::Interpolate<'c>,
    place: Option<Value<'c>>,
    done: FxHashMap<Value<'c>, Value<'c>>,
}

impl<'c> Rereading<'c, '_> {
    fn value(&mut self, old: Value<'c>, steps: usize) -> Result<Value<'c>> {
        let is_passed =
            |it: &Instruction| PASSED_THROUGH.iter().any(|&op| it.opcode() == op.into());
        let new = if let Some(&known) = self.done.get(&old) {
            known
        } else if let Some((chain, ty)) = self.cx.body.inputs.get(&old) {
            self.input(chain.clone(), *ty)?
        } else if ConstantValue::of(old).is_some() && steps > 0 {
            old
        } else if let Some(step) =
            Instruction::defining(old).filter(|it| is_passed(it) && steps < MOST_STEPS)
        {
            let operands = step.operands().into_iter().map(|operand| match operand.as_value() {
                Some(value) => self.value(value, steps + 1).map(Operand::from),
                None => Ok(operand),
            });
            let operands = operands.collect::<Result<Vec<_>>>()?;
            self.cx.op(step.opcode(), old.ty(), operands)
        } else {
            bail!(
                self.op.location(),
                "this needs a value straight from an input that is not a system value"
            )
        };
        self.done.insert(old, new);
        Ok(new)
    }

    /// `ty` is the `hlsl` type of what `chain` leads to.
    fn input(&self, mut chain: Chain<'c>, ty: Type<'c>) -> Result<Value<'c>> {
        let (cx, at) = (self.cx, self.op.location());
        let opcode = match (self.op.site(), self.place) {
            (Site::Vertex, Some(vertex)) => {
                chain.indices[0] = vertex.into();
                return Ok(chain.load(cx));
            }
            (Site::Sample, _) => Gl::InterpolateAtSample,
            (Site::Offset, _) => Gl::InterpolateAtOffset,
            _ => Gl::InterpolateAtCentroid,
        };
        if ty.is::<hlsl::Aggregate>() {
            let parts = hlsl::parts(ty).zip(0_u32..);
            let parts = parts.map(|(part, index)| self.input(chain.clone().step(cx, index), part));
            return Ok(cx.op(Op::CompositeConstruct, chain.ty, parts.collect::<Result<Vec<_>>>()?));
        }
        let is_single = ty.scalar().is_float() && ty.scalar().width() == Some(32);
        ensure!(is_single, at, "Vulkan interpolates on demand only 32-bit floats, not {ty}");
        Ok(cx.op(opcode, chain.ty, [chain.pointer(cx)].into_iter().chain(self.place)))
    }
}

fn interpolate<'c>(op: hlsl::Interpolate<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (value, place) = (cx.value(op.value())?, cx.maybe(op.place())?);
    let value = Rereading { cx, op, place, done: FxHashMap::default() }.value(value, 0)?;
    cx.give(op.result(), value)
}

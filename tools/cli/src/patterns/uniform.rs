//! `is_uniform`, for IR that changes between the questions.

use std::{cell::RefCell, iter::successors};

use rustc_hash::FxHashSet;
use shale_define::{Op, Value};
use shale_hlsl as hlsl;
use shale_passes::analysis::Divergence;
use shale_spv as spv;

/// The latest analysis, and the ops that it saw. A right rewrite keeps its answers true for those.
#[derive(Default)]
pub struct Uniformity<'c>(RefCell<Option<(Divergence<'c>, FxHashSet<Op<'c>>)>>);

impl<'c> Uniformity<'c> {
    pub fn holds(&self, value: Value<'c>, user: Op<'c>) -> bool {
        let Some(module) =
            successors(Some(user), |op| op.parent()).find_map(Op::cast::<spv::Module>)
        else {
            return comes_from_shared_values(value);
        };
        let mut latest = self.0.borrow_mut();
        let owner = value.op().or_else(|| value.block()?.parent());
        latest.take_if(|(_, seen)| !owner.is_some_and(|op| seen.contains(&op)));
        let analyze = || (Divergence::new(module), module.descendants().into_iter().collect());
        latest.get_or_insert_with(analyze).0.is_uniform_at(value, user)
    }
}

/// Whether a value of the `hlsl` level is arithmetic on constants, cbuffers and workgroup numbers.
/// Nothing that passes through a variable, a call or a block's argument is.
fn comes_from_shared_values(value: Value) -> bool {
    let (mut work, mut seen) = (vec![value], FxHashSet::default());
    while let Some(value) = work.pop() {
        let Some(op) = value.op().filter(|&op| follows_operands(op)) else { return false };
        work.extend(op.operands().filter(|&it| seen.insert(it)));
    }
    true
}

fn follows_operands(op: Op) -> bool {
    use hlsl::System::{GroupCount, GroupId, LaneCount, WaveCount};
    if let Some(system) = op.cast::<hlsl::SystemValue>() {
        return matches!(system.which(), GroupId | GroupCount | LaneCount | WaveCount);
    }
    let is_arithmetic = matches!(op.name().split_once('.'), Some(("arith" | "math" | "vector", _)));
    (is_arithmetic && op.is_pure() && op.region_count() == 0)
        || op.is::<hlsl::Handle>()
        || op.is::<hlsl::Contents>()
        || op.is::<hlsl::MemberPtr>()
        || op.is::<hlsl::Index>()
        || op.is::<hlsl::Load>()
}

//! Branches. Phis are block arguments, and a merge instruction is part of the branch after it.

use super::located;
use crate::grammar::{Cursor, Opcode};
use crate::parts::operand::{pack, unpack};
use crate::{Instruction, Operand, Operands};
use shale_define::{Attribute, Builder, Context, Edge, List, Named, Op, OpParts, Type, Value};

pub(crate) const MERGE: &str = "merge";
pub(crate) const CONTINUE: &str = "continue";
pub(crate) const CONTROL: &str = "control";
pub(crate) const CASES: &str = "cases";
pub(crate) const WEIGHTS: &str = "weights";

/// A `spv.Branch`, a `spv.BranchConditional` or a `spv.Switch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyBranch<'c>(Instruction<'c>);

/// OpSelectionMerge, or OpLoopMerge if there is a continue target.
///
/// The targets are [labels](crate::Labels). As successors they would be edges to MLIR, and a value
/// made in a loop would no longer dominate its uses after the loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merge<'c> {
    pub merge: &'c [u8],
    pub continue_target: Option<&'c [u8]>,
    /// The selection or loop control mask, then its parameters.
    pub control: Operands<'c>,
}

impl<'c> Merge<'c> {
    pub fn new(merge: &'c [u8], continue_target: Option<&'c [u8]>) -> Self {
        Self { merge, continue_target, control: Operands::from([Operand::Literal(0)]) }
    }

    /// Sets the control mask and its parameters, such as `[LoopControl::UNROLL]`.
    pub fn with_control(self, control: impl IntoIterator<Item: Into<Operand<'c>>>) -> Self {
        Self { control: control.into_iter().map(Into::into).collect(), ..self }
    }

    pub fn opcode(&self) -> Opcode {
        if self.continue_target.is_some() { Opcode::LoopMerge } else { Opcode::SelectionMerge }
    }

    pub(crate) fn has_control(&self) -> bool {
        self.control[..] != [Operand::Literal(0)]
    }

    /// Walks [`Self::control`].
    pub(crate) fn cursor(&self) -> Cursor {
        let slots = self.opcode().slots();
        self.opcode().cursor().over(&slots[slots.len() - 1..])
    }

    pub(crate) fn entries(&self, context: Context<'c>) -> List<Named<'c>> {
        let label = |key, label| Named::new(key, Attribute::string(context, label));
        let control = self.has_control().then(|| pack(context, &self.control)).flatten();
        let optional = [
            self.continue_target.map(|it| label(CONTINUE, it)),
            control.map(|it| Named::new(CONTROL, it)),
        ];
        optional.into_iter().flatten().chain([label(MERGE, self.merge)]).collect()
    }
}

pub fn branch<'c>(builder: &Builder<'c>, target: impl Into<Edge<'c>>) -> AnyBranch<'c> {
    AnyBranch::create(builder, Opcode::Branch, OpParts::default(), &[target.into()])
}

pub fn branch_conditional<'c>(
    builder: &Builder<'c>,
    condition: Value<'c>,
    if_true: impl Into<Edge<'c>>,
    if_false: impl Into<Edge<'c>>,
) -> AnyBranch<'c> {
    let parts = OpParts::new([condition], []);
    AnyBranch::create(builder, Opcode::BranchConditional, parts, &[if_true.into(), if_false.into()])
}

/// Only as many bits of each case count as the selector has.
pub fn switch<'c>(
    builder: &Builder<'c>,
    selector: Value<'c>,
    default: impl Into<Edge<'c>>,
    cases: impl IntoIterator<Item = (i64, Edge<'c>)>,
) -> AnyBranch<'c> {
    let (mut values, mut edges) = (Vec::new(), vec![default.into()]);
    for (value, edge) in cases {
        values.push(value);
        edges.push(edge);
    }
    let parts = OpParts::new([selector], None::<Type>)
        .with(CASES, Attribute::i64s(builder.context(), &values));
    AnyBranch::create(builder, Opcode::Switch, parts, &edges)
}

impl<'c> AnyBranch<'c> {
    pub fn of(op: Op<'c>) -> Option<Self> {
        Self::from_instruction(Instruction::of(op)?)
    }

    pub(crate) fn from_instruction(instruction: Instruction<'c>) -> Option<Self> {
        instruction.opcode().is_branch().then_some(Self(instruction))
    }

    pub(crate) fn create(
        builder: &Builder<'c>,
        opcode: Opcode,
        mut parts: OpParts<'c>,
        edges: &[Edge<'c>],
    ) -> Self {
        parts.set_edges(edges);
        Self(Instruction::create(builder, opcode, &parts))
    }

    pub fn opcode(self) -> Opcode {
        self.0.opcode()
    }

    /// The condition or the selector.
    pub fn selector(self) -> Option<Value<'c>> {
        (self.opcode() != Opcode::Branch).then(|| self.operand(0))
    }

    /// The values of a switch, one for each edge after the default.
    pub fn cases(self) -> &'c [i64] {
        self.attribute(CASES).and_then(Attribute::as_i64s).unwrap_or_default()
    }

    /// How likely each edge of a conditional branch is, if that is given.
    pub fn weights(self) -> Vec<u32> {
        self.get(WEIGHTS).unwrap_or_default()
    }

    pub fn merge(self) -> Option<Merge<'c>> {
        let merge = self.attribute(MERGE)?.as_bytes()?;
        let continue_target =
            self.attribute(CONTINUE).map_or(Some(None), |it| it.as_bytes().map(Some))?;
        let plain = Merge::new(merge, continue_target);
        match self.attribute(CONTROL) {
            None => Some(plain),
            control => Some(Merge { control: unpack(control, [])?, ..plain }),
        }
    }

    /// Makes this branch's block the header of a selection or a loop, or no header.
    pub fn set_merge(self, merge: impl Into<Option<Merge<'c>>>) {
        let entries = merge.into().map_or_default(|merge| merge.entries(self.context()));
        for name in [MERGE, CONTINUE, CONTROL] {
            self.set(
                name,
                entries.iter().find(|entry| entry.name() == name).map(|entry| entry.value),
            );
        }
    }
}

impl<'c> std::ops::Deref for AnyBranch<'c> {
    type Target = Op<'c>;

    fn deref(&self) -> &Op<'c> {
        &self.0
    }
}

impl<'c> From<AnyBranch<'c>> for Op<'c> {
    fn from(branch: AnyBranch<'c>) -> Self {
        *branch.0
    }
}

located!(AnyBranch<'_>);

//! `spv.Label`, which names its block for merge instructions.
//!
//! No pass may remove a label, and no two are equal. That also keeps MLIR from fusing two equal
//! blocks, which would change who takes part in their subgroup operations.

use crate::grammar::Opcode;
use crate::parts::operand::intern;
use crate::{Function, Instruction, Label, Merge};
use rustc_hash::FxHashMap;
use shale_define::{Attribute, Block, Builder, Op, OpParts};

pub(crate) const LABEL: &str = "label";

/// How the label of a block that nothing branches to should begin. The verifier then knows that the
/// block may have been erased, and that the name is no slip.
pub(crate) const UNREACHABLE: &str = "unreachable";

pub(crate) fn text(label: Op<'_>) -> Option<&[u8]> {
    label.attribute(LABEL)?.as_bytes()
}

pub(crate) fn of(block: Block<'_>) -> Option<Op<'_>> {
    block.ops().find(|op| op.is::<Label>())
}

/// Finds the labels of one function, and gives its blocks new ones.
pub struct Labels<'c> {
    function: Function<'c>,
    blocks: FxHashMap<&'c [u8], Block<'c>>,
    labels: FxHashMap<Block<'c>, &'c [u8]>,
    count: u32,
}

impl<'c> Labels<'c> {
    pub fn new(function: Function<'c>) -> Self {
        let labelled =
            function.region(0).blocks().filter_map(|block| Some((block, text(of(block)?)?)));
        let labels: FxHashMap<_, _> = labelled.collect();
        let blocks = labels.iter().map(|(&block, &label)| (label, block)).collect();
        Self { function, blocks, labels, count: 0 }
    }

    /// The block with this label. A merge block or a continue target that was unreachable may have
    /// been erased; the writer makes a new one.
    pub fn block(&self, label: &[u8]) -> Option<Block<'c>> {
        self.blocks.get(label).copied()
    }

    /// Appends a block to the function, with a label that begins with `hint`.
    pub fn add_block(&mut self, hint: &str) -> Block<'c> {
        let block = self.function.region(0).add_block();
        self.label(block, hint);
        block
    }

    /// The label of `block`. If it has none, it gets one that begins with `hint`.
    pub fn label(&mut self, block: Block<'c>, hint: &str) -> &'c [u8] {
        if let Some(label) = self.labels.get(&block) {
            return label;
        }
        let context = self.function.context();
        let label = loop {
            self.count += 1;
            let label = format!("{hint}{}", self.count);
            if !self.blocks.contains_key(label.as_bytes()) {
                break intern(context, label.as_bytes());
            }
        };
        let parts = OpParts::default().with(LABEL, Attribute::string(context, label));
        let location = block.first().unwrap_or(*self.function).location();
        Instruction::create(&Builder::at_start(block, location), Opcode::Label, &parts);
        self.blocks.insert(label, block);
        self.labels.insert(block, label);
        label
    }

    /// For [`crate::AnyBranch::set_merge`]: the arms meet again at `merge`.
    pub fn selection(&mut self, merge: Block<'c>) -> Merge<'c> {
        Merge::new(self.label(merge, "merge"), None)
    }

    /// For [`crate::AnyBranch::set_merge`]: the loop leaves to `merge`.
    pub fn repetition(&mut self, merge: Block<'c>, continue_target: Block<'c>) -> Merge<'c> {
        Merge::new(self.label(merge, "exit"), Some(self.label(continue_target, "continue")))
    }
}

//! The rules of structured control flow that an edit is most likely to break.

use crate::flow::{Flow, Node};
use crate::grammar::Opcode;
use crate::ops::label::UNREACHABLE;
use crate::{AnyBranch, Function};
use shale_define::{List, Located, Result, bail, ensure};

/// Only shaders must be structured. Kernels may be, in part.
pub fn check(function: Function, is_shader: bool) -> Result<()> {
    if function.region(0).entry().is_none_or(|entry| {
        entry.last().is_none_or(|op| op.successor_count() == 0) && entry.next().is_none()
    }) {
        return Ok(());
    }
    let flow = Flow::new(function)?;
    let mut merged_by: Vec<Option<AnyBranch>> = vec![None; flow.nodes.len()];
    for (index, node) in flow.nodes.iter().enumerate() {
        let (Some(branch), Some(merge)) = (node.branch, node.merge) else { continue };
        ensure!(
            node.continue_target != Some(merge),
            branch,
            "has one block as its merge block and its continue target"
        );
        ensure!(
            node.continue_target.is_none() || merge != index,
            branch,
            "is in its own merge block"
        );
        if let Some(other) = merged_by[merge].replace(branch) {
            let error = branch.error(format!(
                "merges at '{}', as another branch does",
                label(&flow.nodes[merge])
            ));
            return Err(error.with_note(&other, "the other branch"));
        }
    }
    if is_shader { Structure::new(&flow).check() } else { Ok(()) }
}

fn label(node: &Node) -> String {
    String::from_utf8_lossy(node.label.unwrap_or_default()).into_owned()
}

struct Structure<'f, 'c> {
    flow: &'f Flow<'c>,
    dominators: Vec<usize>,
    /// For each node, the distinct nodes that branch to it from before it, and from after it.
    entries: Vec<List<usize>>,
    back_edges: Vec<List<usize>>,
    /// Whether a merge instruction or a switch gives it a role.
    is_declared: Vec<bool>,
}

impl<'f, 'c> Structure<'f, 'c> {
    fn new(flow: &'f Flow<'c>) -> Self {
        let (ranks, count) = (flow.ranks(), flow.nodes.len());
        let (mut entries, mut back_edges) = (vec![List::new(); count], vec![List::new(); count]);
        let mut is_declared = vec![false; count];
        for &index in &flow.order {
            let node = &flow.nodes[index];
            for &next in &node.successors {
                let from = if ranks[next] > ranks[index] {
                    &mut entries[next]
                } else {
                    &mut back_edges[next]
                };
                if from.last() != Some(&index) {
                    from.push(index);
                }
                is_declared[next] |= node.branch.is_some_and(|it| it.opcode() == Opcode::Switch);
            }
            node.merge
                .into_iter()
                .chain(node.continue_target)
                .for_each(|target| is_declared[target] = true);
        }
        Self { flow, dominators: flow.dominators(), entries, back_edges, is_declared }
    }

    fn check(&self) -> Result<()> {
        self.flow.order.iter().try_for_each(|&index| self.check_labels(index))?;
        self.flow.order.iter().try_for_each(|&index| self.check_block(index))
    }

    /// A missing label is a slip, rather than a block that was erased as unreachable, if some block
    /// does its job without having its name.
    fn check_labels(&self, index: usize) -> Result<()> {
        let (nodes, header) = (&self.flow.nodes, self.dominators[index]);
        let does_job = |it: usize| self.entries[it].len() > 1 && !self.is_declared[it];
        let suspects = [
            (
                header,
                nodes[header]
                    .merge
                    .filter(|_| does_job(index) && nodes[header].continue_target.is_none()),
            ),
            (index, nodes[index].continue_target.filter(|_| self.back_edges[index].len() > 1)),
        ];
        suspects.into_iter().try_for_each(|(header, target)| self.require_label(header, target))
    }

    fn require_label(&self, header: usize, target: Option<usize>) -> Result<()> {
        let target = target.map(|it| &self.flow.nodes[it]).filter(|it| it.block.is_none());
        match (self.flow.nodes[header].branch, target.map(label)) {
            (Some(branch), Some(label)) if !label.starts_with(UNREACHABLE) => {
                bail!(branch, "names '{label}', but no block has that label")
            }
            _ => Ok(()),
        }
    }

    fn check_block(&self, index: usize) -> Result<()> {
        let (nodes, node) = (&self.flow.nodes, &self.flow.nodes[index]);
        if let (None, Some(from)) =
            (node.continue_target, self.back_edges[index].iter().find_map(|&it| nodes[it].branch))
        {
            bail!(from, "branches back to a block that is not the header of a loop");
        }
        let Some(branch) = node.branch else { return Ok(()) };
        if let Some(merge) = node.merge {
            let dominates = merge != index && self.dominators[merge] == index;
            ensure!(
                dominates,
                branch,
                "merges at '{}', which can be reached without passing through it",
                label(&nodes[merge])
            );
        }
        if node.continue_target.is_some() {
            let count = self.back_edges[index].len();
            ensure!(count == 1, branch, "begins a loop that has {count} back edges instead of one");
        } else if node.merge.is_some() {
            return Ok(());
        }
        ensure!(branch.opcode() != Opcode::Switch, branch, "needs a merge block");
        // Without a merge block, all edges but one must leave some construct.
        let is_onward = |next: usize| {
            !self.is_declared[next] && next != index && self.dominators[next] == index
        };
        if let [one, other] = node.successors[..]
            && one != other
            && is_onward(one)
            && is_onward(other)
        {
            let mut around =
                std::iter::successors(Some(index), |&it| (it != 0).then(|| self.dominators[it]));
            around.try_for_each(|header| self.require_label(header, nodes[header].merge))?;
            bail!(branch, "needs a merge block, as neither of its edges leaves a construct");
        }
        Ok(())
    }
}

//! Splits a function's instructions into blocks, and gives those labels that say what they do.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::List;

use super::{Fault, Read, Reader, fail};
use crate::binary::{Id, Instruction, Operand};
use crate::grammar::Opcode;
use crate::ops::label::UNREACHABLE;

pub struct RawBlock<'b> {
    pub id: Id,
    /// From its OpLabel up to the next.
    pub range: Range<usize>,
    pub merge: Option<&'b Instruction>,
    pub terminator: &'b Instruction,
    /// The merge block, then the continue target.
    pub declared: List<usize>,
    pub successors: List<usize>,
    pub cases: Vec<i64>,
}

pub struct Blocks<'b> {
    pub all: Vec<RawBlock<'b>>,
    by_id: FxHashMap<Id, usize>,
}

impl Blocks<'_> {
    pub fn find(&self, at: &Instruction, id: Option<Id>) -> Read<usize> {
        let found = id.and_then(|id| self.by_id.get(&id));
        found.map_or_else(
            || fail(at, Fault::Malformed("this names a block that its function does not have")),
            |&it| Ok(it),
        )
    }
}

impl<'b> Reader<'b, '_> {
    /// `body` runs from the first OpLabel to just before the OpFunctionEnd.
    pub(super) fn blocks(&self, body: &'b [Instruction]) -> Read<Blocks<'b>> {
        let (mut all, mut by_id, mut start) = (Vec::new(), FxHashMap::default(), 0);
        for run in body.chunk_by(|_, next| next.opcode != Opcode::Label) {
            let (Some(id), Some(end)) =
                (run[0].result, run.iter().position(|it| it.opcode.is_terminator()))
            else {
                return fail(&run[0], Fault::Malformed("this block has no terminator"));
            };
            let before = run[..end].iter().rfind(|it| !it.opcode.is_line());
            let merge = before.filter(|it| {
                matches!(it.opcode, Opcode::SelectionMerge | Opcode::LoopMerge)
                    && run[end].opcode.is_branch()
            });
            by_id.insert(id, all.len());
            let range = start..start + run.len();
            start = range.end;
            all.push(RawBlock {
                id,
                range,
                merge,
                terminator: &run[end],
                declared: List::new(),
                successors: List::new(),
                cases: Vec::new(),
            });
        }
        let mut blocks = Blocks { all, by_id };
        for index in 0..blocks.all.len() {
            let RawBlock { merge, terminator, .. } = blocks.all[index];
            if let Some(merge) = merge {
                let count = if merge.opcode == Opcode::LoopMerge { 2 } else { 1 };
                let declared = self.binary.operands(merge)[..count]
                    .iter()
                    .map(|it| blocks.find(merge, it.id()));
                blocks.all[index].declared = declared.collect::<Read<_>>()?;
            }
            let (targets, cases) = self.targets(terminator)?;
            blocks.all[index].successors =
                targets.into_iter().map(|id| blocks.find(terminator, id)).collect::<Read<_>>()?;
            blocks.all[index].cases = cases;
        }
        Ok(blocks)
    }

    fn targets(&self, terminator: &Instruction) -> Read<(List<Option<Id>>, Vec<i64>)> {
        let ids = |operands: &[Operand]| List::from_iter(operands.iter().map(|it| it.id()));
        let operands = self.binary.operands(terminator);
        let (mut targets, mut cases) = match terminator.opcode {
            Opcode::Branch => return Ok((ids(operands), Vec::new())),
            Opcode::BranchConditional => return Ok((ids(&operands[1..3]), Vec::new())),
            Opcode::Switch => (ids(&operands[1..2]), Vec::new()),
            _ => return Ok(Default::default()),
        };
        // A case is as wide as the selector.
        let ty = operands[0]
            .id()
            .and_then(|id| self.definition_of(self.definition_of(id)?.result_type?));
        let width = ty
            .filter(|it| it.opcode == Opcode::TypeInt)
            .and_then(|it| self.binary.operands(it)[0].word());
        let pairs = operands[2..].chunks_exact(if width > Some(32) { 3 } else { 2 });
        if width.is_none() || !pairs.remainder().is_empty() {
            return fail(
                terminator,
                Fault::Malformed("the cases of this switch do not fit an integer selector"),
            );
        }
        for (target, case) in pairs.filter_map(<[_]>::split_last) {
            targets.push(target.word().and_then(|word| self.binary.id(word)));
            cases.push(
                case.iter()
                    .rev()
                    .filter_map(|it| it.word())
                    .fold(0, |high, word| high << 32 | i64::from(word)),
            );
        }
        Ok((targets, cases))
    }

    /// A label for each block: its OpName, or else its role and the number of its construct.
    pub(super) fn labels(&self, blocks: &Blocks) -> Vec<String> {
        let (all, mut construct) = (&blocks.all, 0);
        let mut roles: Vec<Option<(&str, usize)>> = vec![None; all.len()];
        let mut arms = Vec::new();
        for (index, block) in all.iter().enumerate().filter(|(_, block)| block.merge.is_some()) {
            construct += 1;
            let (declared, entered): (&[_], &[_]) =
                match (block.declared.len(), block.terminator.opcode) {
                    (2, _) => (&["exit", "continue"], &["body"]),
                    (_, Opcode::Switch) => (&["endswitch"], &["default", "case"]),
                    _ => (&["endif"], &["then", "else"]),
                };
            if block.declared.len() == 2 {
                roles[index] = Some(("loop", construct));
            }
            block
                .declared
                .iter()
                .zip(declared)
                .for_each(|(&target, &role)| _ = roles[target].get_or_insert((role, construct)));
            let each = block.successors.iter().enumerate();
            arms.extend(each.map(|(edge, &target)| {
                (target, (entered[edge.min(entered.len() - 1)], construct))
            }));
        }
        arms.into_iter().for_each(|(target, role)| _ = roles[target].get_or_insert(role));

        let (is_reached, mut taken) = (reachable(all), FxHashSet::default());
        let label = |(index, block): (usize, &RawBlock)| {
            let given =
                self.index.facts(block.id).has_notes.then(|| self.given_name(block.id)).flatten();
            let wanted = match (given, roles[index]) {
                _ if !is_reached[index] => format!("{UNREACHABLE}{index}"),
                (Some(given), _) => given,
                (None, Some((role, construct))) => format!("{role}{construct}"),
                (None, None) if index == 0 => "entry".to_owned(),
                (None, None) => format!("block{index}"),
            };
            let mut label = wanted;
            while !taken.insert(label.clone()) {
                label = format!("{label}_{index}");
            }
            label
        };
        all.iter().enumerate().map(label).collect()
    }
}

fn reachable(blocks: &[RawBlock]) -> Vec<bool> {
    let (mut is_reached, mut pending) = (vec![false; blocks.len()], vec![0]);
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            pending.extend(&blocks[index].successors);
        }
    }
    is_reached
}

//! Which loop each block belongs to.

use rustc_hash::FxHashMap;
use shale_define::{Op, Result, bail};
use shale_hlsl::LoopToken;

use super::Cfg;
use crate::edit;

/// A loop is named by its header. Besides its cycle it has the blocks that lead to a use of its
/// token, since their lanes must not meet those of other iterations.
pub struct Loops {
    /// The innermost loop of each block. For a header that is its own loop.
    pub innermost: Vec<Option<usize>>,
    /// For a header, the loop around its loop.
    pub outer: Vec<Option<usize>>,
}

impl Loops {
    /// Fails if a cycle has more than one way in.
    pub fn new(cfg: &Cfg) -> Result<Self> {
        let count = cfg.blocks.len();
        let mut loops = Self { innermost: vec![None; count], outer: vec![None; count] };
        // The outermost loop that has been found around each block so far, or the block itself.
        let mut top: Vec<_> = (0..count).collect();
        let mut token_users = token_users(cfg);
        for header in (0..count).rev() {
            let mut work: Vec<_> =
                cfg.predecessors[header].iter().copied().filter(|&from| from >= header).collect();
            if work.is_empty() {
                continue;
            }
            if let Some(branch) = work
                .iter()
                .find(|&&latch| !cfg.dominates(header, latch))
                .and_then(|&it| cfg.blocks[it].last())
            {
                bail!(
                    branch.location(),
                    "this loop can be entered in more than one place, which a shader cannot do"
                );
            }
            loops.innermost[header] = Some(header);
            work.extend(token_users.remove(&header).unwrap_or_default());
            while let Some(block) = work.pop() {
                let block = find(&mut top, block);
                if block == header {
                    continue;
                }
                top[block] = header;
                if loops.is_header(block) {
                    loops.outer[block] = Some(header);
                } else {
                    loops.innermost[block] = Some(header);
                    work.extend(token_users.remove(&block).unwrap_or_default());
                }
                work.extend(&cfg.predecessors[block]);
            }
        }
        Ok(loops)
    }

    pub fn is_header(&self, block: usize) -> bool {
        self.innermost[block] == Some(block)
    }

    /// The loops around `block` from the inside out, its own first if it is a header.
    pub fn around(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.innermost[block], |&header| self.outer[header])
    }

    /// The innermost loop around `block`, other than its own.
    pub fn enclosing(&self, block: usize) -> Option<usize> {
        if self.is_header(block) { self.outer[block] } else { self.innermost[block] }
    }
}

/// For each block that makes tokens, the blocks that use them.
fn token_users<'c>(cfg: &Cfg<'c>) -> FxHashMap<usize, Vec<usize>> {
    let number = |op: Op<'c>| cfg.number(op.block()?);
    let mut users = FxHashMap::<_, Vec<_>>::default();
    for token in cfg.blocks.first().into_iter().flat_map(|it| edit::all::<LoopToken>(it.region())) {
        if let Some(home) = number(*token) {
            let uses = token.token().uses();
            users.entry(home).or_default().extend(uses.iter().filter_map(|at| number(at.op)));
        }
    }
    users
}

fn find(top: &mut [usize], mut block: usize) -> usize {
    while top[block] != block {
        top[block] = top[top[block]];
        block = top[block];
    }
    block
}

//! One function's blocks and branches, with a frame around each selection and loop.

use rustc_hash::FxHashMap;
use shale_define::{Block, Listing, Op, Region, stock::cf};
use shale_hlsl as hlsl;
use shale_passes::analysis::Cfg;
use shale_spv::{self as spv, Instruction, Opcode};

use super::graph::{Graph, Node};

/// A longer run of ops shows only its first and last ones.
const MOST_LINES: usize = 9;
const LONGEST_LINE: usize = 48;

const LOOP: &str = "style=\"rounded,filled\", color=\"#6c8ebf\", fillcolor=\"#e8f0fc\"";
const SELECTION: &str = "style=\"rounded,filled\", color=\"#82b366\", fillcolor=\"#edf7ea\"";
const MERGE: &str = "style=dashed, color=gray50, fontcolor=gray40, arrowhead=empty";
const CONTINUE: &str = "style=dotted, color=gray50, fontcolor=gray40, arrowhead=empty";
const BACK: &str = "color=\"#3b66a8\", constraint=false";

pub struct Drawn<'c> {
    /// The entry block, if there is a body.
    pub start: Option<Node>,
    /// Each op, with the node that stands for it.
    pub ops: Vec<(Op<'c>, Node)>,
}

pub fn draw<'c>(graph: &mut Graph, function: Op<'c>) -> Drawn<'c> {
    let mut painter = Painter { graph, listing: Listing::new(function), ops: Vec::new() };
    let start = painter.region(function.region(0)).map(|span| span.start);
    Drawn { start, ops: painter.ops }
}

struct Painter<'a, 'c> {
    graph: &'a mut Graph,
    listing: Listing<'c>,
    ops: Vec<(Op<'c>, Node)>,
}

/// Where control enters a region, and where it leaves.
struct Span {
    start: Node,
    ends: Vec<Node>,
}

/// What a header names. A target that was unreachable may be gone.
#[derive(Clone, Copy)]
struct Construct<'c> {
    is_loop: bool,
    merge: Option<Block<'c>>,
    continue_target: Option<Block<'c>>,
}

impl<'c> Painter<'_, 'c> {
    fn region(&mut self, region: Region<'c>) -> Option<Span> {
        let entry = region.entry()?;
        let (cfg, constructs) = (Cfg::new(region), constructs(region));
        let titles: FxHashMap<_, _> = region
            .blocks()
            .enumerate()
            .map(|(number, block)| (block, title(block, number, &self.listing)))
            .collect();
        let mut members = members(&cfg, &constructs);
        members
            .entry(None)
            .or_default()
            .extend(region.blocks().filter(|&it| cfg.number(it).is_none()));

        let (mut nodes, mut open) = (FxHashMap::default(), vec![members[&None].iter()]);
        while let Some(blocks) = open.last_mut() {
            let Some(&block) = blocks.next() else {
                open.pop();
                open.last().inspect(|_| self.graph.close_cluster());
                continue;
            };
            if let Some(construct) = constructs.get(&block) {
                let (label, style) =
                    if construct.is_loop { ("loop", LOOP) } else { ("selection", SELECTION) };
                self.graph.open_cluster(label, style);
                open.push(members.get(&Some(block)).map_or(&[][..], Vec::as_slice).iter());
            }
            let has_title = block != entry || block.argument_count() > 0;
            nodes.insert(block, self.block(block, has_title.then(|| &titles[&block])));
        }

        for block in region.blocks() {
            let from = nodes[&block].1;
            for (edge, target) in block.successors().enumerate() {
                let is_back =
                    cfg.number(target).zip(cfg.number(block)).is_some_and(|(to, from)| to <= from);
                let label = block.last().map_or_default(|branch| edge_label(branch, edge));
                self.graph.edge(from, nodes[&target].0, &label, if is_back { BACK } else { "" });
            }
            let Some(construct) = constructs.get(&block) else { continue };
            let targets = [
                (construct.merge, " merge", MERGE),
                (construct.continue_target, " continue", CONTINUE),
            ];
            for (target, label, style) in targets {
                target.inspect(|target| self.graph.edge(from, nodes[target].0, label, style));
            }
        }
        let ends = region.blocks().filter(|it| it.successors().next().is_none());
        Some(Span { start: nodes[&entry].0, ends: ends.map(|it| nodes[&it].1).collect() })
    }

    /// The first and the last node of a block. Each op that has regions ends a node.
    fn block(&mut self, block: Block<'c>, mut title: Option<&String>) -> (Node, Node) {
        let ops = Vec::from_iter(block.ops());
        let mut runs = Vec::from_iter(ops.split_inclusive(|op| op.region_count() > 0));
        if ops.last().is_none_or(|op| op.region_count() > 0) {
            runs.push(&[]);
        }
        let (mut nodes, mut pending) = (Vec::new(), Vec::new());
        for run in runs {
            let lines = Vec::from_iter(title.take().cloned().into_iter().chain(self.lines(run)));
            let node = self.graph.listing(&lines);
            self.ops.extend(run.iter().map(|&op| (op, node)));
            pending.drain(..).for_each(|from| self.graph.edge(from, node, "", ""));
            if let Some(&structured) = run.last().filter(|op| op.region_count() > 0) {
                pending = self.structured(structured, node);
            }
            nodes.push(node);
        }
        (nodes[0], nodes[nodes.len() - 1])
    }

    /// Draws the regions of an op, and gives the nodes from which control comes to the next op.
    fn structured(&mut self, op: Op<'c>, from: Node) -> Vec<Node> {
        let is_loop = matches!(op.name(), "scf.for" | "scf.while" | "spirv.mlir.loop");
        self.graph.open_cluster(op.name(), if is_loop { LOOP } else { SELECTION });
        let spans = Vec::from_iter(op.regions().map(|region| self.region(region)));
        self.graph.close_cluster();
        let mut join = |ends: &[Node], to: &Span, label, style| {
            ends.iter().for_each(|&end| self.graph.edge(end, to.start, label, style));
        };
        match (op.name(), &spans[..]) {
            ("scf.for", [Some(body)]) => {
                join(&[from], body, "", "");
                join(&body.ends, body, "", BACK);
                [&body.ends[..], &[from]].concat()
            }
            ("scf.while", [Some(test), Some(body)]) => {
                join(&[from], test, "", "");
                join(&test.ends, body, " true", "");
                join(&body.ends, test, "", BACK);
                test.ends.clone()
            }
            (name, _) => {
                let mut ends = Vec::new();
                for (index, span) in spans.iter().enumerate() {
                    let label = if name == "scf.if" { [" true", " false"][index] } else { "" };
                    span.iter().for_each(|span| join(&[from], span, label, ""));
                    ends.extend(span.as_ref().map_or(vec![from], |it| it.ends.clone()));
                }
                ends
            }
        }
    }

    fn lines(&self, run: &[Op<'c>]) -> Vec<String> {
        let shown = Vec::from_iter(run.iter().copied().filter(|&op| is_worth_showing(op)));
        let line = |op: &Op<'c>| shorten(&self.listing.op(*op));
        if shown.len() <= MOST_LINES {
            return shown.iter().map(line).collect();
        }
        let (head, tail) = (&shown[..MOST_LINES / 2], &shown[shown.len() - MOST_LINES / 2..]);
        let gap = format!("… {} more", shown.len() - head.len() - tail.len());
        head.iter().map(line).chain([gap]).chain(tail.iter().map(line)).collect()
    }
}

/// The arrows say where a plain branch goes, and the names of constants say what they are.
fn is_worth_showing(op: Op) -> bool {
    match Instruction::of(op).map(Instruction::opcode) {
        Some(Opcode::Label | Opcode::Constant | Opcode::Branch) => false,
        Some(opcode) => !opcode.is_line() && !opcode.is_debug_info(),
        None => !(op.is::<spv::Ref>() || op.is::<hlsl::Label>() || op.is::<cf::Br>()),
    }
}

/// An op's text without its types, successors and regions.
fn shorten(text: &str) -> String {
    let end = [" : ", " -> ", ", ^", " {", "\n"].iter().filter_map(|it| text.find(it)).min();
    let text = &text[..end.unwrap_or(text.len())];
    match text.char_indices().nth(LONGEST_LINE) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

fn title<'c>(block: Block<'c>, number: usize, listing: &Listing<'c>) -> String {
    let label = block.ops().find(|op| op.is::<spv::Label>());
    let label = label.and_then(|op| op.attribute("label")?.as_bytes());
    let label = label.map_or(format!("bb{number}").into(), String::from_utf8_lossy);
    match Vec::from_iter(block.arguments().map(|it| listing.value(it))).join(", ") {
        arguments if arguments.is_empty() => format!("^{label}:"),
        arguments => format!("^{label}({arguments}):"),
    }
}

fn edge_label(branch: Op, edge: usize) -> String {
    let spv_cases = spv::AnyBranch::of(branch).filter(|it| it.opcode() == Opcode::Switch);
    let case = |index: usize| match spv_cases {
        Some(switch) => Some(switch.cases().get(index)?.to_string()),
        None => Some(branch.cast::<cf::Switch>()?.cases().get(index)?.to_string()),
    };
    if spv_cases.is_some() || branch.is::<cf::Switch>() {
        format!(" {}", edge.checked_sub(1).and_then(case).as_deref().unwrap_or("default"))
    } else if branch.successor_count() == 2 {
        [" true", " false"][edge].to_owned()
    } else {
        String::new()
    }
}

/// The headers of a region, on the `spv` level or after `--hlsl-structurize`.
fn constructs(region: Region<'_>) -> FxHashMap<Block<'_>, Construct<'_>> {
    let labels = region.entry().and_then(|it| it.parent()?.cast()).map(spv::Labels::new);
    let numbered =
        region.ops().filter_map(|op| Some((op.cast::<hlsl::Label>()?.id(), op.block()?)));
    let numbered: FxHashMap<_, _> = numbered.collect();
    let construct = |branch| match labels.as_ref().zip(spv::AnyBranch::of(branch)) {
        Some((labels, branch)) => branch.merge().map(|it| Construct {
            is_loop: it.continue_target.is_some(),
            merge: labels.block(it.merge),
            continue_target: it.continue_target.and_then(|it| labels.block(it)),
        }),
        None => {
            let target = |name| numbered.get(&branch.get::<u32>(name)?).copied();
            branch.attribute(hlsl::MERGE).map(|_| Construct {
                is_loop: branch.attribute(hlsl::CONTINUE).is_some(),
                merge: target(hlsl::MERGE),
                continue_target: target(hlsl::CONTINUE),
            })
        }
    };
    region.blocks().filter_map(|block| Some((block, construct(block.last()?)?))).collect()
}

/// The reachable blocks, by the header of the innermost construct around each. A header is listed
/// in the construct around its own.
fn members<'c>(
    cfg: &Cfg<'c>,
    constructs: &FxHashMap<Block<'c>, Construct<'c>>,
) -> FxHashMap<Option<Block<'c>>, Vec<Block<'c>>> {
    let (mut members, mut claims) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
    let mut innermost = Vec::new();
    for (number, &block) in cfg.blocks.iter().enumerate() {
        let inherited = innermost.get(cfg.dominator[number]).copied().flatten();
        let around = claims.get(&block).copied().unwrap_or(inherited);
        members.entry(around).or_default().push(block);
        let construct = constructs.get(&block);
        if let Some(construct) = construct {
            claims.extend(construct.continue_target.map(|it| (it, Some(block))));
            claims.extend(construct.merge.map(|it| (it, around)));
        }
        innermost.push(construct.map(|_| block).or(around));
    }
    members
}

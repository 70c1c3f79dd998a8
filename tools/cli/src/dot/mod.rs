//! `--emit=dot`: the functions' control flow, and what each entry point reads and writes.

mod flow;
mod graph;
mod resources;

use rustc_hash::FxHashMap;
use shale_define::{Diagnostic, Module, Op, Severity, Symbol, stock::func};
use shale_hlsl as hlsl;
use shale_spv::{self as spv, Annotations};

use self::{
    graph::{Graph, Node},
    resources::{Access, Entry},
};
use crate::lowered;

/// The module in Graphviz's language.
pub(crate) fn draw(root: &Module) -> String {
    let (mut graph, mut starts, mut calls) = (Graph::new(), FxHashMap::default(), Vec::new());
    for function in root.op().descendants().into_iter().filter(|&op| is_function(op)) {
        let Some(symbol) = Symbol::of(function) else { continue };
        let name = Annotations::of(function).name.unwrap_or(symbol.bytes());
        graph.open_cluster(&String::from_utf8_lossy(name), "color=gray60");
        let drawn = flow::draw(&mut graph, function);
        graph.close_cluster();
        let scope = function.parent();
        starts.extend(drawn.start.map(|start| ((scope, symbol), start)));
        calls.extend(drawn.ops.into_iter().filter_map(|(op, at)| Some((at, (scope, callee(op)?)))));
    }
    for (from, callee) in calls {
        starts
            .get(&callee)
            .inspect(|&&to| graph.edge(from, to, "call", "color=gray60, fontcolor=gray40"));
    }

    for module in spv::Module::all_in(root) {
        draw_entries(&mut graph, module, |entry| {
            starts.get(&(Some(*module), entry.function)).copied()
        });
    }
    // Handles pass through variables and calls on this level, and the lowering sees through all that.
    if spv::Module::all_in(root).next().is_none()
        && root.op().descendants().into_iter().any(is_entry_point)
    {
        match lowered::spv_copy(root) {
            Ok(copy) => spv::Module::all_in(&copy).for_each(|module| {
                let start = |entry: &Entry| {
                    let named = starts.iter().find(|((_, symbol), _)| symbol.name() == entry.name);
                    named.map(|(_, &start)| start)
                };
                draw_entries(&mut graph, module, start);
            }),
            Err(why) => {
                let message = format!("the resources are not drawn: {}", why.message);
                Diagnostic::new(Severity::Warning, why.position, message).emit(root.context());
            }
        }
    }
    graph.finish()
}

fn is_function(op: Op) -> bool {
    op.name().ends_with(".func") && op.region_count() == 1
}

fn is_entry_point(op: Op) -> bool {
    op.is::<hlsl::EntryPoint>() || op.is_named("spirv.EntryPoint")
}

fn callee(op: Op<'_>) -> Option<Symbol<'_>> {
    op.cast().map(spv::FunctionCall::callee).or_else(|| op.cast().map(func::Call::callee))
}

fn draw_entries<'c>(
    graph: &mut Graph,
    module: spv::Module<'c>,
    start: impl Fn(&Entry<'c>) -> Option<Node>,
) {
    let mut drawn = FxHashMap::default();
    for entry in resources::entries(module) {
        let label = format!("{}\n{}", entry.name, entry.stage);
        let node = graph.node(&label, "shape=oval, fillcolor=\"#fff2cc\"");
        start(&entry).inspect(|&start| graph.edge(node, start, "", ""));
        for &(resource, access) in &entry.accesses {
            let draw =
                || graph.node(&resources::label(resource), "shape=cylinder, fillcolor=\"#eeeeee\"");
            let resource = *drawn.entry(resource).or_insert_with(draw);
            let (label, style) = match access {
                Access { reads: true, writes: true } => {
                    (" reads\n and writes", "dir=both, color=firebrick")
                }
                Access { writes: true, .. } => (" writes", "dir=back, color=firebrick"),
                Access { reads: true, .. } => (" reads", "color=darkgreen"),
                _ => (" refers to", "dir=none, color=gray60"),
            };
            graph.edge(resource, node, label, style);
        }
    }
}

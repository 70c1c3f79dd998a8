//! Inlining. A resource that is passed to a function can be traced only once the call is gone.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{
    Builder, Edge, Module, Pass, Result, SymbolTable, bail, ensure,
    stock::{
        cf,
        func::{Call, Func, Return},
    },
};
use shale_hlsl::{self as hlsl, EntryPoint};

use crate::edit;

pub static PASS: Pass = Pass {
    name: "hlsl-inline",
    summary: "Inline calls, except to no_inline functions of plain values, and drop unused functions",
    options: &[],
    run: |module, _| run(module),
};

/// The most ops that a function may grow to.
const LARGEST: usize = 4_000_000;

fn run(module: &Module) -> Result<()> {
    let symbols = SymbolTable::new(module.op());
    let entry_points = edit::all::<EntryPoint>(module.op().region(0));
    let mut kept: Vec<Func> =
        entry_points.iter().filter_map(|entry| symbols.get(entry.function())).collect();
    if kept.is_empty() {
        kept = edit::functions(module);
    }
    let order = callees_first(&kept, &symbols)?;
    check_sizes(&order)?;
    let mut kept = FxHashSet::from_iter(kept);
    kept.extend(order.iter().map(|it| it.0).filter(|&it| must_stay(it)));
    let mut sites = FxHashMap::<Func, usize>::default();
    order.iter().flat_map(|it| &it.1).for_each(|it| *sites.entry(it.1).or_default() += 1);
    // From the top down each op is copied once, and from the last call back it is moved once.
    for (_, calls_here) in order.into_iter().filter(|(function, _)| kept.contains(function)) {
        let mut work = Vec::from_iter(calls_here.into_iter().map(|site| (site, false)));
        while let Some(((call, mut callee), is_in_copy)) = work.pop() {
            if must_stay(callee) {
                continue;
            }
            let needs_copy = is_in_copy || sites[&callee] > 1 || kept.contains(&callee);
            if needs_copy {
                callee = Builder::before(*callee).copy(*callee).cast().expect("it is a function");
            }
            work.extend(calls(callee, &symbols)?.into_iter().map(|site| (site, needs_copy)));
            inline(call, callee);
        }
    }
    edit::all::<Func>(module.op().region(0))
        .into_iter()
        .filter(|it| !kept.contains(it))
        .for_each(|it| it.erase());
    Ok(())
}

fn must_stay(function: Func) -> bool {
    let (parameters, results) = function.signature();
    let is_plain =
        |ty: &shale_define::Type| !hlsl::holds_reference(*ty) && !crate::legalize::is_illegal(*ty);
    function.attribute("no_inline").is_some()
        && results.len() <= 1
        && parameters.iter().chain(&results).all(is_plain)
}

type Calls<'c> = Vec<(Call<'c>, Func<'c>)>;

fn calls<'c>(function: Func<'c>, symbols: &SymbolTable<'c>) -> Result<Calls<'c>> {
    let resolve = |call: Call<'c>| match symbols
        .get::<Func>(call.callee())
        .filter(|it| it.blocks().entry().is_some())
    {
        Some(callee) => Ok((call, callee)),
        None => bail!(call.location(), "{} is called, but has no body", call.callee()),
    };
    edit::all(function.blocks()).into_iter().map(resolve).collect()
}

/// The functions that `roots` reach, each after those that it calls.
fn callees_first<'c>(
    roots: &[Func<'c>],
    symbols: &SymbolTable<'c>,
) -> Result<Vec<(Func<'c>, Calls<'c>)>> {
    let (mut order, mut is_finished) = (Vec::new(), FxHashMap::default());
    for &root in roots {
        let mut path = Vec::new();
        if is_finished.insert(root, false).is_none() {
            path.push((root, calls(root, symbols)?, 0));
        }
        while let Some((_, sites, next)) = path.last_mut() {
            let site = sites.get(*next).copied();
            *next += 1;
            match site.map(|(call, callee)| (call, callee, is_finished.get(&callee))) {
                Some((_, _, Some(true))) => {}
                Some((call, callee, Some(false))) => {
                    let cycle =
                        path.iter().map(|it| it.0).skip_while(|&it| it != callee).chain([callee]);
                    let names: Vec<_> = cycle.map(|function| function.symbol().name()).collect();
                    bail!(
                        call.location(),
                        "a shader cannot be recursive: {}",
                        names.join(" calls ")
                    );
                }
                Some((_, callee, None)) => {
                    is_finished.insert(callee, false);
                    path.push((callee, calls(callee, symbols)?, 0));
                }
                None => {
                    let (function, sites, _) = path.pop().expect("the path is not empty");
                    is_finished.insert(function, true);
                    order.push((function, sites));
                }
            }
        }
        is_finished.insert(root, true);
    }
    Ok(order)
}

fn check_sizes(order: &[(Func, Calls)]) -> Result<()> {
    let mut sizes = FxHashMap::default();
    for (function, calls) in order.iter().filter(|_| order.len() > 1) {
        let inlined: usize = calls
            .iter()
            .filter(|(_, callee)| !must_stay(*callee))
            .map(|(_, callee)| sizes[callee])
            .sum();
        ensure!(
            inlined <= LARGEST,
            function.location(),
            "{} would grow past {LARGEST} ops when its calls are inlined",
            function.symbol()
        );
        sizes.insert(*function, inlined + function.blocks().ops().count());
    }
    Ok(())
}

/// Moves the body of `callee` to the call, and erases both.
fn inline<'c>(call: Call<'c>, callee: Func<'c>) {
    let (entry, body) = (callee.body(), callee.region(0));
    entry
        .arguments()
        .zip(call.operands())
        .for_each(|(parameter, argument)| parameter.replace_uses(argument));
    if let Some(exit) =
        entry.last().and_then(|op| op.cast::<Return>()).filter(|_| entry.next().is_none())
    {
        call.results().zip(exit.operands()).for_each(|(result, value)| result.replace_uses(value));
        entry.ops().filter(|&op| op != *exit).for_each(|op| op.move_before(*call));
    } else if let Some(block) = call.block() {
        let rest = edit::split_after(*call);
        for exit in edit::all::<Return>(body) {
            cf::br(&Builder::before(*exit), Edge::new(rest, exit.operands()));
            exit.erase();
        }
        entry.first().inspect(|&first| block.take_from(first));
        body.blocks().skip(1).for_each(|it| it.move_to_end(block.region()));
    }
    call.erase();
    callee.erase();
}

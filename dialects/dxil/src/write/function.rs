//! A function: the names of its values, its blocks and its branches.

use rustc_hash::FxHashMap;
use shale_define::{
    Block, Located, Op, Result, Value, ensure,
    stock::{arith, cf, func::Func},
};

use super::{
    calls::Declarations,
    spelling::{self, Spelt},
};
use crate::Variable;

pub struct Body<'d, 'c> {
    pub declarations: &'d mut Declarations,
    text: String,
    values: FxHashMap<Value<'c>, usize>,
    blocks: FxHashMap<Block<'c>, usize>,
    /// The edges into each block, as a terminator and the index of its successor.
    incoming: FxHashMap<Block<'c>, Vec<(Op<'c>, usize)>>,
    temporaries: usize,
}

/// Whether LLVM writes the op's result in place, and has no instruction for it.
fn is_inline(op: Op) -> bool {
    op.is::<arith::Constant>() || op.is::<arith::Poison>() || op.is::<Variable>()
}

/// A phi takes one value from each block, so a second edge to the same target needs a block of its own.
fn needs_detour(branch: Op, edge: usize) -> bool {
    let target = branch.successor(edge);
    target.argument_count() > 0 && branch.successors().take(edge).any(|other| other == target)
}

pub fn write(function: Func, declarations: &mut Declarations) -> Result<String> {
    let (parameters, results) = function.signature();
    ensure!(results.len() <= 1, function, "has several results, which DXIL cannot return");
    let refuse = |why| function.error(why);
    let result = results.first().map_or(Ok("void".to_owned()), |&ty| spelling::ty(ty));
    let head = format!("{} {}", result.map_err(refuse)?, spelling::global(function.symbol()));
    let Some(entry) = function.blocks().entry() else {
        let types: Result<Vec<_>, _> = parameters.into_iter().map(spelling::ty).collect();
        return Ok(format!("\ndeclare {head}({})\n", types.map_err(refuse)?.join(", ")));
    };
    let mut body = Body::new(function, declarations);
    let parameters = body.list(entry.arguments()).map_err(refuse)?;
    for block in function.blocks().blocks() {
        body.open(block).map_err(refuse)?;
        for op in block.ops().filter(|&op| !is_inline(op)) {
            let written =
                if op.successor_count() > 0 { body.branch(op) } else { body.instruction(op) };
            written.map_err(|why| op.error(why))?;
        }
    }
    Ok(format!("\ndefine {head}({parameters}) {{\n{}}}\n", body.text))
}

impl<'d, 'c> Body<'d, 'c> {
    fn new(function: Func<'c>, declarations: &'d mut Declarations) -> Self {
        let blocks = || function.blocks().blocks();
        let values = blocks().flat_map(|block| {
            block.arguments().chain(block.ops().filter(|&op| !is_inline(op)).flat_map(Op::results))
        });
        let mut incoming: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for branch in blocks().filter_map(Block::last) {
            for (edge, target) in branch.successors().enumerate() {
                incoming.entry(target).or_default().push((branch, edge));
            }
        }
        Self {
            declarations,
            text: String::new(),
            values: values.zip(0..).collect(),
            blocks: blocks().zip(0..).collect(),
            incoming,
            temporaries: 0,
        }
    }

    pub fn name(&self, value: Value<'c>) -> Spelt {
        if let Some(number) = self.values.get(&value) {
            Ok(format!("%v{number}"))
        } else if let Some(variable) = value.defined_by::<Variable>() {
            Ok(spelling::global(variable.global()))
        } else {
            // DXIL is older than poison.
            value.constant().map_or(Ok("undef".to_owned()), spelling::number)
        }
    }

    /// The values, each after its type.
    pub fn list(&self, values: impl IntoIterator<Item = Value<'c>>) -> Spelt {
        let typed =
            |value: Value<'c>| Ok(format!("{} {}", spelling::ty(value.ty())?, self.name(value)?));
        Ok(values.into_iter().map(typed).collect::<Result<Vec<_>, String>>()?.join(", "))
    }

    pub fn line(&mut self, text: &str) {
        self.text.extend(["  ", text, "\n"]);
    }

    /// Writes the instruction that gives `op`'s result, if it has one.
    pub fn define(&mut self, op: Op<'c>, text: &str) -> Result<(), String> {
        match op.results().next() {
            Some(result) => self.line(&format!("{} = {text}", self.name(result)?)),
            None => self.line(text),
        }
        Ok(())
    }

    /// Writes an instruction whose value no op has, and gives its name.
    pub fn temporary(&mut self, text: &str) -> String {
        let name = format!("%t{}", self.temporaries);
        self.temporaries += 1;
        self.line(&format!("{name} = {text}"));
        name
    }

    /// The block from which an edge enters its target.
    fn origin(&self, branch: Op<'c>, edge: usize) -> String {
        let block = branch.block().map_or(0, |block| self.blocks[&block]);
        if needs_detour(branch, edge) { format!("b{block}.{edge}") } else { format!("b{block}") }
    }

    fn open(&mut self, block: Block<'c>) -> Result<(), String> {
        let number = self.blocks[&block];
        self.text += &format!("b{number}:\n");
        for (index, argument) in block.arguments().enumerate().filter(|_| number > 0) {
            let pair = |&(branch, edge): &(Op<'c>, usize)| {
                let given = branch.operand(branch.edge_operands(edge).start + index);
                Ok(format!(" [ {}, %{} ]", self.name(given)?, self.origin(branch, edge)))
            };
            let pairs: Result<Vec<_>, String> =
                self.incoming.get(&block).into_iter().flatten().map(pair).collect();
            let (name, ty) = (self.name(argument)?, spelling::ty(argument.ty())?);
            self.line(&format!("{name} = phi {ty}{}", pairs?.join(",")));
        }
        Ok(())
    }

    fn branch(&mut self, branch: Op<'c>) -> Result<(), String> {
        let label = |(edge, target)| match needs_detour(branch, edge) {
            true => format!("label %{}", self.origin(branch, edge)),
            false => format!("label %b{}", self.blocks[&target]),
        };
        let labels: Vec<_> = branch.successors().enumerate().map(label).collect();
        let text = if let Some(switch) = branch.cast::<cf::Switch>() {
            let (selector, ty) = (self.list([switch.selector()])?, switch.selector().ty());
            let cases = switch.cases().into_iter().zip(&labels[1..]);
            let cases = cases.map(|(case, label)| format!("\n    {ty} {case}, {label}"));
            format!("switch {selector}, {} [{}\n  ]", labels[0], String::from_iter(cases))
        } else if let Some(choice) = branch.cast::<cf::CondBr>() {
            format!("br {}, {}", self.list([choice.condition()])?, labels.join(", "))
        } else if branch.is::<cf::Br>() {
            format!("br {}", labels[0])
        } else {
            return Err("cannot be written as LLVM IR".to_owned());
        };
        self.line(&text);
        for edge in (0..labels.len()).filter(|&edge| needs_detour(branch, edge)) {
            self.text += &format!("{}:\n", self.origin(branch, edge));
            self.line(&format!("br label %b{}", self.blocks[&branch.successor(edge)]));
        }
        Ok(())
    }
}

//! Functions, blocks, branches and calls. Only a function's signature keeps its vectors.

use shale_define::{
    Block, Builder, Edge, Module, Numbers, Op, Result, Rewrite, SymbolName, Type, Value, bail,
    ensure,
    stock::{
        arith, cf,
        func::{self, Func},
        vector::{self, Lane},
    },
};
use shale_hlsl as hlsl;

use super::{Body, Lowering, Rules, values::scalar_types};
use crate::analysis::reverse_post_order;

pub fn add(rules: &mut Rules) {
    rules
        .add(|op: cf::Br, cx| {
            cf::br(cx, cx.edge(op.edge(0))?);
            Ok(())
        })
        .add(|op: cf::CondBr, cx| {
            cf::cond_br(cx, cx.scalar(op.condition())?, cx.edge(op.edge(0))?, cx.edge(op.edge(1))?);
            Ok(())
        })
        .add(|op: cf::Switch, cx| {
            let edges: Result<Vec<_>> = op.edges().map(|edge| cx.edge(edge)).collect();
            cf::switch(cx, cx.scalar(op.selector())?, &op.cases(), &edges?);
            Ok(())
        })
        .add(|op: func::Return, cx| {
            func::Return::build(cx, &cx.joined(*op)?);
            Ok(())
        })
        .add(call)
        .add_named("ub.unreachable", |op, cx| {
            cx.copy(op);
            Ok(())
        });
    // DXIL has no word for where lanes meet, and a name needs no address.
    for name in ["hlsl.label", "hlsl.loop_token", "hlsl.within", "hlsl.text"] {
        rules.add_named(name, |_, _| Ok(()));
    }
}

fn call<'c>(op: func::Call<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let types = Vec::from_iter(op.results().map(Value::ty));
    let new = func::Call::build(cx, &cx.joined(*op)?, op.callee(), &types);
    op.results().zip(new.results()).for_each(|(old, new)| cx.take_apart(old, new));
    Ok(())
}

/// Whether a parameter or a result of this type can stay as it is.
pub fn is_passable(ty: Type) -> bool {
    ty.is::<Numbers>()
}

/// Each block after its dominators, and the unreachable ones too.
fn in_order(function: Func) -> Vec<Block> {
    let mut order = reverse_post_order(function.blocks().entry(), Block::successors);
    let mut seen = rustc_hash::FxHashSet::from_iter(order.iter().copied());
    let mut unreachable = Vec::new();
    for start in function.blocks().blocks() {
        if !seen.contains(&start) {
            let more = reverse_post_order(Some(start), |block: Block| {
                block.successors().filter(|it| !seen.contains(it))
            });
            seen.extend(&more);
            unreachable.push(more);
        }
    }
    // A later search can lead into the blocks of an earlier one, and never the other way.
    order.extend(unreachable.into_iter().rev().flatten());
    order
}

impl<'c> Lowering<'c> {
    pub fn function(
        &mut self,
        module: &Module<'c>,
        old: Func<'c>,
        rules: &Rules<'c>,
    ) -> Result<()> {
        let (parameters, results) = old.signature();
        if let Some(ty) = parameters.iter().chain(&results).find(|&&ty| !is_passable(ty)) {
            bail!(
                old.location(),
                "{} stays a function, and in DXIL cannot take or give {ty}",
                old.symbol()
            );
        }
        ensure!(
            results.len() <= 1,
            old.location(),
            "{} stays a function, and in DXIL cannot have several results",
            old.symbol()
        );
        let builder = Builder::at_end(module.body(), old.location());
        let new = Func::build(&builder, SymbolName(old.symbol()), old.function_type());
        new.set("sym_visibility", old.attribute("sym_visibility"));
        let Some(entry) = old.blocks().entry() else { return Ok(()) };

        self.body = Body::default();
        self.set_location(old.location());
        self.move_to_end(new.add_entry());
        self.body.blocks.insert(entry, new.body());
        entry
            .arguments()
            .zip(new.body().arguments())
            .for_each(|(old, new)| self.take_apart(old, new));
        for block in old.blocks().blocks().skip(1) {
            let lowered = new.blocks().add_block();
            self.body.blocks.insert(block, lowered);
            for argument in block.arguments().filter(|it| !it.ty().is::<hlsl::Token>()) {
                let types = scalar_types(argument.ty(), &argument)?.into_iter();
                let scalars = types.map(|ty| lowered.add_argument(ty, argument.location()));
                self.body.values.insert(argument, scalars.collect());
            }
        }
        // The driver goes through the blocks as they are listed.
        in_order(old).into_iter().for_each(|block| block.move_to_end(old.blocks()));
        rules.convert_everywhere(*old, self)?;
        let is_constant = |op: &Op| op.is::<arith::Constant>() || op.is::<arith::Poison>();
        new.blocks().ops().filter(|op| is_constant(op) && op.is_dead()).for_each(Op::erase);
        self.finish()
    }

    fn edge(&self, edge: Edge<'c>) -> Result<Edge<'c>> {
        let arguments = edge.arguments.into_iter().filter(|it| !it.ty().is::<hlsl::Token>());
        Ok(Edge::new(self.body.blocks[&edge.block], self.flat(arguments)?))
    }

    fn take_apart(&mut self, old: Value<'c>, new: Value<'c>) {
        self.body.values.insert(old, vector::split(self, new).to_vec());
    }

    /// The operands of `op`, with the vectors put together again.
    fn joined(&self, op: Op<'c>) -> Result<Vec<Value<'c>>> {
        let join = |old: Value<'c>| match old.ty().as_vector() {
            None => self.scalar(old),
            Some(_) => Ok(self
                .scalars(old)?
                .into_iter()
                .enumerate()
                .fold(self.undefined(old.ty()), |into, (lane, value)| {
                    vector::insert(self, value, into, Lane::Fixed(lane))
                })),
        };
        op.operands().map(join).collect()
    }
}

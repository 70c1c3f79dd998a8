//! Functions, calls and branches. `--hlsl-structurize` has already said where lanes meet.

use shale_define::{
    Edge, List, Located, Result, Rewrite, decline, ensure,
    stock::{cf, func},
};
use shale_hlsl::{self as hlsl, Hint};
use shale_spv::{
    self as spv, Annotations, AnyBranch, Merge, Operand, operands,
    spirv::{Decoration, FunctionControl, LoopControl, Op, SelectionControl},
};

use super::{Body, Lowering, Rules};

pub fn add(rules: &mut Rules) {
    rules.add(branch).add(conditional).add(switch).add(call).add(exit);
    rules.add(|_: hlsl::Label, _| Ok(())).add_named("ub.unreachable", |_, cx| {
        cx.effect(Op::Unreachable, operands![]);
        Ok(())
    });
}

impl<'c> Lowering<'c> {
    pub fn declare_function(&mut self, function: func::Func<'c>) -> Result<()> {
        let (parameters, results) = function.signature();
        ensure!(results.len() <= 1, function, "has more than one result");
        let mut lower = |types: &[_]| {
            types
                .iter()
                .map(|&ty| self.types.value(ty))
                .collect::<Result<List<_>, _>>()
                .map_err(|why| function.error(why))
        };
        let (inputs, outputs, name) =
            (lower(&parameters)?, lower(&results)?, function.symbol().name());
        let builder = self.types.module.builder();
        builder.set_location(function.location());
        let declared = spv::Function::build(
            &builder,
            self.types.fresh(name),
            &inputs,
            outputs.first().copied(),
        );
        spv::set_name(declared, name);
        if function.attribute("no_inline").is_some() {
            declared.set_control(FunctionControl::DONT_INLINE);
        }
        for (index, _) in parameters
            .iter()
            .enumerate()
            .filter(|(_, ty)| super::variables::holds_device_pointers(**ty))
        {
            declared.set_parameter_annotations(
                index,
                &Annotations::default().with(Decoration::Aliased),
            );
        }
        self.types.add_function(declared);
        self.functions.insert(function.symbol(), declared);
        Ok(())
    }

    pub fn define_function(
        &mut self,
        function: func::Func<'c>,
        is_interlocked: bool,
        rules: &Rules<'c>,
    ) -> Result<()> {
        let declared = self.functions[&function.symbol()];
        self.body = Body { function: Some(declared), is_interlocked, ..Body::default() };
        if is_interlocked {
            self.move_to_end(declared.body());
            self.effect(Op::BeginInvocationInterlockEXT, operands![]);
        }
        self.body.values.extend(function.body().arguments().zip(declared.body().arguments()));
        self.body.blocks.insert(function.body(), declared.body());
        let mut labels = spv::Labels::new(declared);
        for old in function.blocks().blocks().skip(1) {
            let block = labels.add_block("block");
            self.body.blocks.insert(old, block);
            self.body.labels.extend(
                old.first()
                    .and_then(|op| op.cast::<hlsl::Label>())
                    .map(|label| (label.id(), labels.label(block, ""))),
            );
            for argument in old.arguments() {
                let ty = self.types.value(argument.ty()).map_err(|_| {
                    argument.error(format!("cannot tell what this {} refers to", argument.ty()))
                })?;
                self.body
                    .values
                    .insert(argument, block.add_argument(ty, argument.location().unnamed()));
            }
        }
        rules.convert(*function, self)?;
        // The driver passes over a merge block that nothing branches to.
        for old in function.blocks().blocks() {
            let block = self.body.blocks[&old];
            if !block
                .last()
                .and_then(shale_define::Op::definition)
                .is_some_and(|it| it.traits.contains(shale_define::Traits::TERMINATOR))
            {
                self.move_to_end(block);
                self.effect(Op::Unreachable, operands![]);
            }
        }
        Ok(())
    }

    fn edges(&self, branch: shale_define::Op<'c>) -> Result<Vec<Edge<'c>>> {
        branch
            .edges()
            .map(|edge| Ok(Edge::new(self.body.blocks[&edge.block], self.values(edge.arguments)?)))
            .collect()
    }

    fn keep_merge(&self, old: shale_define::Op<'c>, new: AnyBranch<'c>) -> Rewrite {
        let label = |role| old.get(role).and_then(|id: u32| self.body.labels.get(&id).copied());
        let Some(merge) = label(hlsl::MERGE) else { return Ok(()) };
        let control = match (old.get(hlsl::HINT), label(hlsl::CONTINUE).is_some()) {
            (Some(Hint::Unroll), true) => LoopControl::UNROLL.bits(),
            (Some(Hint::Loop), true) => LoopControl::DONT_UNROLL.bits(),
            (Some(Hint::Flatten), false) => SelectionControl::FLATTEN.bits(),
            (Some(Hint::Branch), false) => SelectionControl::DONT_FLATTEN.bits(),
            _ => 0,
        };
        new.set_merge(Merge::new(merge, label(hlsl::CONTINUE)).with_control([control]));
        Ok(())
    }
}

fn branch<'c>(op: cf::Br<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    cx.keep_merge(*op, spv::branch(cx, cx.edges(*op)?.remove(0)))
}

fn conditional<'c>(op: cf::CondBr<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let Ok([if_true, if_false]) = <[_; 2]>::try_from(cx.edges(*op)?) else {
        return decline("it needs two successors");
    };
    cx.keep_merge(*op, spv::branch_conditional(cx, cx.value(op.condition())?, if_true, if_false))
}

fn switch<'c>(op: cf::Switch<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (mut selector, mut edges) = (cx.value(op.selector())?, cx.edges(*op)?);
    ensure!(edges.len() <= 16_384, op, "has more cases than SPIR-V allows");
    if selector.ty().is_bool() {
        selector = cx.resize(selector, 32, false);
    }
    let default = edges.remove(0);
    cx.keep_merge(
        *op,
        spv::switch(
            cx,
            selector,
            default,
            op.cases().into_iter().map(|case| case as i64).zip(edges),
        ),
    )
}

fn call<'c>(op: func::Call<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let Some(&callee) = cx.functions.get(&op.callee()) else {
        return decline("its callee has no body");
    };
    let arguments = cx.values(op.arguments())?.into_iter().map(Operand::from);
    let call = spv::emit(
        cx,
        Op::FunctionCall,
        callee.result_type(),
        [callee.symbol().into()].into_iter().chain(arguments),
    );
    op.results().try_for_each(|result| cx.give(result, call.value()))
}

fn exit<'c>(op: func::Return<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let values = cx.values(op.values())?;
    if cx.body.is_interlocked {
        cx.effect(Op::EndInvocationInterlockEXT, operands![]);
    }
    cx.effect(if values.is_empty() { Op::Return } else { Op::ReturnValue }, values);
    Ok(())
}

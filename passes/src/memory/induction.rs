//! A pointer that steps through an array, as in the loops that clang writes to construct one,
//! becomes a count of steps.

use shale_define::{
    Builder, Value,
    stock::{arith, func::Func},
};
use shale_hlsl::{Address, Offset};

use crate::edit;

pub fn count_steps(function: Func) {
    let arguments = function.blocks().blocks().skip(1).flat_map(|block| block.arguments());
    let addresses: Vec<_> = arguments.filter(|argument| argument.ty().is::<Address>()).collect();
    if addresses.is_empty() {
        return;
    }
    let incoming = edit::incoming_edges(function.blocks());
    for address in addresses {
        count(address, &incoming);
    }
}

fn count<'c>(address: Value<'c>, incoming: &edit::Incoming<'c>) -> Option<()> {
    let (block, index) = address.as_argument()?;
    let step_of = |input: Value<'c>| {
        input
            .defined_by::<Offset>()
            .filter(|it| it.base() == address && it.index().is_none())
            .map(Offset::bytes)
    };
    let (edges, inputs) = (incoming.get(&block)?, edit::arriving(address, incoming)?);
    let (start, step) = (
        *inputs.iter().find(|&&it| step_of(it).is_none())?,
        inputs.iter().find_map(|&it| step_of(it))?,
    );
    inputs.iter().all(|&input| input == start || step_of(input) == Some(step)).then_some(())?;

    let builder = Builder::at_start(block, address.location());
    let steps = block.add_argument(builder.int(32), address.location());
    address.replace_uses(Offset::build(&builder, start, Some(steps), step, false).address());
    for (&(branch, successor), input) in edges.iter().zip(inputs) {
        let (builder, mut edge) = (Builder::before(branch), branch.edge(successor));
        edge.arguments.push(match input == start {
            true => arith::i32(&builder, 0),
            false => arith::apply(&builder, "arith.addi", &[steps, arith::i32(&builder, 1)]),
        });
        branch.set_edge(successor, &edge);
    }
    edit::remove_argument(block, index, edges);
    Some(())
}

//! `cf`. Read and change a branch's edges with [`Op::edges`] and [`Op::set_edge`].

use crate::{Attribute, Builder, Edge, List, Op, OpParts, Type, Value, op};

op! {
    pub struct Br = "cf.br" {}

    /// Its edges are the true one and the false one.
    pub struct CondBr = "cf.cond_br" {}

    pub fn condition(self) -> Value<'c> {
        self.operand(0)
    }

    /// Its edges are the default and then the cases.
    pub struct Switch = "cf.switch" {}

    pub fn selector(self) -> Value<'c> {
        self.operand(0)
    }

    /// The bits of each case's value.
    pub fn cases(self) -> List<u64> {
        let values = self.attribute("case_values").and_then(Attribute::as_elements);
        values.into_iter().flatten().filter_map(Attribute::as_bits).collect()
    }
}

fn parts<'c>(first: Option<Value<'c>>, edges: &[Edge<'c>]) -> OpParts<'c> {
    let operands =
        first.into_iter().chain(edges.iter().flat_map(|edge| edge.arguments.iter().copied()));
    OpParts {
        successors: edges.iter().map(|edge| edge.block).collect(),
        ..OpParts::new(operands, [])
    }
}

fn sizes(edges: &[Edge]) -> List<i32> {
    edges.iter().map(|edge| edge.arguments.len() as i32).collect()
}

pub fn br<'c>(builder: &Builder<'c>, target: impl Into<Edge<'c>>) -> Op<'c> {
    builder.create(Br::definition(), &parts(None, &[target.into()]))
}

pub fn cond_br<'c>(
    builder: &Builder<'c>,
    condition: Value<'c>,
    if_true: impl Into<Edge<'c>>,
    if_false: impl Into<Edge<'c>>,
) -> Op<'c> {
    let edges = [if_true.into(), if_false.into()];
    let sizes = sizes(&edges);
    let segments = Attribute::i32s(builder.context(), &[1, sizes[0], sizes[1]]);
    builder.create(
        CondBr::definition(),
        &parts(Some(condition), &edges).with("operandSegmentSizes", segments),
    )
}

/// `edges` has the default, and then one edge for each of `cases`.
pub fn switch<'c>(
    builder: &Builder<'c>,
    selector: Value<'c>,
    cases: &[u64],
    edges: &[Edge<'c>],
) -> Op<'c> {
    let (context, sizes) = (builder.context(), sizes(edges));
    let mut parts = parts(Some(selector), edges)
        .with(
            "operandSegmentSizes",
            Attribute::i32s(context, &[1, sizes[0], sizes[1..].iter().sum()]),
        )
        .with("case_operand_segments", Attribute::i32s(context, &sizes[1..]));
    if !cases.is_empty() {
        let values: List<_> =
            cases.iter().map(|&case| Attribute::number(selector.ty(), case)).collect();
        parts.set(
            "case_values",
            Attribute::elements(Type::vector(cases.len(), selector.ty()), &values),
        );
    }
    builder.create(Switch::definition(), &parts)
}

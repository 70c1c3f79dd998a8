//! Linear algebra. The scalars of a matrix are listed row by row.

use shale_define::{Type, Value};
use shale_hlsl as hlsl;

use super::{Rules, Scalars, emit::Emit, geometry::dot};

pub fn add(rules: &mut Rules) {
    rules
        .add(|op: hlsl::Transpose, cx| {
            let all = columns(&cx.scalars(op.matrix())?, row_length(op.matrix().ty()));
            cx.define(op, all.concat())
        })
        .add(|op: hlsl::Product, cx| {
            let left = cx.scalars(op.left())?;
            let right = columns(&cx.scalars(op.right())?, row_length(op.right().ty()));
            let pairs =
                left.chunks(right[0].len()).flat_map(|row| right.iter().map(move |it| (row, it)));
            let product = Vec::from_iter(pairs.map(|(row, column)| dot(cx, row, column)));
            cx.define(op, product)
        })
        .add(|op: hlsl::Determinant, cx| {
            let all = columns(&cx.scalars(op.matrix())?, row_length(op.matrix().ty()));
            cx.define(op, [determinant(cx, &all)])
        });
}

/// A vector counts as one column.
fn row_length(ty: Type) -> usize {
    ty.cast().map_or(1, hlsl::Matrix::columns) as usize
}

fn columns<'c>(scalars: &[Value<'c>], count: usize) -> Vec<Scalars<'c>> {
    (0..count).map(|column| scalars[column..].iter().copied().step_by(count).collect()).collect()
}

/// Expands along the first row.
fn determinant<'c>(e: &Emit<'c>, columns: &[Scalars<'c>]) -> Value<'c> {
    if let [only] = columns {
        return only[0];
    }
    let term = |skipped: usize| {
        let others = columns.iter().enumerate().filter(|&(index, _)| index != skipped);
        let minor = Vec::from_iter(others.map(|(_, column)| column[1..].to_vec()));
        e.binary("mulf", columns[skipped][0], determinant(e, &minor))
    };
    (1..columns.len())
        .fold(term(0), |sum, index| e.binary(["addf", "subf"][index % 2], sum, term(index)))
}

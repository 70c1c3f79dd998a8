//! Linear algebra as arithmetic on rows, for a target that has no matrices.

use shale_define::{
    Builder, List, Module, Pass, Result, Type, Value,
    stock::{arith, vector},
};
use shale_hlsl::{self as hlsl, Matrix};

use crate::edit;

pub static PASS: Pass = Pass {
    name: "hlsl-expand-matrices",
    summary: "Spell out the products, transposes and determinants of matrices",
    options: &[],
    run: |module, _| run(module),
};

/// The scalars of each row. A vector is one row.
type Grid<'c> = List<List<Value<'c>>>;

fn grid<'c>(builder: &Builder<'c>, value: Value<'c>) -> Grid<'c> {
    let rows =
        if value.ty().is::<Matrix>() { hlsl::split(builder, value) } else { List::from([value]) };
    rows.into_iter().map(|row| vector::split(builder, row)).collect()
}

fn transposed<'c>(grid: &Grid<'c>) -> Grid<'c> {
    (0..grid[0].len()).map(|column| grid.iter().map(|row| row[column]).collect()).collect()
}

fn join<'c>(builder: &Builder<'c>, ty: Type<'c>, grid: &Grid<'c>) -> Value<'c> {
    match ty.cast::<Matrix>() {
        Some(matrix) => {
            let rows =
                List::from_iter(grid.iter().map(|row| vector::join(builder, matrix.row(), row)));
            hlsl::join(builder, ty, &rows)
        }
        None => vector::join(builder, ty, &List::from_iter(grid.iter().flatten().copied())),
    }
}

/// By cofactors of the first row.
fn determinant<'c>(builder: &Builder<'c>, rows: &[List<Value<'c>>]) -> Value<'c> {
    let term = |column: usize| {
        let mut minor = Grid::from(&rows[1..]);
        minor.iter_mut().for_each(|row| _ = row.remove(column));
        arith::apply(builder, "arith.mulf", &[rows[0][column], determinant(builder, &minor)])
    };
    let first = if rows.len() == 1 { rows[0][0] } else { term(0) };
    (1..rows.len()).fold(first, |sum, column| {
        arith::apply(builder, ["arith.addf", "arith.subf"][column % 2], &[sum, term(column)])
    })
}

fn run(module: &Module) -> Result<()> {
    for op in edit::everywhere::<hlsl::Product>(module) {
        let builder = Builder::before(*op);
        let (rows, right) = (grid(&builder, op.left()), grid(&builder, op.right()));
        let columns = if op.right().ty().is::<Matrix>() { transposed(&right) } else { right };
        let dot = |row: &List<_>, column: &List<_>| {
            let sides =
                [row, column].map(|lanes| vector::FromElements::build(&builder, lanes).result());
            hlsl::Intrinsic::build(&builder, &sides, hlsl::Function::Dot).value()
        };
        let cells = rows.iter().map(|row| columns.iter().map(|column| dot(row, column)).collect());
        op.replace_with(join(&builder, op.result().ty(), &cells.collect()));
    }
    for op in edit::everywhere::<hlsl::Transpose>(module) {
        let builder = Builder::before(*op);
        op.replace_with(join(
            &builder,
            op.result().ty(),
            &transposed(&grid(&builder, op.matrix())),
        ));
    }
    for op in edit::everywhere::<hlsl::Determinant>(module) {
        let builder = Builder::before(*op);
        op.replace_with(determinant(&builder, &grid(&builder, op.matrix())));
    }
    Ok(())
}

//! Linear algebra, on the matrices that [`Matrix::is_native`]. Front ends spell out that of others.

use shale_define::{Type, op};

use crate::Matrix;

fn native(ty: Type) -> Result<Matrix, String> {
    let matrix = ty.cast().filter(|it: &Matrix| it.is_native());
    matrix.ok_or_else(|| format!("needs a matrix of floats that is at least 2x2, not {ty}"))
}

fn product<'c>(left: Type<'c>, right: Type<'c>) -> Result<Type<'c>, String> {
    let sides = |ty: Type<'c>| native(ty).map(|it| (it.rows(), it.columns(), it.scalar()));
    let lanes = |ty: Type<'c>| ty.as_vector().map(|(lanes, scalar)| (lanes as u32, scalar));
    let (rows, inner, scalar) =
        lanes(left).map_or_else(|| sides(left), |(n, it)| Ok((1, n, it)))?;
    let (other, columns, own) = match lanes(right).filter(|_| rows > 1) {
        Some((lanes, scalar)) => (lanes, 1, scalar),
        None => sides(right)?,
    };
    match rows.min(columns) {
        _ if (inner, scalar) != (other, own) => Err(format!("cannot multiply {left} by {right}")),
        1 => Ok(Type::vector((rows * columns) as usize, scalar)),
        _ => Ok(*Matrix::new(left.context(), rows, columns, scalar, false)),
    }
}

fn transposed(ty: Type) -> Result<Type, String> {
    native(ty).map(|it| *Matrix::new(ty.context(), it.columns(), it.rows(), it.scalar(), false))
}

fn determinant(ty: Type) -> Result<Type, String> {
    let square = Some(native(ty)?).filter(|it| it.rows() == it.columns());
    square.map(Matrix::scalar).ok_or_else(|| "needs a square matrix".into())
}

op! {
    /// `mul` of two matrices, or of a matrix and a vector. A vector on the left is a row, and one on
    /// the right is a column.
    pub struct Product = "hlsl.product" {
        operands { left: Type, right: Type }
        results { result: Type = product(left, right)? }
        traits { PURE }
        syntax "$left `,` $right `:` type($left) `,` type($right)"
    }

    /// A matrix with its rows as columns.
    pub struct Transpose = "hlsl.transpose" {
        operands { matrix: Type }
        results { result: Type = transposed(matrix)? }
        traits { PURE }
        syntax "$matrix `:` type($matrix)"
    }

    /// The determinant of a square matrix.
    pub struct Determinant = "hlsl.determinant" {
        operands { matrix: Type }
        results { result: Type = determinant(matrix)? }
        traits { PURE }
        syntax "$matrix `:` type($matrix)"
    }
}

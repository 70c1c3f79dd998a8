//! `mul`, `transpose` and `determinant`.

use super::{special::Outcome, *};
use crate::syntax::Binary;

fn matrix<'a>(this: &Emitter<'a>, call: &Call<'a, '_>) -> Result<(Scalar, u8, u8)> {
    match this.numeric(call.arguments[0])? {
        Numeric { scalar, shape: Shape::Matrix(rows, columns) } => Ok((scalar, rows, columns)),
        other => fail!(this, "'{}' takes a matrix, not '{other}'", call.name),
    }
}

pub fn transpose<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let ((scalar, rows, columns), whole) = (matrix(this, call)?, call.arguments[0]);
    let ty = Numeric { scalar, shape: Shape::Matrix(columns, rows) };
    if is_native(whole) {
        let value = this.value(whole)?;
        return Ok(Operand::of(ty, hlsl::Transpose::build(&this.builder, value).result()));
    }
    let column =
        |column| this.pick(whole, &List::from_iter((0..rows).map(|row| row * columns + column)));
    let columns = (0..columns).map(column).collect::<Result<List<_>>>()?;
    this.compose(ty.into(), &columns)
}

/// Whether the IR has ops for it as a whole.
fn is_native(operand: Operand) -> bool {
    operand.ty.numeric().is_some_and(|it| it.scalar.is_real() && !it.shape.is_line())
}

pub fn determinant<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    match matrix(this, call)? {
        (_, 1, 1) => this.scalar_at(call.arguments[0], 0),
        (scalar, rows, columns) if rows == columns => {
            let value = this.value(call.arguments[0])?;
            Ok(Operand::of(
                Ty::scalar(scalar),
                hlsl::Determinant::build(&this.builder, value).result(),
            ))
        }
        _ => fail!(this, "'determinant' takes a square matrix"),
    }
}

/// A vector on the left is a row, and one on the right is a column.
pub fn multiply<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let (left, right) = (call.arguments[0], call.arguments[1]);
    let (one, other) = (this.numeric(left)?, this.numeric(right)?);
    let scalar = one.scalar.common(other.scalar).concrete().max(Scalar::MinInt);
    // Sides that should be equal are cut to the shorter.
    let shapes = match (one.shape, other.shape) {
        (Shape::Scalar, _) | (_, Shape::Scalar) => {
            return this.binary(Binary::Multiply, left, right);
        }
        (Shape::Vector(_), Shape::Vector(_)) => return this.apply("dot", &[left, right]),
        (Shape::Vector(lanes), Shape::Matrix(rows, columns)) => {
            let inner = if lanes == 1 { rows } else { lanes.min(rows) };
            [Shape::Vector(inner), Shape::Matrix(inner, columns), Shape::Vector(columns)]
        }
        (Shape::Matrix(rows, columns), Shape::Vector(lanes)) => {
            let inner = if lanes == 1 { columns } else { lanes.min(columns) };
            [Shape::Matrix(rows, inner), Shape::Vector(inner), Shape::Vector(rows)]
        }
        (Shape::Matrix(rows, one), Shape::Matrix(other, columns)) => [
            Shape::Matrix(rows, one.min(other)),
            Shape::Matrix(one.min(other), columns),
            Shape::Matrix(rows, columns),
        ],
    };
    let [one, other, result] = shapes.map(|shape| Ty::from(Numeric { scalar, shape }));
    let (left, right) = (this.convert(left, one)?, this.convert(right, other)?);
    if [left, right].into_iter().zip(shapes).all(|(it, shape)| is_native(it) || !shape.is_matrix())
    {
        let (left, right) = (this.value(left)?, this.value(right)?);
        return Ok(Operand::of(result, hlsl::Product::build(&this.builder, left, right).result()));
    } else if shapes[0].is_matrix() {
        let rows = this.split(left)?.into_iter().map(|row| this.apply("mul", &[row, right]));
        let rows = rows.collect::<Result<List<_>>>()?;
        return this.compose(result, &rows);
    }
    let mut sum = None;
    for (lane, row) in this.split(left)?.into_iter().zip(this.split(right)?) {
        let term = this.binary(Binary::Multiply, lane, row)?;
        sum = Some(sum.map_or(Ok(term), |sum| this.binary(Binary::Add, sum, term))?);
    }
    sum.ok_or(Reported)
}

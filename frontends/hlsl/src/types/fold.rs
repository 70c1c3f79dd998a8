//! Arithmetic on constants.
//!
//! A constant is 64 bits: an integer extended as its type says, or a double that is rounded to its
//! type's precision.

use super::{Family, Scalar};
use crate::syntax::{Binary, Unary};

pub fn real(scalar: Scalar, value: f64) -> u64 {
    let rounded = match scalar.bits() {
        16 => half::f16::from_f64(value).to_f64(),
        32 => f64::from(value as f32),
        _ => value,
    };
    rounded.to_bits()
}

/// The low bits of `value` as an integer.
pub fn wrap(scalar: Scalar, value: u64) -> u64 {
    let spare = 64 - scalar.bits();
    if scalar.is_signed() {
        ((value << spare) as i64 >> spare) as u64
    } else {
        value << spare >> spare
    }
}

fn whole(scalar: Scalar, value: u64) -> i128 {
    if scalar.is_signed() { (value as i64).into() } else { value.into() }
}

pub fn convert(from: Scalar, to: Scalar, value: u64) -> u64 {
    let double = f64::from_bits(value);
    match (from.family(), to.family()) {
        (Family::Real, Family::Real) => real(to, double),
        (Family::Real, Family::Bool) => (double != 0.0).into(),
        // Out of range, hardware gives the nearest integer that there is.
        (Family::Real, _) => {
            let (half, sign) = (1_i128 << (to.bits() - 1), i128::from(to.is_signed()));
            (double as i128).clamp(-half * sign, half * (2 - sign) - 1) as u64
        }
        (_, Family::Real) => real(to, whole(from, value) as f64),
        (_, Family::Bool) => (value != 0).into(),
        _ => wrap(to, value),
    }
}

pub fn unary(operator: Unary, scalar: Scalar, value: u64) -> u64 {
    match operator {
        Unary::Plus => value,
        Unary::Negate if scalar.is_real() => (-f64::from_bits(value)).to_bits(),
        Unary::Negate => wrap(scalar, value.wrapping_neg()),
        Unary::Not | Unary::Complement => wrap(scalar, !value),
    }
}

fn compare<T: PartialOrd>(operator: Binary, left: T, right: T) -> u64 {
    u64::from(match operator {
        Binary::Less => left < right,
        Binary::Greater => left > right,
        Binary::AtMost => left <= right,
        Binary::AtLeast => left >= right,
        Binary::Equal => left == right,
        _ => left != right,
    })
}

/// `None` for an integer division by zero.
pub fn binary(operator: Binary, scalar: Scalar, left: u64, right: u64) -> Option<u64> {
    if scalar.is_real() {
        let (left, right) = (f64::from_bits(left), f64::from_bits(right));
        let value = match operator {
            Binary::Add => left + right,
            Binary::Subtract => left - right,
            Binary::Multiply => left * right,
            Binary::Divide => left / right,
            Binary::Remainder => left % right,
            _ => return Some(compare(operator, left, right)),
        };
        return Some(real(scalar, value));
    }
    let count = right & u64::from(scalar.bits() - 1);
    let (left, right) = (whole(scalar, left), whole(scalar, right));
    let value = match operator {
        Binary::Add => left + right,
        Binary::Subtract => left - right,
        Binary::Multiply => left.wrapping_mul(right),
        Binary::Divide => left.checked_div(right)?,
        Binary::Remainder => left.checked_rem(right)?,
        Binary::ShiftLeft => left << count,
        Binary::ShiftRight => left >> count,
        Binary::And | Binary::LogicalAnd => left & right,
        Binary::Or | Binary::LogicalOr => left | right,
        Binary::Xor => left ^ right,
        _ => return Some(compare(operator, left, right)),
    };
    Some(wrap(scalar, value as u64))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn integers_wrap_and_shift_counts_are_masked() {
        assert_eq!(binary(Binary::Add, Scalar::I16, 32767, 1), Some(-32768_i64 as u64));
        assert_eq!(binary(Binary::ShiftLeft, Scalar::U32, 1, 33), Some(2));
        assert_eq!(binary(Binary::Remainder, Scalar::I32, -7_i64 as u64, 2), Some(u64::MAX));
        assert_eq!(binary(Binary::Divide, Scalar::U32, 1, 0), None);
    }

    #[test]
    fn floats_round_to_their_type_and_saturate_as_integers() {
        assert_eq!(f64::from_bits(convert(Scalar::I32, Scalar::F16, 2049)), 2048.0);
        assert_eq!(convert(Scalar::F32, Scalar::U32, (-1.5_f64).to_bits()), 0);
        assert_eq!(convert(Scalar::F32, Scalar::I32, 1e20_f64.to_bits()), i32::MAX as u64);
    }
}

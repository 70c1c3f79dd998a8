//! The intrinsics that combine the lanes of vectors.

use shale_define::Value;
use shale_dxil::Operation;

use super::{Scalars, arithmetic::negated, emit::Emit};

fn zip<'c>(e: &Emit<'c>, name: &str, lhs: &[Value<'c>], rhs: &[Value<'c>]) -> Scalars<'c> {
    lhs.iter().zip(rhs).map(|(&lhs, &rhs)| e.binary(name, lhs, rhs)).collect()
}

fn times<'c>(e: &Emit<'c>, lanes: &[Value<'c>], factor: Value<'c>) -> Scalars<'c> {
    lanes.iter().map(|&lane| e.binary("mulf", lane, factor)).collect()
}

pub fn dot<'c>(e: &Emit<'c>, lhs: &[Value<'c>], rhs: &[Value<'c>]) -> Value<'c> {
    let ty = lhs[0].ty();
    let native = [Operation::Dot2, Operation::Dot3, Operation::Dot4].get(lhs.len().wrapping_sub(2));
    match native.filter(|it| it.check(Some(ty)).is_ok()) {
        Some(&operation) => e.on(operation, &[lhs, rhs].concat()),
        None if ty.is_float() => e.reduce("addf", zip(e, "mulf", lhs, rhs)),
        None => e.reduce("addi", zip(e, "muli", lhs, rhs)),
    }
}

pub fn length<'c>(e: &Emit<'c>, lanes: &[Value<'c>]) -> Value<'c> {
    match lanes {
        [_] => e.on(Operation::FAbs, lanes),
        _ => e.on(Operation::Sqrt, &[dot(e, lanes, lanes)]),
    }
}

pub fn distance<'c>(e: &Emit<'c>, x: &[Scalars<'c>]) -> Scalars<'c> {
    vec![length(e, &zip(e, "subf", &x[0], &x[1]))]
}

pub fn normalize<'c>(e: &Emit<'c>, x: &[Scalars<'c>]) -> Scalars<'c> {
    times(e, &x[0], e.on(Operation::Rsqrt, &[dot(e, &x[0], &x[0])]))
}

pub fn cross<'c>(e: &Emit<'c>, x: &[Scalars<'c>]) -> Scalars<'c> {
    let product = |lhs: usize, rhs: usize| e.binary("mulf", x[0][lhs], x[1][rhs]);
    [(1, 2), (2, 0), (0, 1)].map(|(j, k)| e.binary("subf", product(j, k), product(k, j))).to_vec()
}

pub fn face_forward<'c>(e: &Emit<'c>, x: &[Scalars<'c>]) -> Scalars<'c> {
    let is_facing = e.is_negative(dot(e, &x[1], &x[2]));
    x[0].iter().map(|&lane| e.select(is_facing, lane, negated(e, lane))).collect()
}

pub fn reflect<'c>(e: &Emit<'c>, x: &[Scalars<'c>]) -> Scalars<'c> {
    let (ray, normal) = (&x[0], &x[1]);
    zip(e, "subf", ray, &times(e, normal, e.scaled(dot(e, ray, normal), 2.0)))
}

/// Snell's law. Total reflection gives zero.
pub fn refract<'c>(e: &Emit<'c>, x: &[Scalars<'c>]) -> Scalars<'c> {
    let (ray, normal, ratio) = (&x[0], &x[1], x[2][0]);
    let complement = |square| e.binary("subf", e.real(ratio.ty(), 1.0), square);
    let cosine = dot(e, ray, normal);
    let k =
        complement(e.reduce("mulf", [ratio, ratio, complement(e.binary("mulf", cosine, cosine))]));
    let bend = e.binary("addf", e.binary("mulf", ratio, cosine), e.on(Operation::Sqrt, &[k]));
    let bent = zip(e, "subf", &times(e, ray, ratio), &times(e, normal, bend));
    let (is_total, zero) = (e.is_negative(k), e.real(ratio.ty(), 0.0));
    bent.into_iter().map(|lane| e.select(is_total, zero, lane)).collect()
}

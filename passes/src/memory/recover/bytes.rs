//! Offsets in bytes, as a constant and a term for each index.

use shale_define::{Builder, List, Op, Value, stock::arith};

/// `(value + bias) * stride` bytes.
#[derive(Clone, Copy)]
pub struct Term<'c> {
    pub value: Value<'c>,
    pub bias: i64,
    pub stride: i64,
    /// It may reach past the innermost array that it indexes, into the next.
    pub spills: bool,
    /// It is a remainder that has lost the strides of its indices, so it may lead to any member.
    pub is_vague: bool,
}

/// A number of bytes that is known in part.
#[derive(Clone, Default)]
pub struct Bytes<'c> {
    pub constant: i64,
    pub terms: List<Term<'c>>,
}

impl<'c> Bytes<'c> {
    pub fn plus(&self, more: impl Into<i64>) -> Self {
        Self { constant: self.constant.wrapping_add(more.into()), terms: self.terms.clone() }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// Adds `index * stride`. An index that counts single bytes is searched for its real strides.
    pub fn add_term(&mut self, index: Value<'c>, stride: i64, search: bool) {
        if let Some(constant) = index.as_int() {
            self.constant = self.constant.wrapping_add(constant.wrapping_mul(stride));
            return;
        }
        let op = index.op().filter(|_| search);
        let operands: List<_> = op.into_iter().flat_map(Op::operands).collect();
        match (op.map_or("", Op::name), &operands[..], operands.get(1).and_then(|it| it.as_int())) {
            ("arith.trunci", &[wide], _) if index.ty().width() == Some(32) => {
                self.add_term(wide, stride, true)
            }
            ("arith.extsi" | "arith.extui", &[narrow], _) if narrow.ty().width() == Some(32) => {
                self.add_term(narrow, stride, true)
            }
            ("arith.muli", &[value, _], Some(factor @ 1..=0xFFFFFF)) => {
                self.add_term(value, stride.wrapping_mul(factor), stride * factor < 4)
            }
            ("arith.shli", &[value, _], Some(shift @ 0..24)) => {
                self.add_term(value, stride << shift, stride << shift < 4)
            }
            ("arith.addi", &[lhs, rhs], _) => {
                [lhs, rhs].into_iter().for_each(|part| self.add_term(part, stride, true))
            }
            _ => self.terms.push(Term {
                value: index,
                bias: 0,
                stride,
                spills: false,
                is_vague: false,
            }),
        }
    }

    /// This many bytes, counted in `unit`s, of which every part is a multiple.
    pub fn count(&self, builder: &Builder<'c>, unit: i64) -> Value<'c> {
        let constant =
            self.terms.iter().fold(self.constant, |sum, term| {
                sum.wrapping_add(term.bias.wrapping_mul(term.stride))
            }) / unit;
        let products = self.terms.iter().map(|term| {
            match (arith::resize(builder, term.value, 32, true), term.stride / unit) {
                (value, 1) => value,
                (value, factor) => {
                    arith::apply(builder, "arith.muli", &[value, arith::i32(builder, factor)])
                }
            }
        });
        let constant =
            (constant != 0 || self.terms.is_empty()).then(|| arith::i32(builder, constant));
        products
            .chain(constant)
            .reduce(|sum, more| arith::apply(builder, "arith.addi", &[sum, more]))
            .expect("there is a part")
    }
}

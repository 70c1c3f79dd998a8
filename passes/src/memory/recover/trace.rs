//! Follows an address back to the variable that it points into.

use std::rc::Rc;

use shale_define::{List, Value};
use shale_hlsl::{AddressOf, Offset, layout::Layout};

use super::{Recovery, bytes::Bytes};

/// An address, as bytes into a typed variable.
#[derive(Clone)]
pub struct Traced<'c> {
    pub root: Value<'c>,
    pub layout: Rc<Layout<'c>>,
    pub bytes: Bytes<'c>,
}

impl Traced<'_> {
    pub fn plus(&self, bytes: u32) -> Self {
        Self { bytes: self.bytes.plus(bytes), ..self.clone() }
    }
}

impl<'c> Recovery<'c> {
    pub(super) fn trace(&mut self, mut address: Value<'c>) -> Option<Traced<'c>> {
        let mut moves = List::new();
        while let Some(offset) = address.defined_by::<Offset>() {
            moves.push(offset);
            address = offset.base();
        }
        let origin = address.defined_by::<AddressOf>()?;
        let mut bytes = Bytes::default();
        for offset in moves.into_iter().rev().filter(|offset| offset.bytes() != 0) {
            match (offset.index(), bytes.terms.last_mut()) {
                (Some(index), _) => {
                    let (before, counts_bytes) = (bytes.terms.len(), offset.bytes() == 1);
                    bytes.add_term(index, offset.bytes(), counts_bytes);
                    let spills = counts_bytes || offset.strays();
                    bytes.terms[before..].iter_mut().for_each(|term| term.spills = spills);
                }
                // LLVM writes `a[i - 1]` as `a[i]` and a step back, which may seem to leave `a`.
                (None, Some(term)) if term.stride > 0 && offset.bytes() < 0 => {
                    (term.bias, term.spills) =
                        (term.bias + offset.bytes().div_euclid(term.stride), true);
                    bytes.constant += offset.bytes().rem_euclid(term.stride);
                }
                (None, last) => {
                    last.into_iter().for_each(|term| term.spills |= offset.bytes() >= term.stride);
                    bytes.constant = bytes.constant.wrapping_add(offset.bytes());
                }
            }
        }
        Some(Traced {
            root: origin.pointer(),
            layout: self.layout(origin.pointer_type().pointee(), origin.layout()),
            bytes,
        })
    }
}

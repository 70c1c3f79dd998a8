//! Most ops of a module look like an earlier one, so what holds for that one need not be found again.

use std::{ffi::c_void, marker::PhantomData};

use super::recent;
use crate::{Op, Result, ffi::call};

/// An op's name, its attributes, and the types of its operands and its result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OpShape<'c>(Parts, PhantomData<&'c ()>);

pub(super) type Parts = [*const c_void; 7];

impl<'c> Op<'c> {
    /// `None` if the op has more to it: regions, successors, properties, or too many values.
    #[inline]
    pub fn shape(self) -> Option<OpShape<'c>> {
        let mut parts: Parts = [std::ptr::null(); _];
        call!(shaleOpShape(self.raw(), parts.as_mut_ptr(), parts.len()))
            .then_some(OpShape(parts, PhantomData))
    }

    /// Runs `check`, unless an op of the same [shape](Self::shape) has lately passed it. So `check`
    /// must look at nothing but the shape.
    #[inline]
    pub fn check_shape(self, check: fn(Op) -> Result<()>) -> Result<()> {
        match self.shape() {
            Some(OpShape(parts, _)) => {
                recent::pass_once(self.context(), (check as *const _, parts), || check(self))
            }
            None => check(self),
        }
    }
}

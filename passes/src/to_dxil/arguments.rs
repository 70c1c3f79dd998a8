//! The argument lists of `dx.op` calls.

use shale_define::Value;

/// An argument of a call. The operation's signature gives the last two their types.
#[derive(Clone, Copy)]
pub enum Argument<'c> {
    Value(Value<'c>),
    Number(u32),
    Unused,
}

/// What may stand for some arguments in [`arguments!`].
pub trait Arguments<'c> {
    fn list(self) -> Vec<Argument<'c>>;
}

impl<'c> Arguments<'c> for Value<'c> {
    fn list(self) -> Vec<Argument<'c>> {
        vec![Argument::Value(self)]
    }
}

impl<'c> Arguments<'c> for u32 {
    fn list(self) -> Vec<Argument<'c>> {
        vec![Argument::Number(self)]
    }
}

impl<'c> Arguments<'c> for Option<Value<'c>> {
    fn list(self) -> Vec<Argument<'c>> {
        padded(self.as_slice(), 1)
    }
}

impl<'c> Arguments<'c> for &[Value<'c>] {
    fn list(self) -> Vec<Argument<'c>> {
        padded(self, self.len())
    }
}

impl<'c> Arguments<'c> for Vec<Argument<'c>> {
    fn list(self) -> Vec<Argument<'c>> {
        self
    }
}

/// `values`, and then unused arguments up to `count`.
pub fn padded<'c>(values: &[Value<'c>], count: usize) -> Vec<Argument<'c>> {
    (0..count)
        .map(|index| values.get(index).map_or(Argument::Unused, |&it| Argument::Value(it)))
        .collect()
}

macro_rules! arguments {
    ($($some:expr),*) => {
        <[Vec<_>]>::concat(&[$($crate::to_dxil::arguments::Arguments::list($some)),*])
    };
}
pub(super) use arguments;

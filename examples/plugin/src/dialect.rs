//! The `blend` dialect.

use shale_define::{Attribute, Dialect, Floats, Folded, Result, Type, definitions, ensure, op};

op! {
    /// Goes from `start` to `end` as `weight` goes from 0 to 1.
    pub struct Mix = "blend.mix" {
        operands { start: Floats, end: Floats = start, weight: Floats = start }
        results { value: Type = start }
        traits { PURE }
        syntax "$start `to` $end `by` $weight `:` type($start)"
    }

    fn verify(self) -> Result<()> {
        let weight = self.weight().constant().and_then(Attribute::as_float);
        ensure!(weight.is_none_or(|it| (0.0..=1.0).contains(&it)), self, "needs a weight from 0 to 1");
        Ok(())
    }

    fn fold(self, _: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        (self.start() == self.end()).then_some(Folded::Value(self.start()))
    }
}

pub static BLEND: Dialect = Dialect {
    name: "blend",
    summary: "Interpolation between values.",
    ops: definitions![Mix],
    ..Dialect::EMPTY
};

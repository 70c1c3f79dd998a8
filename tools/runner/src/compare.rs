//! The rules by which a buffer is compared with what was expected.

use crate::{Buffer, Format, Location, Outcome, Pipeline};

/// An entry of `Results`. The buffers are indices into the pipeline's.
#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub location: Location,
    pub name: String,
    pub rule: Rule,
    pub may_flush_denormals: bool,
    pub actual: usize,
    pub expected: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    Exact,
    /// Close to zero a rounding error is many ULPs, so there `near_zero` is the tolerance.
    Ulp {
        ulps: u64,
        near_zero: f64,
    },
    Epsilon(f64),
}

/// A result that does not hold. It prints as a diagnostic that lacks only the file's name.
#[derive(Debug)]
pub struct Failure<'a> {
    pub(crate) check: &'a Check,
    pub actual: &'a Buffer,
    pub expected: &'a Buffer,
    pub difference: Difference,
}

impl Failure<'_> {
    /// The name of the result.
    pub fn name(&self) -> &str {
        &self.check.name
    }
}

/// The first way in which two buffers differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Size,
    /// The bits of two values. `index` counts as [`Buffer::values`] does.
    Value {
        index: usize,
        actual: u64,
        expected: u64,
    },
}

impl Pipeline {
    /// The entries of `Results` that do not hold after a run of this pipeline.
    pub fn failures<'a>(&'a self, outcome: &'a Outcome) -> Vec<Failure<'a>> {
        let failure = |check: &'a Check| {
            let [actual, expected] = [check.actual, check.expected].map(|it| &outcome.buffers[it]);
            let difference =
                actual.difference_by(expected, |a, e| check.accepts(actual.format, a, e))?;
            Some(Failure { check, actual, expected, difference })
        };
        self.checks.iter().filter_map(failure).collect()
    }

    /// Whether two values of a buffer are equal, or as close as each result for it demands.
    pub fn tolerates(&self, buffer: usize, actual: u64, expected: u64) -> bool {
        let mut checks = self.checks.iter().filter(|it| it.actual == buffer).peekable();
        let accepts = |check: &Check| check.accepts(self.buffers[buffer].format, actual, expected);
        actual == expected || (checks.peek().is_some() && checks.all(accepts))
    }
}

impl Buffer {
    /// Compares the data bit for bit, as values of this buffer's format.
    pub fn difference(&self, expected: &Self) -> Option<Difference> {
        self.difference_by(expected, |actual, expected| actual == expected)
    }

    fn difference_by(
        &self,
        other: &Self,
        accepts: impl Fn(u64, u64) -> bool,
    ) -> Option<Difference> {
        if (self.elements.len(), self.size()) != (other.elements.len(), other.size()) {
            return Some(Difference::Size);
        }
        let expected = other.elements.iter().flat_map(|bytes| self.values_in(bytes));
        let mut pairs = self.values().zip(expected).enumerate();
        let (index, (actual, expected)) = pairs.find(|&(_, (a, e))| !accepts(a, e))?;
        Some(Difference::Value { index, actual, expected })
    }
}

impl Check {
    fn accepts(&self, format: Format, actual_bits: u64, expected_bits: u64) -> bool {
        let (actual, expected) = (format.float(actual_bits), format.float(expected_bits));
        let distance = (actual - expected).abs();
        match self.rule {
            Rule::Exact => actual_bits == expected_bits,
            _ if actual.is_nan() || expected.is_nan() => actual.is_nan() && expected.is_nan(),
            _ if actual == expected => true,
            _ if self.may_flush_denormals && is_flushed(format, actual, expected) => true,
            Rule::Epsilon(epsilon) if format == Format::Float64 => distance < epsilon,
            Rule::Epsilon(epsilon) => (distance as f32) < epsilon as f32,
            Rule::Ulp { ulps, near_zero } => {
                rank(format, actual_bits).abs_diff(rank(format, expected_bits)) <= ulps
                    || actual.abs().min(expected.abs()).max(distance) <= near_zero
            }
        }
    }
}

/// Whether `expected` is a denormal and `actual` is the zero of its sign.
fn is_flushed(format: Format, actual: f64, expected: f64) -> bool {
    let is_denormal = match format {
        // Direct3D does not let a device flush halves.
        Format::Float16 => false,
        Format::Float64 => expected.is_subnormal(),
        _ => (expected as f32).is_subnormal(),
    };
    is_denormal && actual == 0.0 && actual.is_sign_negative() == expected.is_sign_negative()
}

/// A float's position among all floats of its format, with both zeros at 0.
fn rank(format: Format, bits: u64) -> i64 {
    let sign = 1 << (format.bits() - 1);
    let magnitude = (bits & (sign - 1)).cast_signed();
    if bits & sign == 0 { magnitude } else { -magnitude }
}

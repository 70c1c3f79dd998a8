//! `#if` and its kin.

use super::{OpenFile, Preprocessor};
use crate::{
    syntax::{self, Binary, Expression, Form, Unary},
    text::{At, Kind, Literal, Result, Suffix, Token, fail},
    types::{Scalar, fold},
};

/// What a condition can ask of clang, and so of DXC. Only the first is ever true here.
pub const QUERIES: [&str; 6] = [
    "__has_include",
    "__has_attribute",
    "__has_builtin",
    "__has_cpp_attribute",
    "__has_extension",
    "__has_feature",
];

pub struct Condition {
    pub at: At,
    is_live: bool,
    /// No later branch may be taken.
    is_settled: bool,
    has_else: bool,
}

impl OpenFile<'_> {
    pub(super) fn is_live(&self) -> bool {
        self.conditions.last().is_none_or(|it| it.is_live)
    }
}

impl<'a> Preprocessor<'a> {
    pub(super) fn conditional(&mut self, directive: &str, tokens: &[Token<'a>]) -> Result {
        let mut condition = match directive.starts_with("if") {
            true => {
                let is_settled = !self.file().is_live();
                Condition { at: self.at, is_live: false, is_settled, has_else: false }
            }
            false => match self.file().conditions.pop() {
                Some(_) if directive == "endif" => return Ok(()),
                Some(open) if open.has_else => fail!(self, "#{directive} comes after #else"),
                Some(open) => open,
                None => fail!(self, "#{directive} has no #if"),
            },
        };
        condition.has_else = directive == "else";
        condition.is_live = !condition.is_settled
            && match directive {
                "ifdef" => self.is_defined(self.macro_name(tokens)?),
                "ifndef" => !self.is_defined(self.macro_name(tokens)?),
                "else" => true,
                _ => self.holds(tokens)?,
            };
        condition.is_settled |= condition.is_live;
        self.file().conditions.push(condition);
        Ok(())
    }

    fn holds(&mut self, tokens: &[Token<'a>]) -> Result<bool> {
        let (at, mut numbers) = (self.at, Vec::new());
        self.push_isolated(tokens);
        loop {
            let token = self.expanded()?;
            let truth = match token.kind {
                Kind::End => break,
                Kind::Word if token.text == "defined" => self.defined()?,
                Kind::Word if QUERIES.contains(&token.text) => self.query(token)?,
                Kind::Word => token.text == "true",
                _ => {
                    numbers.push(token);
                    continue;
                }
            };
            numbers.push(Token::new(Kind::Number, if truth { "1" } else { "0" }, token.at));
        }
        Ok(self.evaluate(syntax::expression(self.unit, numbers, at)?)?.0 != 0)
    }

    fn query(&mut self, name: Token<'a>) -> Result<bool> {
        let subject = self.operand(name)?;
        Ok(name.text == QUERIES[0] && self.find(&subject)?.is_ok())
    }

    fn defined(&mut self) -> Result<bool> {
        let mut name = self.unexpanded()?;
        if name.text == "(" {
            name = self.unexpanded()?;
            if name.kind == Kind::Word && self.unexpanded()?.text != ")" {
                fail!(self, "expected ')' after 'defined({}'", name.text);
            }
        }
        Ok(self.is_defined(self.macro_name(&[name])?))
    }

    /// Arithmetic is in 64 bits.
    fn evaluate(&self, expression: &Expression) -> Result<(u64, Scalar)> {
        let truth = |value: bool| (u64::from(value), Scalar::I64);
        let refuse = |why: &str| self.unit.error(expression.at, why);
        Ok(match expression.form {
            Form::Literal(Literal::Integer { value, suffix, .. }) => {
                let is_unsigned = matches!(suffix, Suffix::Unsigned | Suffix::UnsignedLong);
                (value, if is_unsigned { Scalar::U64 } else { Scalar::I64 })
            }
            Form::Unary(Unary::Not, operand) => truth(self.evaluate(operand)?.0 == 0),
            Form::Unary(operator, operand) => {
                let (value, scalar) = self.evaluate(operand)?;
                (fold::unary(operator, scalar, value), scalar)
            }
            Form::Conditional { condition, arms, .. } => {
                self.evaluate(&arms[usize::from(self.evaluate(condition)?.0 == 0)])?
            }
            Form::Chain(first, links) => {
                links.iter().try_fold(self.evaluate(first)?, |(left, scalar), link| {
                    let right = || self.evaluate(&link.operand);
                    Ok(match link.operator {
                        Binary::LogicalAnd => truth(left != 0 && right()?.0 != 0),
                        Binary::LogicalOr => truth(left != 0 || right()?.0 != 0),
                        operator => {
                            let (right, other) = right()?;
                            let scalar = scalar.max(other);
                            let value = fold::binary(operator, scalar, left, right)
                                .ok_or_else(|| refuse("this divides by zero"))?;
                            (value, if operator.compares() { Scalar::I64 } else { scalar })
                        }
                    })
                })?
            }
            _ => return Err(refuse("a condition of the preprocessor takes only integers")),
        })
    }
}

//! Expressions, by precedence climbing.

use shale_define::List;

use super::*;
use crate::text::{Literal, unquote};

/// The operator of `++` or `--`.
fn step_of(sign: &str) -> Option<Binary> {
    match sign {
        "++" => Some(Binary::Add),
        "--" => Some(Binary::Subtract),
        _ => None,
    }
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expression<'a>> {
        let first = self.assignment()?;
        if !self.is(",") {
            return Ok(first);
        }
        let mut all = vec![first];
        while self.eat(",") {
            all.push(self.assignment()?);
        }
        Ok(Expression { at: first.at, form: Form::Sequence(self.unit.list(&all)) })
    }

    fn bracketed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.in_angles, false);
        let parsed = self.nested(parse);
        self.in_angles = outer;
        parsed
    }

    /// An expression inside brackets.
    pub(super) fn enclosed(&mut self) -> Result<Expression<'a>> {
        self.bracketed(Self::expression)
    }

    /// What follows the `(` of a call.
    pub(super) fn arguments(&mut self) -> Result<&'a [Expression<'a>]> {
        self.bracketed(|this| this.separated(")", Self::assignment))
    }

    /// Notes that the variable under `target` may change.
    fn may_write(&mut self, mut target: &Expression<'a>) {
        loop {
            target = match target.form {
                Form::Path(path) => return self.writes.extend(path.as_word()),
                Form::Member(inner, _) | Form::Index([inner, _]) | Form::Cast(_, inner) => inner,
                Form::Sequence([.., last]) => last,
                _ => return,
            }
        }
    }

    /// The left side of an assignment. A `?:` there writes to its arms.
    fn assigned(&mut self, target: Expression<'a>) -> Result<Expression<'a>> {
        let Form::Conditional { condition, arms, writes } = target.form else {
            self.may_write(&target);
            return Ok(target);
        };
        let (arms, writes) = self.watched(|this| {
            this.writes.extend(writes);
            Ok(this.unit.keep([this.assigned(arms[0])?, this.assigned(arms[1])?]))
        })?;
        Ok(Expression { form: Form::Conditional { condition, arms, writes }, ..target })
    }

    pub(super) fn assignment(&mut self) -> Result<Expression<'a>> {
        let target = self.conditional()?;
        let Token { text, at, .. } = *self.peek();
        let operator = match text.strip_suffix('=') {
            Some("") => None,
            Some(sign) if Binary::of(sign).is_some() => Binary::of(sign),
            _ => return Ok(target),
        };
        self.advance();
        let sides = self.unit.keep([self.assigned(target)?, self.nested(Self::assignment)?]);
        Ok(Expression { at, form: Form::Assign(operator, sides) })
    }

    pub(super) fn conditional(&mut self) -> Result<Expression<'a>> {
        let condition = self.chain(1)?;
        if !self.is("?") {
            return Ok(condition);
        }
        let at = self.advance().at;
        let (arms, writes) = self.watched(|this| {
            let first = this.enclosed()?;
            this.expect(":")?;
            Ok(this.unit.keep([first, this.nested(Self::assignment)?]))
        })?;
        let condition = self.unit.keep(condition);
        Ok(Expression { at, form: Form::Conditional { condition, arms, writes } })
    }

    fn binary_operator(&self, weakest: u8) -> Option<Binary> {
        let sign = self.peek().text;
        let closes = self.in_angles && matches!(sign, ">" | ">>");
        Binary::of(sign).filter(|it| it.precedence() >= weakest && !closes)
    }

    fn chain(&mut self, weakest: u8) -> Result<Expression<'a>> {
        let first = self.unary()?;
        if self.binary_operator(weakest).is_none() {
            return Ok(first);
        }
        let mut links = List::new();
        while let Some(operator) = self.binary_operator(weakest) {
            let at = self.advance().at;
            let operand = |this: &mut Self| this.nested(|it| it.chain(operator.precedence() + 1));
            let (operand, writes) = if operator.is_logical() {
                self.watched(operand)?
            } else {
                (operand(self)?, &[][..])
            };
            links.push(Link { at, operator, operand, writes });
        }
        let form = Form::Chain(self.unit.keep(first), self.unit.list(&links));
        Ok(Expression { at: first.at, form })
    }

    /// The operand of the prefix that is next.
    fn operand(&mut self) -> Result<&'a Expression<'a>> {
        self.advance();
        Ok(self.unit.keep(self.nested(Self::unary)?))
    }

    fn unary(&mut self) -> Result<Expression<'a>> {
        let Token { text, at, .. } = *self.peek();
        let form = if let Some(operator) = Unary::of(text) {
            Form::Unary(operator, self.operand()?)
        } else if let Some(operator) = step_of(text) {
            let target = self.operand()?;
            self.may_write(target);
            Form::Step { operator, target, is_postfix: false }
        } else if text == "(" && self.starts_cast() {
            self.advance();
            let ty = self.unit.keep(self.bracketed(Self::type_with_dimensions)?);
            if !self.is(")") {
                return Err(self.expected("')'"));
            }
            Form::Cast(ty, self.operand()?)
        } else if text == "sizeof" {
            let (argument, writes) = self.watched(Self::measured)?;
            Form::SizeOf(self.unit.keep(argument), writes)
        } else {
            let depth = self.depth;
            let parsed = self.primary().and_then(|it| self.suffixes(it));
            self.depth = depth;
            return parsed;
        };
        Ok(Expression { at, form })
    }

    fn starts_cast(&self) -> bool {
        let is_type = |(end, meaning): (usize, Meaning)| match self.token(end).text {
            "[" => meaning.is_type,
            ")" => {
                meaning.is_type
                    || matches!(self.token(end + 1).kind, Kind::Number)
                    || self.is_name(end + 1) && !self.in_angles
            }
            _ => false,
        };
        self.starts_type(self.next + 1) || self.scan_path(self.next + 1).is_some_and(is_type)
    }

    /// The operand of `sizeof`.
    fn measured(&mut self) -> Result<Argument<'a>> {
        if self.ahead(1) != "(" {
            return Ok(Argument::Value(*self.operand()?));
        }
        self.next += 2;
        let argument = self.bracketed(Self::template_argument)?;
        self.expect(")").map(|()| argument)
    }

    fn primary(&mut self) -> Result<Expression<'a>> {
        let Token { text, at, kind, .. } = *self.peek();
        let literal = match kind {
            Kind::Number => Literal::number(text),
            Kind::Character => Literal::character(text),
            _ if matches!(text, "true" | "false") => Some(Literal::Bool(text == "true")),
            _ => return Ok(Expression { at, form: self.compound()? }),
        };
        let Some(literal) = literal else { fail!(self, "'{text:.40}' is not a valid number") };
        self.advance();
        Ok(Expression { at, form: Form::Literal(literal) })
    }

    fn compound(&mut self) -> Result<Form<'a>> {
        Ok(match self.ahead(0) {
            _ if self.eat("(") => {
                let inner = self.enclosed()?;
                self.expect(")")?;
                inner.form
            }
            _ if self.eat("{") => {
                Form::List(self.bracketed(|it| it.separated("}", Self::assignment))?)
            }
            _ if self.eat("this") => Form::This,
            "static_cast" if self.ahead(1) == "<" => {
                self.advance();
                let types = self.angled(|it| it.nested(Self::type_with_dimensions))?;
                self.expect("(")?;
                let ([ty], [value]) = (types, self.arguments()?) else {
                    fail!(self, "static_cast takes one type and one value")
                };
                Form::Cast(ty, value)
            }
            word if word == "::" || self.is_name(self.next) => {
                Form::Path(self.unit.keep(self.path(false)?))
            }
            _ if self.peek().kind == Kind::Text => {
                let mut text = String::new();
                while self.peek().kind == Kind::Text {
                    text += &unquote(self.advance().text);
                }
                Form::Text(self.unit.arena.alloc_str(&text))
            }
            _ => return Err(self.expected("an expression")),
        })
    }

    fn suffixes(&mut self, mut inner: Expression<'a>) -> Result<Expression<'a>> {
        while matches!(self.peek().text, "." | "[" | "(" | "++" | "--") {
            self.deepen()?;
            let Token { text, mut at, .. } = self.advance();
            let form = if let Some(operator) = step_of(text) {
                self.may_write(&inner);
                Form::Step { operator, target: self.unit.keep(inner), is_postfix: true }
            } else if text == "." {
                at = self.peek().at;
                Form::Member(self.unit.keep(inner), self.unit.keep(self.path(true)?))
            } else if text == "[" {
                let index = self.enclosed()?;
                self.expect("]")?;
                Form::Index(self.unit.keep([inner, index]))
            } else {
                let arguments = self.arguments()?;
                let constructs = matches!(inner.form, Form::Path(it) if it.as_word().is_some_and(builtin::is_type_name));
                arguments.iter().filter(|_| !constructs).for_each(|it| self.may_write(it));
                at = inner.at;
                Form::Call(self.unit.keep(inner), arguments)
            };
            inner = Expression { at, form };
        }
        Ok(inner)
    }
}

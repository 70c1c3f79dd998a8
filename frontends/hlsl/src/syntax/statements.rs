//! Statements.

use super::*;

impl<'a> Parser<'a> {
    pub(super) fn statement(&mut self) -> Result<Statement<'a>> {
        let (attributes, at) = (self.attributes()?, self.peek().at);
        let action = match self.ahead(0) {
            "{" => Action::Block(self.block()?),
            "if" => self.scoped(Self::choice)?,
            "for" | "while" | "do" => Action::Loop(self.unit.keep(self.scoped(Self::repetition)?)),
            "switch" => {
                self.advance();
                let (selector, (body, writes)) = (self.tested()?, self.watched(Self::block)?);
                Action::Switch { selector, body, writes }
            }
            "case" | "default" => {
                let value = (self.advance().text == "case").then(|| self.conditional());
                let value = value.transpose()?.map(|it| self.unit.keep(it));
                self.expect(":")?;
                Action::Label(value)
            }
            _ if self.starts_declaration() => Action::Declare(self.declaration_after(attributes)?),
            _ => self.simple_action()?,
        };
        Ok(Statement { at, attributes, action })
    }

    fn simple_action(&mut self) -> Result<Action<'a>> {
        let action = match () {
            () if self.is(";") => Action::Block(&[]),
            () if self.eat("break") => Action::Break,
            () if self.eat("continue") => Action::Continue,
            () if self.eat("discard") => Action::Discard,
            () if self.eat("return") => {
                let value = (!self.is(";")).then(|| self.expression()).transpose()?;
                Action::Return(value.map(|it| self.unit.keep(it)))
            }
            () => Action::Evaluate(self.unit.keep(self.expression()?)),
        };
        self.expect(";")?;
        Ok(action)
    }

    fn block(&mut self) -> Result<&'a [Statement<'a>]> {
        self.scoped(|this| this.braced(Self::statement))
    }

    fn substatement(&mut self) -> Result<Statement<'a>> {
        match self.is("{") {
            true => self.statement(),
            false => self.nested(|this| this.scoped(Self::statement)),
        }
    }

    fn condition(&mut self) -> Result<Condition<'a>> {
        if !self.starts_declaration() {
            return Ok(Condition::Value(self.unit.keep(self.expression()?)));
        }
        let (ty, name) = (self.type_name()?, self.name()?);
        let declarators = self.unit.list(&[self.declarator(Path::plain(name))?]);
        Ok(Condition::Declared(self.unit.keep(Variables { attributes: &[], ty, declarators })))
    }

    /// A condition in parentheses.
    fn tested(&mut self) -> Result<Condition<'a>> {
        self.expect("(")?;
        let condition = self.condition()?;
        self.expect(")").map(|()| condition)
    }

    fn choice(&mut self) -> Result<Action<'a>> {
        let ((arms, otherwise), writes) = self.watched(|this| {
            let mut arms = shale_define::List::new();
            while this.eat("if") {
                arms.push(Arm { condition: this.tested()?, body: this.substatement()? });
                if !this.eat("else") {
                    return Ok((this.unit.list(&arms), None));
                }
            }
            Ok((this.unit.list(&arms), Some(this.unit.keep(this.substatement()?))))
        })?;
        Ok(Action::If { arms, otherwise, writes })
    }

    fn repetition(&mut self) -> Result<Loop<'a>> {
        let keyword = self.advance().text;
        let start = (keyword == "for")
            .then(|| self.expect("(").and_then(|()| self.nested(Self::statement)));
        let start = start.transpose()?;
        let ((condition, step, body), writes) = self.watched(|this| match keyword {
            "while" => Ok((Some(this.tested()?), None, this.substatement()?)),
            "do" => {
                let body = this.substatement()?;
                this.expect("while")?;
                let condition = this.tested()?;
                this.expect(";").map(|()| (Some(condition), None, body))
            }
            _ => {
                let condition = (!this.is(";")).then(|| this.condition()).transpose()?;
                this.expect(";")?;
                let step = (!this.is(")")).then(|| this.expression()).transpose()?;
                this.expect(")")?;
                Ok((condition, step, this.substatement()?))
            }
        })?;
        Ok(Loop { start, condition, tests_last: keyword == "do", step, body, writes })
    }
}

//! Statements.

use shale_define::stock::func;
use shale_hlsl::Hint;

use super::{
    flow::{JoinId, Target},
    *,
};
use crate::{
    emit::declare::find,
    syntax::{Action, Arm, Attributes, Condition, Statement},
};

fn hint(attributes: Attributes, wanted: [Hint; 2]) -> Option<Hint> {
    wanted.into_iter().find(|hint| find(attributes, hint.word()).is_some())
}

impl<'a> Emitter<'a> {
    /// Goes on past those that are wrong.
    pub(in crate::emit) fn statements(&mut self, statements: &'a [Statement<'a>]) {
        statements.iter().for_each(|statement| self.statement(statement, Site::Function));
    }

    pub(super) fn statement(&mut self, statement: &'a Statement<'a>, site: Site) {
        // What cannot be reached is still checked.
        if !self.body.is_open {
            self.resume(self.body.add_block());
        }
        self.move_to(statement.at);
        _ = self.nested(|this| this.act(statement, site));
    }

    pub(super) fn substatement(&mut self, statement: &'a Statement<'a>) {
        match statement.action {
            Action::Block(inner) => self.scoped(|this| this.statements(inner)),
            _ => self.scoped(|this| this.statement(statement, Site::Function)),
        }
    }

    fn act(
        &mut self,
        &Statement { attributes, action, .. }: &'a Statement<'a>,
        site: Site,
    ) -> Result {
        if !matches!(action, Action::Declare(_)) {
            self.check_attributes(attributes)?;
        }
        let branching = hint(attributes, [Hint::Branch, Hint::Flatten]);
        match action {
            Action::Declare(declaration) => self.declare(declaration, site)?,
            Action::Evaluate(expression) => _ = self.evaluate(expression)?,
            Action::Block(inner) => self.scoped(|this| this.statements(inner)),
            Action::If { arms, otherwise, writes } => {
                self.scoped(|this| this.choose(arms, otherwise, writes, branching))?
            }
            Action::Loop(repeated) => {
                self.repeat_while(repeated, hint(attributes, [Hint::Unroll, Hint::Loop]), site)?
            }
            Action::Switch { selector, body, writes } => {
                self.scoped(|this| this.switch(selector, body, writes, branching))?
            }
            Action::Label(_) => {
                fail!(self, "a label cannot stand here, only in the braces of a switch")
            }
            Action::Break => self.leave(self.body.break_to, "'break' needs a loop or a switch")?,
            Action::Continue => self.leave(self.body.continue_to, "'continue' needs a loop")?,
            Action::Discard => self.discard(),
            Action::Return(value) => self.give_back(value)?,
        }
        Ok(())
    }

    pub(in crate::emit) fn discard(&self) {
        hlsl::Discard::build(&self.builder, !self.options.discard_demotes);
    }

    fn leave(&mut self, target: Option<JoinId>, otherwise: &str) -> Result {
        target.map(|join| self.jump(join)).ok_or_else(|| self.error(otherwise.into()))
    }

    fn give_back(&mut self, expression: Option<&'a Expression<'a>>) -> Result {
        let operand = match (expression, self.body.result) {
            (Some(expression), result) => self.initialize(result, expression)?,
            (None, Ty::Void) => Operand::VOID,
            (None, result) => fail!(self, "this must return a '{}'", self.show(result)),
        };
        let value = (operand.ty != Ty::Void).then(|| self.value(operand)).transpose()?;
        match self.body.exit {
            Some((exit, register)) => {
                value.inspect(|&value| self.body.registers[register] = value);
                self.jump(exit);
            }
            None => _ = func::Return::build(&self.builder, value.as_slice()),
        }
        self.body.is_open = false;
        Ok(())
    }

    pub(super) fn tested(&mut self, condition: Condition<'a>) -> Result<Operand<'a>> {
        match condition {
            Condition::Value(expression) => self.read(expression),
            Condition::Declared(variables) => {
                self.declare_variables(variables, Site::Cases)?;
                self.named(&variables.declarators[0].path).and_then(|it| self.load(it))
            }
        }
    }

    /// A wrong condition still lets what it guards be checked.
    pub(super) fn test(&mut self, condition: Condition<'a>) -> Result<Value<'a>> {
        let truth = self.tested(condition).and_then(|it| self.truth(it));
        self.value(truth.unwrap_or(self.constant(Ty::BOOL, &[1])))
    }

    fn choose(
        &mut self,
        arms: &'a [Arm<'a>],
        otherwise: Option<&'a Statement<'a>>,
        writes: Writes<'a>,
        hint: Option<Hint>,
    ) -> Result {
        let after = self.join(writes);
        for (index, arm) in arms.iter().enumerate() {
            let (condition, taken) = (self.scoped_test(arm.condition)?, self.body.add_block());
            let next =
                (index + 1 < arms.len() || otherwise.is_some()).then(|| self.body.add_block());
            self.branch(condition, taken, next.map_or(after.into(), Target::from))
                .set(hlsl::HINT, hint);
            let before = self.body.snapshot(after);
            self.resume(taken);
            self.substatement(&arm.body);
            if let Some(next) = next {
                self.jump(after);
                self.body.restore(after, &before);
                next.move_to_end(self.body.function.blocks());
                self.resume(next);
            }
        }
        otherwise.inspect(|it| self.substatement(it));
        self.meet(after);
        Ok(())
    }

    /// A variable that the condition declares stays in scope to the end of the statement.
    pub(super) fn scoped_test(&mut self, condition: Condition<'a>) -> Result<Value<'a>> {
        if let Condition::Declared(_) = condition {
            self.scope = self.scopes.add(self.scope);
        }
        self.test(condition)
    }
}

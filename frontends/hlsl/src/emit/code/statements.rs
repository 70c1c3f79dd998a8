//! Statements.

use rustc_hash::FxHashSet;
use shale_define::{
    Edge,
    stock::{cf, func},
};
use shale_hlsl::Hint;

use super::{
    flow::{JoinId, Target},
    *,
};
use crate::{
    emit::declare::find,
    syntax::{Action, Arm, Attributes, Condition, Loop, Statement},
};

fn hint(attributes: Attributes, wanted: [Hint; 2]) -> Option<Hint> {
    wanted.into_iter().find(|hint| find(attributes, hint.word()).is_some())
}

impl<'a> Emitter<'a> {
    /// Goes on past those that are wrong.
    pub(in crate::emit) fn statements(&mut self, statements: &'a [Statement<'a>]) {
        statements.iter().for_each(|statement| self.statement(statement, Site::Function));
    }

    fn statement(&mut self, statement: &'a Statement<'a>, site: Site) {
        // What cannot be reached is still checked.
        if !self.body.is_open {
            self.resume(self.body.add_block());
        }
        self.move_to(statement.at);
        _ = self.nested(|this| this.act(statement, site));
    }

    fn substatement(&mut self, statement: &'a Statement<'a>) {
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
            Action::Loop(repeated) => self.scoped(|this| {
                this.repeat_while(repeated, hint(attributes, [Hint::Unroll, Hint::Loop]))
            })?,
            Action::Switch { selector, body, writes } => {
                self.scoped(|this| this.switch(selector, body, writes, branching))?
            }
            Action::Label(_) => {
                fail!(self, "a label must stand directly in the braces of a switch")
            }
            Action::Break => self.leave(self.body.break_to, "'break' needs a loop or a switch")?,
            Action::Continue => self.leave(self.body.continue_to, "'continue' needs a loop")?,
            Action::Discard => _ = hlsl::Discard::build(&self.builder),
            Action::Return(value) => self.give_back(value)?,
        }
        Ok(())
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

    fn tested(&mut self, condition: Condition<'a>) -> Result<Operand<'a>> {
        match condition {
            Condition::Value(expression) => self.read(expression),
            Condition::Declared(variables) => {
                self.declare_variables(variables, Site::Cases)?;
                self.named(&variables.declarators[0].path).and_then(|it| self.load(it))
            }
        }
    }

    /// A wrong condition still lets what it guards be checked.
    fn test(&mut self, condition: Condition<'a>) -> Result<Value<'a>> {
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
            self.scope = self.scope_for(arm.condition);
            let (condition, taken) = (self.test(arm.condition)?, self.body.add_block());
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

    fn scope_for(&mut self, condition: Condition<'a>) -> ScopeId {
        if let Condition::Declared(_) = condition {
            self.scopes.add(self.scope)
        } else {
            self.scope
        }
    }

    fn repeat_while(&mut self, repeated: &'a Loop<'a>, hint: Option<Hint>) -> Result {
        repeated.start.as_ref().inspect(|start| self.statement(start, Site::Function));
        if !self.body.is_open {
            fail!(self, "a loop must start with a declaration or an expression");
        }
        let (after, header) = (self.join(repeated.writes), self.body.add_block());
        let (next, first) = (self.body.join_like(after), self.body.snapshot(after));
        let arguments = List::from_iter(
            first.iter().map(|it| header.add_argument(it.ty(), self.builder.location())),
        );
        cf::br(&self.builder, Edge::new(header, first));
        self.body.restore(after, &arguments);
        self.resume(header);
        self.body.loops.push((header, None));
        let outer = (self.body.break_to.replace(after), self.body.continue_to.replace(next));

        if let Some(condition) = repeated.condition.filter(|_| !repeated.tests_last) {
            let (condition, inside) = (self.test(condition)?, self.body.add_block());
            self.branch(condition, inside, after);
            self.resume(inside);
        }
        self.substatement(&repeated.body);
        self.meet(next);
        if self.body.is_open {
            repeated.step.as_ref().inspect(|step| _ = self.evaluate(step));
            let condition = repeated
                .condition
                .filter(|_| repeated.tests_last)
                .map(|it| self.test(it))
                .transpose()?;
            let again = Edge::new(header, self.body.snapshot(after));
            let branch = match condition {
                Some(condition) => self.branch(condition, header, after),
                None => self.terminate(&[header.into()], |builder, _| cf::br(builder, header)),
            };
            branch.set_edge(0, &again);
            branch.set(hlsl::HINT, hint);
        }

        (self.body.break_to, self.body.continue_to) = outer;
        self.body.loops.pop();
        self.meet(after);
        Ok(())
    }

    fn switch(
        &mut self,
        selector: Condition<'a>,
        body: &'a [Statement<'a>],
        writes: Writes<'a>,
        hint: Option<Hint>,
    ) -> Result {
        let selector = self.tested(selector).and_then(|it| self.concrete(it))?;
        let scalar = match self.numeric(selector)? {
            Numeric { scalar, .. } if scalar.bits() == 64 && scalar.is_integer() => scalar,
            Numeric { scalar: Scalar::U32, .. } => Scalar::U32,
            _ => Scalar::I32,
        };
        let selector = self.convert(selector, Ty::scalar(scalar)).and_then(|it| self.value(it))?;
        let (after, head) = (self.join(writes), self.body.block);
        let before = self.body.snapshot(after);
        // A case may name a constant that the body declares, so the branch is built last. Until
        // then an edge from a stand-in brings each label the values from before the switch.
        let (mut cases, mut seen, mut default, mut stand_ins) =
            (Vec::new(), FxHashSet::default(), None, Vec::new());
        let outer = self.body.break_to.replace(after);
        self.body.is_open = false;
        let mut label = None;
        for statement in body {
            let Action::Label(value) = statement.action else {
                label = None;
                self.statement(statement, Site::Cases);
                continue;
            };
            let index = *label.get_or_insert_with(|| {
                stand_ins.push(self.enter_from_outside(after, &before));
                stand_ins.len() - 1
            });
            self.at = statement.at;
            match value.map(|it| self.constant_as(it, scalar)) {
                Some(Ok(value)) if seen.insert(value) => cases.push((value, index)),
                None if default.replace(index).is_none() => {}
                Some(Err(Reported)) => {}
                _ => _ = self.error("the switch has this label already".into()),
            }
        }
        self.body.break_to = outer;
        if default.is_none() {
            self.jump(after);
            stand_ins.push(self.enter_from_outside(after, &before));
        }
        self.meet(after);

        let edge = |index: usize| stand_ins[index].edge(0);
        let edges = Vec::from_iter(
            [default.unwrap_or(stand_ins.len() - 1)]
                .into_iter()
                .chain(cases.iter().map(|it| it.1))
                .map(edge),
        );
        let values = Vec::from_iter(cases.iter().map(|it| it.0));
        cf::switch(&Builder::at_end(head, selector.location()), selector, &values, &edges)
            .set(hlsl::HINT, hint);
        stand_ins.into_iter().filter_map(Op::block).for_each(Block::erase);
        Ok(())
    }

    /// Starts a block that the present one falls into, and gives another branch to it, which brings
    /// `values` for the registers of `like`.
    fn enter_from_outside(&mut self, like: JoinId, values: &[Value<'a>]) -> Op<'a> {
        let label = self.body.join_like(like);
        self.jump(label);
        self.resume(self.body.add_block());
        self.body.restore(label, values);
        let branch =
            self.terminate(&[label.into()], |builder, edges| cf::br(builder, edges[0].clone()));
        self.meet(label);
        branch
    }
}

//! Loops.

use shale_define::{Edge, stock::cf};
use shale_hlsl::Hint;

use super::{flow::JoinId, *};
use crate::syntax::{Action, Condition, Loop, Statement, Variables};

/// The most iterations of a loop that are written out.
const LONGEST_UNROLLED: usize = 256;

/// Drivers unroll well by themselves. But a sample's offset must be a constant before they see it,
/// and often comes from the counter of an `[unroll]` loop. Such a shader is emitted a second time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unrolling {
    Off,
    Wanted,
    On,
}

impl<'a> Emitter<'a> {
    pub(super) fn repeat_while(&mut self, repeated: &'a Loop<'a>, hint: Option<Hint>) -> Result {
        repeated.start.as_ref().inspect(|start| self.statement(start, Site::Function));
        if !self.body.is_open {
            fail!(self, "a loop must start with a declaration or an expression");
        }
        let (after, outer) =
            (self.join(repeated.writes), (self.body.break_to, self.body.continue_to));
        self.body.break_to = Some(after);
        // The copies keep their tests and the loop still follows them, so a wrong count does no harm.
        if self.unrolling == Unrolling::On && hint == Some(Hint::Unroll) {
            for _ in 0..self.unit.attempt(|| self.iterations(repeated)).unwrap_or(0) {
                self.spend(64)?;
                self.iteration(repeated, after)?;
            }
        }
        if self.body.is_open {
            self.cycle(repeated, after, hint)?;
        }
        (self.body.break_to, self.body.continue_to) = outer;
        self.meet(after);
        Ok(())
    }

    fn cycle(&mut self, repeated: &'a Loop<'a>, after: JoinId, hint: Option<Hint>) -> Result {
        let (header, first) = (self.body.add_block(), self.body.snapshot(after));
        let arguments = List::from_iter(
            first.iter().map(|it| header.add_argument(it.ty(), self.builder.location())),
        );
        cf::br(&self.builder, Edge::new(header, first));
        self.body.restore(after, &arguments);
        self.resume(header);
        self.body.loops.push((header, None));
        self.iteration(repeated, after)?;
        if self.body.is_open {
            let condition = repeated.condition.filter(|_| repeated.tests_last);
            let branch = match condition.map(|it| self.test(it)).transpose()? {
                Some(condition) => self.branch(condition, header, after),
                None => self.terminate(&[header.into()], |builder, _| cf::br(builder, header)),
            };
            branch.set_edge(0, &Edge::new(header, self.body.snapshot(after)));
            branch.set(hlsl::HINT, hint);
        }
        self.body.loops.pop();
        Ok(())
    }

    /// The test at the top, the body and the step.
    fn iteration(&mut self, repeated: &'a Loop<'a>, after: JoinId) -> Result {
        if !self.body.is_open {
            return Ok(());
        }
        let next = self.body.join_like(after);
        self.body.continue_to = Some(next);
        if let Some(condition) = repeated.condition.filter(|_| !repeated.tests_last) {
            let (condition, inside) = (self.scoped_test(condition)?, self.body.add_block());
            self.branch(condition, inside, after);
            self.resume(inside);
        }
        self.substatement(&repeated.body);
        self.meet(next);
        repeated
            .step
            .as_ref()
            .filter(|_| self.body.is_open)
            .inspect(|step| _ = self.evaluate(step));
        Ok(())
    }

    /// How often a `for` is tested whose one counter goes from constant to constant.
    fn iterations(&mut self, repeated: &'a Loop<'a>) -> Result<usize> {
        let Loop {
            start:
                Some(Statement {
                    action:
                        Action::Declare(Declaration::Variables(Variables {
                            declarators: [counter],
                            ..
                        })),
                    ..
                }),
            condition: Some(Condition::Value(condition)),
            step: Some(step),
            writes,
            ..
        } = repeated
        else {
            return Ok(0);
        };
        let (operator, amount) = match step.form {
            Form::Step { operator, .. } => (operator, self.integer(1)),
            Form::Assign(Some(operator), [_, amount]) => {
                (operator, self.unevaluated(amount, writes)?)
            }
            _ => return Ok(0),
        };
        let (ty, scope) = (self.named(&counter.path)?.ty, self.scopes.add(self.scope));
        let mut value = self.unevaluated(counter.initializer.as_ref().ok_or(Reported)?, writes)?;
        for count in 0..=LONGEST_UNROLLED {
            if value.numbers().is_none() || amount.numbers().is_none() {
                break;
            }
            value = self.cast(value, ty)?;
            self.scopes.set(scope, counter.path.name().text, Entity::Value(value));
            match self.within(scope, |this| this.unevaluated(condition, writes))?.numbers() {
                Some([0]) => return Ok(count + 1),
                Some(_) => value = self.binary(operator, value, amount)?,
                None => break,
            }
        }
        Ok(0)
    }
}

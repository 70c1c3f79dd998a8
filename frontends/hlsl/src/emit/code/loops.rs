//! Loops.

use shale_define::{Edge, stock::cf};
use shale_hlsl::Hint;

use super::{flow::JoinId, *};
use crate::{
    Version,
    syntax::{Action, Loop},
};

impl<'a> Emitter<'a> {
    pub(super) fn repeat_while(
        &mut self,
        repeated: &'a Loop<'a>,
        hint: Option<Hint>,
        site: Site,
    ) -> Result {
        let outer = self.scope;
        self.scoped(|this| {
            this.start_loop(repeated, outer, site)?;
            this.repeat_started(repeated, hint)
        })
    }

    /// Before HLSL 2021 a counter outlives its loop, and replaces a variable of the same name.
    fn start_loop(&mut self, repeated: &'a Loop<'a>, outer: ScopeId, site: Site) -> Result {
        let Some(start) = &repeated.start else { return Ok(()) };
        let outlives = self.options.version < Version::V2021;
        self.statement(start, if outlives { site } else { Site::Function });
        if let Action::Declare(Declaration::Variables(variables)) = start.action
            && outlives
        {
            for name in variables.declarators.iter().map(|it| it.path.name().text) {
                self.scopes
                    .own(self.scope, name)
                    .inspect(|&it| _ = self.scopes.set(outer, name, it));
            }
        }
        if !self.body.is_open {
            fail!(self, "a loop must start with a declaration or an expression");
        }
        Ok(())
    }

    fn repeat_started(&mut self, repeated: &'a Loop<'a>, hint: Option<Hint>) -> Result {
        let (after, outer) =
            (self.join(repeated.writes), (self.body.break_to, self.body.continue_to));
        self.body.break_to = Some(after);
        self.cycle(repeated, after, hint)?;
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
}

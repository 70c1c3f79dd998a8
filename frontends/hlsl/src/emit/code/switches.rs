//! `switch`.
//!
//! A case may name a constant that the body declares, so the branch is built last. Until then a
//! stand-in branch brings each label the values from before the switch.

use rustc_hash::FxHashSet;
use shale_define::stock::cf;
use shale_hlsl::Hint;

use super::{
    flow::{JoinId, Snapshot},
    *,
};
use crate::syntax::{Action, Condition, Statement};

struct Switch<'a> {
    scalar: Scalar,
    after: JoinId,
    before: Snapshot<'a>,
    /// Each value, with its stand-in.
    cases: Vec<(u64, Op<'a>)>,
    seen: FxHashSet<u64>,
    default: Option<Op<'a>>,
    stand_ins: Vec<Op<'a>>,
}

fn has_label(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement.action {
        Action::Block(inner) => has_label(inner),
        action => matches!(action, Action::Label(_)),
    })
}

impl<'a> Emitter<'a> {
    pub(super) fn switch(
        &mut self,
        selector: Condition<'a>,
        body: &'a [Statement<'a>],
        writes: Writes<'a>,
        hint: Option<Hint>,
    ) -> Result {
        let selector = self.tested(selector).and_then(|it| self.concrete(it))?;
        let scalar = match self.numeric(selector)?.scalar {
            scalar @ (Scalar::U32 | Scalar::I64 | Scalar::U64) => scalar,
            _ => Scalar::I32,
        };
        let selector = self.convert(selector, Ty::scalar(scalar)).and_then(|it| self.value(it))?;
        let (after, head) =
            (self.join(writes), Builder::at_end(self.body.block, self.builder.location()));
        let (before, (cases, seen, default, stand_ins)) =
            (self.body.snapshot(after), Default::default());
        let mut switch = Switch { scalar, after, before, cases, seen, default, stand_ins };
        let outer = self.body.break_to.replace(after);
        self.body.is_open = false;
        self.cases(body, &mut switch);
        self.body.break_to = outer;
        let default = switch.default.unwrap_or_else(|| {
            self.jump(after);
            self.enter_label(&mut switch)
        });
        self.meet(after);

        let (values, targets): (Vec<_>, Vec<_>) = switch.cases.into_iter().unzip();
        let edges = Vec::from_iter([default].into_iter().chain(targets).map(|it| it.edge(0)));
        cf::switch(&head, selector, &values, &edges).set(hlsl::HINT, hint);
        switch.stand_ins.into_iter().filter_map(Op::block).for_each(Block::erase);
        Ok(())
    }

    fn cases(&mut self, statements: &'a [Statement<'a>], switch: &mut Switch<'a>) {
        // Labels in a row share their block.
        let mut row = None;
        for statement in statements {
            match statement.action {
                Action::Label(value) => {
                    let stand_in = *row.get_or_insert_with(|| self.enter_label(switch));
                    self.at = statement.at;
                    match value.map(|it| self.constant_as(it, switch.scalar)) {
                        Some(Ok(value)) if switch.seen.insert(value) => {
                            switch.cases.push((value, stand_in))
                        }
                        None if switch.default.replace(stand_in).is_none() => {}
                        Some(Err(Reported)) => {}
                        _ => _ = self.error("the switch has this label already".into()),
                    }
                    continue;
                }
                Action::Block(inner) if has_label(inner) => {
                    self.scoped(|this| this.cases(inner, switch))
                }
                _ => self.statement(statement, Site::Cases),
            }
            row = None;
        }
    }

    /// Starts a block that the present one falls into, and gives its stand-in.
    fn enter_label(&mut self, switch: &mut Switch<'a>) -> Op<'a> {
        let label = self.body.join_like(switch.after);
        self.jump(label);
        self.resume(self.body.add_block());
        self.body.restore(label, &switch.before);
        let stand_in =
            self.terminate(&[label.into()], |builder, to| cf::br(builder, to[0].clone()));
        self.meet(label);
        switch.stand_ins.push(stand_in);
        stand_in
    }
}

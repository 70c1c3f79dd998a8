//! Expressions that may skip an operand: `&&`, `||` and `?:`.

use super::*;
use crate::{Version, syntax::Link};

/// How large an operand may be, and still be evaluated to save a branch.
const CHEAP: u32 = 8;

/// Whether evaluating it has no effect and cannot fail, unless an operator is overloaded.
fn is_cheap(expression: &Expression, budget: &mut u32) -> bool {
    let Some(left) = budget.checked_sub(1) else { return false };
    *budget = left;
    match expression.form {
        Form::Literal(_) | Form::Path(_) => true,
        Form::Unary(_, inner) | Form::Member(inner, _) | Form::Cast(_, inner) => {
            is_cheap(inner, budget)
        }
        Form::Chain(first, links) => {
            let divides = |link: &Link| matches!(link.operator, Binary::Divide | Binary::Remainder);
            is_cheap(first, budget)
                && links.iter().all(|it| !divides(it) && is_cheap(&it.operand, budget))
        }
        _ => false,
    }
}

impl<'a> Emitter<'a> {
    pub(super) fn short_circuits(&self) -> bool {
        self.options.version >= Version::V2021
    }

    fn is_cheap(&self, expression: &Expression) -> bool {
        !self.functions.has_operators && is_cheap(expression, &mut { CHEAP })
    }

    /// One bool.
    pub(super) fn truth(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        if operand.ty.numeric().is_some_and(|it| it.shape.count() > 1) {
            let ty = self.show(operand.ty);
            fail!(
                self,
                "a condition must be a scalar, not '{ty}'; use any, all, and, or or select"
            );
        }
        self.convert(operand, Ty::BOOL)
    }

    /// Checks an expression in code that never runs.
    pub(in crate::emit) fn unevaluated(
        &mut self,
        expression: &'a Expression<'a>,
        writes: Writes<'a>,
    ) -> Result<Operand<'a>> {
        let (block, written) = (self.body.block, self.join(writes));
        let before = self.body.snapshot(written);
        let (scratch, at) = (self.body.add_block(), self.at);
        self.resume(scratch);
        let operand = self.evaluate(expression);
        let added = Vec::from_iter(std::iter::successors(Some(scratch), |block| block.next()));
        added.into_iter().rev().for_each(Block::erase);
        self.body.restore(written, &before);
        self.at = at;
        self.resume(block);
        operand
    }

    pub(super) fn logical(&mut self, left: Operand<'a>, link: &'a Link<'a>) -> Result<Operand<'a>> {
        self.at = link.at;
        let (left, settles) = (self.truth(left)?, u64::from(link.operator == Binary::LogicalOr));
        if left.numbers() == Some(&[settles]) {
            return self.unevaluated(&link.operand, link.writes).map(|_| left);
        } else if left.numbers().is_some() || self.is_cheap(&link.operand) {
            let right = self.read(&link.operand).and_then(|it| self.truth(it))?;
            return self.binary(link.operator, left, right);
        }
        let (condition, after, further) =
            (self.value(left)?, self.join(link.writes), self.body.add_block());
        let result = self.body.add_register(condition);
        self.body.carry(after, result);
        match link.operator {
            Binary::LogicalOr => self.branch(condition, after, further),
            _ => self.branch(condition, further, after),
        };
        self.resume(further);
        let right = self.read(&link.operand).and_then(|it| self.truth(it))?;
        self.body.registers[result] = self.value(right)?;
        self.meet(after);
        Ok(Operand::of(Ty::BOOL, self.body.registers[result]))
    }

    pub(super) fn conditional(
        &mut self,
        condition: &'a Expression<'a>,
        arms: &'a [Expression<'a>; 2],
        writes: Writes<'a>,
        at: At,
    ) -> Result<Operand<'a>> {
        let mut condition = self.read(condition)?;
        if self.short_circuits() {
            condition = self.truth(condition)?;
        }
        let is_eager = !self.short_circuits() || arms.iter().all(|it| self.is_cheap(it));
        let [one, other] = match condition.numbers() {
            _ if is_eager => [self.read(&arms[0])?, self.read(&arms[1])?],
            Some([0]) => [self.unevaluated(&arms[0], writes)?, self.read(&arms[1])?],
            Some(_) => [self.read(&arms[0])?, self.unevaluated(&arms[1], writes)?],
            None => return self.branch_between(condition, arms, writes, at, &Self::read),
        };
        self.at = at;
        if (one.ty, other.ty) == (Ty::Void, Ty::Void) {
            Ok(one)
        } else {
            self.select(condition, one, other)
        }
    }

    /// Each arm's block stays open until the other's type is known.
    pub(super) fn branch_between(
        &mut self,
        condition: Operand<'a>,
        arms: &'a [Expression<'a>; 2],
        writes: Writes<'a>,
        at: At,
        work: &dyn Fn(&mut Self, &'a Expression<'a>) -> Result<Operand<'a>>,
    ) -> Result<Operand<'a>> {
        let (condition, after) = (self.value(condition)?, self.join(writes));
        let (starts, before) =
            ([self.body.add_block(), self.body.add_block()], self.body.snapshot(after));
        self.branch(condition, starts[0], starts[1]);
        let mut ends = List::new();
        for (start, arm) in starts.into_iter().zip(arms) {
            self.resume(start);
            self.body.restore(after, &before);
            ends.push((work(self, arm)?, self.body.block, self.body.snapshot(after)));
        }
        self.at = at;
        let (ty, result) =
            (self.either_type(ends[0].0, ends[1].0)?, self.body.add_register(condition));
        self.body.carry(after, result);
        for (operand, block, values) in ends {
            self.resume(block);
            self.body.restore(after, &values);
            if ty != Ty::Void {
                self.body.registers[result] =
                    self.convert(operand, ty).and_then(|it| self.value(it))?;
            }
            self.jump(after);
        }
        self.meet(after);
        Ok(if ty == Ty::Void {
            Operand::VOID
        } else {
            Operand::of(ty, self.body.registers[result])
        })
    }
}

//! Expressions.

use shale_hlsl::{
    Packing,
    layout::{Layouts, Memory},
};

use super::*;
use crate::syntax::{Argument, Link, TypeName, Unary};

impl<'a> Emitter<'a> {
    /// May give a place, which is not read yet.
    pub(in crate::emit) fn evaluate(
        &mut self,
        expression: &'a Expression<'a>,
    ) -> Result<Operand<'a>> {
        let at = expression.at;
        self.at = at;
        self.nested(|this| match expression.form {
            Form::Literal(literal) => Ok(this.literal(literal)),
            Form::Text(text) => Ok(Operand::new(Ty::Text, Held::Text(text))),
            Form::Path(path) => this.named(path),
            Form::This => this.body.this.ok_or_else(|| this.error("'this' needs a method".into())),
            Form::Unary(operator, operand) => this.prefixed(operator, operand, at),
            Form::Step { operator, target, is_postfix } => this.step(operator, target, is_postfix),
            Form::Chain(first, links) => this.chain(first, links),
            Form::Assign(operator, sides) => this.assign(operator, sides, at),
            Form::Conditional { condition, arms, writes } => {
                this.conditional(condition, arms, writes, at)
            }
            Form::Sequence(all) => all.iter().try_fold(Operand::VOID, |_, it| this.evaluate(it)),
            Form::Cast(ty, operand) => this.explicit_cast(ty, operand, at),
            Form::Call(callee, arguments) => this.call(callee, arguments),
            Form::Member(whole, member) => {
                this.evaluate(whole).and_then(|it| this.member(it, member))
            }
            Form::Index(sides) => this.subscript(sides, at),
            Form::SizeOf(argument, writes) => this.size_of(argument, writes),
            Form::List(_) => fail!(this, "a list in braces can only be an initializer"),
        })
    }

    /// Gives a constant or a value.
    pub(in crate::emit) fn read(&mut self, expression: &'a Expression<'a>) -> Result<Operand<'a>> {
        let operand = self.evaluate(expression)?;
        self.load(operand)
    }

    pub(super) fn named(&mut self, path: &Path<'a>) -> Result<Operand<'a>> {
        match self.resolve(path)? {
            Some(entity) => self.operand_of(entity, path.name()),
            None => self.library_constant(path).ok_or_else(|| self.unknown(path.name(), "name")),
        }
    }

    pub(in crate::emit) fn operand_of(
        &mut self,
        entity: Entity<'a>,
        name: Name<'a>,
    ) -> Result<Operand<'a>> {
        match (entity, self.body.this) {
            (Entity::Value(operand), _) => self.open(operand),
            (Entity::Local(operand, function), _) if function == *self.body.function => Ok(operand),
            (Entity::Local(..), _) => fail!(self, "'{}' belongs to another function", name.text),
            (Entity::Field(owner, index), Some(this)) => self.field(this, owner, index),
            (Entity::Field(..), None) => fail!(self, "the member '{}' needs an object", name.text),
            (Entity::Broken, _) => Err(Reported),
            _ => fail!(self, "'{}' is not a value", name.text),
        }
    }

    /// The value of an initializer, as a `ty`.
    pub(in crate::emit) fn initialize(
        &mut self,
        ty: Ty<'a>,
        initializer: &'a Expression<'a>,
    ) -> Result<Operand<'a>> {
        if let Form::List(_) = initializer.form {
            let mut items = Vec::new();
            self.gather_items(initializer, &mut items)?;
            self.at = initializer.at;
            return self.fill(ty, items);
        }
        let operand = self.evaluate(initializer)?;
        self.at = initializer.at;
        match (ty, operand.ty) {
            (Ty::Array(element, 0), Ty::Array(_, length)) => {
                self.convert(operand, Ty::Array(element, length))
            }
            _ => self.convert(operand, ty),
        }
    }

    /// Inner braces mean nothing.
    pub(super) fn gather_items(
        &mut self,
        expression: &'a Expression<'a>,
        items: &mut Vec<Operand<'a>>,
    ) -> Result {
        if let Form::List(inner) = expression.form {
            return inner.iter().try_for_each(|it| self.gather_items(it, items));
        }
        let item = self.evaluate(expression)?;
        let item = self.unwrap_contents(item)?;
        items.push(self.load(item)?);
        Ok(())
    }

    fn prefixed(
        &mut self,
        operator: Unary,
        operand: &'a Expression<'a>,
        at: At,
    ) -> Result<Operand<'a>> {
        let operand = self.evaluate(operand)?;
        self.at = at;
        match operand.ty {
            Ty::Struct(_) => self.call_operator(operator.sign(), &[operand]),
            Ty::Pointer(..) if operator.sign() == "!" => {
                self.cast(operand, Ty::BOOL).and_then(|it| self.unary(operator, it))
            }
            _ => self.unary(operator, operand),
        }
    }

    fn chain(&mut self, first: &'a Expression<'a>, links: &'a [Link<'a>]) -> Result<Operand<'a>> {
        links.iter().try_fold(self.evaluate(first)?, |left, link| {
            let left = if left.ty.numeric().is_some() { self.load(left)? } else { left };
            if link.operator.is_logical() && self.short_circuits() && left.ty.numeric().is_some() {
                return self.logical(left, link);
            }
            let right = self.evaluate(&link.operand)?;
            self.at = link.at;
            self.operate(link.operator, left, right)
        })
    }

    fn operate(
        &mut self,
        operator: Binary,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> Result<Operand<'a>> {
        match (left.ty, right.ty) {
            (Ty::Struct(_), _) | (_, Ty::Struct(_)) => {
                self.call_operator(operator.sign(), &[left, right])
            }
            _ => self.binary(operator, left, right),
        }
    }

    fn step(
        &mut self,
        operator: Binary,
        target: &'a Expression<'a>,
        is_postfix: bool,
    ) -> Result<Operand<'a>> {
        let place = self.evaluate(target)?;
        let old = self.load(place)?;
        let new =
            self.binary(operator, old, self.integer(1)).and_then(|it| self.cast(it, place.ty))?;
        self.store(place, new)?;
        Ok(if is_postfix { old } else { place })
    }

    /// As in DXC, the right side comes first.
    fn assign(
        &mut self,
        operator: Option<Binary>,
        [target, source]: &'a [Expression<'a>; 2],
        at: At,
    ) -> Result<Operand<'a>> {
        let new = self.read(source)?;
        self.assign_to(target, operator, new, at)
    }

    fn assign_to(
        &mut self,
        target: &'a Expression<'a>,
        operator: Option<Binary>,
        mut new: Operand<'a>,
        at: At,
    ) -> Result<Operand<'a>> {
        if let Form::Conditional { condition, arms, writes } = target.form {
            let condition = self.read(condition).and_then(|it| self.truth(it))?;
            return self.branch_between(condition, arms, writes, at, &|this, arm| {
                this.assign_to(arm, operator, new, at).and_then(|it| this.load(it))
            });
        }
        let place = self.evaluate(target)?;
        self.at = at;
        if let Some(operator) = operator {
            new = self.operate(operator, place, new)?;
        }
        let new = self.convert(new, place.ty)?;
        self.at = target.at;
        self.store(place, new)?;
        // Reading memory again could give what another invocation wrote.
        Ok(if matches!(place.held, Held::Register(_) | Held::Memory(_, Storage::Local)) {
            place
        } else {
            new
        })
    }

    fn explicit_cast(
        &mut self,
        ty: &TypeName<'a>,
        operand: &'a Expression<'a>,
        at: At,
    ) -> Result<Operand<'a>> {
        let (ty, operand) = (self.ty(ty)?.0, self.evaluate(operand)?);
        self.at = at;
        match (operand.ty, ty) {
            // These casts leave a place a place.
            (from, to) if from == to && operand.is_place() => Ok(operand),
            (Ty::Struct(derived), Ty::Struct(base)) if self.derives(derived, base) => {
                self.upcast(operand, ty)
            }
            _ => self.cast(operand, ty),
        }
    }

    fn size_of(&mut self, argument: &'a Argument<'a>, writes: Writes<'a>) -> Result<Operand<'a>> {
        let ty = match argument {
            Argument::Type(name) => match self.value_named(name)? {
                Some(operand) => operand.ty,
                None => self.ty(name)?.0,
            },
            Argument::Value(expression) => self.unevaluated(expression, writes)?.ty,
        };
        self.require_data(ty)?;
        let layout = Layouts::new(Packing::Scalar, Memory::Storage)
            .of(self.memory_type(ty.concrete(), false));
        Ok(self.constant(Ty::UINT, &[layout.map_err(|why| self.error(why))?.size.into()]))
    }
}

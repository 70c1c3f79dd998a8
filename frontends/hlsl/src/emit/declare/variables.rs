//! Locals, statics and other variables that are not in a buffer.

use shale_define::{Attribute, SymbolName};
use shale_hlsl::Space;

use super::*;
use crate::{emit::values::Global, syntax::Base};

impl<'a> Emitter<'a> {
    pub(in crate::emit) fn declare_variables(
        &mut self,
        variables: &'a Variables<'a>,
        site: Site,
    ) -> Result {
        let &Variables { attributes, ty: name, declarators } = variables;
        let base = self.check_attributes(attributes).and_then(|()| match name.base {
            Base::Auto => Ok((None, name.modifiers)),
            _ => self.ty(&name).map(|(ty, modifiers)| (Some(ty), modifiers)),
        });
        if let (Site::Struct(id), Ok((Some(Ty::Struct(inner)), _)), []) = (site, base, declarators)
            && matches!(name.base, Base::Struct(it) if it.path.name().text.is_empty())
        {
            return self.declare_nameless_field(id, inner);
        }
        let mut outcome = base.map(drop);
        for declarator in declarators {
            let scope = self.qualifying_scope(&declarator.path)?;
            let name = declarator.path.name();
            let entity = self.within(scope.unwrap_or(self.scope), |this| {
                let (ty, mut modifiers) = base?;
                // Only a static member can be defined from outside.
                modifiers.set(
                    Modifiers::STATIC,
                    modifiers.contains(Modifiers::STATIC) || scope.is_some(),
                );
                this.at = name.at;
                this.declare_variable(
                    ty,
                    Declared { ty: Ty::Void, modifiers, attributes, declarator },
                    site,
                )
            });
            match scope {
                Some(scope) => {
                    _ = self.scopes.set(scope, name.text, entity.unwrap_or(Entity::Broken))
                }
                None => self.bind(name, entity.unwrap_or(Entity::Broken))?,
            }
            outcome = outcome.and(entity.map(drop));
        }
        outcome
    }

    /// `base` is `None` for `auto`.
    fn declare_variable(
        &mut self,
        base: Option<Ty<'a>>,
        mut declared: Declared<'a>,
        site: Site,
    ) -> Result<Entity<'a>> {
        let Declared { modifiers, declarator, attributes, .. } = declared;
        let ty = base.map(|ty| self.with_dimensions(ty, declarator.dimensions)).transpose()?;
        (declared.ty, self.at) = (ty.unwrap_or(Ty::Void), declared.name().at);
        self.is_precise |= modifiers.contains(Modifiers::PRECISE);
        let is_local = matches!(site, Site::Function | Site::Cases);
        Ok(Entity::Value(match site {
            _ if modifiers.contains(Modifiers::TYPEDEF) => {
                return Ok(Entity::Type(declared.ty, modifiers & Modifiers::ORDER));
            }
            _ if ty == Some(Ty::Text) => match &declarator.initializer {
                Some(Expression { form: syntax::Form::Text(text), .. }) => {
                    Operand::new(Ty::Text, Held::Text(text))
                }
                _ => fail!(self, "a string needs a literal as its initializer"),
            },
            _ if modifiers.contains(Modifiers::GROUP_SHARED) => {
                self.require_data(declared.ty)?;
                self.global(Space::GroupShared, declared, None)
            }
            _ if find(attributes, "constant_id").is_some() => self.spec_constant(declared)?,
            _ if modifiers.contains(Modifiers::STATIC) && is_local => {
                self.static_local(ty, declared)?
            }
            _ if modifiers.contains(Modifiers::STATIC) => {
                self.in_initializer(|this| this.static_variable(ty, declared))?
            }
            Site::Struct(id) => return self.declare_field(id, declared),
            Site::Global | Site::Block(_) => self.declare_uniform(declared, site)?,
            Site::Function | Site::Cases => {
                let first = self.first_value(ty, declarator)?;
                let ty = first.map_or(declared.ty, |it| it.ty);
                match self.local(Declared { ty, ..declared }, first, site == Site::Cases)? {
                    constant @ Operand { held: Held::Constant(_), .. } => constant,
                    local => return Ok(Entity::Local(local, *self.body.function)),
                }
            }
        }))
    }

    /// The initializer, which also tells the type of an `auto` and the length of a `[]`.
    fn first_value(
        &mut self,
        ty: Option<Ty<'a>>,
        declarator: &'a Declarator<'a>,
    ) -> Result<Option<Operand<'a>>> {
        let value = match (&declarator.initializer, ty) {
            (Some(initializer), Some(ty)) => self.initialize(ty, initializer)?,
            (Some(initializer), None) => self.read(initializer).and_then(|it| self.concrete(it))?,
            (None, Some(ty)) => return self.require_complete(ty).map(|()| None),
            (None, None) => fail!(self, "'auto' needs an initializer"),
        };
        self.require_complete(value.ty).map(|()| Some(value))
    }

    /// A local or a parameter. A scalar or a vector needs no memory.
    pub(in crate::emit) fn local(
        &mut self,
        declared: Declared<'a>,
        first: Option<Operand<'a>>,
        needs_memory: bool,
    ) -> Result<Operand<'a>> {
        let (ty, is_const) = (declared.ty, declared.modifiers.contains(Modifiers::CONST));
        let is_small = ty.numeric().is_some_and(|it| !it.shape.is_matrix()) && !needs_memory;
        let held = match first {
            Some(constant @ Operand { held: Held::Constant(_), .. }) if is_const => {
                return Ok(constant);
            }
            _ if is_small => {
                let first = first.map_or_else(|| self.zero(ty), Ok)?;
                let value = self.value(first)?;
                Held::Register(self.body.add_register(value))
            }
            _ => {
                let place = self.temporary(ty, declared.name().text);
                first.map_or(Ok(()), |first| self.store(place, first))?;
                place.held
            }
        };
        Ok(Operand { ty, held, is_const })
    }

    fn global(
        &mut self,
        space: Space,
        declared: Declared<'a>,
        initial: Option<Attribute<'a>>,
    ) -> Operand<'a> {
        self.at = declared.name().at;
        let (symbol, ty) = (self.fresh(declared.name().text), self.memory_type(declared.ty, false));
        hlsl::Global::declare(&self.module_builder(), space, symbol, ty).set_initial(initial);
        let storage = if space == Space::GroupShared { Storage::Shared } else { Storage::Static };
        Operand {
            ty: declared.ty,
            held: Held::Global(self.unit.keep(Global::Variable(symbol, storage))),
            is_const: declared.modifiers.contains(Modifiers::CONST),
        }
    }

    /// Statics start as zero, if nothing else is said.
    fn static_variable(
        &mut self,
        ty: Option<Ty<'a>>,
        mut declared: Declared<'a>,
    ) -> Result<Operand<'a>> {
        self.move_to(declared.name().at);
        let mut first = self.first_value(ty, declared.declarator)?;
        declared.ty = first.map_or(declared.ty, |it| it.ty);
        // No constant is a handle or a pointer, so what holds one is zeroed by code.
        let ir = self.value_type(declared.ty);
        let is_plain = !hlsl::holds_reference(ir) && !hlsl::holds_device_pointer(ir);
        if first.is_none() && !is_plain && declared.ty.innermost().object().is_none() {
            first = Some(self.zero(declared.ty)?);
        }
        let initial = match first.map(|it| (it, it.held)) {
            Some((constant, Held::Constant(_)))
                if declared.modifiers.contains(Modifiers::CONST) =>
            {
                return Ok(constant);
            }
            Some((_, Held::Constant(numbers))) => Some(self.attribute(declared.ty, numbers)),
            Some(_) => None,
            None => hlsl::Constant::zero(ir).filter(|_| is_plain),
        };
        let global = self.global(Space::Static, declared, initial);
        if let Some(first) = first.filter(|_| initial.is_none()) {
            let place = self.open(Operand { is_const: false, ..global })?;
            self.store(place, first)?;
        }
        Ok(global)
    }

    /// Its initializer runs when control first passes it.
    fn static_local(&mut self, ty: Option<Ty<'a>>, declared: Declared<'a>) -> Result<Operand<'a>> {
        let (before, once) = (self.body.block, self.body.add_block());
        self.resume(once);
        let variable = self.static_variable(ty, declared)?;
        if once.first().is_none() {
            once.erase();
            self.resume(before);
            return Ok(variable);
        }
        let unset = self.attribute(Ty::BOOL, &[0]);
        let flag = Declared { ty: Ty::BOOL, modifiers: Modifiers::empty(), ..declared };
        let (flag, after) = (self.global(Space::Static, flag, Some(unset)), self.join(&[]));
        let place = self.open(flag)?;
        self.store(place, self.constant(Ty::BOOL, &[1]))?;
        self.jump(after);
        self.resume(before);
        let is_set = self.open(flag).and_then(|it| self.value(it))?;
        self.branch(is_set, after, once);
        self.meet(after);
        Ok(variable)
    }

    fn spec_constant(&mut self, declared: Declared<'a>) -> Result<Operand<'a>> {
        let id = self.attribute_number(declared.attributes, "constant_id")?.unwrap_or(0);
        let scalar = declared.ty.numeric().filter(|it| it.shape == Shape::Scalar);
        let Some((numeric, initializer)) = scalar.zip(declared.declarator.initializer.as_ref())
        else {
            fail!(self, "a specialization constant must be a scalar with an initializer")
        };
        let default = self.constant_as(initializer, numeric.scalar)?;
        let bits = self.attribute(declared.ty, &[default]).as_bits().unwrap_or(0);
        let default = Attribute::number(self.memory_type(declared.ty, false), bits);
        let symbol = self.fresh(declared.name().text);
        hlsl::SpecConstant::build(&self.module_builder(), SymbolName(symbol), id, default);
        Ok(Operand::new(declared.ty, Held::Global(self.unit.keep(Global::Specialized(symbol)))))
    }
}

//! Templates. An instance is the same syntax, read again in a scope that binds the parameters.

use shale_define::List;

use super::*;
use crate::syntax::{Argument, Base, TemplateParameter};

/// The argument of a template.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Given<'a> {
    Type(Ty<'a>),
    Value(Ty<'a>, u64),
}

pub(super) type Parameters<'a> = &'a [TemplateParameter<'a>];
pub(super) type Bindings<'a> = List<Option<Given<'a>>>;

#[derive(Clone, Copy)]
struct Pattern<'a> {
    parameters: Parameters<'a>,
    declaration: &'a Declaration<'a>,
}

/// A template of a struct, an alias or a variable.
struct Template<'a> {
    primary: Pattern<'a>,
    /// The first declaration has the default arguments.
    defaults: Parameters<'a>,
    scope: ScopeId,
    specializations: Vec<Pattern<'a>>,
    /// Members that are defined outside of the struct.
    outside: Vec<Pattern<'a>>,
    structs: Vec<StructId>,
}

#[derive(Default)]
pub struct Templates<'a> {
    all: Vec<Template<'a>>,
    instances: FxHashMap<(usize, &'a [Given<'a>]), Entity<'a>>,
    pub(super) functions: FxHashMap<(*const Callee<'a>, &'a [Given<'a>]), &'a Function<'a>>,
    count: usize,
    depth: u32,
}

impl<'a> Emitter<'a> {
    pub(super) fn declare_template(
        &mut self,
        parameters: Parameters<'a>,
        declaration: &'a Declaration<'a>,
        site: Site,
    ) -> Result {
        let Some(path) = declaration.path() else { fail!(self, "this cannot be a template") };
        let pattern = Pattern { parameters, declaration };
        let holder = path.qualifiers.iter().position(|it| it.arguments.is_some());
        // In an instance of the struct, what is left of two heads is a template of a method.
        let is_outside = !parameters.is_empty() && !matches!(site, Site::Struct(_));
        if let Some(holder) = holder.filter(|_| is_outside) {
            let template = self.template_named(&Path {
                qualifiers: &path.qualifiers[..holder],
                last: path.qualifiers[holder],
            })?;
            self.templates.all[template].outside.push(pattern);
            let structs = self.templates.all[template].structs.clone();
            return structs.into_iter().try_for_each(|id| self.define_outside(id, pattern));
        }
        match (*declaration, self.scopes.own(self.scope, path.name().text)) {
            (Declaration::Function(function), _) => {
                // `template<> void S<int>::f()` is an ordinary definition.
                let is_plain =
                    holder.is_some() && parameters.is_empty() && path.last.arguments.is_none();
                return self.declare_function(function, (!is_plain).then_some(parameters), site);
            }
            _ if holder.is_some() => return self.declare(*declaration, site),
            _ if path.last.arguments.is_some() => {
                let template = self.template_named(path)?;
                self.templates.all[template].specializations.push(pattern);
            }
            (_, Some(Entity::Template(declared))) => self.templates.all[declared].primary = pattern,
            _ => {
                let (specializations, outside, structs) = Default::default();
                let (defaults, scope) = (parameters, self.scope);
                self.templates.all.push(Template {
                    primary: pattern,
                    defaults,
                    scope,
                    specializations,
                    outside,
                    structs,
                });
                self.bind(path.name(), Entity::Template(self.templates.all.len() - 1))?;
            }
        }
        Ok(())
    }

    fn template_named(&mut self, path: &Path<'a>) -> Result<usize> {
        let scope = self.qualifying_scope(path)?;
        match self.candidates(scope, path.name().text).first() {
            Some(&Entity::Template(template)) => Ok(template),
            _ => Err(self.unknown(path.name(), "template")),
        }
    }

    pub(in crate::emit) fn given(&mut self, argument: &Argument<'a>) -> Result<Given<'a>> {
        let operand = match argument {
            Argument::Value(expression) => self.read(self.unit.keep(*expression))?,
            Argument::Type(name) => match self.value_named(name)? {
                Some(operand) => operand,
                None => return Ok(Given::Type(self.ty(name)?.0)),
            },
        };
        match operand.held {
            Held::Constant(&[value])
                if operand.ty.numeric().is_some_and(|it| !it.scalar.is_real()) =>
            {
                Ok(Given::Value(operand.ty, value))
            }
            _ => fail!(self, "the argument of a template must be a type or a constant integer"),
        }
    }

    /// What the parser took for a type may be a variable.
    pub(in crate::emit) fn value_named(
        &mut self,
        name: &TypeName<'a>,
    ) -> Result<Option<Operand<'a>>> {
        let (Base::Path(path), []) = (name.base, name.dimensions) else { return Ok(None) };
        match self.resolve(&path)? {
            Some(entity @ (Entity::Value(_) | Entity::Local(..) | Entity::Field(..))) => {
                self.operand_of(entity, path.name()).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// A new scope in which each parameter is what is given, or else its default.
    pub(super) fn bind_parameters(
        &mut self,
        parent: ScopeId,
        parameters: Parameters<'a>,
        bindings: &[Option<Given<'a>>],
    ) -> Result<(ScopeId, &'a [Given<'a>])> {
        if bindings.len() > parameters.len() {
            fail!(
                self,
                "the template takes {} arguments, not {}",
                parameters.len(),
                bindings.len()
            );
        }
        self.spend(4)?;
        let (scope, at, mut all) = (self.scopes.add(parent), self.at, List::new());
        for (index, parameter) in parameters.iter().enumerate() {
            let given = match (bindings.get(index).copied().flatten(), &parameter.default) {
                (Some(given), _) => given,
                (None, Some(default)) => self.within(scope, |this| this.given(default))?,
                (None, None) => {
                    fail!(self, "cannot tell the template's argument '{}'", parameter.name.text)
                }
            };
            let ty = parameter.ty.map(|it| self.within(scope, |this| this.ty(&it))).transpose()?;
            self.at = at;
            let (given, entity) = match (given, ty) {
                (Given::Type(ty), None) => (given, Entity::Type(ty, Modifiers::empty())),
                (Given::Value(from, value), Some((ty, _))) => {
                    let constant = self.cast(self.constant(from, &[value]), ty)?;
                    let Held::Constant(&[value]) = constant.held else {
                        fail!(self, "this parameter must be a scalar")
                    };
                    (Given::Value(ty, value), Entity::Value(constant))
                }
                (Given::Type(_), _) => {
                    fail!(self, "'{}' takes a value, not a type", parameter.name.text)
                }
                _ => fail!(self, "'{}' takes a type, not a value", parameter.name.text),
            };
            self.scopes.set(scope, parameter.name.text, entity);
            all.push(given);
        }
        Ok((scope, self.unit.list(&all)))
    }

    /// Guards the making of one instance.
    pub(super) fn instantiating<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.templates.depth == limits::TEMPLATE_DEPTH {
            return Err(self.unit.give_up(
                self.at,
                format!("templates nest more than {} deep", limits::TEMPLATE_DEPTH),
            ));
        } else if self.templates.count == limits::TEMPLATE_INSTANCES {
            return Err(self.unit.give_up(
                self.at,
                format!("templates have more than {} instances", limits::TEMPLATE_INSTANCES),
            ));
        }
        (self.templates.depth, self.templates.count) =
            (self.templates.depth + 1, self.templates.count + 1);
        let (at, outcome) = (self.at, self.nested(work));
        (self.templates.depth, self.at) = (self.templates.depth - 1, at);
        outcome
    }

    pub(super) fn all_given(&mut self, arguments: &[Argument<'a>]) -> Result<Bindings<'a>> {
        arguments.iter().map(|it| self.nested(|this| this.given(it)).map(Some)).collect()
    }

    pub(in crate::emit) fn instantiate(
        &mut self,
        template: usize,
        arguments: &[Argument<'a>],
    ) -> Result<Entity<'a>> {
        let (at, bindings) = (self.at, self.all_given(arguments)?);
        let Template { defaults, scope: home, .. } = self.templates.all[template];
        self.at = at;
        let (_, given) = self.nested(|this| this.bind_parameters(home, defaults, &bindings))?;
        if let Some(&known) = self.templates.instances.get(&(template, given)) {
            return if let Entity::Broken = known { Err(Reported) } else { Ok(known) };
        }
        self.instantiating(|this| {
            let (pattern, scope) = this.best_pattern(template, given)?;
            this.within(scope, |this| {
                this.in_initializer(|this| this.make_instance(template, given, pattern))
            })
        })
    }

    fn make_instance(
        &mut self,
        template: usize,
        given: &'a [Given<'a>],
        pattern: Pattern<'a>,
    ) -> Result<Entity<'a>> {
        let name = pattern.declaration.path().ok_or(Reported)?.name();
        let definition = match *pattern.declaration {
            Declaration::Variables(&Variables {
                ty: TypeName { base: Base::Struct(it), .. },
                declarators: [],
                ..
            }) => it,
            other => {
                self.declare(other, Site::Global)?;
                let entity = self.scopes.own(self.scope, name.text).ok_or(Reported)?;
                self.templates.instances.insert((template, given), entity);
                return Ok(entity);
            }
        };
        let id = self.add_struct(name)?;
        let entity = Entity::Type(Ty::Struct(id), Modifiers::empty());
        self.structs[id.0].origin = Some((template, given));
        // Its members may name it.
        self.templates.instances.insert((template, given), entity);
        let (errors, at) = (self.unit.error_count(), self.at);
        let defined = self.define_struct(id, definition);
        self.unit.blame_instance(errors, at);
        defined?;
        if std::ptr::eq(pattern.declaration, self.templates.all[template].primary.declaration) {
            self.templates.all[template].structs.push(id);
            let outside = self.templates.all[template].outside.clone();
            outside.into_iter().try_for_each(|pattern| self.define_outside(id, pattern))?;
        }
        Ok(entity)
    }

    fn define_outside(&mut self, id: StructId, pattern: Pattern<'a>) -> Result {
        let Struct { scope, origin, .. } = self.structs[id.0];
        let bindings =
            Bindings::from_iter(origin.into_iter().flat_map(|it| it.1).copied().map(Some));
        let (scope, _) = self.bind_parameters(scope, pattern.parameters, &bindings)?;
        self.within(scope, |this| this.declare(*pattern.declaration, Site::Struct(id)))
    }

    /// Of the specializations that match, the one that leaves least open.
    fn best_pattern(
        &mut self,
        template: usize,
        given: &'a [Given<'a>],
    ) -> Result<(Pattern<'a>, ScopeId)> {
        let Template { primary, scope: home, defaults, .. } = self.templates.all[template];
        let mut specializations = self.templates.all[template].specializations.clone();
        specializations.sort_by_key(|it| it.parameters.len());
        for pattern in specializations {
            let arguments =
                pattern.declaration.path().and_then(|it| it.last.arguments).unwrap_or_default();
            let mut bindings =
                Bindings::from_iter(std::iter::repeat_n(None, pattern.parameters.len()));
            arguments
                .iter()
                .zip(given)
                .for_each(|(it, &given)| self.deduce(it, given, pattern.parameters, &mut bindings));
            let matched = self.unit.attempt(|| {
                let (scope, _) = self.bind_parameters(home, pattern.parameters, &bindings)?;
                let own = self.within(scope, |this| this.all_given(arguments))?;
                Ok((self.bind_parameters(home, defaults, &own)?.1 == given).then_some(scope))
            });
            if let Some(scope) = matched.flatten() {
                return Ok((pattern, scope));
            }
        }
        let bindings = Bindings::from_iter(given.iter().copied().map(Some));
        Ok((primary, self.bind_parameters(home, primary.parameters, &bindings)?.0))
    }
}

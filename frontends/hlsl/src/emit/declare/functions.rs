//! Declaring functions, and emitting those that are called.

use std::{cell::Cell, collections::VecDeque};

use shale_define::{
    List, Type,
    stock::{arith, func},
};

use super::*;
use crate::syntax::TemplateParameter;

/// One declaration of a function or of a function template.
pub struct Callee<'a> {
    pub syntax: &'a syntax::Function<'a>,
    pub template: Option<&'a [TemplateParameter<'a>]>,
    /// Where its name is declared.
    pub home: ScopeId,
    /// Where the names in it are looked up.
    pub scope: ScopeId,
    /// The struct of a method that is not static.
    pub owner: Option<StructId>,
    /// For a global one, its place among all functions.
    pub rank: usize,
    checked: Cell<Option<Result<&'a Function<'a>>>>,
}

/// The declarations of one name in one scope, latest first.
pub struct Overloads<'a> {
    callee: Callee<'a>,
    earlier: Option<&'a Overloads<'a>>,
}

impl<'a> Overloads<'a> {
    pub fn iter(&'a self) -> impl Iterator<Item = &'a Callee<'a>> {
        std::iter::successors(Some(self), |it| it.earlier).map(|it| &it.callee)
    }
}

#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub declared: Declared<'a>,
    pub is_in: bool,
    pub is_out: bool,
}

/// A declaration whose types are known.
#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub syntax: &'a syntax::Function<'a>,
    pub scope: ScopeId,
    pub owner: Option<StructId>,
    /// It cannot call functions of a higher rank.
    pub horizon: usize,
    pub parameters: &'a [Parameter<'a>],
    pub result: Ty<'a>,
    pub result_modifiers: Modifiers,
    /// Of a template.
    pub is_instance: bool,
}

impl Function<'_> {
    pub fn has_parameters_of(&self, other: &Self) -> bool {
        let key = |it: &Parameter<'_>| it.is_out;
        let types = self.parameters.iter().map(|it| it.declared.ty);
        types.eq(other.parameters.iter().map(|it| it.declared.ty))
            && self.parameters.iter().map(key).eq(other.parameters.iter().map(key))
    }
}

/// A function that is called, and the global arrays that stand for some of its parameters. There is
/// a copy of the function for each choice of those.
struct Instance<'a> {
    function: Function<'a>,
    arrays: Arrays<'a>,
    op: func::Func<'a>,
    called_at: At,
}

/// For each parameter, the array that stands for it.
pub type Arrays<'a> = List<Option<Operand<'a>>>;

type InstanceKey<'a> = (*const syntax::Function<'a>, ScopeId, List<Option<Symbol<'a>>>);

#[derive(Default)]
pub struct Functions<'a> {
    count: usize,
    pub has_operators: bool,
    instances: FxHashMap<InstanceKey<'a>, func::Func<'a>>,
    waiting: VecDeque<Instance<'a>>,
}

impl<'a> Emitter<'a> {
    pub(super) fn declare_function(
        &mut self,
        syntax: &'a syntax::Function<'a>,
        template: Option<&'a [TemplateParameter<'a>]>,
        site: Site,
    ) -> Result {
        let outside = self.qualifying_scope(&syntax.path)?;
        let owner = match site {
            Site::Struct(id) if outside.is_none() => Some(id),
            _ => outside.and_then(|scope| self.struct_of(scope)),
        };
        // A definition for a template's instance is read in a scope that binds its parameters.
        let scope = if matches!(site, Site::Struct(_)) {
            self.scope
        } else {
            outside.unwrap_or(self.scope)
        };
        let (name, home) = (syntax.path.name(), outside.unwrap_or(self.scope));
        let owner = owner.filter(|_| !syntax.result.modifiers.contains(Modifiers::STATIC));
        self.functions.count += 1;
        self.functions.has_operators |=
            !name.text.starts_with(|it: char| it.is_alphabetic() || it == '_');
        let callee = Callee {
            syntax,
            template,
            home,
            scope,
            owner,
            rank: if home == ScopeId::GLOBAL { self.functions.count } else { 0 },
            checked: None.into(),
        };
        let earlier = match self.scopes.own(home, name.text) {
            Some(Entity::Functions(earlier)) => Some(earlier),
            Some(_) => {
                return Err(self.unit.error(name.at, format!("'{}' is declared twice", name.text)));
            }
            None => None,
        };
        let overloads = self.unit.arena.alloc(Overloads { callee, earlier });
        self.scopes.set(home, name.text, Entity::Functions(overloads));
        Ok(())
    }

    /// The types of a function that is not a template.
    pub(in crate::emit) fn signature(
        &mut self,
        callee: &'a Callee<'a>,
    ) -> Result<&'a Function<'a>> {
        let function =
            callee.checked.get().unwrap_or_else(|| self.signature_in(callee, callee.scope));
        callee.checked.set(Some(function));
        function
    }

    pub(super) fn signature_in(
        &mut self,
        callee: &'a Callee<'a>,
        scope: ScopeId,
    ) -> Result<&'a Function<'a>> {
        let (&Callee { syntax, owner, .. }, at) = (callee, self.at);
        let is_ordered = callee.template.is_none() && scope == ScopeId::GLOBAL;
        let horizon = if is_ordered { callee.rank } else { usize::MAX };
        let function = self.within(scope, |this| {
            let (result, result_modifiers) = this.ty(&syntax.result)?;
            if result != Ty::Void {
                this.require_complete(result)?;
            }
            let parameters: Result<Vec<_>> =
                syntax.parameters.iter().map(|it| this.parameter(it)).collect();
            let parameters = this.unit.list(&parameters?);
            Ok(this.unit.keep(Function {
                syntax,
                scope,
                owner,
                horizon,
                parameters,
                result,
                result_modifiers,
                is_instance: callee.template.is_some(),
            }))
        });
        self.at = at;
        function
    }

    fn parameter(&mut self, syntax: &'a syntax::Parameter<'a>) -> Result<Parameter<'a>> {
        self.check_attributes(syntax.attributes)?;
        let (ty, modifiers) = self.ty(&syntax.ty)?;
        let ty = self.with_dimensions(ty, syntax.declarator.dimensions)?;
        if !matches!(ty, Ty::Array(element, 0) if element.innermost().object().is_some()) {
            self.require_complete(ty)?;
        }
        let is_out = syntax.ty.modifiers.is_out();
        let is_in = modifiers.contains(Modifiers::IN) || !modifiers.contains(Modifiers::OUT);
        let declared = Declared {
            ty,
            modifiers,
            attributes: syntax.attributes,
            declarator: &syntax.declarator,
        };
        Ok(Parameter { declared, is_in, is_out })
    }

    /// The IR's function, whose body is emitted later.
    pub(in crate::emit) fn instance(
        &mut self,
        function: Function<'a>,
        arrays: Arrays<'a>,
    ) -> Result<func::Func<'a>> {
        let symbols = arrays.iter().map(|array| match array.map(|it| it.held) {
            None => Ok(None),
            Some(Held::Resources(resources, [])) => Ok(Some(resources[0].symbol())),
            _ => fail!(self, "a parameter of no length takes only a whole global array"),
        });
        let key =
            (std::ptr::from_ref(function.syntax), function.scope, symbols.collect::<Result<_>>()?);
        if let Some(&known) = self.functions.instances.get(&key) {
            return Ok(known);
        }
        self.spend(64)?;
        let pointer = |ty| *hlsl::Ptr::to(self.memory_type(ty, false));
        let passed = function.parameters.iter().zip(&arrays).filter(|it| it.1.is_none());
        let passed = passed.map(|(it, _)| {
            if it.is_out { pointer(it.declared.ty) } else { self.value_type(it.declared.ty) }
        });
        let inputs = Vec::from_iter(
            function.owner.map(|id| pointer(Ty::Struct(id))).into_iter().chain(passed),
        );
        let results =
            Vec::from_iter((function.result != Ty::Void).then(|| self.value_type(function.result)));
        let (name, at) = (function.syntax.path.name(), self.at);
        let symbol = self.fresh(name.text);
        self.at = name.at;
        let op = Body::declare(
            &self.module_builder(),
            symbol,
            Type::function(self.context, &inputs, &results),
        );
        self.at = at;
        op.set("sym_visibility", "private");
        op.set("no_inline", find(function.syntax.attributes, "noinline").is_some());
        self.functions.instances.insert(key, op);
        self.functions.waiting.push_back(Instance { function, arrays, op, called_at: at });
        Ok(op)
    }

    pub(in crate::emit) fn define_called_functions(&mut self) {
        while let Some(mut instance) = self.functions.waiting.pop_front() {
            self.at = instance.called_at;
            if self.check_attributes(instance.function.syntax.attributes).is_err() {
                continue;
            }
            let Ok(definition) = self.definition(instance.function) else { continue };
            (instance.function, self.body) = (definition, Body::new(instance.op));
            let errors = self.unit.error_count();
            _ = self.nested(|this| this.in_function(&definition, |this| this.define(&instance)));
            if definition.is_instance {
                self.unit.blame_instance(errors, instance.called_at);
            }
        }
    }

    /// The initializer of a static may call a function that is defined only later.
    fn definition(&mut self, declared: Function<'a>) -> Result<Function<'a>> {
        let name = declared.syntax.path.name().text;
        match self.scopes.own(declared.scope, name) {
            _ if declared.syntax.body.is_some() => return Ok(declared),
            Some(Entity::Functions(overloads)) => {
                for callee in
                    overloads.iter().filter(|it| it.template.is_none() && it.syntax.body.is_some())
                {
                    let function = *self.signature(callee)?;
                    if function.has_parameters_of(&declared) && function.result == declared.result {
                        return Ok(Function { owner: declared.owner, ..function });
                    }
                }
            }
            _ => {}
        }
        fail!(self, "'{name}' is called, but has no body")
    }

    /// Emits into the present body, with a scope for the parameters of `function`.
    pub(in crate::emit) fn in_function(
        &mut self,
        function: &Function<'a>,
        work: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        (self.body.result, self.body.horizon) = (function.result, function.horizon);
        self.resume(self.body.block);
        self.move_to(function.syntax.path.name().at);
        let modifiers = function.parameters.iter().map(|it| it.declared.modifiers);
        self.is_precise |=
            modifiers.chain([function.result_modifiers]).any(|it| it.contains(Modifiers::PRECISE));
        let scope = self.scopes.add(function.scope);
        self.within(scope, work)
    }

    fn define(&mut self, Instance { function, arrays, op, .. }: &Instance<'a>) -> Result {
        let mut arguments = self.body.block.arguments();
        let mut next = || arguments.next().expect("the function was declared with these");
        let this = |id| Operand::new(Ty::Struct(id), Held::Memory(next(), Storage::Shared));
        self.body.this = function.owner.map(this);
        for (&Parameter { declared, is_out, .. }, &array) in function.parameters.iter().zip(arrays)
        {
            let variable = match declared.ty {
                _ if let Some(array) = array => array,
                ty if is_out => Operand::new(ty, Held::Memory(next(), Storage::Shared)),
                ty => self.local(declared, Some(Operand::new(ty, Held::Value(next()))), false)?,
            };
            self.bind(declared.name(), Entity::Local(variable, **op))?;
        }
        self.statements(function.syntax.body.unwrap_or_default());
        if self.body.is_open {
            let missing = op.signature().1.into_iter().map(|ty| arith::poison(&self.builder, ty));
            func::Return::build(&self.builder, &List::from_iter(missing));
        }
        Ok(())
    }
}

//! Declarations.

mod attributes;
mod blocks;
mod deduction;
mod functions;
mod ir_types;
mod resources;
mod structs;
mod templates;
mod type_names;
mod variables;

pub use attributes::find;
pub use blocks::Block;
pub use functions::{Callee, Function, Functions, Overloads, Parameter};
pub use structs::{Enum, Field, Struct, word_type};
pub use templates::{Given, Templates};

use super::*;
use crate::{
    syntax::{
        self, Attributes, Declarator, Expression, Modifiers, Name, Path, TypeName, Variables,
    },
    types::StructId,
};

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Global,
    /// In the cbuffer that has this number.
    Block(usize),
    Struct(StructId),
    Function,
    /// Directly in a `switch`, where a jump to a label may skip it.
    Cases,
}

/// One declared name, with its type.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub ty: Ty<'a>,
    pub modifiers: Modifiers,
    pub attributes: Attributes<'a>,
    pub declarator: &'a Declarator<'a>,
}

impl<'a> Declared<'a> {
    pub fn name(&self) -> Name<'a> {
        self.declarator.path.name()
    }
}

impl<'a> Emitter<'a> {
    /// Goes on past those that are wrong.
    pub(super) fn declare_all(&mut self, declarations: &'a [Declaration<'a>], site: Site) {
        declarations.iter().for_each(|&declaration| _ = self.declare(declaration, site));
    }

    pub(super) fn declare(&mut self, declaration: Declaration<'a>, site: Site) -> Result {
        self.nested(|this| match declaration {
            Declaration::Variables(variables) => this.declare_variables(variables, site),
            Declaration::Function(function) => this.declare_function(function, None, site),
            Declaration::Buffer(buffer) => this.declare_buffer(buffer, site),
            Declaration::Template(parameters, inner) => {
                this.declare_template(parameters, inner, site)
            }
            Declaration::Namespace(name, members) => this.declare_namespace(name, members, site),
            Declaration::Assertion(arguments) => this.check_assertion(arguments),
            Declaration::UsingNamespace(path) | Declaration::Using(path) => this.import(path),
        })
    }

    fn declare_namespace(
        &mut self,
        name: Name<'a>,
        members: &'a [Declaration<'a>],
        site: Site,
    ) -> Result {
        let scope = match self.scopes.own(self.scope, name.text) {
            _ if name.text.is_empty() => self.scope,
            Some(Entity::Namespace(scope)) => scope,
            _ => {
                let scope = self.scopes.add(self.scope);
                self.bind(name, Entity::Namespace(scope))?;
                scope
            }
        };
        self.within(scope, |this| this.declare_all(members, site));
        Ok(())
    }

    fn import(&mut self, path: &Path<'a>) -> Result {
        let (scope, name) = (self.qualifying_scope(path)?, path.name());
        match self.candidates(scope, name.text).first() {
            Some(&Entity::Namespace(from)) => self.scopes.import(self.scope, from),
            Some(&entity) => self.bind(name, entity)?,
            None if scope == Some(ScopeId::LIBRARY) || matches!(name.text, "vk" | "hlsl") => {}
            None => return Err(self.unknown(name, "name")),
        }
        Ok(())
    }

    fn check_assertion(&mut self, arguments: &'a [Expression<'a>]) -> Result {
        let Some(condition) = arguments.first() else {
            fail!(self, "an assertion needs a condition")
        };
        match (self.constant_as(condition, Scalar::Bool)?, arguments.get(1).map(|it| it.form)) {
            (1, _) => Ok(()),
            (_, Some(syntax::Form::Text(why))) => fail!(self, "the assertion fails: {why}"),
            _ => fail!(self, "the assertion fails"),
        }
    }
}

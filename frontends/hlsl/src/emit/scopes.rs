//! What names stand for.

use shale_define::List;

use super::{declare::Overloads, *};
use crate::{
    syntax::{Modifiers, Name, Path, Segment},
    text::suggestion,
    types::{self, StructId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(usize);

impl ScopeId {
    /// Holds only what the language has built in.
    pub const LIBRARY: Self = Self(0);
    pub const GLOBAL: Self = Self(1);
}

#[derive(Clone, Copy)]
pub enum Entity<'a> {
    /// A constant or a global.
    Value(Operand<'a>),
    /// A variable of this function.
    Local(Operand<'a>, Op<'a>),
    Field(StructId, usize),
    /// With the order that a typedef gives to its matrices.
    Type(Ty<'a>, Modifiers),
    Namespace(ScopeId),
    Functions(&'a Overloads<'a>),
    Template(usize),
    /// Its declaration was wrong, so its uses need no more errors.
    Broken,
}

struct Scope {
    parent: Option<ScopeId>,
    /// A struct's base, or the namespaces of `using namespace`.
    imports: Vec<ScopeId>,
}

pub struct Scopes<'a> {
    scopes: Vec<Scope>,
    entities: FxHashMap<(ScopeId, &'a str), Entity<'a>>,
}

impl<'a> Scopes<'a> {
    pub fn new() -> Self {
        let root = || Scope { parent: None, imports: Vec::new() };
        Self { scopes: vec![root(), root()], entities: FxHashMap::default() }
    }

    pub fn add(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), imports: Vec::new() });
        ScopeId(self.scopes.len() - 1)
    }

    pub fn import(&mut self, into: ScopeId, from: ScopeId) {
        let mut added = self.scopes[from.0].imports.clone();
        added.insert(0, from);
        let imports = &mut self.scopes[into.0].imports;
        added.retain(|it| !imports.contains(it));
        imports.extend(added);
    }

    pub fn set(&mut self, scope: ScopeId, name: &'a str, entity: Entity<'a>) -> Option<Entity<'a>> {
        self.entities.insert((scope, name), entity)
    }

    pub fn own(&self, scope: ScopeId, name: &'a str) -> Option<Entity<'a>> {
        self.entities.get(&(scope, name)).copied()
    }

    /// What a scope has under a name, and then what its imports have.
    pub fn members(&self, scope: ScopeId, name: &'a str) -> impl Iterator<Item = Entity<'a>> {
        let imports = self.scopes[scope.0].imports.iter().copied();
        std::iter::once(scope).chain(imports).filter_map(move |scope| self.own(scope, name))
    }

    pub fn parent(&self, scope: ScopeId) -> Option<ScopeId> {
        self.scopes[scope.0].parent
    }

    fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |scope| self.scopes[scope.0].parent)
    }

    /// All that a name could mean, innermost first.
    pub fn visible(&self, scope: ScopeId, name: &'a str) -> impl Iterator<Item = Entity<'a>> {
        self.outwards(scope).flat_map(move |scope| self.members(scope, name))
    }

    pub fn names_in(&self, scopes: &[ScopeId]) -> impl Iterator<Item = &'a str> {
        self.entities.keys().filter(|key| scopes.contains(&key.0)).map(|key| key.1)
    }
}

impl<'a> Emitter<'a> {
    pub(super) fn within<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let outcome = work(self);
        self.scope = outer;
        outcome
    }

    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add(self.scope);
        self.within(scope, work)
    }

    /// Declares a name in the present scope.
    pub(super) fn bind(&mut self, name: Name<'a>, entity: Entity<'a>) -> Result {
        match (self.scopes.set(self.scope, name.text, entity), entity) {
            (None | Some(Entity::Broken), _) | (_, Entity::Broken) => Ok(()),
            (Some(Entity::Type(old, _)), Entity::Type(new, _)) if old == new => Ok(()),
            _ if name.text.is_empty() => Ok(()),
            // In `ConstantBuffer<Params> Params` the variable hides the struct, where it can be meant.
            (
                Some(hidden @ Entity::Type(Ty::Struct(_), _)),
                Entity::Value(_) | Entity::Local(..),
            ) => {
                let behind = self.scopes.add(ScopeId::LIBRARY);
                self.scopes.set(behind, name.text, hidden);
                self.scopes.import(self.scope, behind);
                Ok(())
            }
            _ => Err(self.unit.error(name.at, format!("'{}' is declared twice", name.text))),
        }
    }

    /// The scope that the qualifiers of a path lead to. `vk` and `hlsl` lead to the library.
    pub(super) fn qualifying_scope(&mut self, path: &Path<'a>) -> Result<Option<ScopeId>> {
        let mut scope = None;
        for segment in path.qualifiers {
            let name = segment.name.text;
            self.at = segment.name.at;
            let has_members = |it: &Entity| {
                !matches!(it, Entity::Value(_) | Entity::Local(..) | Entity::Field(..))
            };
            let found = self.candidates(scope, name).into_iter().find(has_members);
            scope = Some(match found.map(|it| self.specialize(it, segment)).transpose()? {
                None if name.is_empty() => ScopeId::GLOBAL,
                None if matches!(name, "vk" | "hlsl") => ScopeId::LIBRARY,
                None => return Err(self.unknown(segment.name, "name")),
                Some(Entity::Namespace(inner)) => inner,
                Some(Entity::Type(Ty::Struct(id), _)) => self.structs[id.0].scope,
                Some(Entity::Type(Ty::Enum(id, _), _)) => self.enums[id.0].scope,
                Some(_) => fail!(self, "'{name}' is not a namespace, a struct or an enum"),
            });
        }
        Ok(scope)
    }

    /// What a name may mean in a given scope, or else where it stands.
    pub(super) fn candidates(&self, scope: Option<ScopeId>, name: &'a str) -> List<Entity<'a>> {
        match scope {
            Some(scope) => self.scopes.members(scope, name).collect(),
            None => self.scopes.visible(self.scope, name).collect(),
        }
    }

    /// `None` if the source does not declare it.
    pub(super) fn resolve(&mut self, path: &Path<'a>) -> Result<Option<Entity<'a>>> {
        let found = match self.qualifying_scope(path)? {
            Some(scope) => self.scopes.members(scope, path.name().text).next(),
            None => self.scopes.visible(self.scope, path.name().text).next(),
        };
        self.at = path.name().at;
        found.map(|entity| self.specialize(entity, &path.last)).transpose()
    }

    /// Gives a template its arguments.
    pub(super) fn specialize(
        &mut self,
        entity: Entity<'a>,
        segment: &Segment<'a>,
    ) -> Result<Entity<'a>> {
        match (entity, segment.arguments) {
            (Entity::Broken, _) => Err(Reported),
            (Entity::Template(template), arguments) => {
                self.instantiate(template, arguments.unwrap_or_default())
            }
            (Entity::Functions(_), _) | (_, None) => Ok(entity),
            // Inside a template, its name is also that of the present instance.
            (Entity::Type(Ty::Struct(id), _), Some(arguments))
                if let Some((template, _)) = self.structs[id.0].origin =>
            {
                self.instantiate(template, arguments)
            }
            _ => fail!(self, "'{}' is not a template", segment.name.text),
        }
    }

    pub(super) fn unknown(&self, name: Name<'a>, what: &str) -> Reported {
        let Name { text, at } = name;
        if let Some(feature) = types::unsupported(text) {
            return self
                .unit
                .error(at, format!("'{text}' is not supported: Shale has no {feature} yet"));
        }
        let scopes = Vec::from_iter(self.scopes.outwards(self.scope));
        let shapes = ["", "2", "3", "4", "3x3", "4x4"];
        let numerics =
            types::SCALARS.iter().flat_map(|it| shapes.map(|shape| [it.name(), shape].concat()));
        let numerics = Vec::from_iter(numerics);
        let known = self
            .scopes
            .names_in(&scopes)
            .map(|it| -> &str { it })
            .chain(numerics.iter().map(String::as_str))
            .chain(types::CLASSES.iter().map(|it| it.0))
            .chain(["Texture2D", "RWTexture2D", "TextureCube"])
            .chain(library::names().map(|it| -> &str { it }));
        self.unit.error(at, format!("unknown {what} '{text}'{}", suggestion(text, known)))
    }
}

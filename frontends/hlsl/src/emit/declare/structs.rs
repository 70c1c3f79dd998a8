//! Structs and enums.

use std::cell::Cell;

use shale_define::Type;

use super::{ir_types::Census, *};
use crate::types::{EnumId, fold};

pub struct Struct<'a> {
    pub name: &'a str,
    pub scope: ScopeId,
    /// The base is the first, if there is one.
    pub fields: Vec<Field<'a>>,
    /// The types of the IR's members. Bit-fields share theirs.
    pub slots: Vec<Ty<'a>>,
    pub base: Option<StructId>,
    /// For a struct that is a member without a name: the struct around it, and which field it is.
    pub holder: Option<(StructId, usize)>,
    pub census: Census,
    /// `None` until it is completely defined.
    pub ir: Option<Type<'a>>,
    /// The template that it is an instance of.
    pub origin: Option<(usize, &'a [Given<'a>])>,
    pub symbol: Symbol<'a>,
    pub is_pointee: Cell<bool>,
    members: Vec<hlsl::Member<'a>>,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub ty: Ty<'a>,
    pub slot: usize,
    /// How many scalars and resources come before it.
    pub start: usize,
    /// The offset and the width of a bit-field.
    pub bits: Option<(u32, u32)>,
    /// `None` for the base, and for a member without a name.
    pub declared: Option<Declared<'a>>,
}

pub struct Enum<'a> {
    pub name: &'a str,
    pub scope: ScopeId,
}

/// The type of the word that holds a bit-field.
pub fn word_type(field: Ty) -> Ty {
    if field == Ty::BOOL { Ty::UINT } else { field }
}

impl<'a> Emitter<'a> {
    /// A struct with no members yet, declared in the present scope.
    pub(super) fn add_struct(&mut self, name: Name<'a>) -> Result<StructId> {
        let (id, text) = (
            StructId(self.structs.len()),
            if name.text.is_empty() { "anonymous" } else { name.text },
        );
        let record = Struct {
            name: text,
            scope: self.scopes.add(self.scope),
            fields: Vec::new(),
            slots: Vec::new(),
            base: None,
            holder: None,
            census: Census::default(),
            ir: None,
            origin: None,
            symbol: self.fresh(&format!("{text}_type")),
            is_pointee: false.into(),
            members: Vec::new(),
        };
        self.structs.push(record);
        self.bind(name, Entity::Type(Ty::Struct(id), Modifiers::empty())).map(|()| id)
    }

    pub(super) fn declare_struct(&mut self, definition: &'a syntax::Struct<'a>) -> Result<Ty<'a>> {
        let scope = self.qualifying_scope(&definition.path)?.unwrap_or(self.scope);
        let name = definition.path.name();
        let id = match self.scopes.own(scope, name.text) {
            Some(Entity::Type(Ty::Struct(id), _))
                if !name.text.is_empty()
                    && (self.structs[id.0].ir.is_none() || definition.members.is_none()) =>
            {
                id
            }
            _ => self.add_struct(name)?,
        };
        self.define_struct(id, definition).map(|()| Ty::Struct(id))
    }

    pub(super) fn define_struct(
        &mut self,
        id: StructId,
        definition: &'a syntax::Struct<'a>,
    ) -> Result {
        let Some(members) = definition.members else { return Ok(()) };
        let scope = self.structs[id.0].scope;
        for path in definition.bases {
            let Some((ty @ Ty::Struct(base), _)) = self.type_named(path)? else {
                fail!(self, "'{}' is not a struct", path.name().text)
            };
            self.require_complete(ty)?;
            self.scopes.import(scope, self.structs[base.0].scope);
            if self.structs[id.0].base.is_some() {
                // An interface adds only the names of its methods.
                if self.census(ty).leaves > 0 {
                    fail!(self, "only the first base of a struct can have data");
                }
                continue;
            }
            self.structs[id.0].base = Some(base);
            self.add_slot(id, self.structs[base.0].name, ty, false, None);
            self.push_field(id, Field { ty, slot: 0, start: 0, bits: None, declared: None })?;
        }
        self.within(scope, |this| this.declare_all(members, Site::Struct(id)));
        let record = &mut self.structs[id.0];
        let members = std::mem::take(&mut record.members);
        record.ir =
            Some(*hlsl::Struct::new(self.context, shale_define::Name(record.name), members));
        Ok(())
    }

    /// `struct { ... };` in a struct is a member, whose own members are named directly.
    pub(super) fn declare_nameless_field(&mut self, id: StructId, inner: StructId) -> Result {
        let (ty, outer) = (Ty::Struct(inner), &self.structs[id.0]);
        let (slot, index, start) =
            (outer.slots.len(), outer.fields.len(), outer.census.leaves as usize);
        self.require_complete(ty)?;
        self.scopes.import(self.structs[id.0].scope, self.structs[inner.0].scope);
        self.structs[inner.0].holder = Some((id, index));
        self.add_slot(id, self.structs[inner.0].name, ty, false, None);
        self.push_field(id, Field { ty, slot, start, bits: None, declared: None })
    }

    fn add_slot(
        &mut self,
        id: StructId,
        name: &'a str,
        ty: Ty<'a>,
        row_major: bool,
        offset: Option<u32>,
    ) {
        let stored = self.memory_type(ty, row_major);
        let record = &mut self.structs[id.0];
        record.members.push(hlsl::Member::new(
            self.context,
            shale_define::Name(name),
            stored,
            offset,
        ));
        record.slots.push(ty);
    }

    fn push_field(&mut self, id: StructId, field: Field<'a>) -> Result {
        let (before, own) = (self.structs[id.0].census, self.census(field.ty));
        self.structs[id.0].census = before.with(own);
        self.structs[id.0].census.is_opaque |= field.bits.is_some();
        self.require_modest(Ty::Struct(id)).inspect_err(|_| self.structs[id.0].census = before)?;
        self.structs[id.0].fields.push(field);
        Ok(())
    }

    pub(super) fn declare_field(
        &mut self,
        id: StructId,
        declared: Declared<'a>,
    ) -> Result<Entity<'a>> {
        let Declared { ty, modifiers, attributes, declarator } = declared;
        self.require_complete(ty)?;
        if declarator.initializer.is_some() {
            fail!(self, "a member of a struct cannot have an initializer");
        }
        let bits =
            declarator.annotations.bit_width.map(|it| self.place_bits(id, ty, it)).transpose()?;
        if bits.is_none_or(|(offset, _)| offset == 0) {
            let offset = self.attribute_number(attributes, "offset")?;
            self.add_slot(
                id,
                declared.name().text,
                bits.map_or(ty, |_| word_type(ty)),
                modifiers.is_row_major(),
                offset,
            );
        }
        let (slot, index) = (self.structs[id.0].slots.len() - 1, self.structs[id.0].fields.len());
        let start = self.structs[id.0].census.leaves as usize;
        self.push_field(id, Field { ty, slot, start, bits, declared: Some(declared) })?;
        Ok(Entity::Field(id, index))
    }

    /// A bit-field joins the one before it if they have the same size and it fits.
    fn place_bits(
        &mut self,
        id: StructId,
        ty: Ty<'a>,
        width: &'a Expression<'a>,
    ) -> Result<(u32, u32)> {
        let size = |ty: Ty| {
            let fits = |it: &Numeric| it.shape == Shape::Scalar && it.scalar.is_integer();
            word_type(ty).numeric().filter(fits).map_or(0, |it| it.scalar.bits())
        };
        let width = self.count(width)?;
        if !(1..=size(ty)).contains(&width) {
            fail!(self, "'{}' cannot be a bit-field of width {width}", self.show(ty));
        }
        let before = self.structs[id.0].fields.last().filter(|it| size(it.ty) == size(ty));
        let end = before.and_then(|it| it.bits).map(|(offset, width)| offset + width);
        Ok((end.filter(|end| end + width <= size(ty)).unwrap_or(0), width))
    }

    pub(super) fn declare_enum(&mut self, definition: &'a syntax::Enum<'a>) -> Result<Ty<'a>> {
        let underlying = definition.underlying.map(|it| self.ty(&it)).transpose()?;
        let scalar = match underlying.map_or(Ty::INT, |it| it.0) {
            Ty::Numeric(Numeric { scalar, shape: Shape::Scalar }) if !scalar.is_real() => scalar,
            other => fail!(self, "an enum cannot be of '{}'", self.show(other)),
        };
        let (ty, scope) = (Ty::Enum(EnumId(self.enums.len()), scalar), self.scopes.add(self.scope));
        self.enums.push(Enum { name: definition.name.text, scope });
        self.bind(definition.name, Entity::Type(ty, Modifiers::empty()))?;
        let mut next = 0;
        for (name, value) in definition.values {
            let value = value
                .as_ref()
                .map_or(Ok(next), |it| self.within(scope, |this| this.constant_as(it, scalar)))?;
            let entity = Entity::Value(self.constant(ty, &[value]));
            self.within(scope, |this| this.bind(*name, entity))?;
            if !definition.is_scoped {
                self.bind(*name, entity)?;
            }
            next = fold::wrap(scalar, value.wrapping_add(1));
        }
        Ok(ty)
    }

    /// The struct whose members a scope holds.
    pub(in crate::emit) fn struct_of(&self, scope: ScopeId) -> Option<StructId> {
        self.structs.binary_search_by_key(&scope, |it| it.scope).ok().map(StructId)
    }

    /// Whether a struct is `base`, or derives from it.
    pub(in crate::emit) fn derives(&self, id: StructId, base: StructId) -> bool {
        std::iter::successors(Some(id), |id| self.structs[id.0].base).any(|it| it == base)
    }
}

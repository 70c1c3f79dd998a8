//! Members, swizzles and subscripts.

use super::*;
use crate::{text::suggestion, types::StructId};

/// The scalars that a swizzle such as `xzy`, `_m01_m10` or `_12` names, counted row after row.
fn swizzle(shape: Shape, name: &str) -> Option<List<u8>> {
    let (rows, columns) = shape.grid();
    let cell = |text: &str| {
        let (row, column) = match *text.as_bytes() {
            [b'm', row, column] => (row.checked_sub(b'0')?, column.checked_sub(b'0')?),
            [row, column] => (row.checked_sub(b'1')?, column.checked_sub(b'1')?),
            _ => return None,
        };
        (usize::from(row) < rows && usize::from(column) < columns)
            .then(|| row * columns as u8 + column)
    };
    let lanes =
        |letters: &str| name.chars().map(|it| Some(letters[..columns].find(it)? as u8)).collect();
    let picks: Option<List<u8>> = match shape {
        Shape::Matrix(..) => name.strip_prefix('_')?.split('_').map(cell).collect(),
        _ => ["xyzw", "rgba"].into_iter().find_map(lanes),
    };
    picks.filter(|picks| picks.len() <= 4)
}

impl<'a> Emitter<'a> {
    pub(super) fn field(
        &mut self,
        whole: Operand<'a>,
        owner: StructId,
        index: usize,
    ) -> Result<Operand<'a>> {
        let part = match self.structs[owner.0].holder {
            Some((outer, place)) if whole.ty != Ty::Struct(owner) => {
                self.field(whole, outer, place)?
            }
            _ => self.upcast(whole, Ty::Struct(owner))?,
        };
        self.part(part, index)
    }

    /// What `whole.path` may mean, for a struct.
    pub(super) fn struct_members(
        &mut self,
        id: StructId,
        path: &Path<'a>,
    ) -> Result<List<Entity<'a>>> {
        let (own, name) = (self.structs[id.0].scope, path.name());
        self.require_complete(Ty::Struct(id))?;
        let scope = self.qualifying_scope(path)?.unwrap_or(own);
        self.at = name.at;
        let found = self.candidates(Some(scope), name.text);
        if found.is_empty() {
            let hint = suggestion(name.text, self.scopes.names_in(&[own]));
            fail!(self, "'{}' has no member '{}'{hint}", self.structs[id.0].name, name.text);
        }
        Ok(found)
    }

    pub(super) fn member(&mut self, whole: Operand<'a>, path: &Path<'a>) -> Result<Operand<'a>> {
        let (whole, name) = (self.unwrap_contents(whole)?, path.name());
        self.at = name.at;
        match whole.ty {
            Ty::Struct(id) => match self.struct_members(id, path)?[0] {
                Entity::Field(owner, index) => self.field(whole, owner, index),
                other => self.operand_of(other, name),
            },
            Ty::Array(_, length @ 1..) if name.text == "Length" => {
                Ok(self.constant(Ty::UINT, &[length.into()]))
            }
            ty if let Some(picks) = ty.numeric().and_then(|it| swizzle(it.shape, name.text)) => {
                self.pick(whole, &picks)
            }
            Ty::Object(object) if library::has_levels(object.class, name.text) => {
                Ok(Operand::new(Ty::Void, Held::Level(self.unit.keep(whole), None)))
            }
            ty => fail!(self, "'{}' has no member '{}'", self.show(ty), name.text),
        }
    }

    pub(super) fn subscript(
        &mut self,
        [whole, index]: &'a [Expression<'a>; 2],
        at: At,
    ) -> Result<Operand<'a>> {
        let (whole, index) = (self.evaluate(whole)?, self.read(index)?);
        self.at = at;
        match (whole.ty, whole.held) {
            (_, Held::Level(texture, level)) => self
                .level_subscript(texture, level, index)
                .and_then(|it| self.as_stated(texture.ty, it)),
            (Ty::Object(object), _) => self
                .resource_subscript(whole, object, index)
                .and_then(|it| self.as_stated(whole.ty, it)),
            (Ty::Struct(_), _) => self.call_operator("[]", &[whole, index]),
            (
                Ty::Array(..)
                | Ty::Numeric(Numeric { shape: Shape::Vector(_) | Shape::Matrix(..), .. }),
                _,
            ) => self.element(whole, index),
            (other, _) => fail!(self, "'{}' cannot be indexed", self.show(other)),
        }
    }
}

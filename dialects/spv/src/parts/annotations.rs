//! Names and decorations, which stay on what they describe.

use super::operand::{intern, pack, unpack};
use crate::grammar::{Count, Cursor, Enum, Kind, Opcode, Slot, Word};
use crate::{Operand, Operands};
use shale_define::{Attribute, Context, List, Named};

pub(crate) const NAME: &str = "name";
pub(crate) const DECORATIONS: &str = "decorations";

/// A decoration with its parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decoration<'c> {
    /// The enumerant, then its parameters.
    operands: Operands<'c>,
    /// OpDecorate, OpDecorateId or OpDecorateString.
    opcode: Opcode,
}

impl<'c> Decoration<'c> {
    pub fn new(
        kind: spirv::Decoration,
        parameters: impl IntoIterator<Item: Into<Operand<'c>>>,
    ) -> Self {
        let operands = [kind.into()].into_iter().chain(parameters.into_iter().map(Into::into));
        Self::from_operands(None, operands.collect())
    }

    pub(crate) fn from_operands(opcode: Option<Opcode>, operands: Operands<'c>) -> Self {
        let kind = operands.first().and_then(|it| it.as_literal());
        Self { opcode: opcode.unwrap_or_else(|| usual_opcode(kind)), operands }
    }

    pub fn is(&self, kind: spirv::Decoration) -> bool {
        self.operands.first() == Some(&kind.into())
    }

    /// The enumerant, then its parameters.
    pub fn operands(&self) -> &[Operand<'c>] {
        &self.operands
    }

    pub fn parameters(&self) -> &[Operand<'c>] {
        self.operands.get(1..).unwrap_or_default()
    }

    /// The first parameter, if it is a number or an enumerant.
    pub fn literal(&self) -> Option<u32> {
        self.parameters().first()?.as_literal()
    }

    /// The instruction that applies it to an id.
    pub fn opcode(&self) -> Opcode {
        self.opcode
    }

    /// The instruction, unless it is the one that the parameters call for.
    pub(crate) fn unusual_opcode(&self) -> Option<Opcode> {
        let kind = self.operands.first().and_then(|it| it.as_literal());
        Some(self.opcode).filter(|&opcode| opcode != usual_opcode(kind))
    }

    /// Walks the operands of a decoration that `opcode` applies.
    pub(crate) fn cursor(opcode: Opcode) -> Cursor {
        opcode.cursor().over(&[Slot { kind: Kind::Enum(Enum::Decoration), count: Count::One }])
    }

    fn to_attribute(&self, context: Context<'c>) -> Option<Attribute<'c>> {
        let opcode = self.unusual_opcode().map(|opcode| Operand::from(opcode.name()));
        pack(context, &Operands::from_iter(opcode.into_iter().chain(self.operands.iter().copied())))
    }

    fn from_attribute(attribute: Attribute<'c>) -> Option<Self> {
        let mut operands = unpack(Some(attribute), [])?;
        let Some(name) = operands.first()?.as_string() else {
            return Some(Self::from_operands(None, operands));
        };
        operands.remove(0);
        let opcode =
            Opcode::from_name(str::from_utf8(name).ok()?).filter(|it| it.is_decoration())?;
        Some(Self { operands, opcode })
    }
}

fn usual_opcode(kind: Option<u32>) -> Opcode {
    let known = kind.and_then(|kind| Enum::Decoration.enumerant(kind));
    match known.map_or(&[][..], |it| it.parameters) {
        [Slot { kind: Kind::Id | Kind::EnumId(_), .. }, ..] => Opcode::DecorateId,
        [Slot { kind: Kind::String, .. }]
        | [Slot { kind: Kind::String, .. }, Slot { kind: Kind::String, .. }] => {
            Opcode::DecorateString
        }
        _ => Opcode::Decorate,
    }
}

/// A decoration without parameters.
impl From<spirv::Decoration> for Decoration<'_> {
    fn from(kind: spirv::Decoration) -> Self {
        Self::from_operands(None, [kind.into()].into_iter().collect())
    }
}

/// A decoration with one parameter: `(Binding, 3)` or `(BuiltIn, BuiltIn::Position)`.
impl<W: Word> From<(spirv::Decoration, W)> for Decoration<'_> {
    fn from((kind, parameter): (spirv::Decoration, W)) -> Self {
        Self::new(kind, [parameter])
    }
}

/// The OpName and the decorations of an op, a type, a member or a parameter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Annotations<'c> {
    pub name: Option<&'c [u8]>,
    pub decorations: Vec<Decoration<'c>>,
}

impl<'c> Annotations<'c> {
    pub fn named(context: Context<'c>, name: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { name: Some(intern(context, name.as_ref())), decorations: Vec::new() }
    }

    pub fn with(mut self, decoration: impl Into<Decoration<'c>>) -> Self {
        self.add(decoration);
        self
    }

    /// Adds a decoration, unless the very same one is there.
    pub fn add(&mut self, decoration: impl Into<Decoration<'c>>) {
        let decoration = decoration.into();
        if !self.decorations.contains(&decoration) {
            self.decorations.push(decoration);
        }
    }

    pub fn remove(&mut self, kind: spirv::Decoration) {
        self.decorations.retain(|it| !it.is(kind));
    }

    pub fn get(&self, kind: spirv::Decoration) -> Option<&Decoration<'c>> {
        self.decorations.iter().find(|it| it.is(kind))
    }

    pub fn has(&self, kind: spirv::Decoration) -> bool {
        self.get(kind).is_some()
    }

    /// The parameter of a decoration such as Binding or Offset.
    pub fn literal(&self, kind: spirv::Decoration) -> Option<u32> {
        self.get(kind)?.literal()
    }

    pub fn is_empty(&self) -> bool {
        self.name.is_none() && self.decorations.is_empty()
    }

    pub(crate) fn entries(&self, context: Context<'c>) -> List<Named<'c>> {
        let decorations: List<_> =
            self.decorations.iter().filter_map(|it| it.to_attribute(context)).collect();
        let decorations = (!decorations.is_empty())
            .then(|| Named::new(DECORATIONS, Attribute::array(context, &decorations)));
        let name = self.name.map(|name| Named::new(NAME, Attribute::string(context, name)));
        decorations.into_iter().chain(name).collect()
    }

    /// Picks the annotations out of a dictionary, or gives `None` if they are malformed.
    #[inline]
    pub(crate) fn from_entries(entries: &[Named<'c>]) -> Option<Self> {
        let mut found = Self::default();
        for entry in entries {
            if entry.is(NAME) {
                found.name = Some(entry.value.as_bytes()?);
            } else if entry.is(DECORATIONS) {
                let items = entry.value.as_array()?.iter();
                found.decorations =
                    items.map(|&it| Decoration::from_attribute(it)).collect::<Option<_>>()?;
            }
        }
        Some(found)
    }

    pub(crate) fn to_dictionary(&self, context: Context<'c>) -> Attribute<'c> {
        Attribute::dictionary(context, &self.entries(context))
    }

    pub(crate) fn from_dictionary(dictionary: Attribute<'c>) -> Option<Self> {
        Self::from_entries(dictionary.as_dictionary()?)
    }
}

impl<'c, D: Into<Decoration<'c>>> FromIterator<D> for Annotations<'c> {
    fn from_iter<I: IntoIterator<Item = D>>(decorations: I) -> Self {
        Self { name: None, decorations: decorations.into_iter().map(Into::into).collect() }
    }
}

//! `spv.struct`. Structs are symbols, which keeps equal ones apart and lets them point to themselves.

use super::{SYM_NAME, symbol_op};
use crate::text::annotations::{self, implied_by_symbol};
use crate::{Annotations, StructType, element_type, verify};
use shale_define::{
    Attribute, Behavior, Builder, Context, Located, Named, Op, OpParser, OpParts, OpPrinter,
    OpView, Parsed, Reference, Result, Symbol, SymbolName, SymbolTable, Traits, Type, ensure,
};

const MEMBERS: &str = "members";
const TYPE: &str = "type";

symbol_op! {
    /// The members and the annotations of a [`StructType`].
    Struct = "spv.struct", Traits::empty(), StructBehavior
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member<'c> {
    pub ty: Type<'c>,
    pub annotations: Annotations<'c>,
}

impl<'c> Member<'c> {
    pub fn new(ty: impl Into<Type<'c>>, annotations: Annotations<'c>) -> Self {
        Self { ty: ty.into(), annotations }
    }

    fn to_attribute(&self, context: Context<'c>) -> Attribute<'c> {
        let mut entries = self.annotations.entries(context);
        entries.push(Named::new(TYPE, Attribute::of_type(self.ty)));
        Attribute::dictionary(context, &entries)
    }

    fn from_attribute(attribute: Attribute<'c>) -> Option<Self> {
        Some(Self {
            ty: type_in(attribute)?,
            annotations: Annotations::from_dictionary(attribute)?,
        })
    }
}

fn type_in(member: Attribute) -> Option<Type> {
    member.as_dictionary()?.iter().rfind(|entry| entry.is(TYPE))?.value.as_type()
}

fn pack<'c>(context: Context<'c>, members: &[Member<'c>]) -> Attribute<'c> {
    Attribute::array(context, &Vec::from_iter(members.iter().map(|it| it.to_attribute(context))))
}

fn fill<'c>(
    parts: &mut OpParts<'c>,
    symbol: Symbol<'c>,
    members: &[Member<'c>],
    annotations: &Annotations<'c>,
) {
    let context = symbol.attribute().context();
    parts.attributes.extend(annotations.entries(context));
    parts.set(MEMBERS, pack(context, members));
    parts.set_param(context, SYM_NAME, SymbolName(symbol));
}

impl<'c> Struct<'c> {
    pub fn build(
        builder: &Builder<'c>,
        symbol: Symbol<'c>,
        members: &[Member<'c>],
        annotations: &Annotations<'c>,
    ) -> Self {
        let mut parts = OpParts::default();
        fill(&mut parts, symbol, members, annotations);
        Self(builder.create(Self::definition(), &parts))
    }

    /// The declaration of `ty`, if that is a struct.
    pub fn of_type(ty: Type<'c>, symbols: &SymbolTable<'c>) -> Option<Self> {
        symbols.get(ty.cast::<StructType>()?.symbol())
    }

    pub fn ty(self) -> StructType<'c> {
        StructType::new(self.symbol())
    }

    fn packed(self) -> &'c [Attribute<'c>] {
        self.attribute(MEMBERS).and_then(Attribute::as_array).unwrap_or_default()
    }

    pub fn members(self) -> Vec<Member<'c>> {
        self.packed().iter().filter_map(|&it| Member::from_attribute(it)).collect()
    }

    pub fn set_members(self, members: &[Member<'c>]) {
        self.set(MEMBERS, pack(self.context(), members));
    }

    pub fn member_count(self) -> usize {
        self.packed().len()
    }

    pub fn member(self, index: usize) -> Option<Member<'c>> {
        Member::from_attribute(*self.packed().get(index)?)
    }

    pub fn member_type(self, index: usize) -> Option<Type<'c>> {
        type_in(*self.packed().get(index)?)
    }
}

/// The type of one part of any composite. Only a struct needs to know the index.
pub fn part_type<'c>(
    composite: Type<'c>,
    index: Option<usize>,
    symbols: &SymbolTable<'c>,
) -> Option<Type<'c>> {
    element_type(composite).or_else(|| Struct::of_type(composite, symbols)?.member_type(index?))
}

struct StructBehavior;

impl Behavior for StructBehavior {
    fn parse(&self, parser: &mut OpParser) -> Parsed<()> {
        let symbol = parser.symbol()?;
        let own = annotations::parse(parser, implied_by_symbol(symbol.bytes()))?;
        let members = parser.delimited("{", "}", || {
            let name = if parser.eat("_") { None } else { parser.name()?.as_bytes() };
            let ty = parser.expect(":").and_then(|()| parser.ty())?;
            Ok(Member { ty, annotations: annotations::parse(parser, name)? })
        })?;
        fill(&mut parser.parts, symbol, &members, &own);
        parser.dictionary()
    }

    fn print(&self, op: Op, printer: &OpPrinter) {
        let (symbol, members) = (Struct(op).symbol(), Struct(op).members());
        printer.text(" ");
        printer.symbol(symbol.bytes());
        annotations::print(&Annotations::of(op), implied_by_symbol(symbol.bytes()), printer);
        printer.text(" {");
        for (index, Member { ty, annotations }) in members.iter().enumerate() {
            printer.text(if index == 0 { "" } else { "," });
            printer.newline(i32::from(index == 0));
            match annotations.name {
                None => printer.text("_"),
                Some(b"_") => printer.string("_"),
                Some(name) => printer.name(name),
            }
            printer.text(": ");
            printer.ty(*ty);
            annotations::print(annotations, annotations.name, printer);
        }
        if !members.is_empty() {
            printer.newline(-1);
        }
        printer.text("}");
        annotations::print_other_attributes(op, "", &[SYM_NAME, MEMBERS], printer);
    }

    fn verify(&self, op: Op) -> Result<()> {
        verify::counts(op, 0, 0, 0)?;
        let (members, packed) =
            (Struct(op).members(), op.attribute(MEMBERS).and_then(Attribute::as_array));
        ensure!(packed.is_some_and(|it| it.len() == members.len()), op, "has malformed members");
        for (index, member) in members.iter().enumerate() {
            verify::annotations(&member.annotations)
                .map_err(|why| op.error(format!("member {index} {why}")))?;
        }
        verify::annotations_of(op)
    }

    fn reference(&self) -> Reference {
        let docs = "Declares the struct that `!spv.Struct<@symbol>` names. `_` is a member without a name.";
        let syntax = "@symbol annotations `{` (name `:` type decorations),* `}`";
        Reference { docs: docs.to_owned(), syntax: syntax.to_owned(), fields: Vec::new() }
    }
}

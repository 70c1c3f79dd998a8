//! The definition of a type or an attribute. Both are a name and a list of parameters.

use std::{any::Any, sync::OnceLock};

use super::{
    format::{Element, Format, Spacing},
    param::ParamDef,
};
use crate::{
    Attribute, Context, Dialect, List, Parsed, Parser, Printer, Reference, Type,
    ffi::{self, call},
};

/// The parameters of a type or an attribute. An absent one is `None`.
pub type Parameters<'c> = [Option<Attribute<'c>>];

/// How a type or an attribute is read and written, from after its name.
#[allow(unused_variables)]
pub trait DataBehavior: Any + Send + Sync {
    fn parse<'c>(&self, parser: &Parser<'c>) -> Parsed<List<Option<Attribute<'c>>>>;

    fn print(&self, parameters: &Parameters, printer: &Printer);

    /// Checks what was parsed.
    fn verify(&self, parameters: &Parameters) -> Result<(), String> {
        Ok(())
    }

    /// A short name, which the printer defines at the top of the file and makes unique.
    fn alias(&self, parameters: &Parameters) -> Option<String> {
        None
    }

    fn reference(&self) -> Reference {
        Reference::default()
    }
}

/// A kind of type or attribute. Its address is its identity, so it lives in a `static`, and its
/// [`Dialect`] must list it.
pub struct DataDef {
    /// The name with its dialect, without `!` or `#`.
    pub name: &'static str,
    pub behavior: Box<dyn DataBehavior>,
}

impl DataDef {
    pub fn mnemonic(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(_, mnemonic)| mnemonic)
    }

    /// The behaviour, if it is a `T`.
    pub fn behavior_as<T: DataBehavior>(&self) -> Option<&T> {
        (&*self.behavior as &dyn Any).downcast_ref()
    }

    pub fn ty<'c>(&'static self, context: Context<'c>, parameters: &Parameters<'c>) -> Type<'c> {
        self.make(context, || {
            Type::maybe(call!(shaleTypeGet(
                context.raw(),
                ffi::text(self.name),
                ffi::definition(self),
                ffi::slice(parameters)
            )))
        })
    }

    pub fn attribute<'c>(
        &'static self,
        context: Context<'c>,
        parameters: &Parameters<'c>,
    ) -> Attribute<'c> {
        self.make(context, || {
            Attribute::maybe(call!(shaleAttributeGet(
                context.raw(),
                ffi::text(self.name),
                ffi::definition(self),
                ffi::slice(parameters)
            )))
        })
    }

    fn make<T>(&self, context: Context, get: impl Fn() -> Option<T>) -> T {
        let made = get().or_else(|| Dialect::load_for(context, self.name).and_then(|_| get()));
        made.unwrap_or_else(|| panic!("no dialect of the session lists {}", self.name))
    }

    /// Reads and verifies what follows the name.
    pub fn parse<'c>(&self, parser: &Parser<'c>) -> Parsed<List<Option<Attribute<'c>>>> {
        let (mark, parameters) = (parser.mark(), self.behavior.parse(parser)?);
        self.behavior
            .verify(&parameters)
            .or_else(|why| parser.fail_at(mark, format!("{} {why}", self.name)))?;
        Ok(parameters)
    }

    pub(crate) fn print(&self, parameters: &Parameters, printer: &Printer) {
        printer.text(self.mnemonic());
        self.behavior.print(parameters, printer);
    }
}

fn unpack<'c>(
    get: impl FnOnce(&mut ffi::ShaleSlice) -> ffi::ShaleDef,
) -> Option<(&'static DataDef, &'c Parameters<'c>)> {
    let mut parameters = ffi::slice::<Attribute>(&[]);
    let definition = get(&mut parameters).cast::<DataDef>();
    // SAFETY: this is null or a registered `&'static DataDef`, with parameters that the context owns.
    unsafe { Some((definition.as_ref()?, ffi::items(parameters))) }
}

impl<'c> Type<'c> {
    /// The definition and the parameters, if the type's dialect is declared in Rust.
    pub fn declared(self) -> Option<(&'static DataDef, &'c Parameters<'c>)> {
        unpack(|parameters| call!(shaleTypeDef(self.raw(), parameters)))
    }
}

impl<'c> Attribute<'c> {
    /// The definition and the parameters, if the attribute's dialect is declared in Rust.
    pub fn declared(self) -> Option<(&'static DataDef, &'c Parameters<'c>)> {
        unpack(|parameters| call!(shaleAttributeDef(self.raw(), parameters)))
    }
}

/// What [`crate::data_type!`] and [`crate::attribute!`] expand to.
#[doc(hidden)]
pub struct DataSchema {
    pub docs: &'static str,
    pub parameters: Vec<ParamDef>,
    pub syntax: &'static str,
    pub format: OnceLock<Format>,
    pub verify: fn(&Parameters) -> Result<(), String>,
    pub alias: fn(&Parameters) -> Option<String>,
}

impl DataSchema {
    fn elements(&self) -> &[Element] {
        let resolve = |name: &str, _| {
            self.parameters.iter().position(|it| it.name == name).map(Element::Attribute)
        };
        &self.format.get_or_init(|| Format::new(self.syntax, resolve)).elements
    }

    fn parse_elements<'c>(
        &self,
        elements: &[Element],
        parser: &Parser<'c>,
        found: &mut Parameters<'c>,
    ) -> Parsed<()> {
        for element in elements {
            match *element {
                Element::Token(token) => parser.expect(token)?,
                Element::Attribute(index) => found[index] = self.parameters[index].parse(parser)?,
                Element::Optional(ref group) => {
                    if let Some(rest) = Element::enter(group, parser) {
                        self.parse_elements(rest, parser, found)?;
                    }
                }
                _ => unreachable!("types and attributes have only parameters"),
            }
        }
        Ok(())
    }

    fn print_elements(&self, elements: &[Element], parameters: &Parameters, out: &Spacing) {
        for element in elements {
            match *element {
                Element::Token(token) => out.token(token),
                Element::Attribute(index) => self.parameters[index].print(parameters[index], out),
                Element::Optional(ref group) => {
                    let present = |it: &Element| matches!(*it, Element::Attribute(index) if parameters[index].is_some());
                    if group.iter().any(present) {
                        self.print_elements(group, parameters, out);
                    }
                }
                _ => unreachable!("types and attributes have only parameters"),
            }
        }
    }
}

impl DataBehavior for DataSchema {
    fn parse<'c>(&self, parser: &Parser<'c>) -> Parsed<List<Option<Attribute<'c>>>> {
        let mut found = List::from_iter(std::iter::repeat_n(None, self.parameters.len()));
        self.parse_elements(self.elements(), parser, &mut found).map(|()| found)
    }

    fn print(&self, parameters: &Parameters, printer: &Printer) {
        self.print_elements(self.elements(), parameters, &Spacing::attached(printer));
    }

    fn verify(&self, parameters: &Parameters) -> Result<(), String> {
        (self.verify)(parameters)
    }

    fn alias(&self, parameters: &Parameters) -> Option<String> {
        (self.alias)(parameters)
    }

    fn reference(&self) -> Reference {
        let fields = self.parameters.iter().map(|it| it.row("parameter")).collect();
        Reference { docs: self.docs.to_owned(), syntax: self.syntax.to_owned(), fields }
    }
}

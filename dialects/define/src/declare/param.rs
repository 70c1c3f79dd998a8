//! Rust values that an attribute can hold.

use super::format::Spacing;
use crate::{Attribute, Context, List, Parsed, Parser, Printer, Symbol, Type};

/// The type of an op's attribute, or of a parameter of a type or an attribute.
pub trait Param<'c>: Sized {
    /// A flag is written as the name of its field, or not at all.
    const IS_FLAG: bool = false;

    fn summary() -> String;

    /// `None` leaves the attribute out.
    fn to_attribute(&self, context: Context<'c>) -> Option<Attribute<'c>>;

    fn from_attribute(attribute: Option<Attribute<'c>>) -> Option<Self>;

    fn parse(parser: &Parser<'c>) -> Parsed<Self>;

    fn print(&self, printer: &Printer);
}

/// Implements [`Param`] for a value that is always present, from five expressions.
#[macro_export]
macro_rules! param {
    ($ty:ty, $summary:expr,
     store($value:ident, $context:pat) $store:expr,
     load($attribute:ident) $load:expr,
     parse($parser:ident) $parse:expr,
     print($printer:ident) $print:expr $(,)?) => {
        impl<'c> $crate::Param<'c> for $ty {
            fn summary() -> String {
                $summary.into()
            }

            fn to_attribute(&self, $context: $crate::Context<'c>) -> Option<$crate::Attribute<'c>> {
                let $value = *self;
                Some($store)
            }

            fn from_attribute(attribute: Option<$crate::Attribute<'c>>) -> Option<Self> {
                let $attribute = attribute?;
                $load
            }

            fn parse($parser: &$crate::Parser<'c>) -> $crate::Parsed<Self> {
                $parse
            }

            fn print(&self, $printer: &$crate::Printer) {
                let $value = *self;
                $print
            }
        }
    };
}

/// Declares an enum whose values are written as words, in IR and on command lines.
#[macro_export]
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            const WORDS: &[&str] = &[$($word),+];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> std::result::Result<Self, String> {
                match word {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(format!("expected one of {}", Self::WORDS.join(", "))),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(self.word())
            }
        }

        $crate::param! {
            $name, format!("one of `{}`", Self::WORDS.join("`, `")),
            store(value, context) $crate::Attribute::string(context, value.word()),
            load(attribute) attribute.as_str()?.parse().ok(),
            parse(parser) {
                let (mark, word) = (parser.mark(), parser.name()?.as_str().unwrap_or_default());
                word.parse().or_else(|why| parser.fail_at(mark, why))
            },
            print(printer) printer.name(value.word()),
        }
    };
}

macro_rules! integers {
    ($($ty:ty: $summary:literal),*) => {$(
        param! {
            $ty, $summary,
            store(value, context) Attribute::number(Type::int(context, 64), value as u64),
            load(attribute) attribute.as_int()?.try_into().ok(),
            parse(parser) parser.integer(),
            print(printer) write!(printer, "{value}"),
        }
    )*};
}

integers!(u32: "an unsigned integer", i64: "an integer");

/// A string that is written without quotes when it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name<'c>(pub &'c str);

/// The `sym_name` of a symbol, which is written as `@name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolName<'c>(pub Symbol<'c>);

/// Reads text that must be UTF-8.
fn text<'c>(
    parser: &Parser<'c>,
    read: fn(&Parser<'c>) -> Parsed<Attribute<'c>>,
) -> Parsed<&'c str> {
    let mark = parser.mark();
    read(parser)?.as_str().map_or_else(|| parser.fail_at(mark, "expected UTF-8 text"), Ok)
}

param! {
    &'c str, "a string",
    store(value, context) Attribute::string(context, value),
    load(attribute) attribute.as_str(),
    parse(parser) text(parser, Parser::string),
    print(printer) printer.string(value),
}

param! {
    Name<'c>, "a name",
    store(value, context) Attribute::string(context, value.0),
    load(attribute) attribute.as_str().map(Name),
    parse(parser) text(parser, Parser::name).map(Name),
    print(printer) printer.name(value.0),
}

param! {
    Symbol<'c>, "a reference to a symbol",
    store(value, _) value.attribute(),
    load(attribute) Symbol::from_reference(attribute),
    parse(parser) parser.symbol(),
    print(printer) printer.symbol(value.bytes()),
}

param! {
    SymbolName<'c>, "the name of the symbol",
    store(value, context) Attribute::string(context, value.0.bytes()),
    load(attribute) Some(SymbolName(Symbol::new(attribute.context(), attribute.as_bytes()?))),
    parse(parser) parser.symbol().map(SymbolName),
    print(printer) printer.symbol(value.0.bytes()),
}

param! {
    Type<'c>, "a type",
    store(value, _) Attribute::of_type(value),
    load(attribute) attribute.as_type(),
    parse(parser) parser.ty(),
    print(printer) printer.ty(value),
}

param! {
    Attribute<'c>, "any attribute",
    store(value, _) value,
    load(attribute) Some(attribute),
    parse(parser) parser.attribute(None),
    print(printer) printer.attribute(value),
}

impl<'c> Param<'c> for bool {
    const IS_FLAG: bool = true;

    fn summary() -> String {
        "a flag".into()
    }

    fn to_attribute(&self, context: Context<'c>) -> Option<Attribute<'c>> {
        self.then(|| Attribute::unit(context))
    }

    fn from_attribute(attribute: Option<Attribute<'c>>) -> Option<Self> {
        attribute.map_or(Some(false), |it| it.is_unit().then_some(true))
    }

    fn parse(_: &Parser<'c>) -> Parsed<Self> {
        Ok(true)
    }

    fn print(&self, _: &Printer) {}
}

impl<'c, T: Param<'c>> Param<'c> for Option<T> {
    fn summary() -> String {
        format!("optional: {}", T::summary())
    }

    fn to_attribute(&self, context: Context<'c>) -> Option<Attribute<'c>> {
        self.as_ref()?.to_attribute(context)
    }

    fn from_attribute(attribute: Option<Attribute<'c>>) -> Option<Self> {
        attribute.map_or(Some(None), |it| it.cast().map(Some))
    }

    fn parse(parser: &Parser<'c>) -> Parsed<Self> {
        T::parse(parser).map(Some)
    }

    fn print(&self, printer: &Printer) {
        self.iter().for_each(|value| value.print(printer));
    }
}

/// An empty list is left out.
impl<'c, T: Param<'c>> Param<'c> for Vec<T> {
    fn summary() -> String {
        format!("a list, each {}", T::summary())
    }

    fn to_attribute(&self, context: Context<'c>) -> Option<Attribute<'c>> {
        let items: List<_> = self.iter().filter_map(|item| item.to_attribute(context)).collect();
        (!items.is_empty()).then(|| Attribute::array(context, &items))
    }

    fn from_attribute(attribute: Option<Attribute<'c>>) -> Option<Self> {
        attribute
            .map_or(Some(&[][..]), Attribute::as_array)?
            .iter()
            .map(|item| item.cast())
            .collect()
    }

    fn parse(parser: &Parser<'c>) -> Parsed<Self> {
        parser.list(|| T::parse(parser)).map(List::into_vec)
    }

    fn print(&self, printer: &Printer) {
        printer.list(self, |item| item.print(printer));
    }
}

/// A [`Param`] with its type erased.
#[doc(hidden)]
pub struct ParamDef {
    pub name: &'static str,
    pub docs: &'static str,
    pub is_flag: bool,
    pub summary: fn() -> String,
    pub parse: for<'c> fn(&Parser<'c>) -> Parsed<Option<Attribute<'c>>>,
    pub print: for<'c> fn(Option<Attribute<'c>>, &Printer),
}

impl ParamDef {
    pub(crate) fn parse<'c>(&self, parser: &Parser<'c>) -> Parsed<Option<Attribute<'c>>> {
        if self.is_flag && !parser.eat(self.name) { Ok(None) } else { (self.parse)(parser) }
    }

    pub(crate) fn print(&self, attribute: Option<Attribute>, out: &Spacing) {
        match attribute {
            Some(_) if self.is_flag => out.token(self.name),
            Some(_) => (self.print)(attribute, out.field()),
            None => {}
        }
    }

    pub(crate) fn row(&self, kind: &str) -> [String; 4] {
        [self.name.into(), kind.into(), (self.summary)(), self.docs.into()]
    }
}

//! The little language in which a declaration gives its syntax.
//!
//! | Form | Stands for |
//! | --- | --- |
//! | `` `word` `` | a keyword or punctuation |
//! | `$field` | an operand, attribute, parameter, successor or region |
//! | `type($field)` | the type of an operand or result |
//! | `( ... )?` | a part that is there if one of its fields is; it starts with a token or an operand |

use std::cell::Cell;

use crate::{Parser, Printer};

#[derive(Debug)]
pub(crate) enum Element {
    Token(&'static str),
    Attribute(usize),
    Operands(usize),
    /// An index into the operand fields followed by the result fields.
    Types(usize),
    Successors(usize),
    Region(usize),
    Optional(Vec<Element>),
}

impl Element {
    /// If the optional `group` comes next, what is left of it to parse.
    pub(crate) fn enter<'g>(group: &'g [Self], parser: &Parser) -> Option<&'g [Self]> {
        match group {
            [Self::Token(token), rest @ ..] => parser.eat(token).then_some(rest),
            _ => (parser.peek() == b'%').then_some(group),
        }
    }
}

#[derive(Debug)]
pub struct Format {
    pub(crate) elements: Vec<Element>,
}

impl Format {
    /// `resolve` finds a field by name, and is told whether its type is meant.
    pub(crate) fn new(
        syntax: &'static str,
        resolve: impl Fn(&str, bool) -> Option<Element>,
    ) -> Self {
        let mut groups = vec![Vec::new()];
        let mut rest = syntax.trim_start();
        while !rest.is_empty() {
            let (element, after) = if let Some(after) = rest.strip_prefix('(') {
                groups.push(Vec::new());
                (None, after)
            } else if let Some(after) = rest.strip_prefix(")?") {
                (groups.pop().map(Element::Optional), after)
            } else if let Some((token, after)) =
                rest.strip_prefix('`').and_then(|it| it.split_once('`'))
            {
                (Some(Element::Token(token)), after)
            } else {
                let (field, after) =
                    Self::field(rest, &resolve).unwrap_or_else(|| panic!("bad syntax at: {rest}"));
                (Some(field), after)
            };
            groups.last_mut().expect("a `)?` has no `(`").extend(element);
            rest = after.trim_start();
        }
        let [elements] = groups.try_into().expect("a `(` has no `)?`");
        Self { elements }
    }

    fn field(
        text: &str,
        resolve: impl Fn(&str, bool) -> Option<Element>,
    ) -> Option<(Element, &str)> {
        if let Some((name, after)) = text.strip_prefix("type($").and_then(|it| it.split_once(')')) {
            return Some((resolve(name, true)?, after));
        }
        let text = text.strip_prefix('$')?;
        let (name, after) = text.split_at(
            text.find(|it: char| it != '_' && !it.is_alphanumeric()).unwrap_or(text.len()),
        );
        Some((resolve(name, false)?, after))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Previous {
    /// An op's name, or a separator.
    Loose,
    /// A field or keyword, which a bracket follows directly.
    Word,
    Open,
}

/// Puts spaces between elements where MLIR's own ops have them.
pub(crate) struct Spacing<'p> {
    printer: &'p Printer,
    previous: Cell<Previous>,
}

impl<'p> Spacing<'p> {
    pub(crate) fn loose(printer: &'p Printer) -> Self {
        Self { printer, previous: Previous::Loose.into() }
    }

    pub(crate) fn attached(printer: &'p Printer) -> Self {
        Self { printer, previous: Previous::Open.into() }
    }

    pub(crate) fn token(&self, token: &str) {
        let (space, now) = match token {
            "(" | "[" | "<" => (self.previous.get() == Previous::Loose, Previous::Open),
            ")" | "]" | ">" => (false, Previous::Word),
            "," => (false, Previous::Loose),
            ":" | "=" | "->" | "+" | "*" => (true, Previous::Loose),
            _ => (self.previous.get() != Previous::Open, Previous::Word),
        };
        self.printer.text(if space { " " } else { "" });
        self.printer.text(token);
        self.previous.set(now);
    }

    /// The printer, ready for a field.
    pub(crate) fn field(&self) -> &'p Printer {
        self.token("");
        self.printer
    }
}

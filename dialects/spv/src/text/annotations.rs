//! `named "x" [Binding 0, NonWritable]`. The name is left out when a `%x` or an `@x` implies it.

use super::{operands, print_string};
use crate::grammar::Opcode;
use crate::parts::annotations::{DECORATIONS, NAME};
use crate::{Annotations, Decoration, Operands};
use shale_define::{Op, OpPrinter, Parsed, Parser, Printer, Value};

/// The OpName that `%name` implies. The names that MLIR makes up imply none.
pub fn implied_by_value(name: &[u8]) -> Option<&[u8]> {
    let is_made_up = name.trim_prefix(b"arg").first().is_some_and(u8::is_ascii_digit);
    (!is_made_up).then_some(name)
}

/// The OpName that `@name` implies. One that begins with `_` implies none.
pub fn implied_by_symbol(name: &[u8]) -> Option<&[u8]> {
    Some(name).filter(|name| !name.starts_with(b"_"))
}

pub fn parse<'c>(parser: &Parser<'c>, implied: Option<&'c [u8]>) -> Parsed<Annotations<'c>> {
    let name = match parser.peek() {
        b'n' if parser.eat("named") => parser.string()?.as_bytes(),
        b'u' if parser.eat("unnamed") => None,
        _ => implied,
    };
    let decorations = match parser.peek() {
        b'[' => parser.delimited("[", "]", || parse_decoration(parser))?.into_vec(),
        _ => Vec::new(),
    };
    Ok(Annotations { name, decorations })
}

fn parse_decoration<'c>(parser: &Parser<'c>) -> Parsed<Decoration<'c>> {
    let word = Some(parser.peek_word()).filter(|word| word.starts_with("Decorate"));
    let opcode = word.and_then(Opcode::from_name).filter(|opcode| parser.eat(opcode.name()));
    let (mut cursor, mut found) =
        (Decoration::cursor(opcode.unwrap_or(Opcode::Decorate)), Operands::new());
    operands::walk_group(parser, &mut cursor, |cursor| {
        operands::parse_one(parser, cursor).map(|it| found.push(it))
    })?;
    Ok(Decoration::from_operands(opcode, found))
}

pub fn print(annotations: &Annotations, implied: Option<&[u8]>, printer: &Printer) {
    match annotations.name {
        name if name == implied => {}
        Some(name) => {
            printer.text(" named ");
            print_string(name, printer);
        }
        None => printer.text(" unnamed"),
    }
    if !annotations.decorations.is_empty() {
        printer.text(" [");
        printer.list(&annotations.decorations, |decoration| {
            if let Some(opcode) = decoration.unusual_opcode() {
                write!(printer, "{opcode} ");
            }
            operands::print(
                decoration.operands(),
                Decoration::cursor(decoration.opcode()),
                printer,
                "",
            );
        });
        printer.text("]");
    }
}

/// Prints the annotations of something that has an SSA name.
pub fn print_for_value(annotations: &Annotations, value: Value, printer: &OpPrinter) {
    let implied =
        annotations.name.and_then(implied_by_value).filter(|name| printer.prints_as(value, name));
    print(annotations, implied, printer);
}

/// Prints the attributes that are neither annotations nor among those `shown`.
pub fn print_other_attributes(op: Op, prefix: &str, shown: &[&str], printer: &OpPrinter) {
    let known = || [NAME, DECORATIONS].iter().chain(shown);
    if op.attributes().iter().any(|entry| !known().any(|name| entry.is(name))) {
        printer.dictionary(op, prefix, |name| known().any(|it| *it == name));
    }
}

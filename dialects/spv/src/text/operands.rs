//! Operands, with commas between them. The parameters of an enumerant follow it after spaces:
//! `%image, %uv, Lod|ConstOffset %lod %offset`.

use super::{constant, print_string};
use crate::grammar::{Count, Cursor, Enum, Kind, Opcode};
use crate::{Operand, Operands};
use shale_define::{Parsed, Parser, Printer, Value};

/// Reads operands, none of which may be an SSA value.
pub fn parse<'c>(parser: &Parser<'c>, cursor: Cursor) -> Parsed<Operands<'c>> {
    let mut operands = Operands::new();
    walk(parser, cursor, |cursor| parse_one(parser, cursor).map(|operand| operands.push(operand)))?;
    Ok(operands)
}

/// Takes the commas, and calls `operand` wherever one comes next. That must advance the cursor.
#[inline]
pub fn walk(
    parser: &Parser,
    mut cursor: Cursor,
    mut operand: impl FnMut(&mut Cursor) -> Parsed<()>,
) -> Parsed<()> {
    let mut more = cursor.peek().is_some() && operand_follows(parser);
    while more {
        if cursor.peek().is_none() {
            return parser.fail("there are too many operands");
        }
        walk_group(parser, &mut cursor, &mut operand)?;
        more = parser.eat(",");
    }
    cursor.missing().map_or(Ok(()), |kind| parser.fail(format!("expected another operand: {kind}")))
}

/// One operand with its parameters.
#[inline]
pub fn walk_group(
    parser: &Parser,
    cursor: &mut Cursor,
    mut operand: impl FnMut(&mut Cursor) -> Parsed<()>,
) -> Parsed<()> {
    operand(cursor)?;
    while let Some(slot) = cursor.peek().filter(|_| cursor.in_parameters()) {
        match operand_follows(parser) {
            true => operand(cursor)?,
            false if slot.count == Count::One => {
                return parser.fail(format!("expected a parameter: {}", slot.kind));
            }
            false => break,
        }
    }
    Ok(())
}

/// Whether the next token can begin an operand. One on a later line belongs to the next op.
fn operand_follows(parser: &Parser) -> bool {
    match parser.peek() {
        b',' | b':' | b'[' | b']' | b'{' | b'}' | b'>' | b')' | 0 => false,
        b'a'..=b'z' if matches!(parser.peek_word(), "named" | "unnamed" | "twin" | "loc") => false,
        _ => !parser.at_line_start(),
    }
}

/// Reads an operand that is not an SSA value, and advances the cursor.
pub fn parse_one<'c>(parser: &Parser<'c>, cursor: &mut Cursor) -> Parsed<Operand<'c>> {
    let kind = cursor.peek().map_or(Kind::Id, |slot| slot.kind);
    let operand = match (kind, parser.peek()) {
        (Kind::String | Kind::Import | Kind::Id, b'"') => {
            Operand::String(parser.string()?.as_bytes().unwrap_or_default())
        }
        (Kind::Enum(known), _) => Operand::Literal(parse_enum(parser, known)?),
        (Kind::EnumId(known), b'A'..=b'Z' | b'0'..=b'9') => {
            Operand::Literal(parse_enum(parser, known)?)
        }
        (Kind::String | Kind::Import, _) => return parser.fail(format!("expected {kind}")),
        (_, b'0'..=b'9') => Operand::Literal(parser.integer()?),
        (Kind::Opcode, _) => Operand::Literal(parse_opcode(parser, cursor)?),
        (Kind::Integer | Kind::Number, _) => return parser.fail(format!("expected {kind}")),
        (_, b'%') => {
            return parser.fail("an SSA value cannot stand here; use a constant or a symbol");
        }
        (_, b'@') => Operand::Symbol(parser.symbol()?),
        _ if matches!(parser.peek_word(), "null" | "undef") => {
            constant::parse_typed(parser)?.into()
        }
        _ => match parser.ty()? {
            ty if parser.peek() == b'(' => constant::parse_after_type(parser, ty)?.into(),
            ty => Operand::Type(ty),
        },
    };
    operand.advance(cursor);
    Ok(operand)
}

pub fn parse_enum(parser: &Parser, known: Enum) -> Parsed<u32> {
    let mut word = 0;
    loop {
        let (mark, name) = (parser.mark(), parser.peek_word());
        word |= match (parser.peek(), known.value_of(name)) {
            (b'0'..=b'9', _) => parser.integer()?,
            (_, Some(value)) => parser.keyword().map(|_| value)?,
            (_, None) if name.is_empty() => {
                return parser.fail(format!("expected {}", Kind::Enum(known)));
            }
            (_, None) => {
                return parser.fail_at(mark, format!("{known:?} has no enumerant '{name}'"));
            }
        };
        if !(known.is_mask() && parser.eat("|")) {
            return Ok(word);
        }
    }
}

fn parse_opcode(parser: &Parser, cursor: &Cursor) -> Parsed<u32> {
    let (mark, name) = (parser.mark(), parser.keyword()?);
    let opcode = Opcode::from_name(name).filter(|&it| cursor.opcode(it.number()) == Some(it));
    opcode.map_or_else(
        || parser.fail_at(mark, format!("'{name}' is not an opcode that can stand here")),
        |it| Ok(it.number()),
    )
}

/// Prints operands, none of which is an SSA value, with `lead` before the first.
pub fn print(operands: &[Operand], cursor: Cursor, printer: &Printer, lead: &str) {
    print_with_values(operands, cursor, printer, lead, |_| printer.text("<value>"));
}

#[inline]
pub fn print_with_values<'c>(
    operands: &[Operand<'c>],
    mut cursor: Cursor,
    printer: &Printer,
    mut lead: &str,
    mut print_value: impl FnMut(Value<'c>),
) {
    for &operand in operands {
        printer.text(if cursor.in_parameters() { " " } else { lead });
        lead = ", ";
        match operand {
            Operand::Value(value) => print_value(value),
            Operand::String(text) => print_string(text, printer),
            Operand::Symbol(symbol) => printer.symbol(symbol.bytes()),
            Operand::Type(ty) => printer.ty(ty),
            Operand::Constant(value) => constant::print_typed(value, printer),
            Operand::Literal(word) => match cursor.peek().map(|slot| slot.kind) {
                Some(Kind::Enum(known) | Kind::EnumId(known)) => {
                    write!(printer, "{}", known.spell(word))
                }
                Some(Kind::Opcode) if let Some(opcode) = cursor.opcode(word) => {
                    printer.text(opcode.name())
                }
                _ => write!(printer, "{word}"),
            },
        }
        operand.advance(&mut cursor);
    }
}

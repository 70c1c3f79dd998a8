//! Constants: `1.5`, `true`, `(1, 2)` or `null` where the type is known, and `f32(1.5)`,
//! `!pair(1, 2)` or `null<!pair>` where it is not.

use crate::{ConstantKind, ConstantValue, element_type};
use shale_define::{Float, List, Mark, Parsed, Parser, Printer, Signedness, Type};

/// Keeps the recursion over a constant well within the stack.
const NESTING_LIMIT: u32 = 256;

/// A constant whose type may come later in the text.
pub struct Untyped<'c> {
    mark: Mark<'c>,
    form: Form<'c>,
}

enum Form<'c> {
    Integer(i128),
    /// A hexadecimal number, which for a float gives its bits.
    Bits(u64),
    Float(f64),
    Bool(bool),
    Null,
    Undef,
    Parts(Vec<Untyped<'c>>),
    Typed(ConstantValue<'c>),
}

impl<'c> Untyped<'c> {
    pub fn parse(parser: &Parser<'c>) -> Parsed<Self> {
        Self::parse_nested(parser, 0)
    }

    fn parse_nested(parser: &Parser<'c>, depth: u32) -> Parsed<Self> {
        let (mark, word) = (parser.mark(), parser.peek_word());
        let form = match (parser.peek(), word) {
            _ if depth > NESTING_LIMIT => return parser.fail("this constant is nested too deeply"),
            _ if word.starts_with("0x") => Form::Bits(parser.integer()?),
            (b'-' | b'0'..=b'9', _) if word.contains('.') => {
                let parsed = parser.attribute(Some(Type::float(parser.context(), Float::F64)))?;
                Form::Float(parsed.as_float().unwrap_or_default())
            }
            (b'-' | b'0'..=b'9', _) => Form::Integer(parser.integer()?),
            (_, "true" | "false") => Form::Bool(parser.keyword()? == "true"),
            (_, "null" | "undef") => {
                let form = if parser.keyword()? == "null" { Form::Null } else { Form::Undef };
                if !parser.eat("<") {
                    return Ok(Self { mark, form });
                }
                let typed = Self { mark, form }.with_type(parser, parser.ty()?)?;
                parser.expect(">").map(|()| Form::Typed(typed))?
            }
            (b'(', _) => Form::Parts(
                parser.delimited("(", ")", || Self::parse_nested(parser, depth + 1))?.into_vec(),
            ),
            _ => Form::Typed(parse_after_type_nested(parser, parser.ty()?, depth)?),
        };
        Ok(Self { mark, form })
    }

    pub fn with_type(self, parser: &Parser<'c>, ty: Type<'c>) -> Parsed<ConstantValue<'c>> {
        let width = ty.width().filter(|width| (2..=64).contains(width));
        let fits = |value: i128| {
            width.is_some_and(|width| (-1 << (width - 1)..1 << width).contains(&value))
        };
        Ok(match self.form {
            Form::Typed(typed) => typed,
            Form::Null => ConstantValue::null(ty),
            Form::Undef => ConstantValue::undef(ty),
            Form::Bool(value) if ty.is_bool() => ConstantValue::bits(ty, value.into()),
            Form::Bits(bits) if fits(bits.into()) => ConstantValue::bits(ty, bits),
            Form::Float(value) if ty.as_float().is_some() => ConstantValue::float(ty, value),
            Form::Integer(value) if ty.as_float().is_some() => {
                ConstantValue::float(ty, value as f64)
            }
            Form::Integer(value) if fits(value) => ConstantValue::bits(ty, value as u64),
            Form::Parts(parts) if ty.width().is_none() => {
                let element = part_type(ty);
                let parts = parts.into_iter().map(|part| part.with_type(parser, element));
                ConstantValue::composite(ty, &parts.collect::<Parsed<List<_>>>()?)
            }
            _ => return parser.fail_at(self.mark, format!("this is not a value of type {ty}")),
        })
    }
}

/// The type of a part that does not state its own.
fn part_type(composite: Type) -> Type {
    element_type(composite).unwrap_or_else(|| Type::int(composite.context(), 32))
}

/// Reads a constant that states its type, or an `i32`.
pub fn parse_typed<'c>(parser: &Parser<'c>) -> Parsed<ConstantValue<'c>> {
    Untyped::parse(parser)?.with_type(parser, Type::int(parser.context(), 32))
}

/// Reads the `(...)` that follows a type.
pub fn parse_after_type<'c>(parser: &Parser<'c>, ty: Type<'c>) -> Parsed<ConstantValue<'c>> {
    parse_after_type_nested(parser, ty, 0)
}

fn parse_after_type_nested<'c>(
    parser: &Parser<'c>,
    ty: Type<'c>,
    depth: u32,
) -> Parsed<ConstantValue<'c>> {
    if parser.peek() != b'(' {
        return parser.fail("expected '(' and the value of the constant");
    }
    let mut untyped = Untyped::parse_nested(parser, depth + 1)?;
    if let Form::Parts(parts) = &mut untyped.form
        && parts.len() == 1
        && ty.width().is_some()
    {
        untyped = parts.remove(0);
    }
    untyped.with_type(parser, ty)
}

pub fn print_typed(constant: ConstantValue, printer: &Printer) {
    let ty = constant.ty();
    match constant.kind() {
        ConstantKind::Null | ConstantKind::Undef => {
            print_untyped(constant, printer);
            printer.text("<");
            printer.ty(ty);
            printer.text(">");
        }
        ConstantKind::Number(_) => {
            printer.ty(ty);
            write!(printer, "({})", number(constant));
        }
        ConstantKind::Composite(_) => {
            printer.ty(ty);
            print_untyped(constant, printer);
        }
    }
}

pub fn print_untyped(constant: ConstantValue, printer: &Printer) {
    match constant.kind() {
        ConstantKind::Number(_) => printer.text(&number(constant)),
        ConstantKind::Null => printer.text("null"),
        ConstantKind::Undef => printer.text("undef"),
        ConstantKind::Composite(parts) => {
            let implied = part_type(constant.ty());
            printer.text("(");
            printer.list(parts, |part| match part.ty() == implied {
                true => print_untyped(part, printer),
                false => print_typed(part, printer),
            });
            printer.text(")");
        }
    }
}

/// The shortest decimal that reads back as this very number, or else its bits.
pub fn number(constant: ConstantValue) -> String {
    let (ty, attribute) = (constant.ty(), constant.attribute());
    let bits = attribute.as_bits().unwrap_or_default();
    let Some(value) = attribute.as_float() else {
        return match ty.signedness() {
            _ if ty.is_bool() => (bits != 0).to_string(),
            Some(Signedness::Signed) => attribute.as_int().unwrap_or_default().to_string(),
            _ => bits.to_string(),
        };
    };
    let is_double = ty.width() == Some(64);
    let mut decimal = if is_double { format!("{value:?}") } else { format!("{:?}", value as f32) };
    if !decimal.contains('.') {
        decimal = decimal.replace('e', ".0e");
    }
    // The parser reads a double and then narrows it, which rounds twice.
    let survives = is_double || decimal.parse().is_ok_and(|read: f64| read as f32 == value as f32);
    if value.is_finite() && survives { decimal } else { format!("0x{bits:X}") }
}

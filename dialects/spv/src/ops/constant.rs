//! `spv.Constant`, which makes any plain constant a value inside a function.

use crate::grammar::Opcode;
use crate::text::constant::{Untyped, number, print_untyped};
use crate::{ConstantKind, ConstantValue, Instruction};
use shale_define::{Builder, Op, OpParser, OpParts, OpPrinter, Parsed, Value};

pub(crate) const VALUE: &str = "value";

/// Builds a constant. The writer moves it out of the function and merges it with its equals.
pub fn constant<'c>(builder: &Builder<'c>, value: ConstantValue<'c>) -> Value<'c> {
    let parts = OpParts::new([], [value.ty()]).with(VALUE, value.attribute());
    Instruction::create(builder, Opcode::Constant, &parts).value()
}

pub(crate) fn value(op: Op) -> Option<ConstantValue> {
    op.get(VALUE)
}

pub(super) fn parse(parser: &mut OpParser) -> Parsed<()> {
    let untyped = Untyped::parse(parser)?;
    parser.dictionary()?;
    parser.expect(":")?;
    let ty = parser.ty()?;
    let value = untyped.with_type(parser, ty)?;
    parser.parts.set(VALUE, value.attribute());
    parser.parts.results.push(ty);
    Ok(())
}

pub(super) fn print(op: Op, printer: &OpPrinter) {
    let Some(value) = value(op) else { return };
    printer.text(" ");
    print_untyped(value, printer);
    printer.dictionary(op, "", |name| name == VALUE);
    printer.text(" : ");
    printer.ty(value.ty());
}

/// `c4_i32`, `c0.5_f32`, `true` and so on.
pub(super) fn ssa_name(op: Op) -> String {
    let Some(value) = value(op) else { return String::new() };
    match (value.kind(), value.ty()) {
        (ConstantKind::Number(_), ty) if ty.is_bool() => number(value),
        (ConstantKind::Number(_), ty) => {
            format!("c{}_{}", number(value), crate::types::short_name(ty))
        }
        (ConstantKind::Composite(_), _) => "cst".to_owned(),
        (ConstantKind::Null, _) => "null".to_owned(),
        (ConstantKind::Undef, _) => "undef".to_owned(),
    }
}

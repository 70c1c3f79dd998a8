//! `spv.Constant`, which makes any plain constant a value inside a function.

use std::borrow::Cow;

use crate::grammar::Opcode;
use crate::text::constant::{Untyped, number, print_untyped};
use crate::{ConstantKind, ConstantValue, Instruction};
use shale_define::{Builder, Op, OpParser, OpParts, OpPrinter, Parsed, Signedness, Type, Value};

pub(crate) const VALUE: &str = "value";

/// Builds a constant. The writer moves it out of the function and merges it with its equals.
pub fn constant<'c>(builder: &Builder<'c>, value: ConstantValue<'c>) -> Value<'c> {
    let parts = OpParts::new([], [value.ty()]).with(VALUE, value.attribute());
    Instruction::create(builder, Opcode::Constant, &parts).value()
}

/// What a `spv.Constant` that verifies holds.
pub(crate) fn value(op: Op) -> Option<ConstantValue> {
    op.attribute(VALUE).map(ConstantValue::verified)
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
    if value.attribute().as_bits().is_none() || !printer.is_dry_run() {
        print_untyped(value, printer);
    }
    if op.attributes().len() > 1 {
        printer.dictionary(op, "", |name| name == VALUE);
    }
    printer.text(" : ");
    printer.ty(op.result(0).ty());
}

/// `c4_i32`, `c0.5_f32`, `true` and so on.
pub(super) fn ssa_name(op: Op, ty: Type) -> Cow<'static, str> {
    let Some(value) = op.get::<ConstantValue>(VALUE) else { return "".into() };
    match (value.kind(), ty.width().unwrap_or_default()) {
        (ConstantKind::Number(_), 1) => number(value).into(),
        (ConstantKind::Number(_), width) => {
            let kind =
                ty.signedness().map_or("f", |it| if it == Signedness::Signed { "si" } else { "i" });
            format!("c{}_{kind}{width}", number(value)).into()
        }
        (ConstantKind::Composite(_), _) => "cst".into(),
        (ConstantKind::Null, _) => "null".into(),
        (ConstantKind::Undef, _) => "undef".into(),
    }
}

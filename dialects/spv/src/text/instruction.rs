//! The syntax of an ordinary instruction: `%r = spv.Name operands annotations : types -> type`.
//!
//! There is a type for each SSA operand, and the last one repeats. The result's type is left out if
//! it is the only type, and a load or a store names just its pointer's.

use super::{annotations, operands};
use crate::grammar::{Opcode, Yields};
use crate::parts::operand::{OPERANDS, pack};
use crate::{Annotations, Instruction, Operand, Operands};
use shale_define::{List, OpParser, OpPrinter, Parsed, Type, Value};
use smallvec::SmallVec;

pub fn parse(opcode: Opcode, parser: &mut OpParser) -> Parsed<()> {
    // `None` keeps the place of an SSA value, which cannot be resolved before its type is known.
    let mut places = SmallVec::<Option<Operand>, 6>::new();
    let mut names = List::new();
    operands::walk(parser, opcode.cursor(), |cursor| {
        let is_value = parser.peek() == b'%' && cursor.peek().is_some_and(|slot| slot.kind.is_id());
        if !is_value {
            return operands::parse_one(parser, cursor).map(|operand| places.push(Some(operand)));
        }
        cursor.advance(0);
        places.push(None);
        parser.operand().map(|name| names.push(name))
    })?;
    let bound = parser.result_name().filter(|_| opcode.yields() == Yields::Value);
    let annotations = annotations::parse(parser, bound.and_then(annotations::implied_by_value))?;
    parser.dictionary()?;

    let (types, result) = parse_types(opcode, names.len(), bound.is_some(), parser)?;
    for (index, name) in names.into_iter().enumerate() {
        let value = parser.resolve(name, types[index.min(types.len() - 1)])?;
        parser.parts.operands.push(value);
    }
    parser.parts.results.extend(result);
    let context = parser.context();
    if places.iter().any(Option::is_some) {
        let mut values = parser.parts.operands.iter().map(|&value| Operand::Value(value));
        let all: Operands =
            places.into_iter().filter_map(|place| place.or_else(|| values.next())).collect();
        parser.parts.set_param(context, OPERANDS, pack(context, &all));
    }
    if !annotations.is_empty() {
        parser.parts.attributes.extend(annotations.entries(context));
    }
    Ok(())
}

fn parse_types<'c>(
    opcode: Opcode,
    values: usize,
    is_bound: bool,
    parser: &OpParser<'c>,
) -> Parsed<(List<Type<'c>>, Option<Type<'c>>)> {
    if values == 0 && !is_bound {
        return Ok((List::new(), None));
    }
    parser.expect(":")?;
    let mark = parser.mark();
    let mut types = parser.list(|| parser.ty())?;
    if types.is_empty() || types.len() > values.max(1) {
        return parser.fail_at(mark, format!("expected between 1 and {} types", values.max(1)));
    }
    if parser.eat("->") {
        return Ok((types, Some(parser.ty()?)));
    }
    let result = match (opcode, pointee(opcode, &types)) {
        (Opcode::Store, Some(pointee)) => {
            types.push(pointee);
            None
        }
        (_, Some(pointee)) => Some(pointee),
        _ if is_bound && types.len() > 1 => {
            return parser.fail("expected '->' and the type of the result");
        }
        _ => is_bound.then_some(types[0]),
    };
    Ok((types, result))
}

/// What a load or a store moves, if `types` is just its pointer's.
fn pointee<'c>(opcode: Opcode, types: &[Type<'c>]) -> Option<Type<'c>> {
    match (opcode, types) {
        (Opcode::Load | Opcode::Store, [pointer]) => crate::types::pointee(*pointer),
        _ => None,
    }
}

pub fn print(instruction: Instruction, printer: &OpPrinter) {
    let (opcode, all) = (instruction.opcode(), instruction.operands());
    let mut types = List::new();
    operands::print_with_values(&all, opcode.cursor(), printer, " ", |value| {
        printer.operand(value);
        types.push(value.ty());
    });
    let result = instruction.results().next();
    if instruction.attributes().iter().any(|entry| !entry.is(OPERANDS)) {
        let found = Annotations::of(*instruction);
        match result {
            Some(result) => annotations::print_for_value(&found, result, printer),
            None => annotations::print(&found, None, printer),
        }
        annotations::print_other_attributes(*instruction, "", &[OPERANDS], printer);
    }
    print_types(opcode, types, result.map(Value::ty), printer);
}

fn print_types<'c>(
    opcode: Opcode,
    mut types: List<Type<'c>>,
    mut result: Option<Type<'c>>,
    printer: &OpPrinter,
) {
    while matches!(types[..], [.., before, last] if before == last) {
        types.pop();
    }
    let pointee = pointee(opcode, &types[..types.len().min(1)]);
    match (&types[..], result) {
        ([], _) => types.extend(result.take()),
        ([_, object], None) if Some(*object) == pointee => types.truncate(1),
        ([only], Some(ty)) if ty == pointee.unwrap_or(*only) => result = None,
        _ => {}
    }
    for (index, &ty) in types.iter().enumerate() {
        printer.text(if index == 0 { " : " } else { ", " });
        printer.ty(ty);
    }
    if let Some(ty) = result {
        printer.text(" -> ");
        printer.ty(ty);
    }
}

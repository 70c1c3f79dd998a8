//! The syntax of labels and branches.
//!
//! ```text
//! spv.Label body
//! spv.Branch ^test merge exit continue next Unroll
//! spv.BranchConditional %c, ^then, ^join(%x : f32) weights 3, 1 merge join
//! spv.Switch %i : si32, ^default, -1: ^first, 2: ^second merge done
//! ```

use super::{annotations, constant, operands};
use crate::grammar::Opcode;
use crate::ops::branch::{CASES, CONTINUE, CONTROL, MERGE, WEIGHTS};
use crate::ops::label::LABEL;
use crate::{Annotations, AnyBranch, ConstantValue, Merge};
use shale_define::{Attribute, Op, OpParser, OpPrinter, Parsed, Type};

pub fn parse_label(parser: &mut OpParser) -> Parsed<()> {
    let label = parser.name()?;
    parser.parts.set(LABEL, label);
    let found = annotations::parse(parser, None)?;
    parser.parts.attributes.extend(found.entries(parser.context()));
    parser.dictionary()
}

pub fn print_label(op: Op, printer: &OpPrinter) {
    printer.text(" ");
    printer.name(op.attribute(LABEL).and_then(Attribute::as_bytes).unwrap_or_default());
    if op.attributes().len() > 1 {
        annotations::print(&Annotations::of(op), None, printer);
        annotations::print_other_attributes(op, "", &[LABEL], printer);
    }
}

pub fn parse(opcode: Opcode, parser: &mut OpParser) -> Parsed<()> {
    let context = parser.context();
    let mut selector = Type::int(context, 1);
    if opcode != Opcode::Branch {
        let name = parser.operand()?;
        if opcode == Opcode::Switch {
            selector = parser.expect(":").and_then(|()| parser.ty())?;
        }
        let value = parser.resolve(name, selector)?;
        parser.parts.operands.push(value);
        parser.expect(",")?;
    }
    let (mut edges, mut cases) = (vec![parser.edge()?], Vec::new());
    while parser.eat(",") {
        if opcode == Opcode::Switch {
            let mark = parser.mark();
            let case = constant::Untyped::parse(parser)?.with_type(parser, selector)?.as_int();
            cases.push(case.map_or_else(|| parser.fail_at(mark, "expected an integer"), Ok)?);
            parser.expect(":")?;
        }
        edges.push(parser.edge()?);
    }
    parser.parts.set_edges(&edges);
    if opcode == Opcode::Switch {
        parser.parts.set(CASES, Attribute::i64s(context, &cases));
    }
    if parser.eat(WEIGHTS) {
        let weights = parser.list(|| parser.integer::<u32>())?;
        parser.parts.set_param(context, WEIGHTS, weights.into_vec());
    }
    if parser.eat(MERGE) {
        let entries = parse_merge(parser)?.entries(context);
        parser.parts.attributes.extend(entries);
    }
    parser.dictionary()
}

fn parse_merge<'c>(parser: &OpParser<'c>) -> Parsed<Merge<'c>> {
    let label = || parser.name().map(|name| name.as_bytes().unwrap_or_default());
    let merge = label()?;
    let continue_target = parser.eat(CONTINUE).then(label).transpose()?;
    let mut found = Merge::new(merge, continue_target);
    if parser.peek().is_ascii_alphanumeric()
        && parser.peek_word() != "loc"
        && !parser.at_line_start()
    {
        found.control = operands::parse(parser, found.cursor())?;
    }
    Ok(found)
}

pub fn print(branch: AnyBranch, printer: &OpPrinter) {
    printer.text(" ");
    let selector = branch.selector();
    if let Some(selector) = selector {
        printer.operand(selector);
        if branch.opcode() == Opcode::Switch {
            printer.text(" : ");
            printer.ty(selector.ty());
        }
        printer.text(", ");
    }
    let cases = branch.cases();
    printer.list(branch.edges().enumerate(), |(index, edge)| {
        if let (Some(selector), Some(&case)) = (selector, cases.get(index.wrapping_sub(1))) {
            write!(printer, "{}: ", constant::number(ConstantValue::int(selector.ty(), case)));
        }
        printer.edge(&edge);
    });
    if branch.attributes().is_empty() {
        return;
    }
    if let [taken, not_taken] = branch.weights()[..] {
        write!(printer, " {WEIGHTS} {taken}, {not_taken}");
    }
    if let Some(merge) = branch.merge() {
        write!(printer, " {MERGE} ");
        printer.name(merge.merge);
        if let Some(target) = merge.continue_target {
            write!(printer, " {CONTINUE} ");
            printer.name(target);
        }
        if merge.has_control() {
            operands::print(&merge.control, merge.cursor(), printer, " ");
        }
    }
    printer
        .dictionary(*branch, "", |name| [CASES, WEIGHTS, MERGE, CONTINUE, CONTROL].contains(&name));
}

//! Reads and writes a declared op by its format. Attributes that the format leaves out follow it
//! in braces, after the word `attributes` if the op has a region.

use super::{
    format::{Element, Format, Spacing},
    schema::SEGMENTS,
    signature::Slot,
};
use crate::{Arity, Edge, List, Op, OpParser, OpPrinter, Operand, Parsed, Schema, Value};

fn elements(schema: &Schema) -> &[Element] {
    let resolve = |name: &str, is_type: bool| {
        let value =
            schema.operands.iter().chain(&schema.results).position(|field| field.name == name);
        if is_type {
            return value.map(Element::Types);
        }
        (value.filter(|&index| index < schema.operands.len()).map(Element::Operands))
            .or_else(|| {
                schema.attributes.iter().position(|it| it.name == name).map(Element::Attribute)
            })
            .or_else(|| {
                schema.successors.iter().position(|it| it.0 == name).map(Element::Successors)
            })
            .or_else(|| schema.regions.iter().position(|&it| it == name).map(Element::Region))
    };
    &schema.format.get_or_init(|| Format::new(schema.syntax, resolve)).elements
}

fn arity(schema: &Schema, field: usize) -> Arity {
    schema
        .operands
        .get(field)
        .unwrap_or_else(|| &schema.results[field - schema.operands.len()])
        .arity
}

fn repeat<T>(
    parser: &OpParser,
    arity: Arity,
    mut item: impl FnMut() -> Parsed<T>,
) -> Parsed<List<T>> {
    if arity == Arity::Many { parser.list(item) } else { Ok(List::from_iter([item()?])) }
}

struct Reading<'s, 'c> {
    schema: &'s Schema,
    operands: List<List<Operand<'c>>>,
    slots: List<Slot<'c>>,
    edges: Vec<Edge<'c>>,
}

impl<'c> Reading<'_, 'c> {
    fn read(&mut self, elements: &[Element], parser: &mut OpParser<'c>) -> Parsed<()> {
        let schema = self.schema;
        for element in elements {
            match *element {
                Element::Token(token) => parser.expect(token)?,
                Element::Attribute(index) => {
                    let attribute = &schema.attributes[index];
                    if let Some(value) = attribute.parse(parser)? {
                        parser.parts.set(attribute.name, value);
                    }
                }
                Element::Operands(field) => {
                    self.operands[field] =
                        repeat(parser, arity(schema, field), || parser.operand())?;
                    self.slots[field].count = self.operands[field].len();
                }
                Element::Types(field) => {
                    let types = repeat(parser, arity(schema, field), || parser.ty())?;
                    if field >= schema.operands.len() {
                        self.slots[field].count = types.len();
                    }
                    self.slots[field].types = Some(types);
                }
                Element::Successors(field) => {
                    self.edges.extend(repeat(parser, schema.successors[field].1, || parser.edge())?)
                }
                Element::Region(_) => parser.region(&[])?,
                Element::Optional(ref group) => {
                    if let Some(rest) = Element::enter(group, parser) {
                        self.read(rest, parser)?;
                    }
                }
            }
        }
        Ok(())
    }
}

pub(super) fn parse(schema: &Schema, parser: &mut OpParser) -> Parsed<()> {
    let start = parser.mark();
    let unknown = |field: &crate::FieldDef| Slot {
        count: usize::from(field.arity == Arity::One),
        types: None,
    };
    let slots = schema.operands.iter().chain(&schema.results).map(unknown).collect();
    let operands = List::from_iter(std::iter::repeat_n(List::new(), schema.operands.len()));
    let mut reading = Reading { schema, operands, slots, edges: Vec::new() };
    reading.read(elements(schema), parser)?;
    if schema.regions.is_empty() || parser.eat("attributes") {
        parser.dictionary()?;
    }

    let Reading { operands, mut slots, edges, .. } = reading;
    let context = parser.context();
    schema
        .complete(context, &parser.parts.attributes, &mut slots)
        .or_else(|why| parser.fail_at(start, why))?;
    for (operands, slot) in operands.into_iter().zip(&slots) {
        for (operand, &ty) in operands.into_iter().zip(slot.types.iter().flatten()) {
            let value = parser.resolve(operand, ty)?;
            parser.parts.operands.push(value);
        }
    }
    schema.record(context, &slots, &mut parser.parts);
    parser.parts.set_edges(&edges);
    Ok(())
}

struct Writing<'a, 'c> {
    schema: &'a Schema,
    op: Op<'c>,
    printer: &'a OpPrinter,
    out: Spacing<'a>,
    shown: List<&'static str>,
}

impl<'c> Writing<'_, 'c> {
    fn values(&self, field: usize) -> List<Value<'c>> {
        match field.checked_sub(self.schema.operands.len()) {
            Some(result) => self.schema.result_values(self.op, result).collect(),
            None => self.schema.operand_values(self.op, field).collect(),
        }
    }

    fn is_present(&self, element: &Element) -> bool {
        match *element {
            Element::Attribute(index) => {
                self.op.attribute(self.schema.attributes[index].name).is_some()
            }
            Element::Operands(field) | Element::Types(field) => !self.values(field).is_empty(),
            Element::Successors(field) => field < self.op.successor_count(),
            Element::Optional(ref group) => group.iter().any(|it| self.is_present(it)),
            Element::Region(_) | Element::Token(_) => false,
        }
    }

    fn write(&mut self, elements: &[Element]) {
        let (op, printer) = (self.op, self.printer);
        for element in elements {
            match *element {
                Element::Token(token) => self.out.token(token),
                Element::Region(index) => {
                    self.out.field();
                    printer.region(op.region(index), true);
                }
                _ if !self.is_present(element) => {}
                Element::Attribute(index) => {
                    let attribute = &self.schema.attributes[index];
                    attribute.print(op.attribute(attribute.name), &self.out);
                    self.shown.push(attribute.name);
                }
                Element::Operands(field) => {
                    self.out.field().list(self.values(field), |value| printer.operand(value))
                }
                Element::Types(field) => {
                    self.out.field().list(self.values(field), |value| printer.ty(value.ty()))
                }
                Element::Successors(field) => {
                    let count =
                        if self.schema.successors[field].1 == Arity::Many { usize::MAX } else { 1 };
                    self.out
                        .field()
                        .list(op.edges().skip(field).take(count), |edge| printer.edge(&edge));
                }
                Element::Optional(ref group) => self.write(group),
            }
        }
    }
}

pub(super) fn print(schema: &Schema, op: Op, printer: &OpPrinter) {
    let shown = schema.is_segmented().then_some(SEGMENTS).into_iter().collect();
    let mut writing = Writing { schema, op, printer, out: Spacing::loose(printer), shown };
    writing.write(elements(schema));
    let prefix = if schema.regions.is_empty() { "" } else { " attributes" };
    printer.dictionary(op, prefix, |name| writing.shown.contains(&name));
}

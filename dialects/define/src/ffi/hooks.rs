//! Where MLIR calls Rust. Every hook stops a panic here and reports it as an error.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::{
    Attribute, Builder, DataDef, Diagnostic, Dialect, Folded, Location, Namer, Op, OpDef, OpParser,
    Parser, Printer, Result, Symbols, Traits, Type,
};

pub(crate) static HOOKS: ShaleHooks = ShaleHooks {
    load: Some(load),
    materialize: Some(materialize),
    parseData: Some(parse_data),
    printData: Some(print_data),
    alias: Some(alias),
    parse: Some(parse),
    print: Some(print),
    verify: Some(verify),
    verifyRegions: Some(verify_regions),
    verifySymbols: Some(verify_symbols),
    fold: Some(fold),
    effects: Some(effects),
    nameResults: Some(name_results),
    nameArguments: Some(name_arguments),
    nameBlocks: Some(name_blocks),
};

/// Runs `body`. A panic in it is kept for [`Diagnostic::take_panic`], and gives `None`.
pub(crate) fn guard<T>(body: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(body)).map_err(Diagnostic::keep_panic).ok()
}

fn get<T>(definition: ShaleDef) -> &'static T {
    // SAFETY: the binding hands back the `&'static T` that was registered for this hook.
    unsafe { &*definition.cast() }
}

fn parameters<'c>(slice: ShaleSlice) -> &'c [Option<Attribute<'c>>] {
    // SAFETY: the binding passes an `ArrayRef<Attribute>` that outlives the hook.
    unsafe { items(slice) }
}

fn check(
    definition: ShaleDef,
    op: MlirOperation,
    rule: impl FnOnce(&OpDef, Op) -> Result<()>,
) -> bool {
    let op = Op::wrap(op).read_ahead();
    guard(|| rule(get(definition), op).map_err(|error| error.emit(op.context())).is_ok())
        == Some(true)
}

extern "C" fn load(dialect: ShaleDef, loaded: *mut ShaleDialect) {
    guard(|| get::<Dialect>(dialect).populate(loaded));
}

extern "C" fn materialize(
    dialect: ShaleDef,
    value: MlirAttribute,
    ty: MlirType,
    at: MlirLocation,
) -> MlirOperation {
    let make = || {
        let builder = Builder::new(Location::wrap(at));
        get::<Dialect>(dialect).constant?(&builder, Attribute::wrap(value), Type::wrap(ty))
    };
    Op::raw_or_null(guard(make).flatten())
}

extern "C" fn parse_data(
    dialect: ShaleDef,
    is_type: bool,
    parser: *mut ShaleParser,
) -> MlirAttribute {
    let parse = || get::<Dialect>(dialect).parse_data(is_type, &Parser::new(parser)).ok();
    Attribute::raw_or_null(guard(parse).flatten())
}

extern "C" fn print_data(data: ShaleDef, list: ShaleSlice, printer: *mut ShalePrinter) {
    guard(|| get::<DataDef>(data).print(parameters(list), &Printer::new(printer)));
}

extern "C" fn alias(data: ShaleDef, list: ShaleSlice, namer: *mut ShaleNamer) -> bool {
    let alias = guard(|| get::<DataDef>(data).behavior.alias(parameters(list))).flatten();
    alias.inspect(|name| call!(shaleName(namer, std::ptr::null_mut(), text(name)))).is_some()
}

extern "C" fn parse(op: ShaleDef, parser: *mut ShaleParser, parsed: *mut ShaleParsedOp) -> bool {
    let parse = || {
        let mut parser = OpParser::new(parser, parsed);
        get::<OpDef>(op).behavior.parse(&mut parser).map(|()| parser.finish())
    };
    matches!(guard(parse), Some(Ok(())))
}

extern "C" fn print(definition: ShaleDef, op: MlirOperation, printer: *mut ShalePrinter) {
    let printer = crate::OpPrinter::new(printer);
    guard(|| get::<OpDef>(definition).behavior.print(Op::wrap(op).read_ahead(), &printer));
}

extern "C" fn verify(definition: ShaleDef, op: MlirOperation) -> bool {
    check(definition, op, |definition, op| definition.verify(op))
}

extern "C" fn verify_regions(definition: ShaleDef, op: MlirOperation) -> bool {
    check(definition, op, |definition, op| definition.behavior.verify_regions(op))
}

extern "C" fn verify_symbols(
    definition: ShaleDef,
    op: MlirOperation,
    symbols: *mut ShaleSymbols,
) -> bool {
    check(definition, op, |definition, op| {
        definition.behavior.verify_symbols(op, &Symbols::new(symbols, op))
    })
}

extern "C" fn fold(definition: ShaleDef, op: MlirOperation, constants: ShaleSlice) -> ShaleFolded {
    let fold = || get::<OpDef>(definition).behavior.fold(Op::wrap(op), parameters(constants));
    let (value, constant) = match guard(fold).flatten() {
        Some(Folded::Value(value)) => (Some(value), None),
        Some(Folded::Constant(constant)) => (None, Some(constant)),
        None => (None, None),
    };
    ShaleFolded {
        value: crate::Value::raw_or_null(value),
        constant: Attribute::raw_or_null(constant),
    }
}

extern "C" fn effects(definition: ShaleDef, op: MlirOperation) -> u32 {
    let definition = get::<OpDef>(definition);
    let effects = guard(|| definition.behavior.effects(Op::wrap(op)).unwrap_or(definition.traits));
    effects.unwrap_or(Traits::READS | Traits::WRITES).bits()
}

extern "C" fn name_results(definition: ShaleDef, op: MlirOperation, namer: *mut ShaleNamer) {
    guard(|| {
        get::<OpDef>(definition)
            .behavior
            .name_results(Op::wrap(op).read_ahead(), &Namer::new(namer))
    });
}

extern "C" fn name_arguments(definition: ShaleDef, op: MlirOperation, namer: *mut ShaleNamer) {
    guard(|| get::<OpDef>(definition).behavior.name_arguments(Op::wrap(op), &Namer::new(namer)));
}

extern "C" fn name_blocks(definition: ShaleDef, op: MlirOperation, namer: *mut ShaleNamer) {
    guard(|| get::<OpDef>(definition).behavior.name_blocks(Op::wrap(op), &Namer::new(namer)));
}

//! To and from MLIR's own `spirv` dialect, by way of a binary and MLIR's serializer library.
//!
//! That library drops what it cannot hold as often as it refuses it. So a conversion to `spirv` is
//! serialized once more, and stands only if nothing has gone missing.

mod facts;
mod prepare;
mod repair;

use shale_define::stock::spirv as stock;
use shale_define::{Builder, Located, Op, Region, Result, bail, ensure};

use crate::binary::{self, Binary};
use crate::grammar::{Enum, Opcode, Set};
use crate::{Module, Version, add_missing, read, write};

/// Turns each `spirv.module` in `root` into a `spv.module`, and says if there was one.
pub fn from_stock(root: &shale_define::Module) -> Result<bool> {
    let mut found = Vec::new();
    find_stock_modules(root.op(), &mut found)?;
    for &original in &found {
        let file = original.position().map_or_default(|it| it.file);
        let converted =
            read(root.context(), &repair::serialize(original)?, &file).map_err(|why| {
                original.error(format!("does not serialize to valid SPIR-V: {}", why.message))
            })?;
        let module = Module::only_in(&converted)?;
        std::iter::once(*module)
            .chain(module.descendants())
            .for_each(|op| op.set_location(original.location()));
        repair::unblock_nested_structs(module);
        if original.attribute(stock::REQUIREMENTS).is_none() {
            deduce_with_lowest_version(module)?;
        }
        replace(original, *module);
    }
    Ok(!found.is_empty())
}

fn find_stock_modules<'c>(outer: Op<'c>, found: &mut Vec<Op<'c>>) -> Result<()> {
    for op in outer.regions().flat_map(Region::ops).filter(|op| !op.is::<Module>()) {
        if op.is_named(stock::MODULE) {
            found.push(op);
        } else {
            ensure!(
                !op.name().starts_with("spirv."),
                op,
                "must be in a spirv.module to be converted"
            );
            find_stock_modules(op, found)?;
        }
    }
    Ok(())
}

fn deduce_with_lowest_version(module: Module) -> Result<()> {
    let attempt = |version| {
        module.set_version(version);
        add_missing(module)
    };
    Version::all()
        .find_map(|version| attempt(version).ok())
        .map_or_else(|| attempt(Version::LATEST), Ok)
}

/// Turns each `spv.module` directly inside `root` into a `spirv.module`.
pub fn to_stock(root: &shale_define::Module) -> Result<()> {
    for original in Vec::from_iter(Module::all_in(root)) {
        // The context may know a struct of the same name with another body, and cannot forget it.
        let converted =
            convert(original, "").or_else(|first| convert(original, "_spv").map_err(|_| first));
        let converted = converted.map_err(|why| {
            original.error(format!(
                "cannot be held by MLIR's spirv dialect: {}",
                in_words(&why.message)
            ))
        })?;
        converted.only_op().into_iter().for_each(|module| replace(*original, module));
    }
    Ok(())
}

fn convert<'c>(original: Module<'c>, struct_suffix: &str) -> Result<shale_define::Module<'c>> {
    let scratch = shale_define::Module::new(original.location());
    scratch.builder().copy(*original);
    let copy = Module::only_in(&scratch)?;
    prepare::prepare(copy, struct_suffix);
    let words = write(copy)?;
    let converted = stock::deserialize(original.context(), &words, &original.location())?;
    let again = converted.only_op().map_or(Ok(Vec::new()), repair::serialize)?;
    let (Ok(before), Ok(after)) = (Binary::decode(&binary::bytes(&words)), Binary::decode(&again))
    else {
        bail!(original.location(), "its serializer turns the result into a broken binary");
    };
    match facts::first_loss(&before, &after) {
        Some(lost) => bail!(original.location(), "it would lose or change {lost}"),
        None => Ok(converted),
    }
}

/// MLIR's deserializer names what it lacks by number.
fn in_words(message: &str) -> String {
    let lacking = match message.split_whitespace().collect::<Vec<_>>()[..] {
        ["unhandled", "opcode", number] => number
            .parse()
            .ok()
            .and_then(|it| Opcode::from_number(None, it))
            .map(|it| format!("Op{it}")),
        ["unhandled", "deserializations", "of", number, .., set] => {
            let known = number.parse().ok().zip(Set::from_import(set.as_bytes()));
            known
                .and_then(|(number, set)| Opcode::from_number(Some(set), number))
                .map(|it| it.name().to_owned())
        }
        ["unknown", "capability:", number] => {
            number.parse().ok().map(|it| format!("capability {}", Enum::Capability.spell(it)))
        }
        ["unhandled", "Decoration", ":", name] | ["unhandled", "decoration", name] => {
            Some(format!("decoration {}", name.trim_matches('\'')))
        }
        ["failed", "control", "flow", "structurization:", ..] => {
            Some("way to branch or pass a value out of a nested construct".to_owned())
        }
        _ => None,
    };
    lacking.map_or(message.to_owned(), |what| format!("it has no {what}"))
}

fn replace<'c>(old: Op<'c>, new: Op<'c>) {
    Builder::before(old).insert(new);
    old.erase();
}

//! PDLL, through `mlir-pdll` and definitions of the toolchain's ops and native functions.

use std::{fs, path::Path, process::Command};

use shale_define::{
    Arity, Context, Diagnostic, Dialect, FieldDef, Located, OpDef, Result, Schema, pdl::Native,
};
use shale_spv::{
    Opcode,
    grammar::{Count, Enum, Kind, Yields},
};

use crate::{Source, Toolchain, output, programs};

/// Operands or results by name, each with whether it stands for any number of values.
type Fields = Vec<(String, bool)>;

/// The mask that brings SSA values with it: a level, an offset and so on.
const IMAGE_OPERANDS: Kind = Kind::Enum(Enum::ImageOperands);

/// The PDL for a PDLL file.
pub fn compile(toolchain: &Toolchain, context: Context, source: &Source) -> Result<Vec<u8>> {
    let program = programs::find("mlir-pdll")
        .ok_or_else(|| source.error("PDLL needs mlir-pdll, from MLIR 22, on the PATH"))?;
    let cannot_run = |why: std::io::Error| source.error(format!("cannot run mlir-pdll: {why}"));
    let generated = tempfile::tempdir().map_err(cannot_run)?;
    write_includes(toolchain, context, generated.path())?;
    let stock = fs::canonicalize(&program).map_err(cannot_run)?.with_file_name("../include");
    let beside = Path::new(&source.name).with_file_name(".");

    let mut command = Command::new(program);
    for folder in [generated.path(), &beside, &stock] {
        command.arg("-I").arg(folder);
    }
    let run = command.args(["-x", "mlir", "--", &source.name]).output().map_err(cannot_run)?;
    let complaint = String::from_utf8_lossy(&run.stderr);
    if !run.status.success() {
        return Err(source.error(format!("mlir-pdll refuses this file:\n{}", complaint.trim_end())));
    } else if !complaint.is_empty() {
        source.warning(format!("mlir-pdll says:\n{}", complaint.trim_end())).emit(context);
    }
    Ok(run.stdout)
}

/// Writes `natives.pdll`, and a `.td` file for each dialect.
pub fn write_includes(toolchain: &Toolchain, context: Context, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .map_err(|why| Diagnostic::error(format!("cannot make {}: {why}", folder.display())))?;
    for dialect in &toolchain.dialects {
        output::write(&folder.join(format!("{}.td", dialect.name)), tablegen(dialect).as_bytes())?;
    }
    let natives = super::natives(toolchain, context);
    let declare = |it: &Native| format!("/// {}\n{};\n", it.summary, declaration(it));
    output::write(
        &folder.join("natives.pdll"),
        String::from_iter(natives.iter().map(declare)).as_bytes(),
    )
}

pub fn declaration(native: &Native) -> String {
    let parameters =
        native.parameters.iter().map(|(name, kind)| format!("{name}: {}", kind.pdll_type()));
    let head = format!("{}({})", native.name, Vec::from_iter(parameters).join(", "));
    if native.is_constraint() {
        format!("Constraint {head}")
    } else {
        format!("Rewrite {head} -> Value")
    }
}

fn tablegen(dialect: &Dialect) -> String {
    let name = dialect.name;
    let mut text = format!(
        "include \"mlir/IR/OpBase.td\"\n\ndef {name}_Dialect : Dialect {{ let name = \"{name}\"; }}\n"
    );
    let dag = |operator: &str, fields: Fields| {
        let field = |(name, is_many): &(String, bool)| {
            format!(" {}:${name}", if *is_many { "Variadic<AnyType>" } else { "AnyType" })
        };
        format!("({operator}{})", Vec::from_iter(fields.iter().map(field)).join(","))
    };
    for (number, op) in (dialect.ops)().into_iter().enumerate() {
        let mnemonic = op.name.split_once('.').map_or(op.name, |(_, mnemonic)| mnemonic);
        let (operands, results) = signature(op);
        let (operands, results) = (dag("ins", operands), dag("outs", results));
        text += &format!("\ndef {name}_Op{number} : Op<{name}_Dialect, \"{mnemonic}\"> {{\n");
        text += &format!("  let arguments = {operands};\n  let results = {results};\n}}\n");
    }
    text
}

/// PDL can find a group of values only if all the groups before it are single values. So each list
/// has at most one that varies, which is last and takes all the rest.
fn signature(op: &OpDef) -> (Fields, Fields) {
    let any = |name: &str| vec![(name.to_owned(), true)];
    let opcode = op.name.strip_prefix("spv.").and_then(Opcode::from_name);
    match (op.behavior_as::<Schema>(), opcode) {
        (Some(schema), _) if schema.successors.is_empty() => {
            (declared(&schema.operands), declared(&schema.results))
        }
        (_, Some(opcode)) if !opcode.is_branch() && opcode != Opcode::FunctionCall => {
            from_grammar(opcode)
        }
        _ => (any("inputs"), any("outputs")),
    }
}

fn declared(fields: &[FieldDef]) -> Fields {
    let single = fields.iter().take_while(|it| it.arity == Arity::One).count();
    fields.iter().take(single + 1).map(|it| (it.name.to_owned(), it.arity != Arity::One)).collect()
}

fn from_grammar(opcode: Opcode) -> (Fields, Fields) {
    let mut operands = Fields::new();
    for slot in opcode.slots().iter().filter(|it| [Kind::Id, IMAGE_OPERANDS].contains(&it.kind)) {
        let is_many = slot.count != Count::One || slot.kind == IMAGE_OPERANDS;
        operands.push((format!("operand{}", operands.len()), is_many));
        if is_many {
            break;
        }
    }
    let result = (opcode.yields() == Yields::Value).then(|| ("result".to_owned(), false));
    (operands, Vec::from_iter(result))
}

//! Writes the `dxil` level as textual LLVM IR.

mod calls;
mod function;
mod instructions;
mod metadata;
mod spelling;

use shale_define::{Located, Module, Op, Result, bail, stock::func::Func};

pub use self::instructions::instructions;
use self::{calls::Declarations, metadata::Profile};
use crate::{EntryPoint, Global, Memory, Resource, Target};

const DATA_LAYOUT: &str =
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

/// The module must be verified.
pub fn write(module: &Module) -> Result<String> {
    let Some(target) = module.body().ops().find_map(Op::cast::<Target>) else {
        bail!(
            module.op().location(),
            "only the dxil level can be written as LLVM IR; run --convert-hlsl-to-dxil first"
        );
    };
    let (mut entry_points, mut resources) = (Vec::new(), Vec::new());
    let (mut globals, mut functions, mut declarations) =
        (String::new(), String::new(), Declarations::default());
    for op in module.body().ops().filter(|op| *op != *target) {
        if let Some(function) = op.cast::<Func>() {
            functions += &function::write(function, &mut declarations)?;
        } else if let Some(resource) = op.cast::<Resource>() {
            let name = spelling::global(resource.sym_name().0);
            globals += &format!("{name} = external constant {}\n", spelling::HANDLE);
            resources.push(resource);
        } else if let Some(global) = op.cast::<Global>() {
            globals += &variable(global).map_err(|why| op.error(why))?;
        } else if let Some(entry_point) = op.cast::<EntryPoint>() {
            entry_points.push(entry_point);
        } else {
            bail!(op, "cannot be written as LLVM IR");
        }
    }
    let (minor, profile) = (target.minor(), Profile::of(&entry_points));
    let header = format!(
        "target datalayout = \"{DATA_LAYOUT}\"\n\
         target triple = \"dxilv1.{minor}-pc-shadermodel6.{minor}-{}\"\n",
        profile.environment
    );
    let sections = [
        header,
        declarations.types(),
        globals,
        functions.trim_start().to_owned(),
        declarations.functions(),
        declarations.attributes(),
        metadata::write(minor, &profile, &entry_points, &resources),
    ];
    Ok(Vec::from_iter(sections.into_iter().filter(|it| !it.is_empty())).join("\n"))
}

fn variable(global: Global) -> Result<String, String> {
    let memory = global.ty().cast::<Memory>().expect("the op is verified");
    let initial = match global.initial().map(|it| it.as_array()) {
        None => "undef".to_owned(),
        Some(None) => "zeroinitializer".to_owned(),
        Some(Some(&[only])) if memory.length().is_none() => spelling::number(only)?,
        Some(Some(items)) => {
            let scalar = spelling::ty(memory.scalar())?;
            let items = items.iter().map(|&it| Ok(format!("{scalar} {}", spelling::number(it)?)));
            format!("[{}]", items.collect::<Result<Vec<_>, String>>()?.join(", "))
        }
    };
    Ok(format!(
        "{} = internal{} {} {} {initial}\n",
        spelling::global(global.sym_name().0),
        spelling::address_space(memory),
        if global.constant() { "constant" } else { "global" },
        spelling::contents(memory)?,
    ))
}

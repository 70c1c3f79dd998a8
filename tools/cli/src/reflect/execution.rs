//! What a host sets when it makes a pipeline: the entry point, and the specialization constants.

use rustc_hash::FxHashMap;
use shale_define::{Signedness, SymbolTable};
use shale_spv::{
    self as spv, Annotations, ConstantKind, ConstantValue, Instruction, Operand,
    grammar::Enum,
    spirv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel},
};

use super::{
    EntryPoint, SpecializationConstant,
    layouts::{default_of, text},
    spelling,
};

pub fn entry_points<'c>(module: spv::Module<'c>, symbols: &SymbolTable<'c>) -> Vec<EntryPoint> {
    let is_size = |it: &spv::Global| {
        Annotations::of(*it).literal(Decoration::BuiltIn) == Some(BuiltIn::WorkgroupSize as u32)
    };
    // A constant that is decorated as the size overrides every execution mode.
    let constant = module
        .all()
        .find(is_size)
        .filter(|it| !it.opcode().is_variable())
        .map(spv::Global::operands);
    let mut modes = FxHashMap::default();
    for mode in module.body().ops().filter_map(Instruction::of) {
        if let [Operand::Symbol(function), kind, x, y, z] = mode.operands()[..]
            && [ExecutionMode::LocalSize, ExecutionMode::LocalSizeId]
                .map(Operand::from)
                .contains(&kind)
        {
            modes.insert(function, [x, y, z]);
        }
    }
    let describe = |entry: spv::EntryPoint<'c>| {
        let fixed = constant.as_ref().and_then(|it| <[Operand; 3]>::try_from(&it[..]).ok());
        let has_workgroups = modes.contains_key(&entry.function())
            || entry.model() == Some(ExecutionModel::GLCompute);
        let size = fixed.filter(|_| has_workgroups).or(modes.get(&entry.function()).copied());
        let id = |side: Operand<'c>| {
            Annotations::of(symbols.op(side.as_symbol()?)?).literal(Decoration::SpecId)
        };
        let model = entry.operands().first().and_then(|it| it.as_literal());
        EntryPoint {
            name: text(Some(entry.entry_name())),
            stage: Enum::ExecutionModel.spell(model.unwrap_or(0)).to_string(),
            workgroup_size: size.map(|size| size.map(|side| default_of(side, symbols))),
            workgroup_size_ids: size
                .map(|size| size.map(id))
                .filter(|ids| ids.iter().any(Option::is_some)),
        }
    };
    module.all().map(describe).collect()
}

pub fn specialization_constants<'c>(module: spv::Module<'c>) -> Vec<SpecializationConstant> {
    let describe = |global: spv::Global<'c>| {
        let (annotations, ty) = (Annotations::of(global), global.ty()?);
        let default = match global.number().map(|it| (it, it.kind())) {
            Some((_, ConstantKind::Number(bits))) if ty.is_bool() => (bits != 0).into(),
            Some((value, _)) if ty.is_float() => shortest_decimal(value).into(),
            Some((value, _)) if ty.signedness() == Some(Signedness::Signed) => {
                value.as_int().into()
            }
            Some((_, ConstantKind::Number(bits))) => bits.into(),
            _ => serde_json::Value::Null,
        };
        let id = annotations.literal(Decoration::SpecId)?;
        Some(SpecializationConstant {
            id,
            name: text(annotations.name),
            ty: spelling::spirv_data(ty),
            default,
        })
    };
    let mut all: Vec<_> = module.all().filter_map(describe).collect();
    all.sort_by_key(|constant| constant.id);
    all
}

/// JSON has only doubles, as which the float 0.1 would show as 0.10000000149011612.
fn shortest_decimal(constant: ConstantValue) -> Option<f64> {
    let value = constant.attribute().as_float()?;
    if constant.ty().width() == Some(64) {
        Some(value)
    } else {
        (value as f32).to_string().parse().ok()
    }
}

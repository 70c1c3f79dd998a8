//! What a host must know of a shader: its entry points, resources, layouts and needs.
//!
//! Any input is compiled first. [`binary`] and [`execution`] read the result, and where there was a
//! source, [`source`] adds what SPIR-V does not keep. Memory is described as the `hlsl` dialect's
//! layouts, which [`members`] lists and [`direct3d`] compares.

mod binary;
mod direct3d;
mod execution;
mod layouts;
mod members;
mod model;
mod source;
mod spelling;
mod table;

pub use model::*;
use shale_define::{Context, Located, Result};
use shale_spv as spv;

use crate::{
    Source,
    compile::{Settings, lower},
};

/// Reflects what [`crate::compile::compile`] would give. Warnings go to the context's session.
pub fn reflect(source: &Source, context: Context, settings: &Settings) -> Result<Reflection> {
    let mut declared = None;
    let root = lower(source, context, settings, |module| {
        declared = Some(source::resources(module, settings.packing));
    })?;
    let module = spv::Module::only_in(&root)?;
    let mut reader = binary::Reader::new(module);
    let (mut found, address_tables) = reader.resources()?;
    if let Some(declared) = declared {
        found = source::merge(declared?, found);
    }

    let needs = shale_runner::requirements(&spv::write(module)?);
    let needs = needs.map_err(|why| source.error(why.to_string()))?.into_iter();
    let mut requirements: Vec<_> = needs.map(Requirement::from).collect();
    let (mut resources, mut push_constants) = (Vec::new(), Vec::new());
    for mut each in found {
        each.list_members()?;
        requirements.extend(each.layout_requirement());
        direct3d::warning(&each).inspect(|warning| warning.emit(context));
        match each.resource.kind {
            Kind::PushConstants => push_constants.push(each.resource),
            _ => resources.push(each.resource),
        }
    }
    resources.sort_by_key(|it| (it.set, it.binding));
    Ok(Reflection {
        entry_points: execution::entry_points(module, reader.symbols()),
        resources,
        push_constants,
        specialization_constants: execution::specialization_constants(module),
        address_tables,
        pointees: reader.pointees()?,
        requirements,
    })
}

/// The address tables of a module, as the runner needs them for one entry point.
pub fn tables_for_run(module: spv::Module, entry: &str) -> Result<Vec<shale_runner::AddressTable>> {
    let (found, tables) = binary::Reader::new(module).resources()?;
    let convert = |table: AddressTable| {
        let is_listed = |it: &&Resource| {
            it.in_address_table
                && it.set == Some(table.binding)
                && it.used_by.iter().any(|it| it == entry)
        };
        let entry = |it: &Resource| {
            let count = it.array.iter().map(|length| length.unwrap_or(1).max(1) as usize);
            Some(shale_runner::TableEntry {
                name: it.name.clone(),
                binding: it.binding?,
                array: count.reduce(usize::saturating_mul),
            })
        };
        let buffers = found.iter().map(|it| &it.resource).filter(is_listed).filter_map(entry);
        shale_runner::AddressTable {
            set: table.set,
            binding: table.binding,
            slot: shale_runner::SlotLayout {
                stride: table.slot_size as usize,
                size_offset: table.size_offset as usize,
            },
            buffers: buffers.collect(),
        }
    };
    Ok(tables.into_iter().map(convert).collect())
}

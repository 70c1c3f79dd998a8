//! From a shader at any level to a SPIR-V binary.

use std::path::PathBuf;

use shale_define::{Context, Module, Name, Options, Pipeline, Result, ensure};
use shale_hlsl::{EntryPoint, Packing, Resource, Stage};
use shale_hlsl_source::Entry;
use shale_passes::{buffer_pointers::table::first_free_set, pipelines};
use shale_spv::{self as spv, Target};

use crate::{Format, Source};

/// How to compile. What is left out comes from the input.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The entry point of HLSL source. Of any other input, all that fit are kept.
    pub entry: Entry,
    /// How to read HLSL source.
    pub hlsl: shale_hlsl_source::Options,
    pub target: Option<Target>,
    /// The only SPIR-V extensions that may be used, unless it is empty. `KHR` is all of Khronos's.
    pub extensions: Vec<String>,
    pub packing: Option<Packing>,
    pub maximal_reconvergence: bool,
    /// What becomes of subnormal floats of 32 bits. By default the device decides.
    pub denormals: Option<Denormals>,
    /// Declare the resources that are not used too.
    pub keep_bindings: bool,
    /// Declare the inputs and outputs that are not used too.
    pub keep_interface: bool,
    /// Reach storage buffers through tables of addresses.
    pub buffer_pointers: bool,
    /// The descriptor set of those tables.
    pub table_set: Option<u32>,
    /// Let accesses through those addresses leave their buffers.
    pub no_bounds_checks: bool,
    /// Leave unmarked the descriptor indices that the source leaves unmarked.
    pub no_infer_nonuniform: bool,
    /// Leave out `--spv-guard-null-loads`.
    pub no_guard_null_loads: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denormals {
    Preserve,
    FlushToZero,
}

/// The words of the module. Warnings go to the context's session.
pub fn compile(source: &Source, context: Context, settings: &Settings) -> Result<Vec<u32>> {
    spv::write(spv::Module::only_in(&lower(source, context, settings, |_| {})?)?)
}

/// The shader as a `spv.module`. `inspect` sees the `hlsl` level, if any, just before it goes.
pub fn lower<'c>(
    source: &Source,
    context: Context<'c>,
    settings: &Settings,
    inspect: impl FnOnce(&Module<'c>),
) -> Result<Module<'c>> {
    lower_loaded(load(source, context, settings)?.0, source, settings, inspect)
}

pub(crate) fn is_hlsl(source: &Source) -> bool {
    matches!(source.format(), None | Some(Format::Hlsl))
}

/// The source as IR, and the files that it includes.
pub(crate) fn load<'c>(
    source: &Source,
    context: Context<'c>,
    settings: &Settings,
) -> Result<(Module<'c>, Vec<PathBuf>)> {
    match source.format() {
        None | Some(Format::Hlsl) => source.import_hlsl(context, &settings.entry, &settings.hlsl),
        Some(format) => Ok((source.load(context, format)?, Vec::new())),
    }
}

pub(crate) fn lower_loaded<'c>(
    module: Module<'c>,
    source: &Source,
    settings: &Settings,
    inspect: impl FnOnce(&Module<'c>),
) -> Result<Module<'c>> {
    let is_converted = source.format() == Some(Format::Mlir) && spv::bridge::from_stock(&module)?;
    let mut last = None;
    if spv::Module::all_in(&module).next().is_none() {
        choose_entry_points(&module, source, settings)?;
        let options = settings
            .target
            .iter()
            .fold(Options::default(), |options, target| options.with("target-env", target));
        let options = settings
            .packing
            .iter()
            .fold(options, |options, packing| options.with("packing", packing));
        let kept = [
            ("keep-bindings", settings.keep_bindings),
            ("keep-interface", settings.keep_interface),
        ];
        let options =
            kept.iter().filter(|it| it.1).fold(options, |options, it| options.with(it.0, true));
        let mut steps = pipelines::hlsl_to_spv(&options).steps;
        last = steps.pop();
        steps.iter().try_for_each(|step| step.run(&module))?;
        inspect(&module);
    } else {
        spv::Module::all_in(&module).try_for_each(|it| check_lowered(it, source, settings))?;
    }
    let tables = settings.buffer_pointers.then(|| table_options(&module, settings));
    // A mark that the source does not ask for must not need an extension that the host rules out.
    let may_mark = settings.extensions.is_empty()
        || settings.extensions.iter().any(|it| it == "SPV_EXT_descriptor_indexing")
        || settings.target >= Some(Target::Vulkan1_2);
    let finish = pipelines::finish_spv(
        tables,
        may_mark && !settings.no_infer_nonuniform,
        !settings.no_guard_null_loads,
    );
    let rest = Pipeline::from_iter(last.into_iter().chain(finish.steps));
    // What is still as it was loaded has been verified.
    if is_converted || !rest.steps.is_empty() {
        rest.run(&module)?;
    }
    check_extensions(&module, source, &settings.extensions)?;
    Ok(module)
}

fn check_extensions(module: &Module, source: &Source, allowed: &[String]) -> Result<()> {
    let modules = spv::Module::all_in(module).filter(|_| !allowed.is_empty());
    for name in modules.flat_map(spv::Module::extensions).map(String::from_utf8_lossy) {
        let allows = |it: &String| *it == name || (it == "KHR" && name.starts_with("SPV_KHR_"));
        // Address tables need this one before Vulkan 1.1, and no command line for DXC names it.
        let is_implied = name == "SPV_KHR_storage_buffer_storage_class";
        let is_allowed = is_implied || allowed.iter().any(allows);
        ensure!(is_allowed, source, "this shader needs {name}, which no -fspv-extension allows");
    }
    Ok(())
}

/// A module at the `spv` level keeps its version and its entry points, so they must fit as they are.
fn check_lowered(module: spv::Module, source: &Source, settings: &Settings) -> Result<()> {
    if let Some(target) = settings.target {
        let version = module.version();
        ensure!(
            version <= target.version(),
            source,
            "this is SPIR-V {version}, which {target} does not take"
        );
    }
    let model = settings.entry.stage.map(Stage::execution_model);
    let name = settings.entry.name.as_ref().map(String::as_bytes);
    let fits = |entry: spv::EntryPoint| {
        name.is_none_or(|it| it == entry.entry_name())
            && (model.is_none() || model == entry.model())
    };
    let is_any_wanted = name.is_none() && model.is_none();
    ensure!(is_any_wanted || module.all().any(fits), source, "no entry point fits -E and -T");
    Ok(())
}

fn table_options(module: &Module, settings: &Settings) -> Options {
    // An unused resource does not reach SPIR-V, but the host still has its set.
    let resources = module.body().ops().filter_map(|op| op.cast::<Resource>());
    let sets: Vec<_> = resources.filter_map(|it| Some(it.binding()?.space())).collect();
    let set = settings.table_set.or((!sets.is_empty()).then(|| first_free_set(sets)));
    let options = Options::default().with("unchecked", settings.no_bounds_checks);
    set.into_iter().fold(options, |options, set| options.with("set", set))
}

fn choose_entry_points(module: &Module, source: &Source, settings: &Settings) -> Result<()> {
    let all: Vec<EntryPoint> = module.body().ops().filter_map(|op| op.cast()).collect();
    // HLSL source gives only the one that is asked for, perhaps under another name.
    let name = settings.entry.name.as_ref().filter(|_| !is_hlsl(source));
    let is_wanted = |entry: &&EntryPoint| {
        name.is_none_or(|name| name == entry.function().name())
            && settings.entry.stage.is_none_or(|it| it == entry.stage())
    };
    let (wanted, others): (Vec<&EntryPoint>, Vec<_>) = all.iter().partition(is_wanted);
    let names = || {
        Vec::from_iter(
            all.iter().map(|entry| format!("{} ({})", entry.function().name(), entry.stage())),
        )
        .join(", ")
    };
    ensure!(
        all.is_empty() || !wanted.is_empty(),
        source,
        "no entry point fits -E and -T; there are: {}",
        names()
    );
    others.into_iter().for_each(|entry| entry.erase());
    let mode = settings.denormals.map(|it| match it {
        Denormals::Preserve => Name("DenormPreserve"),
        Denormals::FlushToZero => Name("DenormFlushToZero"),
    });
    for entry in wanted {
        if settings.maximal_reconvergence {
            entry.set_maximal_reconvergence(true);
        }
        mode.inspect(|&mode| entry.set_modes([entry.modes(), vec![mode]].concat()));
    }
    Ok(())
}

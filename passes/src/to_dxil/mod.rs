//! Rewrites the `hlsl` level as the `dxil` level, in which every value is a scalar.
//!
//! Each function is built anew. A vector or an aggregate becomes the list of its scalars, and a
//! pointer becomes a [`Place`], which leaves no op behind until it is read or written.

mod arguments;
mod arithmetic;
mod bits;
mod buffers;
mod control;
mod emit;
mod geometry;
mod images;
mod matrices;
mod pipelines;
mod places;
mod registers;
mod resources;
mod values;
mod variables;
mod waves;

pub use pipelines::{CONVERT, FULL};
use rustc_hash::FxHashMap;
use shale_define::{
    Block, Located, Module, Op, Options, Pass, PassOption, Patterns, Result, Rewrite, Rewriter,
    Rewriting, Symbol, SymbolTable, Value, bail, stock::func::Func,
};
use shale_dxil as dxil;
use shale_hlsl as hlsl;

use self::{emit::Emit, places::Place};
use crate::{edit, lowering};

const OPTIONS: &[PassOption] = &[PassOption {
    name: "shader-model",
    help: "6.0 to 6.9; by default what the module says, or 6.6",
}];

pub static PASS: Pass = Pass {
    name: "hlsl-lower-to-dxil",
    summary: "The last step of --convert-hlsl-to-dxil: assign registers, and rewrite each op as DXIL",
    options: OPTIONS,
    run,
};

type Rules<'c> = Patterns<'c, Lowering<'c>>;

/// The scalars of one value, in the order of its parts.
type Scalars<'c> = Vec<Value<'c>>;

pub struct Lowering<'c> {
    rewriter: Rewriter<'c>,
    emit: Emit<'c>,
    /// The symbols of the `hlsl` module, and the names that are taken since.
    source: SymbolTable<'c>,
    layouts: resources::Packings<'c>,
    /// Each resource's record, with its range id.
    records: FxHashMap<Symbol<'c>, (dxil::Resource<'c>, u32)>,
    globals: FxHashMap<Symbol<'c>, Vec<dxil::Global<'c>>>,
    member_starts: variables::MemberStarts<'c>,
    /// The declarations go before this op.
    target: dxil::Target<'c>,
    body: Body<'c>,
}

/// What is known of the function that is being lowered.
#[derive(Default)]
struct Body<'c> {
    blocks: FxHashMap<Block<'c>, Block<'c>>,
    values: FxHashMap<Value<'c>, Scalars<'c>>,
    places: FxHashMap<Value<'c>, Place<'c>>,
    /// For a value that was read from a resource, the status of each call that read it.
    statuses: FxHashMap<Value<'c>, Scalars<'c>>,
}

impl<'c> Rewriting<'c> for Lowering<'c> {
    fn rewriter(&self) -> &Rewriter<'c> {
        &self.rewriter
    }

    fn enter(&mut self, op: Op<'c>) {
        lowering::enter(self, &self.body.blocks, op);
    }
}

impl<'c> std::ops::Deref for Lowering<'c> {
    type Target = Emit<'c>;

    fn deref(&self) -> &Emit<'c> {
        &self.emit
    }
}

impl Located for Lowering<'_> {
    fn position(&self) -> Option<shale_define::Position> {
        self.emit.position()
    }
}

impl<'c> Lowering<'c> {
    fn untraced(&self, value: Value<'c>) -> shale_define::Diagnostic {
        lowering::untraced(self, value)
    }

    fn scalars(&self, value: Value<'c>) -> Result<Scalars<'c>> {
        self.body.values.get(&value).cloned().ok_or_else(|| self.untraced(value))
    }

    /// A scalar or a handle.
    fn scalar(&self, value: Value<'c>) -> Result<Value<'c>> {
        self.scalars(value)?.first().copied().ok_or_else(|| self.untraced(value))
    }

    /// The scalars of all of `values`, end to end.
    fn flat(&self, values: impl IntoIterator<Item = Value<'c>>) -> Result<Scalars<'c>> {
        let each: Result<Vec<_>> = values.into_iter().map(|value| self.scalars(value)).collect();
        Ok(each?.concat())
    }

    /// Records what the only result of `op` has become.
    fn define(
        &mut self,
        op: impl Into<Op<'c>>,
        scalars: impl IntoIterator<Item = Value<'c>>,
    ) -> Rewrite {
        self.body.values.insert(op.into().result(0), scalars.into_iter().collect());
        Ok(())
    }
}

fn shader_model(module: &Module, options: &Options) -> Result<u32> {
    let stated = module.op().attribute(hlsl::SHADER_MODEL).and_then(|it| it.as_str());
    let model = options.get::<String>("shader-model")?;
    let model = model.as_deref().or(stated).unwrap_or("6.6");
    match model.strip_prefix("6.").and_then(|minor| minor.parse().ok()) {
        Some(minor @ ..=dxil::NEWEST_MODEL) => Ok(minor),
        _ => bail!(
            module.op().location(),
            "shader model {model} is not one of 6.0 to 6.{}",
            dxil::NEWEST_MODEL
        ),
    }
}

fn run<'c>(module: &Module<'c>, options: &Options) -> Result<()> {
    let (context, old) = (module.context(), Vec::from_iter(module.body().ops()));
    let is_known = |op: &&Op| op.is::<Func>() || op.name().starts_with("hlsl.");
    if let Some(op) = old.iter().find(|op| !is_known(op)) {
        bail!(op, "is not of the hlsl level, and cannot be lowered to DXIL");
    }
    let (minor, source) = (shader_model(module, options)?, SymbolTable::new(module.op()));
    let target = dxil::Target::build(&module.builder(), minor);
    let mut lowering = Lowering {
        rewriter: Rewriter::new(context),
        emit: Emit::new(target.location(), minor),
        source,
        layouts: resources::Packings::default(),
        records: FxHashMap::default(),
        globals: FxHashMap::default(),
        member_starts: FxHashMap::default(),
        target,
        body: Body::default(),
    };
    lowering.declare_resources(module)?;
    for entry in edit::all::<hlsl::EntryPoint>(module.op().region(0)) {
        let Ok(stage) = entry.stage().word().parse() else {
            bail!(entry.location(), "{} shaders have no DXIL lowering", entry.stage());
        };
        let builder = shale_define::Builder::at_end(module.body(), entry.location());
        dxil::EntryPoint::build(
            &builder,
            stage,
            entry.function(),
            entry.threads(),
            entry.early_tests(),
        );
    }

    let mut rules = Rules::new(context);
    let all = [
        values::add,
        arithmetic::add,
        control::add,
        images::add,
        matrices::add,
        places::add,
        resources::add,
        variables::add,
        waves::add,
    ];
    all.into_iter().for_each(|add| add(&mut rules));
    for function in old.iter().filter_map(|op| op.cast::<Func>()) {
        lowering.function(module, function, &rules)?;
    }
    old.into_iter().for_each(Op::erase);
    for name in [hlsl::SHADER_MODEL, hlsl::TARGET_ENV, hlsl::Packing::ATTRIBUTE] {
        module.op().set(name, false);
    }
    Ok(())
}

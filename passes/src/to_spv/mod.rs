//! The last step to `spv`: one pattern for each op.
//!
//! The patterns build a new module and leave the old ops alone, so each sees its operands with
//! their `hlsl` types. A handle or a pointer builds nothing. It is remembered as a [`Descriptor`] or
//! a [`Place`], and each access then takes one access chain.

mod arithmetic;
mod atomics;
mod bytes;
mod control;
mod descriptors;
mod emit;
mod images;
mod interpolation;
mod intrinsics;
mod matrices;
mod memory;
mod places;
mod queries;
mod resources;
mod stages;
mod types;
mod values;
mod variables;
mod waves;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{
    Block, Builder, List, Located, Module, Op, Options, Pass, PassOption, Patterns, Result,
    Rewrite, Rewriter, Rewriting, Symbol, SymbolTable, Type, Value, ensure,
};
use shale_hlsl::{self as hlsl, Packing, layout::BlockLayout};
use shale_spv::{self as spv, Target};

use self::{
    descriptors::Descriptor,
    emit::Emit,
    places::{Chain, Place},
    stages::Heading,
    types::Types,
};
use crate::{edit, lowering};

pub const OPTIONS: &[PassOption] = &[
    PassOption {
        name: "target-env",
        help: "vulkan1.0 to vulkan1.4; by default what the module says, or vulkan1.1",
    },
    PassOption {
        name: "packing",
        help: "relaxed, gl, dx or scalar; dx and scalar may then need scalarBlockLayout",
    },
    PassOption { name: "keep-bindings", help: "Declare the resources that are not used too" },
    PassOption {
        name: "keep-interface",
        help: "Declare and list the inputs and outputs that are not used too",
    },
];

pub static PASS: Pass = Pass {
    name: "hlsl-lower-to-spv",
    summary: "The last step of --convert-hlsl-to-spv: rewrite each op as SPIR-V",
    options: OPTIONS,
    run,
};

type Rules<'c> = Patterns<'c, Lowering<'c>>;

pub struct Lowering<'c> {
    rewriter: Rewriter<'c>,
    emit: Emit<'c>,
    types: Types<'c>,
    /// The symbols of the `hlsl` module.
    source: Rc<SymbolTable<'c>>,
    variables: FxHashMap<variables::Key<'c>, spv::Global<'c>>,
    functions: FxHashMap<Symbol<'c>, spv::Function<'c>>,
    /// The images that atomics work on, which need a format.
    atomic_images: FxHashSet<Symbol<'c>>,
    per_vertex_inputs: FxHashSet<Symbol<'c>>,
    /// The function that ends an invocation, once one is needed.
    discard: Option<Symbol<'c>>,
    heading: Heading<'c>,
    body: Body<'c>,
}

/// What is known of the function that is being lowered.
#[derive(Default)]
struct Body<'c> {
    function: Option<spv::Function<'c>>,
    blocks: FxHashMap<Block<'c>, Block<'c>>,
    /// By the id of each `hlsl.label`.
    labels: FxHashMap<u32, &'c [u8]>,
    values: FxHashMap<Value<'c>, Value<'c>>,
    places: FxHashMap<Value<'c>, Place<'c>>,
    descriptors: FxHashMap<Value<'c>, Descriptor<'c>>,
    /// Where each load of an input that has a location reads, and the `hlsl` type there.
    inputs: FxHashMap<Value<'c>, (Chain<'c>, Type<'c>)>,
    /// It runs between the two ends of an interlock.
    is_interlocked: bool,
    /// The value of each global that the function uses.
    references: FxHashMap<spv::Global<'c>, Value<'c>>,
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

impl<'c> Lowering<'c> {
    fn untraced(&self, value: Value<'c>) -> shale_define::Diagnostic {
        lowering::untraced(self, value)
    }

    fn value(&self, value: Value<'c>) -> Result<Value<'c>> {
        self.body.values.get(&value).copied().ok_or_else(|| self.untraced(value))
    }

    fn values(&self, values: impl IntoIterator<Item = Value<'c>>) -> Result<List<Value<'c>>> {
        values.into_iter().map(|value| self.value(value)).collect()
    }

    fn maybe(&self, value: Option<Value<'c>>) -> Result<Option<Value<'c>>> {
        value.map(|value| self.value(value)).transpose()
    }

    fn place(&self, pointer: Value<'c>) -> Result<Place<'c>> {
        self.body.places.get(&pointer).cloned().ok_or_else(|| self.untraced(pointer))
    }

    fn descriptor(&self, handle: Value<'c>) -> Result<Descriptor<'c>> {
        self.body.descriptors.get(&handle).copied().ok_or_else(|| self.untraced(handle))
    }

    /// The type that `value` will have.
    fn type_of(&mut self, value: Value<'c>) -> Result<Type<'c>> {
        self.types.value(value.ty()).map_err(|why| self.emit.error(why))
    }

    /// Ends a pattern: `new` stands for `old` from now on.
    fn give(&mut self, old: Value<'c>, new: Value<'c>) -> Rewrite {
        self.body.values.insert(old, new);
        Ok(())
    }

    fn give_place(&mut self, pointer: Value<'c>, place: Place<'c>) -> Rewrite {
        self.body.places.insert(pointer, place);
        Ok(())
    }
}

/// The target, the packing, and how freely the device can be assumed to lay blocks out.
fn settings(module: Op, options: &Options) -> Result<(Target, Packing, BlockLayout)> {
    let recorded = module.get::<&str>(hlsl::TARGET_ENV).map(|name| {
        name.parse().map_err(|why| module.location().error(format!("bad target {name}: {why}")))
    });
    let target =
        options.get("target-env")?.map(Ok).or(recorded).unwrap_or(Ok(Target::Vulkan1_1))?;
    let asked = options.get("packing")?;
    let packing = asked.or(module.get(Packing::ATTRIBUTE)).unwrap_or(Packing::Relaxed);
    // As with DXC, asking for a packing says that the device takes it.
    let device = match packing {
        Packing::Direct3D | Packing::Scalar if asked.is_some() => BlockLayout::Scalar,
        _ if packing == Packing::Relaxed || target >= Target::Vulkan1_1 => BlockLayout::Relaxed,
        _ => BlockLayout::Standard,
    };
    Ok((target, packing, device))
}

fn run(root: &Module, options: &Options) -> Result<()> {
    let (context, old) = (root.context(), Vec::from_iter(root.body().ops()));
    let (target, packing, device) = settings(root.op(), options)?;
    let entry_points = edit::all::<hlsl::EntryPoint>(root.op().region(0));
    ensure!(
        !entry_points.is_empty(),
        root.op().location(),
        "there is no entry point, so there is no shader to compile"
    );
    if let Some(stray) =
        old.iter().find(|op| !op.name().starts_with("hlsl.") && !op.is_named("func.func"))
    {
        return Err(stray.error("is not supported here: it has no lowering"));
    }

    let (source, functions) = (Rc::new(SymbolTable::new(root.op())), edit::functions(root));
    let module = spv::Module::create(&root.builder(), target.version());
    let mut lowering = Lowering {
        rewriter: Rewriter::new(context),
        emit: Emit::new(Builder::new(module.location()), target.version()),
        types: Types::new(module, packing, device, Rc::clone(&source)),
        source,
        variables: FxHashMap::default(),
        functions: FxHashMap::default(),
        atomic_images: atomics::images(root),
        per_vertex_inputs: interpolation::per_vertex_inputs(root),
        discard: None,
        heading: Heading::default(),
        body: Body::default(),
    };
    let mut rules = Rules::new(context);
    for add in [
        arithmetic::add,
        atomics::add,
        control::add,
        descriptors::add,
        images::add,
        interpolation::add,
        intrinsics::add,
        matrices::add,
        memory::add,
        queries::add,
        values::add,
        variables::add,
        waves::add,
    ] {
        add(&mut rules);
    }
    functions.iter().try_for_each(|&function| lowering.declare_function(function))?;
    let interlocked = lowering.interlocked(&entry_points);
    for &function in &functions {
        lowering.define_function(function, interlocked.contains(&function.symbol()), &rules)?;
    }
    if options.get("keep-bindings")? == Some(true) {
        lowering.keep_bindings(edit::all(root.op().region(0)))?;
    }
    let mut kept = Vec::new();
    if options.get("keep-interface")? == Some(true) {
        let at = root.op().location();
        ensure!(
            entry_points.len() == 1,
            at,
            "unused inputs and outputs can be kept for only one entry point"
        );
        kept = lowering.keep_interface(edit::all(root.op().region(0)))?;
    }
    entry_points.into_iter().try_for_each(|entry| {
        lowering.entry_point(entry, interlocked.contains(&entry.function()), &kept)
    })?;

    old.into_iter().for_each(Op::erase);
    [hlsl::TARGET_ENV, Packing::ATTRIBUTE].into_iter().for_each(|name| root.op().set(name, false));
    spv::deduce(module, target)
}

//! Checks the tree and emits IR, in one walk.
//!
//! An expression gives an [`Operand`]: a constant, an SSA value or a place. Operations on constants
//! are folded as they are met, so the same code evaluates an array's length and emits a shader.
//! Declarations are read in order, but a function is looked at only once something calls it.

mod code;
mod counters;
mod declare;
mod library;
mod scopes;
mod stage;
mod values;

use rustc_hash::FxHashMap;
use shale_define::{Builder, Context, Location, Op, Symbol, SymbolTable};
use shale_hlsl as hlsl;

use self::{
    code::Body,
    declare::{Block, Enum, Functions, Site, Struct, Templates},
    scopes::{Entity, ScopeId, Scopes},
    values::{Held, Operand, Storage},
};
use crate::{
    Entry, Options, limits,
    syntax::Declaration,
    text::{At, Reported, Result, Unit, fail},
    types::{Numeric, Scalar, Shape, Ty},
};

pub struct Emitter<'a> {
    unit: &'a Unit<'a>,
    entry: &'a Entry,
    options: &'a Options,
    context: Context<'a>,
    /// Appends to the present block.
    builder: Builder<'a>,
    module: Op<'a>,
    symbols: SymbolTable<'a>,
    /// What errors point at.
    at: At,
    scopes: Scopes<'a>,
    scope: ScopeId,
    structs: Vec<Struct<'a>>,
    enums: Vec<Enum<'a>>,
    functions: Functions<'a>,
    templates: Templates<'a>,
    /// The cbuffers.
    blocks: Vec<Block<'a>>,
    /// Which of them is `$Globals`.
    loose_globals: Option<usize>,
    /// The constants that are indexed at run time.
    tables: FxHashMap<(Ty<'a>, *const u64), Symbol<'a>>,
    body: Body<'a>,
    /// The function that gives statics their first values, unless that is `body`.
    initializer: Option<Body<'a>>,
    is_precise: bool,
    uses_counters: bool,
    has_resource_structs: bool,
    depth: u32,
    steps: usize,
}

/// Fills `module`. Errors go to the unit.
pub fn run<'a>(
    unit: &'a Unit<'a>,
    entry: &'a Entry,
    options: &'a Options,
    module: Op<'a>,
    declarations: &'a [Declaration<'a>],
) {
    Emitter::new(unit, entry, options, module).emit(declarations);
}

impl<'a> Emitter<'a> {
    fn new(unit: &'a Unit<'a>, entry: &'a Entry, options: &'a Options, module: Op<'a>) -> Self {
        let (context, mut symbols) = (module.context(), SymbolTable::default());
        // The entry point must have its own name, whatever else wants it.
        symbols.fresh(context, options.exported_name(entry));
        let builder = Builder::at_end(module.body(), module.location());
        let body = Body::of_procedure(&builder, symbols.fresh(context, "initialize_statics"));
        builder.move_to_end(body.block);
        Self {
            unit,
            entry,
            options,
            context,
            builder,
            module,
            symbols,
            at: At(0),
            scopes: Scopes::new(),
            scope: ScopeId::GLOBAL,
            structs: Vec::new(),
            enums: Vec::new(),
            functions: Functions::default(),
            templates: Templates::default(),
            blocks: Vec::new(),
            loose_globals: None,
            tables: FxHashMap::default(),
            body,
            initializer: None,
            is_precise: options.strict_floats,
            uses_counters: false,
            has_resource_structs: false,
            depth: 0,
            steps: 0,
        }
    }

    fn emit(mut self, declarations: &'a [Declaration<'a>]) {
        self.declare_all(declarations, Site::Global);
        let entry = Symbol::new(self.context, self.options.exported_name(self.entry));
        if self.nested(|this| this.entry_point(entry)).is_ok() && !self.unit.has_errors() {
            self.finish(entry);
        }
    }

    fn finish(&mut self, entry: Symbol<'a>) {
        if self.uses_counters {
            // The function of the statics is gone if it had nothing to do.
            let statics = self.initializer.as_ref().map(|it| it.function.symbol());
            counters::state_order(self.module, statics.into_iter().chain([entry]));
        }
        if self.has_resource_structs {
            self.range_arrays();
        }
        self.declare_pointees();
        self.module.set(hlsl::TARGET_ENV, "vulkan1.0");
        // What feeds a precise variable is hard to bound, and more precision is never wrong.
        if self.is_precise {
            let fusable = ["arith.addf", "arith.subf", "arith.mulf", "arith.divf", "hlsl.product"];
            let ops = self.module.descendants().into_iter();
            ops.filter(|op| fusable.contains(&op.name()))
                .for_each(|op| op.set(hlsl::PRECISE, true));
        }
    }

    fn error(&self, message: String) -> Reported {
        self.unit.error(self.at, message)
    }

    fn location(&self) -> Location<'a> {
        let (file, line, column) = self.unit.locate(self.at);
        Location::in_file(self.context, file, line, column)
    }

    /// Makes errors and new ops point at `at`.
    fn move_to(&mut self, at: At) {
        self.at = at;
        self.builder.set_location(self.location());
    }

    /// A builder for the module's next declaration.
    fn module_builder(&self) -> Builder<'a> {
        Builder::at_end(self.module.body(), self.location())
    }

    fn fresh(&mut self, name: &str) -> Symbol<'a> {
        self.symbols.fresh(self.context, name)
    }

    /// Guards a step that may recurse.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.unit.has_given_up() {
            return Err(Reported);
        } else if self.depth == limits::TOTAL_NESTING {
            let message = format!("this nests more than {} deep", limits::TOTAL_NESTING);
            return Err(self.unit.give_up(self.at, message));
        }
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        if outcome.is_err() && !self.unit.has_errors() {
            // Its first error went with an overload that was only being tried.
            fail!(self, "this depends on a declaration that is wrong");
        }
        outcome
    }

    /// Counts work whose size the source does not show, such as that of a cast to a long array.
    fn spend(&mut self, steps: usize) -> Result {
        self.steps += steps;
        if self.steps > limits::STEPS {
            let message = format!(
                "casts, initializers, calls and templates take more than {} steps",
                limits::STEPS
            );
            return Err(self.unit.give_up(self.at, message));
        }
        Ok(())
    }

    /// The name of a type, for a message.
    fn show(&self, ty: Ty<'a>) -> String {
        match ty {
            Ty::Void => "void".into(),
            Ty::Text => "string".into(),
            Ty::Numeric(numeric) => numeric.to_string(),
            Ty::Enum(id, _) => self.enums[id.0].name.into(),
            Ty::Struct(id) => self.structs[id.0].name.into(),
            Ty::Pointer(&pointee, _) => format!("vk::BufferPointer<{}>", self.show(pointee)),
            Ty::Object(object) if object.element == Ty::Void => object.name(),
            Ty::Object(object) => {
                format!("{}<{}>", object.name(), self.show(object.stated.unwrap_or(object.element)))
            }
            Ty::Array(..) => ty.dimensions().fold(self.show(ty.innermost()), |text, length| {
                if length == 0 { text + "[]" } else { format!("{text}[{length}]") }
            }),
        }
    }

    fn show_all(&self, types: impl IntoIterator<Item = Ty<'a>>) -> String {
        Vec::from_iter(types.into_iter().map(|ty| self.show(ty))).join(", ")
    }

    /// The type of an operand that must be a scalar, a vector or a matrix.
    fn numeric(&self, operand: Operand<'a>) -> Result<Numeric> {
        let why = || format!("expected a number, not '{}'", self.show(operand.ty));
        operand.ty.numeric().ok_or_else(|| self.error(why()))
    }
}

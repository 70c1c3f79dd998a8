//! The module: its target, its entry points, and the functions that they reach.

use rustc_hash::FxHashMap;
use shale_define::{
    Builder, Context, Location, Module, Result, Symbol, SymbolName, SymbolTable, Type, bail,
    ensure, stock::func::Func,
};
use shale_hlsl::{EntryPoint, Packing, SHADER_MODEL, Stage, TARGET_ENV};

use crate::{
    function::Function,
    globals::Imported,
    lines::Lines,
    llvm::{self, Val},
    rules::Rule,
    types::Types,
};

pub struct Importer<'m, 'c> {
    pub context: Context<'c>,
    pub llvm: &'m llvm::Module,
    pub types: Types<'m, 'c>,
    pub symbols: SymbolTable<'c>,
    pub globals: FxHashMap<Val<'m>, Imported<'c>>,
    /// For each member of a cbuffer: the global that holds its handle, and its index.
    pub members: FxHashMap<Val<'m>, (Val<'m>, u32)>,
    pub spec_constants: FxHashMap<u32, shale_hlsl::SpecConstant<'c>>,
    pub rules: FxHashMap<Val<'m>, Rule>,
    module: Module<'c>,
    file: &'m str,
    global_lines: FxHashMap<&'m str, u32>,
    function_lines: FxHashMap<Val<'m>, Vec<u32>>,
    functions: FxHashMap<Val<'m>, Func<'c>>,
    first_function: Option<Func<'c>>,
    /// Functions that are declared, and whose bodies are still to be imported.
    pending: Vec<(Val<'m>, Func<'c>)>,
}

impl<'m, 'c> Importer<'m, 'c> {
    pub fn new(context: Context<'c>, llvm: &'m llvm::Module, text: &'m str, file: &'m str) -> Self {
        let lines = Lines::scan(text);
        Self {
            context,
            llvm,
            types: Types::new(context, llvm),
            symbols: SymbolTable::default(),
            globals: FxHashMap::default(),
            members: FxHashMap::default(),
            spec_constants: FxHashMap::default(),
            rules: FxHashMap::default(),
            module: Module::new(Location::in_file(context, file, 0, 0)),
            file,
            global_lines: lines.globals,
            function_lines: definitions(llvm).zip(lines.functions).collect(),
            functions: FxHashMap::default(),
            first_function: None,
            pending: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<Module<'c>> {
        let (root, triple) = (self.module.op(), self.llvm.triple());
        ensure!(
            triple.is_empty() || triple.starts_with("spirv") || self.llvm.is_for_directx(),
            root.location(),
            "the target {triple} is not supported; compile for a spirv or a dxil triple"
        );
        root.set(Packing::ATTRIBUTE, Packing::Direct3D);
        root.set(
            TARGET_ENV,
            triple
                .split('-')
                .find(|part| part.starts_with("vulkan1."))
                .map(|part| self.types.intern(part)),
        );
        let model = triple.split('-').find_map(|part| part.strip_prefix("shadermodel"));
        root.set(SHADER_MODEL, model.map(|model| self.types.intern(model)));
        self.find_cbuffer_members()?;

        // A library has no entry points, and all of it matters.
        let is_entry = |function: &Val| {
            function.attribute("hlsl.shader").or(function.attribute("hlsl.numthreads")).is_some()
        };
        let is_library = !definitions(self.llvm).any(|function| is_entry(&function));
        for function in definitions(self.llvm).filter(|function| is_library || is_entry(function)) {
            let declared = self.function(function)?;
            if !is_library {
                self.entry_point(function, declared)?;
            }
        }
        while let Some((function, declared)) = self.pending.pop() {
            let lines = self.function_lines.remove(&function).unwrap_or_default();
            Function::import(&mut self, function, declared, lines.get(1..).unwrap_or_default())?;
        }
        Ok(self.module)
    }

    pub fn line(&self, line: u32) -> Location<'c> {
        Location::in_file(self.context, self.file, line, 0)
    }

    pub fn location_of(&self, global: Val<'m>) -> Location<'c> {
        let function = self.function_lines.get(&global).and_then(|lines| lines.first());
        self.line(*function.or(self.global_lines.get(global.name())).unwrap_or(&0))
    }

    /// A builder for declarations, which go before the functions.
    pub fn declarations(&self, location: Location<'c>) -> Builder<'c> {
        let builder = Builder::at_end(self.module.body(), location);
        self.first_function.inspect(|first| builder.move_before(**first));
        builder
    }

    pub fn fresh(&mut self, name: &str) -> Symbol<'c> {
        self.symbols.fresh(self.context, source_name(name))
    }

    /// Declares `function`, and queues its body if it has one.
    pub fn function(&mut self, function: Val<'m>) -> Result<Func<'c>> {
        if let Some(&declared) = self.functions.get(&function) {
            return Ok(declared);
        }
        let location = self.location_of(function);
        let value_types = |types: &mut dyn Iterator<Item = _>| {
            types.map(|ty| self.types.value(ty, &location)).collect::<Result<Vec<_>>>()
        };
        let inputs = value_types(&mut function.parameters().map(Val::ty))?;
        let results =
            value_types(&mut function.return_type().into_iter().filter(|ty| !ty.is_void()))?;
        let is_external = !function.has_body();
        let name = SymbolName(match is_external {
            true => self.symbols.fresh(self.context, function.name()),
            false => self.fresh(function.name()),
        });
        let signature = Type::function(self.context, &inputs, &results);
        let declared = Func::build(&Builder::at_end(self.module.body(), location), name, signature);
        self.first_function.get_or_insert(declared);
        self.functions.insert(function, declared);
        match is_external {
            true => declared.set("sym_visibility", "private"),
            false => self.pending.push((function, declared)),
        }
        Ok(declared)
    }

    fn entry_point(&mut self, function: Val<'m>, declared: Func<'c>) -> Result<()> {
        let (location, stage) =
            (declared.location(), function.attribute("hlsl.shader").unwrap_or("compute"));
        let Ok(stage) = stage.parse::<Stage>() else {
            bail!(location, "{stage} shaders are not supported");
        };
        ensure!(
            function.attribute("hlsl.wavesize").is_none(),
            location,
            "WaveSize is not supported: on Vulkan the host picks the wave size"
        );
        let threads = function
            .attribute("hlsl.numthreads")
            .unwrap_or_default()
            .split(',')
            .filter_map(|it| it.trim().parse().ok());
        let reconverges = function.attribute("enable-maximal-reconvergence") == Some("true");
        EntryPoint::build(
            &self.declarations(location),
            stage,
            declared.symbol(),
            threads.collect(),
            reconverges,
            false,
            Vec::new(),
        );
        Ok(())
    }
}

fn definitions(llvm: &llvm::Module) -> impl Iterator<Item = Val<'_>> {
    llvm.functions().filter(|function| function.has_body())
}

/// `count` for `_ZL5count`, and `Shade` for `_Z5ShadeDv4_f`.
fn source_name(name: &str) -> &str {
    let plain = name.strip_prefix("_Z").map(|rest| rest.trim_start_matches('L')).and_then(|rest| {
        let (length, rest) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
        rest.get(..length.parse().ok()?)
    });
    Some(plain.unwrap_or(name)).filter(|name| !name.is_empty()).unwrap_or("unnamed")
}

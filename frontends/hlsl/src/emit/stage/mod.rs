//! The entry point: its inputs become the parameters of the source's function, and its results
//! the outputs.

mod globals;
mod interface;
mod semantics;
mod transfer;

use shale_define::{
    Name as Word,
    stock::{arith, func},
};
use shale_hlsl::Stage;

use self::interface::Interface;
use super::{
    declare::{Function, find},
    *,
};
use crate::text::suggestion;

/// The attributes that are execution modes of a pixel shader, as SPIR-V names them.
const MODES: &[(&str, &str)] = &[
    ("early_and_late_tests", "EarlyAndLateFragmentTestsAMD"),
    ("post_depth_coverage", "PostDepthCoverage"),
    ("depth_unchanged", "DepthUnchanged"),
    ("stencil_ref_unchanged_front", "StencilRefUnchangedFrontAMD"),
    ("stencil_ref_greater_equal_front", "StencilRefGreaterFrontAMD"),
    ("stencil_ref_less_equal_front", "StencilRefLessFrontAMD"),
    ("stencil_ref_unchanged_back", "StencilRefUnchangedBackAMD"),
    ("stencil_ref_greater_equal_back", "StencilRefGreaterBackAMD"),
    ("stencil_ref_less_equal_back", "StencilRefLessBackAMD"),
    ("WaveOpsIncludeHelperLanes", "MaximallyReconvergesKHR"),
    ("WaveOpsIncludeHelperLanes", "RequireFullQuadsKHR"),
];

impl<'a> Emitter<'a> {
    pub(super) fn entry_point(&mut self, symbol: Symbol<'a>) -> Result {
        self.close_loose_globals();
        let function = self.entry_function()?;
        self.at = function.syntax.path.name().at;
        let body = Body::of_procedure(&self.module_builder(), symbol);
        let entry = body.function;
        self.initializer = Some(std::mem::replace(&mut self.body, body));
        let outcome = self.in_function(function, |this| this.shader(function, symbol));
        self.define_called_functions();

        let Some(Body { function: statics, block, .. }) = self.initializer else { return outcome };
        if statics.blocks().ops().all(Op::is_pure) {
            statics.erase();
        } else {
            statics.set("sym_visibility", "private");
            func::Return::build(&Builder::at_end(block, statics.location()), &[]);
            func::Call::build(
                &Builder::at_start(entry.body(), entry.location()),
                &[],
                statics.symbol(),
                &[],
            );
        }
        outcome
    }

    fn entry_function(&mut self) -> Result<&'a Function<'a>> {
        let name = self.entry.name();
        let found =
            name.split("::").try_fold(
                Entity::Namespace(ScopeId::GLOBAL),
                |outer, name| match outer {
                    Entity::Namespace(scope) => self.scopes.members(scope, name).next(),
                    _ => None,
                },
            );
        let overloads = match found {
            Some(Entity::Functions(overloads)) => Some(overloads.iter()),
            _ => None,
        };
        let mut definitions = (overloads.into_iter().flatten())
            .filter(|it| it.syntax.body.is_some() && it.template.is_none());
        self.at = At(0);
        let Some(callee) = definitions.next() else {
            let hint = suggestion(name, self.scopes.names_in(&[ScopeId::GLOBAL]));
            fail!(
                self,
                "there is no function '{name}'{}",
                if hint.is_empty() { "; name the entry point with -E" } else { &hint }
            )
        };
        let function = self.signature(callee)?;
        for other in definitions {
            if self.signature(other)?.has_parameters_of(function) {
                self.at = callee.syntax.path.name().at;
                fail!(self, "'{name}' is defined twice");
            }
        }
        Ok(function)
    }

    /// Unless it is given, the function's attributes or outputs tell.
    fn stage(&mut self, function: &Function<'a>, interface: &Interface<'a>) -> Result<Stage> {
        let attributes = function.syntax.attributes;
        match (self.entry.stage, self.attribute_text(attributes, "shader")?) {
            (Some(stage), _) => Ok(stage),
            (None, Some(name)) => name
                .parse()
                .map_err(|_| self.error(format!("{name} shaders are not supported yet"))),
            _ if find(attributes, "numthreads").is_some() => Ok(Stage::Compute),
            _ => Ok(interface.likely_stage()),
        }
    }

    fn shader(&mut self, function: &Function<'a>, symbol: Symbol<'a>) -> Result {
        self.check_attributes(function.syntax.attributes)?;
        let mut interface = self.interface(function)?;
        self.at = function.syntax.path.name().at;
        let stage = self.stage(function, &interface)?;
        self.declare_interface(&mut interface, stage)?;
        self.declare_entry_point(function, symbol, stage, &interface)?;

        let mut results = Vec::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            let (declared, name) = (parameter.declared, parameter.declared.name());
            self.move_to(name.at);
            let first = parameter
                .is_in
                .then(|| self.read_inputs(&interface, index + 1, declared.ty))
                .transpose()?;
            let variable = self.local(declared, first, parameter.is_out)?;
            self.bind(name, Entity::Local(variable, *self.body.function))?;
            results.extend(parameter.is_out.then_some((index + 1, variable)));
        }

        let nothing = arith::poison(
            &self.builder,
            self.value_type(if function.result == Ty::Void { Ty::BOOL } else { function.result }),
        );
        let (exit, result) = (self.join(&[]), self.body.add_register(nothing));
        self.body.carry(exit, result);
        self.body.exit = Some((exit, result));
        self.statements(function.syntax.body.unwrap_or_default());
        self.body.registers[result] = nothing;
        self.meet(exit);
        if self.body.is_open {
            self.move_to(function.syntax.path.name().at);
            results.push((0, Operand::of(function.result, self.body.registers[result])));
            results
                .into_iter()
                .try_for_each(|(root, value)| self.write_outputs(&interface, root, value))?;
            func::Return::build(&self.builder, &[]);
        }
        if !nothing.is_used() {
            nothing.op().inspect(|op| op.erase());
        }
        Ok(())
    }

    fn declare_entry_point(
        &mut self,
        function: &Function<'a>,
        symbol: Symbol<'a>,
        stage: Stage,
        interface: &Interface<'a>,
    ) -> Result {
        let (attributes, is_pixel) = (function.syntax.attributes, stage == Stage::Pixel);
        let threads = self
            .attribute_numbers(attributes, "numthreads", 3..=3)?
            .filter(|_| stage == Stage::Compute);
        self.at = function.syntax.path.name().at;
        if stage == Stage::Compute && threads.as_ref().is_none_or(|it| it.contains(&0)) {
            fail!(self, "a compute shader needs [numthreads(x, y, z)], each at least 1");
        } else if let Some(attribute) = find(attributes, "WaveSize") {
            self.unit
                .warn(attribute.name.at, "'WaveSize' is ignored: on Vulkan the pipeline sets it");
        }
        let early_tests = is_pixel && find(attributes, "earlydepthstencil").is_some();
        let asked =
            MODES.iter().filter(|it| is_pixel && find(attributes, it.0).is_some()).map(|it| it.1);
        let strict = self.options.strict_floats.then_some("SignedZeroInfNanPreserve");
        let modes = asked.chain(interface.modes()).chain(strict).map(Word).collect();
        hlsl::EntryPoint::build(
            &self.module_builder(),
            stage,
            symbol,
            threads.unwrap_or_default().to_vec(),
            false,
            early_tests,
            modes,
        );
        Ok(())
    }
}

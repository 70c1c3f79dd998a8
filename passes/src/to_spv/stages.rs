//! Entry points, and what each stage may do.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{
    Block, Builder, Located, Location, Op, Result, Symbol, Type, bail, ensure,
    stock::func::{Call, Func},
};
use shale_hlsl::{self as hlsl, EntryPoint, Fence, Space, Stage, System};
use shale_spv::{
    self as spv, Operand, Operands, operands,
    spirv::{self, BuiltIn, Decoration, ExecutionMode, StorageClass},
};

use super::{Lowering, resources::is_ordered, variables::key_of};

/// The built-ins that a stage reads or writes. Those of compute shaders and waves are system values.
const BUILTINS: &[(Stage, Space, &[BuiltIn])] = {
    use BuiltIn::*;
    &[
        (
            Stage::Compute,
            Space::Input,
            &[
                GlobalInvocationId,
                WorkgroupId,
                LocalInvocationId,
                LocalInvocationIndex,
                NumWorkgroups,
                SubgroupId,
                NumSubgroups,
            ],
        ),
        (
            Stage::Vertex,
            Space::Input,
            &[VertexIndex, InstanceIndex, BaseVertex, BaseInstance, DrawIndex, ViewIndex],
        ),
        (
            Stage::Vertex,
            Space::Output,
            &[
                Position,
                PointSize,
                ClipDistance,
                CullDistance,
                Layer,
                ViewportIndex,
                PrimitiveShadingRateKHR,
            ],
        ),
        (
            Stage::Pixel,
            Space::Input,
            &[
                FragCoord,
                PointCoord,
                FrontFacing,
                SampleId,
                SamplePosition,
                SampleMask,
                PrimitiveId,
                Layer,
                ViewportIndex,
            ],
        ),
        (
            Stage::Pixel,
            Space::Input,
            &[
                ClipDistance,
                CullDistance,
                HelperInvocation,
                ViewIndex,
                FullyCoveredEXT,
                ShadingRateKHR,
                BaryCoordKHR,
                BaryCoordNoPerspKHR,
            ],
        ),
        (Stage::Pixel, Space::Output, &[FragDepth, SampleMask, FragStencilRefEXT]),
    ]
};

const EVERY_STAGE: &[BuiltIn] = &[
    BuiltIn::DeviceIndex,
    BuiltIn::SubgroupSize,
    BuiltIn::SubgroupLocalInvocationId,
    BuiltIn::SubgroupEqMask,
    BuiltIn::SubgroupGeMask,
    BuiltIn::SubgroupGtMask,
    BuiltIn::SubgroupLeMask,
    BuiltIn::SubgroupLtMask,
];

/// The execution modes that take the width of a float.
const FLOAT_MODES: &[ExecutionMode] = {
    use ExecutionMode::*;
    &[DenormPreserve, DenormFlushToZero, SignedZeroInfNanPreserve, RoundingModeRTE, RoundingModeRTZ]
};

fn takes_derivatives(op: Op) -> bool {
    op.is::<hlsl::Derivative>()
        || op.is::<hlsl::LevelOfDetail>()
        || op.cast().is_some_and(hlsl::Sample::is_implicit)
}

/// How many locations an input or an output takes.
fn locations(ty: Type) -> u32 {
    match hlsl::as_sequence(ty).filter(|_| ty.is::<hlsl::Aggregate>()) {
        Some((count, element)) => (count as u32).saturating_mul(locations(element)),
        None => hlsl::bit_count(ty).div_ceil(128).max(1) as u32,
    }
}

/// The entry points and the execution modes that are declared so far.
#[derive(Default)]
pub struct Heading<'c> {
    seen: FxHashSet<(spirv::Op, Operands<'c>)>,
    last: FxHashMap<spirv::Op, Op<'c>>,
}

impl<'c> Heading<'c> {
    /// [`spv::Module::declare`], which searches the module only for the first of each kind.
    fn declare(
        &mut self,
        module: spv::Module<'c>,
        opcode: spirv::Op,
        operands: Operands<'c>,
        at: Location<'c>,
    ) {
        if !self.seen.insert((opcode, operands.clone())) {
            return;
        }
        let declared = match self.last.get(&opcode).and_then(|last| last.next()) {
            Some(next) => spv::emit(&Builder::before(next), opcode, None, operands),
            None => module.declare(opcode, &operands),
        };
        declared.set_location(at);
        self.last.insert(opcode, *declared);
    }
}

impl<'c> Lowering<'c> {
    /// The `hlsl` ops of `function` and of all that it calls.
    fn reachable(&self, function: Func<'c>) -> Vec<Op<'c>> {
        let (mut functions, mut seen) = (VecDeque::from([function]), FxHashSet::default());
        let mut ops = Vec::new();
        while let Some(function) = functions.pop_front() {
            for op in function.blocks().ops() {
                if op.definition().is_some() {
                    ops.push(op);
                } else if let Some(call) = op.cast::<Call>() {
                    let callee = self.source.get::<Func>(call.callee());
                    functions.extend(callee.filter(|&callee| seen.insert(callee)));
                }
            }
        }
        ops
    }

    /// The functions of the entry points that reach a rasterizer-ordered view. An interlock must
    /// begin and end exactly once, so it spans the whole shader.
    pub fn interlocked(&self, entry_points: &[EntryPoint<'c>]) -> FxHashSet<Symbol<'c>> {
        let reaches = |&function: &Symbol<'c>| {
            let ops = self.source.get(function).into_iter().flat_map(|it| self.reachable(it));
            ops.filter_map(|op| self.source.get(op.cast::<hlsl::Handle>()?.resource()))
                .any(is_ordered)
        };
        let mut declarations =
            entry_points.first().and_then(|it| it.block()).into_iter().flat_map(Block::ops);
        if !declarations.any(|op| op.cast().is_some_and(is_ordered)) {
            return FxHashSet::default();
        }
        entry_points.iter().map(|it| it.function()).filter(reaches).collect()
    }

    /// It lists the inputs and outputs of `kept` even if it does not use them.
    pub fn entry_point(
        &mut self,
        entry: EntryPoint<'c>,
        is_interlocked: bool,
        kept: &[(hlsl::Global<'c>, spv::Global<'c>)],
    ) -> Result<()> {
        let (stage, function) = (entry.stage(), self.functions[&entry.function()].symbol());
        let ops = self.reachable(self.source.get(entry.function()).expect("the op is verified"));
        let globals = ops.iter().filter_map(|op| {
            self.source.get::<hlsl::Global>(op.cast::<hlsl::Variable>()?.global())
        });
        let (globals, mut seen) = (globals.chain(kept.iter().map(|it| it.0)), FxHashSet::default());
        let globals: Vec<_> = globals.filter(|&global| seen.insert(global)).collect();
        check_ops(stage, &ops)?;
        ensure!(
            !is_interlocked || stage == Stage::Pixel,
            entry.location(),
            "rasterizer-ordered views need a pixel shader"
        );
        let has = |builtin| globals.iter().any(|it| it.spirv_builtin() == Some(builtin));
        check_globals(stage, &globals)?;

        // Vulkan cannot interpolate integers or doubles.
        let used = ops.iter().filter_map(|&op| self.variables.get(&key_of(op, self)?));
        let variables = (stage == Stage::Pixel).then(|| used.chain(kept.iter().map(|it| &it.1)));
        for variable in variables.into_iter().flatten() {
            let ty = variable.ty().and_then(Type::cast).map(spv::PointerType::pointee);
            let scalar = std::iter::successors(ty, |&ty| spv::element_type(ty)).last();
            if variable.storage_class() == Some(StorageClass::Input)
                && scalar
                    .is_some_and(|it| it.is_integer() && !it.is_bool() || it.width() == Some(64))
            {
                spv::decorate(*variable, Decoration::Flat);
            }
        }

        let (module, heading, at) = (self.types.module, &mut self.heading, entry.location());
        let name = Operand::String(entry.function().bytes());
        let mut listed = FxHashSet::default();
        let listed = kept.iter().map(|it| it.1.symbol()).filter(|&it| listed.insert(it));
        let operands = operands![stage.execution_model(), function, name];
        let operands = operands.into_iter().chain(listed.map(Operand::from));
        heading.declare(module, spirv::Op::EntryPoint, operands.collect(), at);
        let mut mode = |mode: ExecutionMode, numbers: &[u32]| {
            let numbers = numbers.iter().map(|&number| number.into());
            let operands = operands![function, mode].into_iter().chain(numbers).collect();
            heading.declare(module, spirv::Op::ExecutionMode, operands, at);
        };
        let threads = entry.threads();
        match (stage, ops.iter().find(|&&op| takes_derivatives(op)), &threads[..]) {
            (Stage::Compute, Some(_), [x, 1, 1]) if x.is_multiple_of(4) => {
                mode(ExecutionMode::DerivativeGroupLinearKHR, &[])
            }
            (Stage::Compute, Some(_), [x, y, _]) if x.is_multiple_of(2) && y.is_multiple_of(2) => {
                mode(ExecutionMode::DerivativeGroupQuadsKHR, &[])
            }
            (Stage::Compute | Stage::Vertex, Some(op), _) => {
                bail!(op, "needs a pixel shader, or a compute shader whose threads form quads")
            }
            _ => {}
        }
        let wanted = [
            (stage == Stage::Compute, ExecutionMode::LocalSize, &threads[..]),
            (stage == Stage::Pixel, ExecutionMode::OriginUpperLeft, &[]),
            (has(BuiltIn::FragDepth), ExecutionMode::DepthReplacing, &[]),
            (has(BuiltIn::FragStencilRefEXT), ExecutionMode::StencilRefReplacingEXT, &[]),
            (
                is_interlocked && !has(BuiltIn::SampleId),
                ExecutionMode::PixelInterlockOrderedEXT,
                &[],
            ),
            (
                is_interlocked && has(BuiltIn::SampleId),
                ExecutionMode::SampleInterlockOrderedEXT,
                &[],
            ),
            (entry.early_tests(), ExecutionMode::EarlyFragmentTests, &[]),
            (entry.maximal_reconvergence(), ExecutionMode::MaximallyReconvergesKHR, &[]),
        ];
        wanted.into_iter().filter(|it| it.0).for_each(|(_, which, numbers)| mode(which, numbers));
        for which in entry.spirv_modes() {
            mode(which, if FLOAT_MODES.contains(&which) { &[32] } else { &[] });
        }
        Ok(())
    }
}

fn check_ops(stage: Stage, ops: &[Op]) -> Result<()> {
    let mut pushed = None;
    for &op in ops {
        let is_compute =
            op.cast::<hlsl::Barrier>().is_some_and(|it| it.sync() || it.memory() != Fence::Device)
                || op
                    .cast()
                    .map(hlsl::SystemValue::which)
                    .is_some_and(|it| !matches!(it, System::LaneIndex | System::LaneCount));
        ensure!(!is_compute || stage == Stage::Compute, op, "needs a compute shader");
        let is_pixel = op.is::<hlsl::Discard>()
            || op.is::<hlsl::IsHelper>()
            || op.is::<hlsl::SubpassLoad>()
            || op.is::<hlsl::Interpolate>();
        ensure!(!is_pixel || stage == Stage::Pixel, op, "needs a pixel shader");
        if let Some(name) = op
            .cast::<hlsl::Handle>()
            .filter(|it| it.handle().ty().is::<hlsl::PushConstants>())
            .map(hlsl::Handle::resource)
        {
            let first = *pushed.get_or_insert(name);
            ensure!(
                first == name,
                op.location(),
                "a shader can use one block of push constants, but this one uses {first} and {name}"
            );
        }
    }
    Ok(())
}

fn check_globals(stage: Stage, globals: &[hlsl::Global]) -> Result<()> {
    let mut taken = FxHashMap::default();
    for &global in globals {
        let (space, name) = (global.space(), global.symbol());
        let is_allowed = match global.spirv_builtin() {
            Some(builtin) => {
                space == Space::Input && EVERY_STAGE.contains(&builtin)
                    || BUILTINS
                        .iter()
                        .any(|it| (it.0, it.1) == (stage, space) && it.2.contains(&builtin))
            }
            None if global.at().is_some() => stage != Stage::Compute,
            None => space != Space::GroupShared || stage == Stage::Compute,
        };
        ensure!(is_allowed, global.location(), "a {stage} shader cannot have the {space} {name}");
        let is_interpolated = (stage, space) == (Stage::Pixel, Space::Input)
            || (stage, space) == (Stage::Vertex, Space::Output);
        ensure!(
            is_interpolated || global.interpolation().is_empty(),
            global.location(),
            "the {space} {name} of a {stage} shader is not interpolated"
        );
        for location in global
            .at()
            .into_iter()
            .flat_map(|first| first..first.saturating_add(locations(global.ty()).min(4096)))
        {
            if let Some(other) = taken.insert((space, location, global.blend_index()), global) {
                return Err(global
                    .location()
                    .error(format!("{} and {name} share location {location}", other.symbol()))
                    .with_note(&other, "the other is declared here"));
            }
        }
    }
    Ok(())
}

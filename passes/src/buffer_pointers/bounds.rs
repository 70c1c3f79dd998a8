//! Keeps what robust access gave a descriptor: past the end of a buffer's runtime array, a read
//! gives zero and a write does nothing. Shaders for Direct3D rely on that.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Block, Builder, Edge, List, Op, Type, Value};
use shale_spv::{
    self as spv, AnyBranch, ConstantValue, Instruction, Labels, Merge, Opcode, Operand, Operands,
    PointerType, operands, spirv::StorageClass,
};

use super::{Conversion, patterns::null_pointer};
use crate::analysis::Cfg;

/// How many elements start inside each buffer, by the pointer to it.
type Counts<'c> = FxHashMap<Value<'c>, Value<'c>>;

fn is_access(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Load | Opcode::Store | Opcode::CopyMemory) || opcode.is_atomic()
}

impl<'c> Conversion<'c> {
    pub(super) fn check_bounds(&self, function: spv::Function<'c>) {
        let (mut labels, mut counts, mut is_split) =
            (Labels::new(function), Counts::default(), false);
        for block in Cfg::new(function.region(0)).blocks {
            let accesses =
                block.ops().filter_map(Instruction::of).filter(|it| is_access(it.opcode()));
            let accesses: Vec<_> = accesses.collect();
            let checked =
                accesses.into_iter().filter_map(|it| Some((it, self.condition(it, &mut counts)?)));
            let checked: Vec<_> = checked.collect();
            if !checked.is_empty() {
                vacate_loop_header(block, &mut labels);
                is_split = true;
            }
            // From the end, so that each op is moved only once.
            for (access, condition) in checked.into_iter().rev() {
                self.guard(access, condition, &mut labels);
            }
        }
        if is_split {
            remake_images(function);
        }
    }

    /// Whether `access` is in bounds, unless that needs no check or cannot have one.
    fn condition(&self, access: Instruction<'c>, counts: &mut Counts<'c>) -> Option<Value<'c>> {
        let builder = &Builder::before(*access);
        let pointers =
            access.values().take(if access.opcode() == Opcode::CopyMemory { 2 } else { 1 });
        let tests: List<_> =
            pointers.filter_map(|it| self.is_inside(builder, it, counts)).collect();
        tests
            .into_iter()
            .reduce(|one, other| spv::compute(builder, Opcode::LogicalAnd, one.ty(), [one, other]))
    }

    fn is_inside(
        &self,
        builder: &Builder<'c>,
        mut pointer: Value<'c>,
        counts: &mut Counts<'c>,
    ) -> Option<Value<'c>> {
        let mut path = Operands::new();
        while !self.origins.contains_key(&pointer) {
            let step = Instruction::defining(pointer).filter(|it| {
                matches!(
                    it.opcode(),
                    Opcode::AccessChain | Opcode::InBoundsAccessChain | Opcode::CopyObject
                )
            })?;
            path.extend(step.operands().into_iter().skip(1).rev());
            pointer = step.values().next()?;
        }
        let (array, member, mut index) = (self.runtime_array(pointer)?, path.pop()?, path.pop()?);
        // No buffer is empty.
        if member.as_int() != Some(array.member as i64)
            || (index.as_int(), array.offset) == (Some(0), 0)
        {
            return None;
        }
        let word = builder.int(32);
        let mut count = *counts.entry(pointer).or_insert_with(|| {
            let start =
                &pointer.op().map_or_else(|| Builder::new(builder.location()), Builder::after);
            let bytes = array.bytes(start, self.origins[&pointer].size(start));
            let padded =
                spv::compute(start, Opcode::IAdd, word, operands![bytes, array.stride - 1]);
            spv::compute(start, Opcode::UDiv, word, operands![padded, array.stride])
        });
        let ty = match index {
            Operand::Value(value) => value.ty(),
            Operand::Constant(constant) => constant.ty(),
            _ => word,
        };
        match ty.width()? {
            32 => {}
            64 => count = spv::compute(builder, Opcode::UConvert, builder.int(64), [count]),
            _ => index = spv::compute(builder, Opcode::SConvert, word, [index]).into(),
        }
        Some(spv::compute(builder, Opcode::ULessThan, builder.int(1), [index, count.into()]))
    }

    /// Moves `access` into a block of its own, which runs if `condition` holds.
    fn guard(&self, access: Instruction<'c>, condition: Value<'c>, labels: &mut Labels<'c>) {
        let Some((head, next)) = access.block().zip(access.next()) else { return };
        let (inside, builder) = (head.add_next(), &Builder::at_end(head, access.location()));
        let rest = inside.add_next();
        rest.take_from(next);
        access.move_to_end(inside);
        labels.label(inside, "inside");
        let zeros: List<_> = access.results().map(|it| self.zero(builder, it.ty())).collect();
        let merge = labels.selection(rest);
        spv::branch_conditional(builder, condition, inside, Edge::new(rest, zeros))
            .set_merge(merge);
        access
            .results()
            .for_each(|it| it.replace_uses(rest.add_argument(it.ty(), access.location())));
        builder.move_to_end(inside);
        spv::branch(builder, Edge::new(rest, access.results()));
    }

    fn zero(&self, builder: &Builder<'c>, ty: Type<'c>) -> Value<'c> {
        if ty.is::<PointerType>() {
            return null_pointer(builder, ty);
        }
        let value = match ty.scalar().width() {
            Some(_) => ConstantValue::bits(ty, 0),
            // A constant cannot hold a device pointer.
            None if self.holds_pointer(ty) => ConstantValue::undef(ty),
            None => ConstantValue::null(ty),
        };
        spv::constant(builder, value)
    }

    fn holds_pointer(&self, ty: Type<'c>) -> bool {
        let (mut work, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = work.pop() {
            if seen.insert(ty) {
                let members = spv::Struct::of_type(ty, &self.symbols).map(spv::Struct::members);
                work.extend(
                    members.into_iter().flatten().map(|it| it.ty).chain(spv::element_type(ty)),
                );
            }
        }
        seen.iter().any(|ty| ty.is::<PointerType>())
    }
}

/// A loop's header cannot be that of a selection too, so its code moves to the next block.
fn vacate_loop_header<'c>(header: Block<'c>, labels: &mut Labels<'c>) {
    let Some(branch) = header.last().and_then(AnyBranch::of) else { return };
    let Some(mut merge) = branch.merge().filter(|it| it.continue_target.is_some()) else { return };
    let (body, builder) = (header.add_next(), &Builder::at_end(header, branch.location()));
    let first = header.ops().find(|op| !op.is::<spv::Label>() && !op.is::<spv::Phi>());
    body.take_from(first.unwrap_or(*branch));
    labels.label(body, "body");
    branch.set_merge(None);
    let exits = [Some(merge.merge), merge.continue_target].map(|it| labels.block(it?));
    if branch.successors().any(|it| it == header) {
        let latch = body.add_next();
        branch.move_to_end(latch);
        spv::branch(&Builder::at_end(body, branch.location()), latch);
        merge = Merge { continue_target: Some(labels.label(latch, "continue")), ..merge };
    } else if branch.selector().is_some()
        && !branch.successors().any(|it| exits.contains(&Some(it)))
    {
        let nowhere = labels.add_block("unreachable");
        spv::emit(
            &Builder::at_end(nowhere, branch.location()),
            Opcode::Unreachable,
            None,
            operands![],
        );
        branch.set_merge(labels.selection(nowhere));
    }
    spv::branch(builder, body).set_merge(merge);
}

/// An image must be loaded, and joined with its sampler, in the block that uses it.
fn remake_images(function: spv::Function) {
    let loads_descriptor = |op: Op| {
        let pointer = op.cast::<spv::Load>().and_then(|it| it.values().next()?.ty().cast());
        pointer.map(PointerType::storage_class) == Some(StorageClass::UniformConstant)
    };
    let is_image =
        |&op: &Op| op.is::<spv::SampledImage>() || op.is::<spv::Image>() || loads_descriptor(op);
    let images: Vec<_> = function.region(0).ops().filter(is_image).collect();
    for image in images.into_iter().rev() {
        for at in image.result(0).uses().into_iter().filter(|at| at.op.block() != image.block()) {
            at.set(Builder::before(at.op).copy(image).result(0));
        }
        if !image.result(0).is_used() {
            image.erase();
        }
    }
}

//! Moves every pointer into a storage buffer to the PhysicalStorageBuffer class.

use rustc_hash::FxHashSet;
use shale_define::{Builder, Diagnostic, Located, Op, Result, Severity, Type, Value, bail};
use shale_spv::{
    self as spv, Annotations, Instruction, Operand, PointerType, TypeForm,
    spirv::{Decoration, StorageClass},
};

use super::{
    Conversion,
    buffers::{Buffer, refusal},
    classes::{class_of, derived_from},
};
use crate::analysis::descriptors::without_arrays;

/// The pointers into buffers of a descriptor heap, which stay what they are.
fn heap_pointers(function: spv::Function<'_>) -> Result<FxHashSet<Value<'_>>> {
    let mut pointers = FxHashSet::default();
    for root in function.region(0).ops().filter_map(Op::cast::<spv::BufferPointerEXT>) {
        if class_of(root.value().ty()) == Some(StorageClass::StorageBuffer) {
            let refuse = |user: Op| user.location().error("this one is into a descriptor heap");
            pointers.extend(derived_from(root.value()).map_err(refuse)?);
        }
    }
    Ok(pointers)
}

/// Makes a value of each null or undefined pointer that is written in place, so that it is retyped.
fn spell_out_constants(instruction: Instruction) {
    let is_pointer = |operand: &Operand| match operand {
        Operand::Constant(it) => class_of(it.ty()) == Some(StorageClass::StorageBuffer),
        _ => false,
    };
    let mut operands = instruction.operands();
    if operands.iter().any(is_pointer) {
        for operand in operands.iter_mut().filter(|it| is_pointer(it)) {
            if let Operand::Constant(constant) = *operand {
                *operand = spv::constant(&Builder::before(*instruction), constant).into();
            }
        }
        instruction.set_operands(&operands);
    }
}

/// Older validators want to be told whether the device pointers in a variable or a parameter alias.
fn add_aliasing<'c>(annotations: &mut Annotations<'c>, ty: Type<'c>) {
    let choices = match class_of(ty) {
        Some(StorageClass::PhysicalStorageBuffer) => [Decoration::Aliased, Decoration::Restrict],
        Some(_) => [Decoration::AliasedPointer, Decoration::RestrictPointer],
        None => return,
    };
    if !choices.iter().any(|&it| annotations.has(it)) {
        annotations.add(choices[0]);
    }
}

impl<'c> Conversion<'c> {
    pub(super) fn retype(&mut self, buffers: &[Buffer<'c>]) -> Result<()> {
        for buffer in buffers {
            if buffer.is_array() && self.slots_for(buffer.pointer.pointee()).is_none() {
                return Err(refusal(buffer.variable, "an inner array has no fixed length"));
            }
            self.convert_type(*buffer.pointer);
        }
        let variables: FxHashSet<_> = buffers.iter().map(|it| it.variable).collect();
        for op in self.module.body().ops() {
            let outcome = if let Some(function) = op.cast::<spv::Function>() {
                self.retype_function(function)
            } else if let Some(global) = op.cast::<spv::Global>() {
                if variables.contains(&global) { Ok(()) } else { self.retype_global(global) }
            } else {
                op.cast().map_or(Ok(()), |declared| self.check_struct(declared))
            };
            outcome.map_err(|cause| {
                let mut error =
                    refusal(buffers[0].variable, "other pointers of its class cannot follow it");
                error.related.push(Diagnostic { severity: Severity::Note, ..cause });
                error
            })?;
        }
        Ok(())
    }

    fn convert_type(&mut self, ty: Type<'c>) -> Type<'c> {
        if ty.width().is_some() || class_of(ty) == Some(StorageClass::Uniform) {
            return ty;
        } else if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let Some(mut form) = TypeForm::of(ty) else { return ty };
        for operand in &mut form.operands {
            if let Operand::Type(inner) = operand {
                *inner = self.convert_type(*inner);
            }
        }
        if let Some(pointer) =
            ty.cast::<PointerType>().filter(|it| it.storage_class() == StorageClass::StorageBuffer)
        {
            let block = spv::Struct::of_type(without_arrays(pointer.pointee()), &self.symbols);
            let holds_descriptors = pointer.pointee().is::<spv::ArrayType>()
                && block.is_some_and(|it| Annotations::of(it).has(Decoration::Block));
            if let Some((slots, _)) =
                holds_descriptors.then(|| self.slots_for(pointer.pointee())).flatten()
            {
                form.operands[1] = slots.into();
            }
            form.operands[0] = StorageClass::PhysicalStorageBuffer.into();
        }
        let converted = form.build(ty.context());
        self.types.insert(ty, converted);
        converted
    }

    fn check_struct(&mut self, declared: spv::Struct<'c>) -> Result<()> {
        if declared.members().iter().any(|member| self.convert_type(member.ty) != member.ty) {
            bail!(declared.location(), "the struct {} holds one", declared.symbol());
        }
        Ok(())
    }

    fn retype_global(&mut self, global: spv::Global<'c>) -> Result<()> {
        let Some(old) = global.ty() else { return Ok(()) };
        let new = self.convert_type(old);
        if new != old {
            let is_plain = global.storage_class() == Some(StorageClass::Private)
                && global.operands().len() == 1;
            if !is_plain {
                bail!(global.location(), "{} needs one before the shader runs", global.symbol());
            }
            global.set_type(new);
            let mut annotations = Annotations::of(global);
            add_aliasing(&mut annotations, new);
            annotations.apply(global);
        }
        Ok(())
    }

    fn retype_function(&mut self, function: spv::Function<'c>) -> Result<()> {
        function.region(0).ops().filter_map(Instruction::of).for_each(spell_out_constants);
        let kept = heap_pointers(function)?;
        function.set_function_type(self.convert_type(function.function_type()));
        for (index, block) in function.region(0).blocks().enumerate() {
            for argument in block.arguments() {
                if self.retype_value(argument) && index == 0 {
                    spv::annotate(argument, |it| add_aliasing(it, argument.ty()));
                }
            }
            for result in block.ops().flat_map(Op::results).filter(|it| !kept.contains(it)) {
                if self.retype_value(result) && result.defined_by::<spv::Variable>().is_some() {
                    spv::annotate(result, |it| add_aliasing(it, result.ty()));
                }
            }
        }
        Ok(())
    }

    /// Says whether the type has changed.
    fn retype_value(&mut self, value: Value<'c>) -> bool {
        let (old, new) = (value.ty(), self.convert_type(value.ty()));
        if new != old {
            value.set_type(new);
        }
        if class_of(old) == Some(StorageClass::StorageBuffer) {
            self.converted.insert(value);
            // It is an address now, and those may always differ between invocations.
            spv::annotate(value, |it| it.remove(Decoration::NonUniform));
        }
        new != old
    }
}

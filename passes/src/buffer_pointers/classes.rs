//! The storage classes of pointers.

use shale_define::{Op, Type, Value};
use shale_spv::{Instruction, Opcode, PointerType, TypeForm, spirv::StorageClass};

pub fn class_of(ty: Type) -> Option<StorageClass> {
    ty.cast().map(PointerType::storage_class)
}

/// The same pointer type, with its name and its stride, in another class.
pub fn in_class(pointer: Type, class: StorageClass) -> Type {
    let mut form = TypeForm::of(pointer).expect("a pointer is a type of SPIR-V");
    form.operands[0] = class.into();
    form.build(pointer.context())
}

/// `root` and the pointers into what it points to. Fails with an op that chooses or passes on one.
pub fn derived_from(root: Value<'_>) -> Result<Vec<Value<'_>>, Op<'_>> {
    let (mut found, mut work) = (Vec::new(), vec![root]);
    while let Some(pointer) = work.pop() {
        found.push(pointer);
        for at in pointer.uses() {
            let Some(user) = Instruction::of(at.op) else { continue };
            let result = user.results().find(|it| class_of(it.ty()) == class_of(root.ty()));
            match user.opcode() {
                opcode if opcode.is_access_chain() || opcode == Opcode::CopyObject => {
                    work.extend(result)
                }
                Opcode::FunctionCall => return Err(at.op),
                Opcode::Store if at.index > 0 => return Err(at.op),
                opcode if result.is_some() || opcode.is_terminator() => return Err(at.op),
                _ => {}
            }
        }
    }
    Ok(found)
}

pub fn device_pointer<'c>(pointee: impl Into<Type<'c>>) -> Type<'c> {
    *PointerType::new(StorageClass::PhysicalStorageBuffer, pointee)
}

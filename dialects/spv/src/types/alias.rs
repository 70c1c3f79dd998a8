//! Short names for types, such as `!Function_v4f32` for a pointer.

use super::TypeForm;
use crate::Operand;
use crate::grammar::{Enum, Opcode};

/// How many levels of a nested type its name shows.
const DEPTH: u32 = 4;

pub fn of(form: &TypeForm) -> Option<String> {
    // A type without operands is as short as any alias.
    (!form.operands.is_empty()).then(|| name(form, DEPTH))
}

fn name(form: &TypeForm, depth: u32) -> String {
    let part = |index: usize| match form.operands.get(index) {
        Some(&Operand::Type(ty)) if depth > 0 => {
            TypeForm::of(ty).map_or_default(|it| name(&it, depth - 1))
        }
        Some(Operand::Symbol(symbol)) => word(symbol.bytes()),
        Some(operand) => operand.as_int().map_or_default(|it| it.to_string()),
        None => String::new(),
    };
    let literal =
        |index: usize| form.operands.get(index).and_then(|it| it.as_literal()).unwrap_or(0);
    let spelt = |known: Enum, index: usize| known.spell(literal(index)).to_string();
    let class = || spelt(Enum::StorageClass, 0).replace("PhysicalStorageBuffer", "Physical");
    if let Some(given) = form.annotations.name.filter(|it| !it.is_empty()) {
        return word(given);
    }
    match form.opcode {
        Opcode::TypeInt => format!("{}i{}", if literal(1) == 0 { "" } else { "s" }, part(0)),
        Opcode::TypeFloat => format!("f{}", part(0)),
        Opcode::TypeVector => format!("v{}{}", part(1), part(0)),
        Opcode::TypeMatrix => format!("mat{}{}", part(1), part(0)),
        Opcode::TypeArray => format!("{}_x{}", part(0), part(1)),
        Opcode::TypeRuntimeArray => format!("{}_array", part(0)),
        Opcode::TypeStruct => part(0),
        Opcode::TypePointer => format!("{}_{}", class(), part(1)),
        Opcode::TypeUntypedPointerKHR => format!("{}_ptr", class()),
        Opcode::TypeImage => {
            format!("image{}_{}", spelt(Enum::Dim, 1).trim_start_matches("Dim"), part(0))
        }
        Opcode::TypeSampledImage => format!("sampled_{}", part(0)),
        opcode => opcode.name()["Type".len()..].to_owned(),
    }
}

/// An alias cannot have a dot, and reads badly with escapes.
fn word(name: &[u8]) -> String {
    let letter = |&byte: &u8| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' };
    name.iter().skip_while(|&&byte| byte == b'_').take(48).map(letter).collect()
}

//! Operands against the grammar. Each error completes a sentence about the op or the type.

use crate::grammar::{Cursor, Kind, Opcode};
use crate::{Annotations, Decoration, Operand, TypeForm};

#[inline]
pub fn fit(operands: &[Operand], mut cursor: Cursor) -> Result<(), String> {
    for (index, &operand) in operands.iter().enumerate() {
        let Some(slot) = cursor.peek() else {
            return Err(format!("takes {index} operands here, but has {}", operands.len()));
        };
        let fits = match (slot.kind, operand) {
            (Kind::String | Kind::Import | Kind::Id, Operand::String(text)) => !text.contains(&0),
            (Kind::String | Kind::Import, _) => false,
            (Kind::EnumId(_), Operand::String(_) | Operand::Type(_)) => false,
            (Kind::Id | Kind::EnumId(_), _) | (_, Operand::Literal(_)) => true,
            _ => false,
        };
        if !fits {
            return Err(format!("needs {} as operand {index}", slot.kind));
        }
        operand.advance(&mut cursor);
    }
    cursor.missing().map_or(Ok(()), |kind| Err(format!("lacks operand {}: {kind}", operands.len())))
}

pub fn annotations(annotations: &Annotations) -> Result<(), String> {
    if annotations.name.is_some_and(|name| name.contains(&0)) {
        return Err("has a zero byte in its name".to_owned());
    }
    annotations.decorations.iter().try_for_each(|decoration| {
        fit(decoration.operands(), Decoration::cursor(decoration.opcode()))
            .map_err(|why| format!("has a decoration that {why}"))
    })
}

pub fn type_form(form: &TypeForm) -> Result<(), String> {
    fit(&form.operands, TypeForm::cursor(form.opcode))?;
    annotations(&form.annotations)?;
    let is_plain = form.annotations.is_empty() && form.twin == 0;
    if !is_plain && !TypeForm::may_repeat(form.opcode) {
        return Err("takes its name and decorations from spv.Name and spv.Decorate ops".to_owned());
    }
    let inner_type = match form.opcode {
        Opcode::TypeStruct if form.operands[0].as_symbol().is_none() => {
            return Err("needs the symbol of a spv.struct".to_owned());
        }
        Opcode::TypePointer => 1,
        _ if form.opcode.within(Opcode::TypeVector, Opcode::TypeRuntimeArray)
            && form.opcode != Opcode::TypeSampler =>
        {
            0
        }
        _ => return Ok(()),
    };
    form.operands[inner_type]
        .as_type()
        .map(|_| ())
        .ok_or_else(|| format!("needs a type as operand {inner_type}"))
}

//! How LLVM spells names, types and numbers.

use shale_define::{Attribute, Float, Signedness, Symbol, Type};

use crate::{Handle, Memory};

pub const HANDLE: &str = "%dx.types.Handle";

/// Text, or why there is none.
pub type Spelt = Result<String, String>;

pub fn quoted(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };
    format!("\"{}\"", String::from_iter(bytes.iter().map(escape)))
}

pub fn global(symbol: Symbol) -> String {
    let name = symbol.name();
    let is_plain = name.starts_with(|it: char| !it.is_ascii_digit())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "$._".contains(it));
    format!("@{}", if is_plain { name.to_owned() } else { quoted(symbol.bytes()) })
}

pub fn address_space(memory: Memory) -> &'static str {
    if memory.groupshared() { " addrspace(3)" } else { "" }
}

/// The type of what a variable holds.
pub fn contents(memory: Memory) -> Spelt {
    let scalar = ty(memory.scalar())?;
    Ok(memory.length().map(|length| format!("[{length} x {scalar}]")).unwrap_or(scalar))
}

pub fn ty(of: Type) -> Spelt {
    if let Some((lanes, scalar)) = of.as_vector() {
        return Ok(format!("<{lanes} x {}>", ty(scalar)?));
    } else if let Some(memory) = of.cast() {
        return Ok(format!("ptr{}", address_space(memory)));
    }
    Ok(match (of.as_float(), of.width()) {
        (Some(Float::F16), _) => "half".to_owned(),
        (Some(Float::F32), _) => "float".to_owned(),
        (Some(Float::F64), _) => "double".to_owned(),
        (_, Some(width @ 1..)) if of.signedness() == Some(Signedness::Signless) => {
            format!("i{width}")
        }
        _ if of.is::<Handle>() => HANDLE.to_owned(),
        _ => return Err(format!("has the type {of}, which DXIL lacks")),
    })
}

pub fn number(constant: Attribute) -> Spelt {
    let Some((of, bits)) = constant.ty().zip(constant.as_bits()) else {
        return Err(format!("has the constant {constant}, which is not a scalar"));
    };
    Ok(match of.as_float() {
        Some(Float::F16) => format!("0xH{bits:04X}"),
        Some(Float::F32) => real(widened(bits as u32)),
        Some(_) => real(bits),
        None if of.is_bool() => (bits != 0).to_string(),
        None => constant.as_int().unwrap_or(0).to_string(),
    })
}

/// LLVM writes a float as the equal double. A cast could change the bits of a NaN.
fn widened(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        value if value.is_nan() => {
            u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29
        }
        value => f64::from(value).to_bits(),
    }
}

fn real(bits: u64) -> String {
    let decimal = format!("{:?}", f64::from_bits(bits));
    if decimal.contains('.') && decimal.len() <= 12 { decimal } else { format!("0x{bits:016X}") }
}

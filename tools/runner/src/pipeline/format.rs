//! The types of the values in a buffer, and how each is spelt.

use std::fmt;

use ash::vk;
use half::f16;
use serde::Deserialize;

use crate::shader::Number;

/// How the bits of a value are written as text.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Hex,
    Unsigned,
    Signed,
    Float,
}

struct Description {
    size: usize,
    notation: Notation,
    type_name: &'static str,
    /// The formats of texels with one channel, two, and so on.
    texels: &'static [vk::Format],
}

macro_rules! formats {
    ($($name:ident: $size:literal, $notation:ident, $type_name:literal, [$($texel:ident)*];)*) => {
        /// The type of the values in a buffer, a push constant or a specialization constant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        pub enum Format {
            $($name),*
        }

        impl Format {
            fn description(self) -> Description {
                match self {$(
                    Self::$name => Description {
                        size: $size,
                        notation: Notation::$notation,
                        type_name: $type_name,
                        texels: &[$(vk::Format::$texel),*],
                    },
                )*}
            }
        }
    };
}

formats! {
    Hex8:    1, Hex,      "hex8",   [R8_UINT R8G8_UINT R8G8B8_UINT R8G8B8A8_UINT];
    Hex16:   2, Hex,      "hex16",  [R16_UINT R16G16_UINT R16G16B16_UINT R16G16B16A16_UINT];
    Hex32:   4, Hex,      "hex32",  [R32_UINT R32G32_UINT R32G32B32_UINT R32G32B32A32_UINT];
    Hex64:   8, Hex,      "hex64",  [R64_UINT R64G64_UINT R64G64B64_UINT R64G64B64A64_UINT];
    UInt8:   1, Unsigned, "uint8",  [R8_UINT R8G8_UINT R8G8B8_UINT R8G8B8A8_UINT];
    UInt16:  2, Unsigned, "uint16", [R16_UINT R16G16_UINT R16G16B16_UINT R16G16B16A16_UINT];
    UInt32:  4, Unsigned, "uint32", [R32_UINT R32G32_UINT R32G32B32_UINT R32G32B32A32_UINT];
    UInt64:  8, Unsigned, "uint64", [R64_UINT R64G64_UINT R64G64B64_UINT R64G64B64A64_UINT];
    Int8:    1, Signed,   "int8",   [R8_SINT R8G8_SINT R8G8B8_SINT R8G8B8A8_SINT];
    Int16:   2, Signed,   "int16",  [R16_SINT R16G16_SINT R16G16B16_SINT R16G16B16A16_SINT];
    Int32:   4, Signed,   "int32",  [R32_SINT R32G32_SINT R32G32B32_SINT R32G32B32A32_SINT];
    Int64:   8, Signed,   "int64",  [R64_SINT R64G64_SINT R64G64B64_SINT R64G64B64A64_SINT];
    Float16: 2, Hex,      "half",   [R16_SFLOAT R16G16_SFLOAT R16G16B16_SFLOAT R16G16B16A16_SFLOAT];
    Float32: 4, Float,    "float",  [R32_SFLOAT R32G32_SFLOAT R32G32B32_SFLOAT R32G32B32A32_SFLOAT];
    Float64: 8, Float,    "double", [R64_SFLOAT R64G64_SFLOAT R64G64B64_SFLOAT R64G64B64A64_SFLOAT];
    Depth32: 4, Float,    "depth",  [D32_SFLOAT];
    Bool:    4, Unsigned, "bool",   [R32_UINT R32G32_UINT R32G32B32_UINT R32G32B32A32_UINT];
}

impl Format {
    /// The bytes that one value takes.
    pub fn size(self) -> usize {
        self.description().size
    }

    /// The value with these bits, as a pipeline file has it. Floats get six digits.
    pub fn spell(self, bits: u64) -> String {
        let unused = 64 - self.bits();
        match self.description().notation {
            Notation::Hex => format!("{bits:#X}"),
            Notation::Unsigned => bits.to_string(),
            Notation::Signed => ((bits << unused).cast_signed() >> unused).to_string(),
            Notation::Float => general_float(self.float(bits)),
        }
    }

    pub(crate) fn bits(self) -> usize {
        8 * self.size()
    }

    pub(crate) fn is_float(self) -> bool {
        self == Self::Float16 || self.description().notation == Notation::Float
    }

    pub(crate) fn number(self) -> Number {
        match self.description().notation {
            _ if self.is_float() => Number::Float,
            Notation::Signed => Number::Signed,
            _ => Number::Unsigned,
        }
    }

    /// The bits, read as a float of this size.
    pub(crate) fn float(self, bits: u64) -> f64 {
        match self.size() {
            2 => f16::from_bits(bits as u16).to_f64(),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    pub(super) fn texel_formats(self) -> &'static [vk::Format] {
        self.description().texels
    }

    pub(super) fn type_name(self) -> &'static str {
        self.description().type_name
    }

    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Float16 => "; write its bits, such as 0x3C00 for 1.0",
            _ => "",
        }
    }

    /// The bytes of the value that `text` spells, if it is one and is in range.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let values = 1i128 << self.bits();
        let integer_in = |range: std::ops::Range<i128>| {
            Some(parse_integer(text).filter(|value| range.contains(value))? as u64)
        };
        let bits = match self.description().notation {
            _ if self == Self::Bool && text.eq_ignore_ascii_case("true") => 1,
            _ if self == Self::Bool && text.eq_ignore_ascii_case("false") => 0,
            Notation::Hex | Notation::Unsigned => integer_in(0..values)?,
            Notation::Signed => integer_in(-values / 2..values / 2)?,
            Notation::Float if self.size() == 4 => {
                let value = text.parse().ok().or_else(|| Some(parse_hex_float(text)? as f32))?;
                value.to_bits().into()
            }
            Notation::Float => text.parse().ok().or_else(|| parse_hex_float(text))?.to_bits(),
        };
        Some(bits.to_le_bytes()[..self.size()].to_vec())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// An integer as C writes it, so a leading zero means octal.
fn parse_integer(text: &str) -> Option<i128> {
    let (sign, magnitude) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (digits, radix) = [("0x", 16), ("0X", 16), ("0b", 2), ("0o", 8), ("0", 8)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((magnitude.strip_prefix(prefix)?, radix)))
        .filter(|(digits, _)| !digits.is_empty())
        .unwrap_or((magnitude, 10));
    Some(sign * i128::from(u64::from_str_radix(digits, radix).ok()?))
}

/// A float as C's `%a` writes it. The exponent may be left out.
fn parse_hex_float(text: &str) -> Option<f64> {
    let exponent = if text.contains(['p', 'P']) { "" } else { "p0" };
    hexfloat2::parse(&format!("{text}{exponent}")).ok()
}

/// A float as C's `%g` writes it.
pub fn general_float(value: f64) -> String {
    const DIGITS: i32 = 6;
    let scientific = format!("{:.*e}", DIGITS as usize - 1, value);
    let Some((mantissa, Ok(exponent))) =
        scientific.split_once('e').map(|(mantissa, exponent)| (mantissa, exponent.parse::<i32>()))
    else {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    };
    let trim = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    if (-4..DIGITS).contains(&exponent) {
        trim(&format!("{:.*}", (DIGITS - 1 - exponent) as usize, value))
    } else {
        format!("{}e{exponent:+03}", trim(mantissa))
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::Format::*;
    use super::*;

    #[test]
    fn reads_values_as_c_does() {
        let cases: &[(Format, &str, Option<u64>)] = &[
            (Int16, "-32768", Some(0x8000)),
            (Int16, "32768", None),
            (Int32, "010", Some(8)),
            (UInt32, "-1", None),
            (UInt64, "0xFFFFFFFFFFFFFFFF", Some(u64::MAX)),
            (Bool, "True", Some(1)),
            (Float16, "1.0", None),
            (Float32, "-0", Some(0x8000_0000)),
            (Float32, "-Inf", Some(0xFF80_0000)),
            (Float32, "NaN", Some(0x7FC0_0000)),
            (Float32, "0x10", Some(0x4180_0000)),
            (Float32, "0x1.8p-127", Some(0x0060_0000)),
            (Float32, "ace", None),
            (Float64, "-0x0.fffffffffffffp-1022", Some(0x800F_FFFF_FFFF_FFFF)),
            (Float64, "0x0.0000000000001p-1022", Some(1)),
            (Float64, "0x0.0p+0", Some(0)),
        ];
        for &(format, text, bits) in cases {
            let bytes = bits.map(|bits| bits.to_le_bytes()[..format.size()].to_vec());
            assert_eq!(format.encode(text), bytes, "{format} {text}");
        }
    }

    #[test]
    fn writes_floats_as_c_does() {
        let values = [-0.0, 100000.0, 999999.5, 0.0001, 0.00001234, 2.0 / 3.0, -f64::NAN, 1e300];
        assert_eq!(
            values.map(general_float),
            ["-0", "100000", "1e+06", "0.0001", "1.234e-05", "0.666667", "-nan", "1e+300"]
        );
    }
}

//! Prints buffers and failed results.
//!
//! Tests written for the offloader match this text with FileCheck, down to where lines break. So
//! it follows the layout of LLVM's YAML writer, which no serializer would.

use std::fmt::{self, Display, Formatter};

use crate::compare::Rule;
use crate::pipeline::{Dimensions, general_float};
use crate::{Buffer, Difference, Failure, Outcome};

/// The columns that a key takes, with its colon and padding.
const KEY_WIDTH: usize = 17;
/// A list goes on in the next line once it has passed this column.
const WRAP_COLUMN: usize = 70;

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "---\nBuffers:")?;
        for buffer in &self.buffers {
            write_buffer(f, "  - ", buffer)?;
        }
        writeln!(f, "...")
    }
}

impl Display for Failure<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (got, wanted) = (&self.actual.name, &self.expected.name);
        write!(f, "{}: error: ", self.check.location)?;
        match self.difference {
            Difference::Size => writeln!(f, "'{got}' and '{wanted}' differ in size")?,
            Difference::Value { index, actual, expected } => {
                let [actual, expected] =
                    [actual, expected].map(|bits| self.actual.format.spell(bits));
                writeln!(f, "value {index} of '{got}' is {actual}, but '{wanted}' has {expected}")?;
            }
        }

        write!(f, "Test failed: {}\nComparison Rule: ", self.name())?;
        match self.check.rule {
            Rule::Exact => writeln!(f, "BufferExact")?,
            Rule::Ulp { ulps, .. } => writeln!(f, "BufferFloatULP\nULP: {ulps}")?,
            Rule::Epsilon(epsilon) => {
                writeln!(f, "BufferFloatEpsilon\nEpsilon: {}", general_float(epsilon))?
            }
        }
        for (title, buffer) in [("Expected", self.expected), ("Got", self.actual)] {
            writeln!(f, "{title}:\n---")?;
            write_buffer(f, "", buffer)?;
            writeln!(f, "...")?;
        }
        for (title, buffer) in [("Expected", self.expected), ("Actual", self.actual)] {
            writeln!(f, "Full Hex representation of {title} Buffer Values:")?;
            write_bits(f, buffer)?;
        }
        Ok(())
    }
}

/// `lead` starts the first line, and the others are indented as far.
fn write_buffer(f: &mut Formatter, lead: &str, buffer: &Buffer) -> fmt::Result {
    let indent = " ".repeat(lead.len());
    let key = |name: &str| padded(&indent, name);
    writeln!(f, "{}{}", padded(lead, "Name"), quoted_if_needed(&buffer.name))?;
    writeln!(f, "{}{}", key("Format"), buffer.format)?;
    let counts = [
        ("Channels", buffer.channels, 1),
        ("Stride", buffer.stride, 0),
        ("ArraySize", buffer.elements.len(), 1),
    ];
    for (name, count, default) in counts {
        if count != default {
            writeln!(f, "{}{count}", key(name))?;
        }
    }
    match buffer.counters() {
        [] => {}
        [counter] => writeln!(f, "{}{counter}", key("Counter"))?,
        counters => write_list(f, &key("Counters"), counters.iter().map(u32::to_string))?,
    }

    let spelt = |bytes| buffer.values_in(bytes).map(|bits| buffer.format.spell(bits));
    if let [bytes] = buffer.elements() {
        write_list(f, &key("Data"), spelt(bytes))?;
    } else {
        writeln!(f, "{indent}Data:")?;
        for bytes in buffer.elements() {
            write_list(f, &format!("{indent}  - "), spelt(bytes))?;
        }
    }

    writeln!(f, "{indent}OutputProps:")?;
    write_dimensions(f, &format!("{indent}  "), buffer.dimensions)
}

fn write_dimensions(f: &mut Formatter, indent: &str, of: Dimensions) -> fmt::Result {
    let sides = [("Height", of.height), ("Width", of.width), ("Depth", of.depth)];
    let counts = [("MipLevels", of.mip_levels), ("ArraySlices", of.array_slices)];
    let mut shown = sides.into_iter().chain(counts.into_iter().filter(|&(_, count)| count != 1));
    shown.try_for_each(|(name, value)| writeln!(f, "{}{value}", padded(indent, name)))
}

fn write_list(f: &mut Formatter, lead: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    write!(f, "{lead}[")?;
    let first_column = lead.len() + "[ ".len();
    let mut column = first_column;
    for (index, item) in items.enumerate() {
        f.write_str(if index == 0 { "" } else { "," })?;
        if column > WRAP_COLUMN {
            write!(f, "\n{lead:width$}", lead = "", width = first_column - 1)?;
            column = first_column;
        }
        write!(f, " {item}")?;
        column += item.len() + ", ".len();
    }
    writeln!(f, " ]")
}

fn write_bits(f: &mut Formatter, buffer: &Buffer) -> fmt::Result {
    let lead = if buffer.elements.len() == 1 { "" } else { " - " };
    buffer.elements.iter().try_for_each(|bytes| {
        let values: Vec<_> = buffer.values_in(bytes).map(|bits| format!("{bits:#x}")).collect();
        writeln!(f, "{lead}[ {} ]", values.join(", "))
    })
}

fn padded(lead: &str, key: &str) -> String {
    format!("{lead}{:KEY_WIDTH$}", format!("{key}:"))
}

/// Keeps a name from being read as YAML.
fn quoted_if_needed(name: &str) -> String {
    let is_plain = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c));
    if is_plain {
        return name.to_owned();
    }
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{:02X}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", name.chars().map(escape).collect::<String>())
}

//! The syntax that ops and types share.

pub(crate) mod annotations;
pub(crate) mod branch;
pub(crate) mod constant;
pub(crate) mod instruction;
pub(crate) mod operands;

use shale_define::Printer;

/// Prints a quoted string. MLIR's own printer turns the line breaks of embedded source into `\0A`.
pub(crate) fn print_string(text: &[u8], printer: &Printer) {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for &byte in text {
        match byte {
            b'\n' => quoted.push_str("\\n"),
            b'\t' => quoted.push_str("\\t"),
            b'"' | b'\\' => quoted.extend(['\\', byte.into()]),
            b' '..=b'~' => quoted.push(byte.into()),
            _ => quoted.push_str(&format!("\\{byte:02X}")),
        }
    }
    quoted.push('"');
    printer.text(&quoted);
}

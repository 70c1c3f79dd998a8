//! What custom syntax is read and written with.

mod parser;
mod printer;

pub use parser::{Argument, Mark, OpParser, Operand, ParseFailed, Parsed, Parser};
pub use printer::{Namer, OpPrinter, Printer};

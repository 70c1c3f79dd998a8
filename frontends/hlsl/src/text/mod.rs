//! Files, tokens and messages about them.

mod lexer;
mod literal;
mod unit;

pub use lexer::{Flags, Kind, Lexer, Token};
pub use literal::{Literal, Suffix, unquote};
pub use shale_define::suggestion;
pub(crate) use unit::fail;
pub use unit::{At, Reported, Result, Unit};

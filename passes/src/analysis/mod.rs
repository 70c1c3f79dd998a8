//! What passes need to know of a function.

mod cfg;
mod loops;

pub use cfg::Cfg;
pub use loops::Loops;

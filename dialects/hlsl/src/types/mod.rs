//! The dialect's types.

mod data;
mod pointers;
mod resources;

pub use data::*;
pub use pointers::*;
pub use resources::*;

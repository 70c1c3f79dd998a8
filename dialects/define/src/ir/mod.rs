//! Handles to MLIR's objects: `Copy`, hashable, and convertible to melior's.

mod attribute;
mod block;
mod builder;
mod context;
pub(crate) mod erased;
mod listing;
mod location;
mod module;
mod op;
pub(crate) mod recent;
mod shape;
mod symbol;
mod ty;
mod value;

pub use attribute::{Attribute, Named};
pub use block::{Block, Region};
pub(crate) use builder::EDGE_SIZES;
pub use builder::{Builder, OpParts};
pub use context::{Context, Session};
pub use listing::Listing;
pub use location::Location;
pub use module::{Module, PrintOptions};
pub use op::{Edge, Op};
pub use shape::OpShape;
pub use symbol::{Symbol, SymbolTable, Symbols};
pub use ty::{Float, Signedness, Type};
pub use value::{Use, Value};

//! What a declaration turns into.

mod constraint;
mod data;
mod dialect;
mod format;
mod op;
mod param;
mod reference;
mod schema;
mod signature;
mod syntax;

pub use constraint::*;
pub use data::{DataBehavior, DataDef, DataSchema, Parameters};
pub use dialect::Dialect;
pub use op::{Behavior, Folded, OpDef, OpView, Traits};
pub use param::{Name, Param, ParamDef, SymbolName};
pub use reference::Reference;
pub use schema::{Hooks, Schema};
pub use signature::{Arity, Field, FieldDef, Many, Maybe, Signature};

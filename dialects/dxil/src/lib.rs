//! The `dxil` dialect: DirectX's `dx.op` calls, resource records and scalar memory.
//!
//! Arithmetic, functions and branches use MLIR's own dialects, on scalars.

mod declarations;
mod memory;
mod operation;
mod table;
mod write;

pub use declarations::*;
pub use memory::*;
pub use operation::*;
pub use table::{Effect, Operation};
pub use write::{instructions, write};

use shale_define::{Dialect, definitions};

pub static DIALECT: Dialect = Dialect {
    name: "dxil",
    summary: "DirectX's `dx.op` calls, resource records and scalar memory. \
              [dxil.md](../dxil.md) is the guide.",
    types: definitions![Handle, Memory],
    ops: definitions![
        Target,
        EntryPoint,
        Resource,
        Call,
        Global,
        Variable,
        Alloca,
        Load,
        Store,
        Atomic,
        CompareExchange,
    ],
    ..Dialect::EMPTY
};

//! The dialect's ops.

mod buffers;
mod declarations;
mod device;
mod execution;
mod intrinsics;
mod matrices;
mod memory;
mod textures;
mod untyped;
mod values;

pub use buffers::*;
pub use declarations::*;
pub use device::*;
pub use execution::*;
pub use intrinsics::*;
pub use matrices::*;
pub use memory::*;
pub use textures::*;
pub use untyped::*;
pub use values::*;

//! What passes need to know of a function.

mod cfg;
pub mod descriptors;
mod divergence;
mod forwarding;
mod loops;

pub use cfg::Cfg;
pub(crate) use cfg::reverse_post_order;
pub use divergence::Divergence;
pub use forwarding::Forwarding;
pub(crate) use forwarding::block_argument;
pub use loops::Loops;

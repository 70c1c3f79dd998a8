//! Shale's passes, analyses and pipelines.

use shale_define::Pass;

/// Every pass that a command line can name.
pub static ALL: &[&Pass] = &[];

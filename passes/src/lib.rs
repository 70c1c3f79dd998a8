//! Shale's passes, analyses and pipelines.

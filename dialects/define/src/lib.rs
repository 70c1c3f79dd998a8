//! Declare MLIR dialects, patterns and passes in safe Rust.

//! A multi-level shader IR on MLIR: the library and its command lines.

//! Imports clang's LLVM IR for HLSL into the hlsl dialect.

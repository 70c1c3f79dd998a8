//! The hlsl dialect: shader resources, their layout and intrinsics.

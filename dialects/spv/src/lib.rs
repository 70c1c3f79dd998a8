//! The spv dialect: all of SPIR-V, with a lossless reader and writer.

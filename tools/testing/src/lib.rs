//! What the tests of every crate share: the outside tools, and the harness for file tests.
//!
//! `./dev` installs the tools. `.cargo/config.toml` points Vulkan at the driver and the validation
//! layer among them, so a test that Cargo starts needs no set-up of its own.

mod file_tests;
mod grammar;
mod pages;
mod script;
mod spirv;
mod tools;

pub use file_tests::{file_tests, run_file};
pub use grammar::Grammar;
pub use pages::{page_tests, run_page};
pub use spirv::{assemble, disassemble, validate, validate_without_features};
pub use tools::{has_recent_vulkan_tools, skip_without_recent_vulkan_tools, tool};

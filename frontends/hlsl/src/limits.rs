//! What keeps any input from overflowing the stack, hanging or filling the memory. Each limit is far
//! above real use, and the manual lists them.

/// Of brackets, operators, statements, declarations and macro arguments.
pub const NESTING: u32 = 256;
/// Of everything that is being checked at once, through templates and default arguments.
pub const TOTAL_NESTING: u32 = 512;
pub const INCLUDE_DEPTH: usize = 200;
pub const INCLUDES: usize = 50_000;
/// Of all files together, each counted as often as it is included.
pub const SOURCE_BYTES: usize = 256 << 20;
/// Those that macros take and give.
pub const EXPANDED_TOKENS: usize = 8 << 20;
pub const TOKENS: usize = 16 << 20;
pub const TEMPLATE_DEPTH: u32 = 64;
pub const TEMPLATE_INSTANCES: usize = 20_000;
/// Of arrays and structs in one another.
pub const TYPE_DEPTH: u32 = 64;
/// The scalars and resources in one type.
pub const TYPE_LEAVES: u64 = 1 << 24;
/// Of all the work whose size the source does not show: the parts of casts and initializers,
/// overloads and default arguments.
pub const STEPS: usize = 1 << 21;
pub const ERRORS: usize = 20;
pub const WARNINGS: usize = 200;

//! A multi-level shader IR on MLIR: the library and its command lines.
//!
//! ```
//! use shale::{Source, Toolchain, compile, define::Session};
//!
//! let text = "RWBuffer<uint> done; [numthreads(1, 1, 1)] void main() { done[0] = 1; }";
//! let source = Source { name: "done.hlsl".to_owned(), bytes: text.into() };
//! let session = Session::new(&Toolchain::default().dialects);
//! let words = compile::compile(&source, session.context(), &compile::Settings::default()).unwrap();
//! assert_eq!(words[0], 0x0723_0203);
//! ```

mod command_line;
pub mod compile;
mod crash;
mod dot;
pub mod driver;
mod expectations;
mod heap;
mod input;
mod job;
mod lowered;
pub mod opt;
mod output;
pub mod patterns;
mod programs;
pub mod reflect;
mod report;
mod screening;
mod spirv;
pub mod translate;

pub use input::{Format, Source};
pub use output::Emit;
pub use shale_define as define;
pub use shale_dxil as dxil;
pub use shale_hlsl as hlsl;
pub use shale_hlsl_source as hlsl_source;
pub use shale_passes as passes;
pub use shale_spv as spv;

use shale_define::{Dialect, Pass};

/// The dialects and passes that a tool knows. Add your own to get your own `shale-opt`.
#[derive(Clone)]
pub struct Toolchain {
    pub dialects: Vec<&'static Dialect>,
    pub passes: Vec<&'static Pass>,
    /// What the patterns of `--apply-patterns` can call.
    pub natives: Vec<patterns::Natives>,
}

impl Default for Toolchain {
    fn default() -> Self {
        Self {
            dialects: vec![&shale_hlsl::DIALECT, &shale_spv::DIALECT, &shale_dxil::DIALECT],
            passes: shale_passes::ALL.to_vec(),
            natives: vec![patterns::standard_natives],
        }
    }
}

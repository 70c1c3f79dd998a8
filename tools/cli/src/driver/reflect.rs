//! `shale reflect`.

use std::{path::PathBuf, process::ExitCode};

use super::{flags::Flags, with_warnings, without_repairs};
use crate::{Source, Toolchain, output, reflect, report};

#[derive(clap::Args)]
pub(super) struct Reflect {
    input: PathBuf,
    /// The file to write, or - for standard output
    #[arg(long = "Fo", short = 'o', value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags,
}

impl Reflect {
    pub fn run(&self, toolchain: &Toolchain) -> ExitCode {
        let source = match Source::read(&self.input) {
            Ok(source) => source,
            Err(error) => return report::finish(Err(error), None),
        };
        let settings = without_repairs(self.flags.settings(), &source);
        let found =
            with_warnings(toolchain, &source, |cx| reflect::reflect(&source, cx, &settings));
        let text = found.map(|found| if self.json { found.to_json() } else { found.to_string() });
        report::finish(
            text.and_then(|text| output::write(&self.output, text.as_bytes())),
            Some(&source),
        )
    }
}

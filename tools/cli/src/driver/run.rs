//! `shale run`.

use std::{path::Path, process::ExitCode};

use shale_define::Result;
use shale_runner::Loaded;

use super::{with_warnings, without_repairs};
use crate::{
    Format, Source, Toolchain,
    compile::{Settings, lower},
    reflect,
};

#[derive(clap::Args)]
pub(super) struct Run {
    #[command(flatten)]
    arguments: shale_runner::Args,
    /// Give the shader its storage buffers through tables of addresses, and convert it if need be
    #[arg(long)]
    buffer_pointers: bool,
}

impl Run {
    pub fn run(&self, toolchain: &Toolchain) -> ExitCode {
        shale_runner::run_command(&self.arguments, |path, entry| self.load(toolchain, path, entry))
    }

    fn load(&self, toolchain: &Toolchain, path: &Path, entry: &str) -> Result<Loaded> {
        let (source, buffer_pointers) = (Source::read(path)?, self.buffer_pointers);
        if source.format().is_none_or(|it| it == Format::Spirv && !buffer_pointers) {
            let words = shale_runner::words_from_bytes(&source.bytes)
                .map_err(|why| shale_define::Located::error(&source, why.to_string()))?;
            return Ok(Loaded { words, tables: Vec::new() });
        }
        let mut settings =
            without_repairs(Settings { buffer_pointers, ..Settings::default() }, &source);
        settings.hlsl.entry = Some(entry.to_owned());
        with_warnings(toolchain, &source, |context| {
            let root = lower(&source, context, &settings, |_| {})?;
            let module = shale_spv::Module::only_in(&root)?;
            Ok(Loaded {
                words: shale_spv::write(module)?,
                tables: reflect::tables_for_run(module, entry)?,
            })
        })
    }
}

//! `shale run`.

use std::{path::Path, process::ExitCode};

use shale_define::Result;
use shale_runner::{Loaded, Pipeline, Shader, Stage};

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
        shale_runner::run_command(&self.arguments, |path, shader, pipeline| {
            self.load(toolchain, path, shader, pipeline)
        })
    }

    fn load(
        &self,
        toolchain: &Toolchain,
        path: &Path,
        shader: &Shader,
        pipeline: &Pipeline,
    ) -> Result<Loaded> {
        let entry = shader.entry.as_str();
        let (source, buffer_pointers) = (Source::read(path)?, self.buffer_pointers);
        if source.format().is_none_or(|it| it == Format::Spirv && !buffer_pointers) {
            let words = shale_runner::words_from_bytes(&source.bytes)
                .map_err(|why| shale_define::Located::error(&source, why.to_string()))?;
            return Ok(Loaded { words, tables: Vec::new() });
        }
        let mut settings =
            without_repairs(Settings { buffer_pointers, ..Settings::default() }, &source);
        settings.entry.name = (source.format() == Some(Format::Hlsl)).then(|| entry.to_owned());
        let drawing_stage = match shader.stage {
            Stage::Compute => None,
            Stage::Vertex => Some(shale_hlsl::Stage::Vertex),
            Stage::Pixel => Some(shale_hlsl::Stage::Pixel),
        };
        if drawing_stage.is_some() {
            settings.entry.stage = drawing_stage.filter(|_| source.format() == Some(Format::Hlsl));
            // A set that is free in one stage may be in use in the other.
            settings.table_set = Some(pipeline.set_count());
        }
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

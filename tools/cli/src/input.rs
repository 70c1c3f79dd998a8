//! Reading a file, and turning it into IR.

use std::{
    borrow::Cow,
    fs, io,
    io::Read,
    path::{Path, PathBuf},
};

use shale_define::{Context, Located, Module, Position, Result, ensure};
use shale_hlsl_source::{Entry, Options};

use crate::{crash, screening};

const LARGEST_MIB: u64 = 256;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Text or bytecode.
    Mlir,
    /// Text or bitcode.
    Llvm,
    Spirv,
    Hlsl,
}

/// The binary formats, by their first bytes.
const MAGIC: &[(&[u8], Format)] = &[
    (b"\x03\x02\x23\x07", Format::Spirv),
    (b"\x07\x23\x02\x03", Format::Spirv),
    (b"ML\xefR", Format::Mlir),
    (b"BC\xc0\xde", Format::Llvm),
];

const ENDINGS: &[(&str, Format)] = &[
    ("mlir", Format::Mlir),
    ("mlirbc", Format::Mlir),
    ("ll", Format::Llvm),
    ("bc", Format::Llvm),
    ("spv", Format::Spirv),
    // Its reader says what to do with assembly.
    ("spvasm", Format::Spirv),
    ("hlsl", Format::Hlsl),
];

/// One input, in memory.
#[derive(Clone, Debug)]
pub struct Source {
    /// What diagnostics call it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Located for Source {
    fn position(&self) -> Option<Position> {
        Some(Position { file: self.name.clone(), line: 0, column: 0 })
    }
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self> {
        let from_stdin = path == Path::new("-");
        let name = if from_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
        let mut source = Self { name, bytes: Vec::new() };
        let largest = LARGEST_MIB << 20;
        let read = match from_stdin {
            true => io::stdin().take(largest + 1).read_to_end(&mut source.bytes),
            false => fs::File::open(path).and_then(|file| {
                source.bytes.reserve(file.metadata()?.len().min(largest) as usize + 1);
                file.take(largest + 1).read_to_end(&mut source.bytes)
            }),
        };
        let size = read.map_err(|why| source.error(format!("cannot read this file: {why}")))?;
        ensure!(size as u64 <= largest, source, "this file is larger than {LARGEST_MIB} MiB");
        ensure!(!source.bytes.trim_ascii().is_empty(), source, "this file is empty");
        Ok(source)
    }

    fn binary_format(&self) -> Option<Format> {
        MAGIC.iter().find(|(magic, _)| self.bytes.starts_with(magic)).map(|&(_, format)| format)
    }

    /// The format that the first bytes or else the name's ending show.
    pub fn format(&self) -> Option<Format> {
        let ending = Path::new(&self.name).extension().unwrap_or_default();
        let named = ENDINGS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
        self.binary_format().or(named.map(|&(_, format)| format))
    }

    /// The text, unless the file is binary. A byte-order mark picks the encoding.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        self.binary_format().is_none().then(|| encoding_rs::UTF_8.decode(&self.bytes).0)
    }

    /// The parts between `// -----` lines. Each keeps its line numbers.
    pub fn split(&self) -> Vec<Self> {
        let Some(text) = self.text() else { return vec![self.clone()] };
        let mut parts = vec![String::new()];
        for (number, line) in text.split_inclusive('\n').enumerate() {
            match parts.last_mut() {
                Some(part) if line.trim() != "// -----" => part.push_str(line),
                _ => parts.push("\n".repeat(number + 1)),
            }
        }
        parts
            .into_iter()
            .map(|part| Self { name: self.name.clone(), bytes: part.into_bytes() })
            .collect()
    }

    /// The input as verified IR.
    pub fn load<'c>(&self, context: Context<'c>, format: Format) -> Result<Module<'c>> {
        let Some(text) = self.text() else {
            return match format {
                Format::Mlir | Format::Llvm => {
                    crash::decoding(|| self.parse(context, format, &self.bytes))
                }
                _ => self.parse(context, format, &self.bytes),
            };
        };
        if matches!(format, Format::Mlir | Format::Llvm) {
            screening::check_sizes(&self.name, &text, format)?;
        }
        let module = self.parse(context, format, text.as_bytes());
        module.map_err(|error| screening::explain(error, &self.name, &text))
    }

    /// One entry point of HLSL source, and the files that it includes. Warnings go to the context's session.
    pub fn import_hlsl<'c>(
        &self,
        context: Context<'c>,
        entry: &Entry,
        options: &Options,
    ) -> Result<(Module<'c>, Vec<PathBuf>)> {
        let text = self.text().ok_or_else(|| self.error("this is a binary file, not HLSL"))?;
        let output = shale_hlsl_source::import(context, &text, &self.name, entry, options)?;
        output.warnings.iter().for_each(|warning| warning.emit(context));
        Ok((output.result, output.included))
    }

    fn parse<'c>(&self, context: Context<'c>, format: Format, bytes: &[u8]) -> Result<Module<'c>> {
        match format {
            Format::Mlir => Module::parse(context, bytes, &self.name),
            Format::Llvm => shale_llvm::import(context, bytes, &self.name),
            Format::Spirv => shale_spv::read(context, &self.bytes, &self.name),
            Format::Hlsl => {
                self.import_hlsl(context, &Entry::default(), &Options::default()).map(|it| it.0)
            }
        }
    }
}

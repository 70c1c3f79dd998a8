//! Finding and reading included files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{OpenFile, Preprocessor, print::spell};
use crate::{
    limits,
    text::{At, Kind, Lexer, Result, Token, fail},
};

/// What stays the same however a file is reached.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl<'a> Preprocessor<'a> {
    pub(super) fn open(&mut self, path: &'a str, text: &'a str, included_at: Option<At>) -> Result {
        // Old Macs end lines with a carriage return alone.
        let is_mac = !text.contains('\n') && text.contains('\r');
        let text = if is_mac { self.unit.arena.alloc_str(&text.replace('\r', "\n")) } else { text };
        let Some(start) = self.unit.add_file(path, text, included_at) else {
            fail!(self, "the source is larger than {} MiB", limits::SOURCE_BYTES >> 20)
        };
        self.files.push(OpenFile { path, lexer: Lexer::new(text, start), conditions: Vec::new() });
        Ok(())
    }

    pub(super) fn seal(&mut self) {
        let path = identity(Path::new(self.file().path));
        self.sealed.insert(path);
    }

    pub(super) fn include(&mut self, tokens: &[Token<'a>]) -> Result {
        let found = self.find(tokens)?;
        self.include_count += 1;
        if self.files.len() > limits::INCLUDE_DEPTH {
            fail!(self, "includes nest more than {} deep", limits::INCLUDE_DEPTH);
        } else if self.include_count > limits::INCLUDES {
            fail!(self, "there are more than {} includes", limits::INCLUDES);
        }
        let path = found
            .map_err(|name| self.error(format!("cannot find '{name}'; name its folder with -I")))?;
        let identity = identity(&path);
        if self.sealed.contains(&identity) {
            return Ok(());
        }
        let text = match self.texts.get(&identity) {
            Some(text) => text,
            None => self.read_file(&path)?,
        };
        self.texts.insert(identity, text);
        self.open(self.unit.arena.alloc_str(&path.to_string_lossy()), text, Some(self.at))
    }

    /// The file that `tokens` name, or else the name. A quoted one is looked for beside each open
    /// file first, and one in brackets last.
    pub(super) fn find(
        &mut self,
        tokens: &[Token<'a>],
    ) -> Result<std::result::Result<PathBuf, String>> {
        let at = self.at;
        let tokens = match tokens.first() {
            Some(first) if first.kind == Kind::Word => self.expand_all(tokens)?,
            _ => tokens.to_vec(),
        };
        self.at = tokens.first().map_or(at, |it| it.at);
        let name = match &tokens[..] {
            [name, ..] if name.kind == Kind::Text => name.text[1..name.text.len() - 1].to_owned(),
            [open, name @ .., close] if (open.text, close.text) == ("<", ">") => spell(name),
            _ => fail!(self, "expected \"FILE\" or <FILE>"),
        };
        let (relative, is_quoted) = (name.replace('\\', "/"), tokens[0].kind == Kind::Text);
        let beside = self.files.iter().rev().filter_map(|file| Path::new(file.path).parent());
        let given = self.options.include_folders.iter().map(PathBuf::as_path);
        let folders = beside.clone().filter(|_| is_quoted).chain(given).chain(beside);
        Ok(folders.map(|folder| folder.join(&relative)).find(|path| path.is_file()).ok_or(name))
    }

    fn read_file(&mut self, path: &Path) -> Result<&'a str> {
        if path.metadata().is_ok_and(|it| it.len() > limits::SOURCE_BYTES as u64) {
            fail!(self, "the source is larger than {} MiB", limits::SOURCE_BYTES >> 20);
        }
        let bytes = fs::read(path)
            .map_err(|why| self.error(format!("cannot read '{}': {why}", path.display())))?;
        self.included.push(path.to_owned());
        Ok(self.unit.arena.alloc_str(&encoding_rs::UTF_8.decode(&bytes).0))
    }
}

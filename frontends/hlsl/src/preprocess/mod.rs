//! C's preprocessor: from a file to the tokens that the parser reads.

mod conditions;
mod includes;
mod macros;
mod print;

use std::{fmt::Write, path::PathBuf};

pub use print::print;
use rustc_hash::{FxHashMap, FxHashSet};
use shale_hlsl::Stage;

use self::{conditions::Condition, macros::Macro};
use crate::{
    Entry, Options, limits,
    text::{At, Flags, Kind, Lexer, Result, Token, Unit, fail, suggestion, unquote},
};

const DIRECTIVES: &[&str] = &[
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "line",
    "error", "warning", "pragma",
];

/// In the order of their numbers in DXC.
const STAGES: &[&str] = &[
    "PIXEL",
    "VERTEX",
    "GEOMETRY",
    "HULL",
    "DOMAIN",
    "COMPUTE",
    "LIBRARY",
    "",
    "",
    "",
    "",
    "",
    "",
    "MESH",
    "AMPLIFICATION",
];

struct OpenFile<'a> {
    path: &'a str,
    lexer: Lexer<'a>,
    conditions: Vec<Condition>,
}

struct Preprocessor<'a> {
    unit: &'a Unit<'a>,
    options: &'a Options,
    files: Vec<OpenFile<'a>>,
    macros: FxHashMap<&'a str, Macro<'a>>,
    /// What `#pragma push_macro` has put aside.
    pushed: FxHashMap<&'a str, Vec<Option<Macro<'a>>>>,
    /// Tokens that come before those of the file, last first.
    pending: Vec<Token<'a>>,
    /// The text of each file that was read.
    texts: FxHashMap<PathBuf, &'a str>,
    /// The files that say `#pragma once`.
    sealed: FxHashSet<PathBuf>,
    included: Vec<PathBuf>,
    include_count: usize,
    row_major: bool,
    counter: u32,
    expanded_tokens: usize,
    depth: u32,
    at: At,
}

/// The tokens, the last of which is the end, and the files that were included.
pub fn run<'a>(
    unit: &'a Unit<'a>,
    entry: &Entry,
    options: &'a Options,
    name: &'a str,
    text: &'a str,
) -> Result<(Vec<Token<'a>>, Vec<PathBuf>)> {
    let mut this = Preprocessor {
        unit,
        options,
        files: Vec::new(),
        macros: FxHashMap::default(),
        pushed: FxHashMap::default(),
        pending: Vec::new(),
        texts: FxHashMap::default(),
        sealed: FxHashSet::default(),
        included: Vec::new(),
        include_count: 0,
        row_major: options.row_major,
        counter: 0,
        expanded_tokens: 0,
        depth: 0,
        at: At(0),
    };
    unit.add_file(name, "", None);
    this.open(name, text, None)?;
    this.open("<command line>", unit.arena.alloc_str(&predefined(entry, options)), None)?;
    let mut tokens = Vec::with_capacity(text.len() / 3);
    loop {
        let mut token = this.expanded()?;
        if token.text == "_Pragma" {
            this.pragma_operator(token)?;
            continue;
        }
        token.flags.set(Flags::ROW_MAJOR, this.row_major);
        tokens.push(token);
        if token.kind == Kind::End {
            return Ok((tokens, this.included));
        } else if tokens.len() > limits::TOKENS {
            return Err(unit.error(token.at, format!("there are over {} tokens", limits::TOKENS)));
        }
    }
}

/// The `#define`s that come before the source.
fn predefined(entry: &Entry, options: &Options) -> String {
    let mut text = String::from("#define __hlsl_dx_compiler 1\n#define __spirv__ 1\n");
    let mut define = |name: std::fmt::Arguments, value: usize| {
        _ = writeln!(text, "#define __{name} {value}");
    };
    for (part, number) in [("MAJOR", 1), ("MINOR", 8), ("RELEASE", 2505), ("COMMITS", 0)] {
        define(format_args!("DXC_VERSION_{part}"), number);
    }
    define(format_args!("HLSL_VERSION"), options.version as usize);
    for (number, stage) in STAGES.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
        define(format_args!("SHADER_STAGE_{stage}"), number);
    }
    if let Some(stage) = entry.stage {
        let stage = match stage {
            Stage::Pixel => 0,
            Stage::Vertex => 1,
            Stage::Compute => 5,
        };
        define(format_args!("SHADER_TARGET_STAGE"), stage);
    }
    if let Some((major, minor)) = options.shader_model {
        define(format_args!("SHADER_TARGET_MAJOR"), major as usize);
        define(format_args!("SHADER_TARGET_MINOR"), minor as usize);
    }
    if options.enable_16bit_types {
        define(format_args!("HLSL_ENABLE_16_BIT"), 1);
    }
    for given in &options.defines {
        let (name, value) = given.split_once('=').unwrap_or((given, "1"));
        _ = writeln!(text, "#define {name} {}", value.replace('\n', " "));
    }
    text
}

impl<'a> Preprocessor<'a> {
    fn error(&self, message: String) -> crate::text::Reported {
        self.unit.error(self.at, message)
    }

    fn file(&mut self) -> &mut OpenFile<'a> {
        self.files.last_mut().expect("the main file stays open")
    }

    /// The next token of the source, after the directives before it.
    fn read(&mut self) -> Result<Token<'a>> {
        loop {
            let file = self.file();
            let (token, is_live) = (file.lexer.token(), file.is_live());
            if token.kind == Kind::End {
                if let Some(open) = self.file().conditions.pop() {
                    return Err(self.unit.error(open.at, "this conditional has no #endif"));
                } else if self.files.len() == 1 {
                    return Ok(token);
                }
                self.files.pop();
            } else if token.text == "#" && token.flags.contains(Flags::STARTS_LINE) {
                let line = self.file().lexer.line();
                line.split_first().map_or(Ok(()), |(&name, rest)| self.directive(name, rest))?;
            } else if is_live {
                return Ok(token);
            }
        }
    }

    fn directive(&mut self, name: Token<'a>, rest: &[Token<'a>]) -> Result {
        self.at = name.at;
        match name.text {
            "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => {
                self.conditional(name.text, rest)?
            }
            _ if !self.file().is_live() => {}
            "define" => self.define(rest)?,
            "undef" => _ = self.macros.remove(self.macro_name(rest)?),
            "include" => self.include(rest)?,
            "line" => self.line(rest)?,
            "error" => fail!(self, "{}", print::spell(rest)),
            "warning" => self.unit.warn(name.at, print::spell(rest)),
            "pragma" => self.pragma(rest)?,
            _ if name.kind == Kind::Number => self.line(&[&[name], rest].concat())?,
            other => {
                fail!(self, "unknown directive #{other}{}", suggestion(other, DIRECTIVES.to_vec()))
            }
        }
        Ok(())
    }

    fn macro_name(&self, tokens: &[Token<'a>]) -> Result<&'a str> {
        let name = tokens.first().filter(|it| it.kind == Kind::Word);
        name.map(|it| it.text).ok_or_else(|| self.error("expected the name of a macro".into()))
    }

    fn line(&mut self, tokens: &[Token<'a>]) -> Result {
        let (at, tokens) = (self.at, self.expand_all(tokens)?);
        let Some(number) = tokens.first().and_then(|it| it.text.parse().ok()) else {
            fail!(self, "expected a line number")
        };
        let name = match tokens.get(1).filter(|it| it.kind == Kind::Text) {
            Some(name) => &*self.unit.arena.alloc_str(&unquote(name.text)),
            None => self.unit.locate(at).0,
        };
        self.unit.renumber(at, name, number);
        Ok(())
    }

    fn pragma_operator(&mut self, name: Token<'a>) -> Result {
        let operand = self.operand(name)?;
        let [Token { kind: Kind::Text, text, .. }] = self.expand_all(&operand)?[..] else {
            fail!(self, "'_Pragma' takes one string")
        };
        let text = self.unit.arena.alloc_str(&unquote(text));
        self.pragma(&Vec::from_iter(Lexer::tokens(text, name.at)))
    }

    /// Other pragmas only tune another compiler's messages.
    fn pragma(&mut self, tokens: &[Token<'a>]) -> Result {
        match Vec::from_iter(tokens.iter().map(|token| token.text))[..] {
            ["once"] => self.seal(),
            ["pack_matrix", "(", order @ ("row_major" | "column_major"), ")", ..] => {
                self.row_major = order == "row_major"
            }
            ["push_macro", "(", name, ")"] => {
                let name = name.trim_matches('"');
                self.pushed.entry(name).or_default().push(self.macros.get(name).copied());
            }
            ["pop_macro", "(", name, ")"] => {
                let name = name.trim_matches('"');
                match self.pushed.get_mut(name).and_then(Vec::pop) {
                    Some(Some(old)) => _ = self.macros.insert(name, old),
                    Some(None) => _ = self.macros.remove(name),
                    None => {}
                }
            }
            ["pack_matrix", ..] => fail!(self, "expected (row_major) or (column_major)"),
            _ => {}
        }
        Ok(())
    }
}

//! What `shale compile` makes of one source, as DXC's flags ask.

use std::path::{Path, PathBuf};

use shale_define::{Diagnostic, Module, PrintOptions, Result, Session, Severity, Step};
use shale_hlsl_source::Output;
use shale_spv as spv;

use super::ignored::{HARMLESS, HARMLESS_WITH_VALUE};
use crate::{
    Source,
    compile::{Settings, is_hlsl, load, lower_loaded},
    output,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Outputs and warnings")]
pub(super) struct Products {
    /// Also write the module as text, in the spv dialect
    #[arg(long = "Fc", value_name = "FILE")]
    listing: Option<PathBuf>,
    /// Write the module as an array in a C header, and as a binary only if -Fo is given
    #[arg(long = "Fh", value_name = "FILE")]
    header: Option<PathBuf>,
    /// The name of that array; by default g_ and the entry point
    #[arg(long = "Vn", value_name = "NAME")]
    array_name: Option<String>,
    /// Only preprocess. The text goes to the file of -Fi or -Fo, or to standard output
    #[arg(short = 'P')]
    preprocess: bool,
    /// The file for -P
    #[arg(long = "Fi", value_name = "FILE", requires = "preprocess")]
    preprocessed: Option<PathBuf>,
    /// Only print the files that the output depends on, for Make or Ninja
    #[arg(short = 'M')]
    only_dependencies: bool,
    /// Also write the files that the output depends on, for Make or Ninja, to OUTPUT.d
    #[arg(long = "MD")]
    dependencies: bool,
    /// Write those to this file
    #[arg(long = "MF", value_name = "FILE")]
    dependency_file: Option<PathBuf>,
    /// Make warnings errors
    #[arg(long = "WX", alias = "Werror")]
    strict: bool,
    /// Print no warnings
    #[arg(long, conflicts_with = "strict")]
    no_warnings: bool,
    /// Accepted for DXC's sake. The pipeline is the same at each level
    #[arg(short = 'O', value_name = "LEVEL", value_parser = ["0", "1", "2", "3", "d"])]
    levels: Vec<String>,
    /// Record the source line of each instruction. Names are always kept
    #[arg(long = "Zi")]
    debug: bool,
    /// The same as -Zi, with a warning if KIND asks for the source's text or for its variables
    #[arg(long, value_name = "KIND", value_parser = [&PLAIN_DEBUG[..], &RICH_DEBUG].concat())]
    fspv_debug: Vec<String>,
    /// All text that is written is UTF-8
    #[arg(long, hide = true, value_parser = ["utf8"])]
    encoding: Option<String>,
    /// DXC's names of warnings
    #[arg(short = 'W', hide = true)]
    named_warnings: Vec<String>,
    /// Those of DXC's flags that change nothing in a SPIR-V module
    #[arg(long, hide = true, action = clap::ArgAction::Count, aliases = HARMLESS)]
    nologo: u8,
    /// The same, for those that take a value
    #[arg(long, hide = true, aliases = HARMLESS_WITH_VALUE)]
    ferror_limit: Vec<String>,
}

/// The values of `-fspv-debug` that lines and names satisfy, and then the others.
const PLAIN_DEBUG: [&str; 3] = ["file", "line", "tool"];
const RICH_DEBUG: [&str; 5] =
    ["source", "rich", "rich-with-source", "vulkan", "vulkan-with-source"];

/// A C header that defines an array of these bytes.
fn header(name: &str, bytes: &[u8]) -> String {
    let line = |bytes: &[u8]| String::from_iter(bytes.iter().map(|it| format!(" {it:#04x},")));
    let lines = String::from_iter(bytes.chunks(12).map(|it| format!(" {}\n", line(it))));
    format!("const unsigned char {name}[] = {{\n{lines}}};\n")
}

/// A path as Make and Ninja read it.
fn escaped(path: &Path) -> String {
    let special = |it| match it {
        ' ' | '#' => Some('\\'),
        '$' => Some('$'),
        _ => None,
    };
    path.to_string_lossy().chars().flat_map(|it| special(it).into_iter().chain([it])).collect()
}

fn as_error(warning: Diagnostic) -> Diagnostic {
    Diagnostic { severity: Severity::Error, ..warning }
}

fn preprocess(source: &Source, session: &Session, settings: &Settings) -> Result<Output<String>> {
    let (text, Settings { entry, hlsl, .. }) = (source.text().unwrap_or_default(), settings);
    let output = shale_hlsl_source::preprocess(&text, &source.name, entry, hlsl)?;
    output.warnings.iter().for_each(|warning| warning.emit(session.context()));
    Ok(output)
}

impl Products {
    /// Whether a flag names one file, which several inputs would all write.
    pub fn names_a_file(&self) -> bool {
        let files = [&self.listing, &self.header, &self.dependency_file];
        self.preprocess || files.iter().any(|it| it.is_some())
    }

    pub fn shows_warnings(&self) -> bool {
        !self.no_warnings
    }

    /// Writes all that is asked for. `named` is the file of `-Fo`.
    pub fn make<'c>(
        &self,
        source: &Source,
        session: &'c Session,
        settings: &Settings,
        (named, output): (Option<&Path>, &Path),
    ) -> Result<Option<Module<'c>>> {
        let writes_binary = named.is_some() || self.header.is_none();
        let target = self.header.as_deref().filter(|_| !writes_binary).unwrap_or(output);
        if self.only_dependencies {
            let found = is_hlsl(source).then(|| preprocess(source, session, settings));
            let included = found.transpose()?.map_or_default(|it| it.included);
            return self.write_dependencies(source, included, target).map(|()| None);
        } else if self.preprocess {
            let path = self.preprocessed.as_deref().or(named).unwrap_or("-".as_ref());
            let text = preprocess(source, session, settings)?.result;
            return output::write(path, text.as_bytes()).map(|()| None);
        }
        let (module, included) = load(source, session.context(), settings)?;
        let module = lower_loaded(module, source, settings, |_| {})?;
        if self.debug || !self.fspv_debug.is_empty() {
            Step::from(&shale_passes::add_lines::PASS).run(&module)?;
        }
        let words = spv::write(spv::Module::only_in(&module)?)?;
        self.settle_warnings(session)?;
        if let Some(listing) = &self.listing {
            output::write(listing, &module.write(PrintOptions::default())?)?;
        }
        if self.dependencies || self.dependency_file.is_some() {
            self.write_dependencies(source, included, target)?;
        }
        let bytes = spv::binary::bytes(&words);
        if let Some(path) = &self.header {
            let entry = settings.entry.name.as_deref().unwrap_or("main").replace("::", "_");
            let name = self.array_name.clone().unwrap_or_else(|| format!("g_{entry}"));
            output::write(path, header(&name, &bytes).as_bytes())?;
        }
        if writes_binary {
            output::write(output, &bytes)?;
        }
        Ok(Some(module))
    }

    /// Fails on the warnings so far if they count as errors, and adds those about the flags.
    fn settle_warnings(&self, session: &Session) -> Result<()> {
        let mut warnings =
            self.strict.then(|| session.take_warnings()).into_iter().flatten().map(as_error);
        if let Some(mut first) = warnings.next() {
            first.related.extend(warnings);
            return Err(first);
        }
        // After the check above, since the source is not at fault.
        if let Some(kind) = self.fspv_debug.iter().find(|it| RICH_DEBUG.contains(&it.as_str())) {
            let message = format!("-fspv-debug={kind} records only lines and names");
            Diagnostic { severity: Severity::Warning, ..Diagnostic::error(message) }
                .emit(session.context());
        }
        Ok(())
    }

    fn write_dependencies(
        &self,
        source: &Source,
        included: Vec<PathBuf>,
        target: &Path,
    ) -> Result<()> {
        let inputs = [PathBuf::from(&source.name)].into_iter().chain(included);
        let inputs = String::from_iter(inputs.map(|it| format!(" \\\n  {}", escaped(&it))));
        let path = match &self.dependency_file {
            Some(path) => path.clone(),
            None if self.dependencies => target.with_added_extension("d"),
            None => "-".into(),
        };
        output::write(&path, format!("{}:{inputs}\n", escaped(target)).as_bytes())
    }
}

//! What `shale compile` makes of one source, as DXC's flags ask.

use std::path::{Path, PathBuf};

use shale_define::{Diagnostic, Module, PrintOptions, Result, Session, Severity, Step};
use shale_spv as spv;

use crate::{
    Source,
    compile::{Settings, load, lower_loaded},
    output,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Outputs and warnings")]
pub(super) struct Products {
    /// Also write the module as text, in the spv dialect
    #[arg(long = "Fc", value_name = "FILE")]
    listing: Option<PathBuf>,
    /// Only preprocess. The text goes to the file of -Fi or -Fo, or to standard output
    #[arg(short = 'P')]
    preprocess: bool,
    /// The file for -P
    #[arg(long = "Fi", value_name = "FILE", requires = "preprocess")]
    preprocessed: Option<PathBuf>,
    /// Also write the files that the output depends on, for Make or Ninja, to OUTPUT.d
    #[arg(long = "MD")]
    dependencies: bool,
    /// Write those to this file
    #[arg(long = "MF", value_name = "FILE")]
    dependency_file: Option<PathBuf>,
    /// Make warnings errors
    #[arg(long = "WX")]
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
    /// DXC's names of warnings
    #[arg(short = 'W', hide = true)]
    named_warnings: Vec<String>,
    /// Those of DXC's flags that change nothing in a SPIR-V module
    #[arg(long, hide = true, action = clap::ArgAction::Count, aliases = HARMLESS)]
    nologo: u8,
}

const HARMLESS: [&str; 8] = [
    "Vd",
    "Ges",
    "Qembed_debug",
    "Qstrip_debug",
    "Qstrip_reflect",
    "all-resources-bound",
    "all_resources_bound",
    "fspv-reduce-load-size",
];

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

impl Products {
    /// Whether a flag names one file, which several inputs would all write.
    pub fn names_a_file(&self) -> bool {
        self.preprocess || self.listing.is_some() || self.dependency_file.is_some()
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
        if self.preprocess {
            let text = source.text().unwrap_or_default();
            let text = shale_hlsl_source::preprocess(
                &text,
                &source.name,
                &settings.entry,
                &settings.hlsl,
            )?;
            let path = self.preprocessed.as_deref().or(named);
            text.warnings.iter().for_each(|warning| warning.emit(session.context()));
            return output::write(path.unwrap_or("-".as_ref()), text.result.as_bytes())
                .map(|()| None);
        }
        let (module, included) = load(source, session.context(), settings)?;
        let module = lower_loaded(module, source, settings, |_| {})?;
        if self.debug {
            Step::from(&shale_passes::add_lines::PASS).run(&module)?;
        }
        let words = spv::write(spv::Module::only_in(&module)?)?;
        let mut warnings =
            self.strict.then(|| session.take_warnings()).into_iter().flatten().map(as_error);
        if let Some(mut first) = warnings.next() {
            first.related.extend(warnings);
            return Err(first);
        }
        if let Some(listing) = &self.listing {
            output::write(listing, &module.write(PrintOptions::default())?)?;
        }
        if self.dependencies || self.dependency_file.is_some() {
            let inputs = [PathBuf::from(&source.name)].into_iter().chain(included);
            let inputs = String::from_iter(inputs.map(|it| format!(" \\\n  {}", escaped(&it))));
            let path =
                self.dependency_file.clone().unwrap_or_else(|| output.with_added_extension("d"));
            output::write(&path, format!("{}:{inputs}\n", escaped(output)).as_bytes())?;
        }
        output::write(output, &spv::binary::bytes(&words)).map(|()| Some(module))
    }
}

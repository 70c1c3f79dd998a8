//! `shale compile`, for one file or for many.

use std::{
    fs,
    mem::ManuallyDrop,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::builder::{OsStringValueParser, TypedValueParser};
use indicatif::ProgressBar;
use rustc_hash::FxHashMap;
use shale_define::{Diagnostic, Result, Session};

use super::{batch, flags::Flags, products::Products};
use crate::{Source, Toolchain, compile::Settings, crash, report};

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub(super) struct Compile {
    /// The files to compile. As with DXC, an empty word is passed over
    #[arg(required = true, value_parser = OsStringValueParser::new().map(PathBuf::from))]
    inputs: Vec<PathBuf>,
    /// The file to write; by default the input's name with the ending .spv
    #[arg(long = "Fo", short = 'o', value_name = "FILE")]
    output: Option<PathBuf>,
    /// The folder to write to; by default that of each input
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// How many files to compile at once; by default one for each core
    #[arg(long, short)]
    jobs: Option<usize>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    products: Products,
}

impl Compile {
    fn output_of(&self, input: &Path) -> PathBuf {
        let beside = input.with_extension("spv");
        let in_folder = self.out_dir.as_ref().zip(beside.file_name());
        let in_folder = in_folder.map(|(folder, name)| folder.join(name));
        self.output.clone().or(in_folder).unwrap_or(beside)
    }

    /// Why the command line would do nothing or lose a file, if it would.
    pub fn settle(&mut self) -> Option<String> {
        self.inputs.retain(|input| !input.as_os_str().is_empty());
        if self.inputs.is_empty() {
            return Some("there is no input file".to_owned());
        }
        if self.inputs.len() > 1 && self.products.names_a_file() {
            return Some("-P, -Fc, -Fh and -MF take only one input".to_owned());
        }
        let mut writers = FxHashMap::default();
        self.inputs.iter().find_map(|input| {
            let (output, name) = (self.output_of(input), input.display());
            let real = |path| fs::canonicalize(path).ok();
            if self.output.is_none() && real(&output).is_some_and(|it| Some(it) == real(input)) {
                return Some(format!("{name} would be overwritten; name the output with -Fo"));
            }
            let other = writers.insert(output.clone(), input)?.display();
            Some(format!("{other} and {name} would both be written to {}", output.display()))
        })
    }

    pub fn run(self, toolchain: &Toolchain) -> ExitCode {
        let settings = self.flags.settings();
        let outcome = self.make_folder().and_then(|()| match &self.inputs[..] {
            [input] => {
                // The process ends soon, which frees everything at once.
                let session = ManuallyDrop::new(Session::new(&toolchain.dialects));
                Ok(self.compile(input, &session, &settings, &ProgressBar::hidden()))
            }
            _ => self.compile_all(toolchain, settings).map(|()| true),
        });
        match outcome {
            Ok(false) => ExitCode::FAILURE,
            _ => report::finish(outcome.map(drop), None),
        }
    }

    fn make_folder(&self) -> Result<()> {
        self.out_dir.iter().try_for_each(|folder| {
            fs::create_dir_all(folder).map_err(|why| {
                Diagnostic::error(format!("cannot make {}: {why}", folder.display()))
            })
        })
    }

    fn compile_all(self, toolchain: &Toolchain, settings: Settings) -> Result<()> {
        let (total, jobs) = (self.inputs.len(), self.jobs);
        let compile = move |number: usize, session: &_, progress: &_| {
            self.compile(&self.inputs[number], session, &settings, progress)
        };
        let failures = batch::run(total, jobs, toolchain.dialects.clone(), compile)
            .map_err(|why| Diagnostic::error(format!("cannot compile in parallel: {why}")))?;
        if failures == 0 {
            Ok(())
        } else {
            Err(Diagnostic::error(format!("{failures} of {total} files failed")))
        }
    }

    /// Reports what goes wrong, and says whether the output was written.
    fn compile(
        &self,
        input: &Path,
        session: &Session,
        settings: &Settings,
        progress: &ProgressBar,
    ) -> bool {
        let source = Source::read(input);
        let outcome = source.as_ref().map_err(Clone::clone).and_then(|source| {
            crash::guard(&source.name, || {
                let outputs = (self.output.as_deref(), &*self.output_of(input));
                let module = self.products.make(source, session, settings, outputs)?;
                if self.inputs.len() == 1 {
                    std::mem::forget(module);
                }
                Ok(())
            })
        });
        let mut shown = session.take_warnings();
        shown.retain(|_| self.products.shows_warnings());
        shown.extend(outcome.as_ref().err().cloned());
        if !shown.is_empty() {
            progress.suspend(|| report::print(&shown, source.as_ref().ok()));
        }
        outcome.is_ok()
    }
}

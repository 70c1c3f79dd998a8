//! What goes to standard error while the passes run: the IR, and the times.

use std::{
    io::Write,
    time::{Duration, Instant},
};

use shale_define::{Diagnostic, Module, PrintOptions, Result, Severity};

use super::stage::{self, Stage};
use crate::Toolchain;

#[derive(clap::Args)]
#[group(id = "watch")]
pub struct Settings {
    /// Print the IR before these passes
    #[arg(long = "mlir-print-ir-before", value_name = "PASSES", value_delimiter = ',')]
    before: Vec<String>,
    /// Print the IR after these passes
    #[arg(long = "mlir-print-ir-after", value_name = "PASSES", value_delimiter = ',')]
    after: Vec<String>,
    /// Print the IR before each pass
    #[arg(long = "mlir-print-ir-before-all")]
    before_all: bool,
    /// Print the IR after each pass
    #[arg(long = "mlir-print-ir-after-all")]
    after_all: bool,
    /// Print the IR after a pass only if the pass changed it
    #[arg(long = "mlir-print-ir-after-change")]
    after_change: bool,
    /// Print the IR after a pass only if the pass failed
    #[arg(long = "mlir-print-ir-after-failure")]
    after_failure: bool,
    /// Report how long each pass took
    #[arg(long = "mlir-timing")]
    timing: bool,
}

impl Settings {
    pub fn check_names(&self, toolchain: &Toolchain) -> Result<()> {
        self.before
            .iter()
            .chain(&self.after)
            .try_for_each(|it| stage::find(toolchain, it).map(drop))
    }

    fn prints_before(&self, pass: &str) -> bool {
        self.before_all || self.before.iter().any(|it| it == pass)
    }

    fn prints_after(&self, pass: &str) -> bool {
        match self.after.is_empty() || self.after_all {
            true => self.after_all || self.after_change || self.after_failure,
            false => self.after.iter().any(|it| it == pass),
        }
    }
}

/// Watches the work on one input. The times are reported when it is dropped.
pub struct Watch<'a> {
    settings: &'a Settings,
    options: PrintOptions,
    times: Vec<(String, Duration)>,
    /// Whether the IR has verified since it last changed. Only such IR can print in its own syntax.
    is_verified: bool,
}

impl<'a> Watch<'a> {
    pub fn new(settings: &'a Settings, options: PrintOptions) -> Self {
        Self { settings, options, times: Vec::new(), is_verified: true }
    }

    pub fn time<T>(&mut self, name: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = work();
        self.times.push((name.to_owned(), start.elapsed()));
        outcome
    }

    pub fn pass(
        &mut self,
        stage: &Stage,
        module: &Module,
        verifies: bool,
        run: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let (settings, prints_after) = (self.settings, self.settings.prints_after(stage.name()));
        if settings.prints_before(stage.name()) {
            dump(&format!("Before {stage}"), &self.text(module)?);
        }
        let before =
            (prints_after && settings.after_change).then(|| self.text(module)).transpose()?;
        let mut outcome = self.time(&stage.to_string(), run);
        if verifies && outcome.is_ok() {
            outcome = self.time("Verifier", || module.verify()).map_err(|mut error| {
                let note = format!("the IR is invalid after {stage}");
                error.related.push(Diagnostic::new(Severity::Note, None, note));
                error
            });
        }
        self.is_verified = verifies && outcome.is_ok();
        if prints_after && outcome.is_err() {
            dump(&format!("After {stage} Failed"), &self.text(module)?);
        } else if prints_after && (!settings.after_failure || settings.after_change) {
            let after = Some(self.text(module)?).filter(|it| Some(it) != before.as_ref());
            after.inspect(|text| dump(&format!("After {stage}"), text));
        }
        outcome
    }

    fn text(&self, module: &Module) -> Result<Vec<u8>> {
        let generic = self.options.generic || !(self.is_verified || module.verify().is_ok());
        module.write(PrintOptions { generic, ..self.options })
    }
}

fn dump(title: &str, text: &[u8]) {
    let heading = format!("// -----// IR Dump {title} //----- //\n");
    // There is nowhere to report a failure to write here.
    let _ = std::io::stderr().write_all(&[heading.as_bytes(), text, b"\n"].concat());
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if !self.settings.timing {
            return;
        }
        let total: Duration = self.times.iter().map(|(_, time)| *time).sum();
        let rule = format!("==={}===", "-".repeat(73));
        let mut report = format!("{rule}\n{:^79}\n{rule}\n", "... Execution time report ...");
        report += &format!("  Total Execution Time: {:.4} seconds\n\n", total.as_secs_f64());
        report += "  ----Wall Time----  ----Name----\n";
        for (name, time) in self.times.iter().chain([&("Total".to_owned(), total)]) {
            let share = 100.0 * time.div_duration_f64(total);
            report += &format!("  {:8.4} ({share:5.1}%)  {name}\n", time.as_secs_f64());
        }
        let _ = std::io::stderr().write_all(report.as_bytes());
    }
}

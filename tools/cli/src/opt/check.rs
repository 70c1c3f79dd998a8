//! `--check-with`: finds the first pass that changes what a shader computes.

use std::path::Path;

use shale_define::{Context, Diagnostic, Located, Module, Result, Severity, ensure};

use super::trial::{Outcome, Shader, Trial};

/// How many changed values are listed.
const MOST_LISTED: usize = 8;

pub struct Checker {
    trial: Trial,
    /// The first shader that could run, and what it left.
    first: Option<(Shader, Outcome)>,
    /// The words that are last known to give the same.
    latest: Vec<u32>,
    comparisons: usize,
    /// The passes since the last comparison.
    unchecked: Vec<String>,
}

impl Checker {
    pub fn start(path: &Path, device: Option<String>, module: &Module) -> Result<Self> {
        let trial = Trial::new(path, device)?;
        let (first, latest, comparisons, unchecked) = Default::default();
        let mut checker = Self { trial, first, latest, comparisons, unchecked };
        checker.visit("before the passes", module, |error| error)?;
        Ok(checker)
    }

    pub fn after(&mut self, pass: &str, module: &Module) -> Result<()> {
        let (comparisons, had_run) = (self.comparisons, self.first.is_some());
        let suspects = self.unchecked.iter().map(|it| {
            let message = format!("{it} could not be checked, so the fault may be there");
            Diagnostic::new(Severity::Note, None, message)
        });
        let related = Vec::from_iter(suspects);
        self.visit(&format!("after {pass}"), module, |error| Diagnostic {
            message: format!("{pass} {}", error.message),
            related: related.clone(),
            ..error
        })?;
        match self.comparisons == comparisons && had_run {
            true => self.unchecked.push(pass.to_owned()),
            false => self.unchecked.clear(),
        }
        Ok(())
    }

    /// A check that compared nothing must not look like one that passed.
    pub fn finish(self, context: Context) -> Result<()> {
        let count = self.comparisons;
        ensure!(
            count > 0,
            self.trial.file,
            "nothing was checked: the IR must be able to run before and after a pass"
        );
        if let Some(pass) = self.unchecked.first() {
            self.trial.file.warning(format!("nothing was checked from {pass} on")).emit(context);
        }
        let passes = if count == 1 { "pass" } else { "passes" };
        let message = format!("the results are unchanged after {count} checked {passes}");
        Diagnostic::new(Severity::Remark, self.trial.file.position(), message).emit(context);
        Ok(())
    }

    /// `blame` words an error for which a pass is at fault.
    fn visit(
        &mut self,
        when: &str,
        module: &Module,
        blame: impl Fn(Diagnostic) -> Diagnostic,
    ) -> Result<()> {
        let context = module.context();
        let shader = match self.trial.compile(module) {
            Ok(shader) => shader,
            Err(why) => {
                let message = format!("the IR cannot run {when}: {}", why.message);
                Diagnostic::new(Severity::Remark, self.trial.file.position(), message)
                    .emit(context);
                return Ok(());
            }
        };
        let Some((first, expected)) = &self.first else {
            let outcome = self.trial.run(&shader)?;
            for name in &outcome.failures {
                let message = format!("the result '{name}' does not hold even {when}");
                self.trial.file.warning(message).emit(context);
            }
            self.latest.clone_from(&shader.words);
            self.first = Some((shader, outcome));
            return Ok(());
        };
        if shader.words != self.latest {
            let outcome = self.trial.run(&shader).map_err(|error| {
                blame(Diagnostic {
                    message: format!("breaks the shader: {}", error.message),
                    ..error
                })
            })?;
            let changes = self.trial.changes(expected, &outcome);
            if !changes.is_empty() {
                if let Some(change) = self.trial.changes(expected, &self.trial.run(first)?).first()
                {
                    let message = format!(
                        "two runs of the same shader differ, so no pass can be judged: {change}"
                    );
                    return Err(self.trial.file.error(message));
                }
                return Err(blame(self.trial.file.error(summary(&changes))));
            }
            self.latest = shader.words;
        }
        self.comparisons += 1;
        Ok(())
    }
}

fn summary(changes: &[String]) -> String {
    let count = changes.len();
    let mut text = format!("changes {count} value{}:", if count == 1 { "" } else { "s" });
    text.extend(changes.iter().take(MOST_LISTED).map(|change| format!("\n  {change}")));
    if count > MOST_LISTED {
        text += &format!("\n  and {} more", count - MOST_LISTED);
    }
    text
}

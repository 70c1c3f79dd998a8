//! Holds the pages of the manual to what they show.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and `\` continues it. The lines
//! below it, if there are any, are its standard output and error, in which `...` stands for any
//! text. It must fail if they have `error:`, and otherwise succeed. The commands of a page run in
//! order, in a folder that starts with a copy of `examples/`.
//!
//! A block of any language after the line `<!-- from PATH -->` must be an excerpt of that file.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{ExitCode, Stdio};

use libtest_mimic::{Arguments, Trial};
use walkdir::WalkDir;

use crate::tools::{search_path, tool};

const EXAMPLES: &str = "examples";
const ANY_TEXT: &str = "...";

type Outcome = Result<(), Box<dyn Error>>;

/// A command or a file's path, with what the page shows of it.
struct Claim {
    line: usize,
    kind: Kind,
    subject: String,
    shown: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Command,
    Excerpt,
}

/// The whole `main` of a test target with `harness = false`.
///
/// `README.md` and each page in `docs/` under `root` is a test, if it shows anything. Its commands
/// find the programs in `binaries` first, and `prepare` sees each command before it runs.
pub fn page_tests(root: &Path, binaries: &Path, prepare: fn(&str)) -> ExitCode {
    let docs = WalkDir::new(root.join("docs")).sort_by_file_name().into_iter().flatten();
    let pages = [root.join("README.md")].into_iter().chain(docs.map(|entry| entry.into_path()));
    let trial = |page: std::path::PathBuf| {
        let text = fs::read_to_string(&page).ok().filter(|text| !claims(text).is_empty())?;
        let name = page.strip_prefix(root).ok()?.to_string_lossy();
        let (root, binaries) = (root.to_owned(), binaries.to_owned());
        Some(Trial::test(name, move || Ok(run_page(&text, &root, &binaries, prepare)?)))
    };
    libtest_mimic::run(&Arguments::from_args(), pages.filter_map(trial).collect()).exit_code()
}

/// Checks one page, and stops at the first claim that is false.
pub fn run_page(text: &str, root: &Path, binaries: &Path, prepare: fn(&str)) -> Outcome {
    let scratch = tempfile::tempdir()?;
    copy_examples(root, scratch.path())?;
    for claim in claims(text) {
        let outcome = match claim.kind {
            Kind::Command => {
                prepare(&claim.subject);
                claim.check_command(scratch.path(), binaries)
            }
            Kind::Excerpt => claim.check_excerpt(root),
        };
        outcome.map_err(|why| format!("line {}: {}\n{why}", claim.line, claim.subject))?;
    }
    Ok(())
}

fn copy_examples(root: &Path, to: &Path) -> Outcome {
    let entries = WalkDir::new(root.join(EXAMPLES)).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != "target") {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(root)?);
        match entry.file_type().is_dir() {
            true => fs::create_dir(copy)?,
            false => _ = fs::copy(entry.path(), copy)?,
        }
    }
    Ok(())
}

fn claims(text: &str) -> Vec<Claim> {
    let (mut claims, mut lines, mut before) = (Vec::new(), (1..).zip(text.lines()), "");
    while let Some((line, text)) = lines.next() {
        if let Some(language) = text.trim_start().strip_prefix("```") {
            let indent = &text[..text.len() - text.trim_start().len()];
            let block = lines.by_ref().take_while(|(_, text)| text.trim() != "```");
            let block = block.map(|(line, text)| (line, text.trim_prefix(indent)));
            let block: Vec<_> = block.collect();
            if let Some(path) = before.trim().strip_prefix("<!-- from ") {
                let subject = path.trim_end_matches("-->").trim().to_owned();
                let shown = block.iter().map(|(_, text)| format!("{text}\n")).collect();
                claims.push(Claim { line, kind: Kind::Excerpt, subject, shown });
            } else if language == "console" {
                claims.extend(commands(&block));
            }
        }
        before = text;
    }
    claims
}

fn commands(block: &[(usize, &str)]) -> Vec<Claim> {
    let mut commands: Vec<Claim> = Vec::new();
    for &(line, text) in block {
        match (commands.last_mut(), text.strip_prefix("$ ")) {
            (Some(last), _) if last.subject.ends_with('\\') => last.subject += &format!("\n{text}"),
            (Some(last), None) => last.shown += &format!("{text}\n"),
            (_, command) => {
                let subject = command.unwrap_or(text).to_owned();
                commands.push(Claim { line, kind: Kind::Command, subject, shown: String::new() });
            }
        }
    }
    commands
}

impl Claim {
    fn check_command(&self, folder: &Path, binaries: &Path) -> Outcome {
        let output = tool("bash")
            .args(["-o", "pipefail", "-c", &format!("exec 2>&1\n{}", self.subject)])
            .env("PATH", search_path(binaries))
            .current_dir(folder)
            .stdin(Stdio::null())
            .output()?;
        let said = String::from_utf8_lossy(&output.stdout);
        if output.status.success() == self.shown.contains("error:") {
            return Err(format!("unexpected {}\n{said}", output.status).into());
        }
        if !self.shown.trim().is_empty() && !fits(&self.shown, &said) {
            return Err(format!("the page shows:\n{}\nbut it prints:\n{said}", self.shown).into());
        }
        Ok(())
    }

    fn check_excerpt(&self, root: &Path) -> Outcome {
        let file = fs::read_to_string(root.join(&self.subject))?;
        match fits(&format!("{ANY_TEXT}\n{}{ANY_TEXT}", self.shown), &file) {
            true => Ok(()),
            false => Err("the file does not have this excerpt".into()),
        }
    }
}

/// Whether `text` is `shown` with something for each `...`. Spaces at the ends of lines, and around
/// a `...`, do not count.
fn fits(shown: &str, text: &str) -> bool {
    let tidy = |text: &str| Vec::from_iter(text.trim().lines().map(str::trim_end)).join("\n");
    let (shown, text) = (tidy(shown), tidy(text));
    let mut pieces = Vec::from_iter(shown.split(ANY_TEXT)).into_iter().map(str::trim);
    let rest = text.strip_prefix(pieces.next().unwrap_or_default());
    let Some(last) = pieces.next_back() else { return rest == Some("") };
    let rest = rest.and_then(|rest| pieces.try_fold(rest, |rest, it| Some(rest.split_once(it)?.1)));
    rest.is_some_and(|rest| rest.ends_with(last))
}

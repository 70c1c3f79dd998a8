//! The directives of a file test, in the notation of LLVM's lit.

use std::path::Path;

/// The one feature that a `REQUIRES:` line may name.
const RECENT_VULKAN_TOOLS: &str = "recent-vulkan-tools";

pub(crate) struct Script {
    pub steps: Vec<Step>,
    pub needs_recent_vulkan_tools: bool,
}

/// A shell command, and the line on which it starts.
pub(crate) struct Step {
    pub line: usize,
    command: String,
}

impl Script {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut steps: Vec<Step> = Vec::new();
        for (line, rest) in directives(text, "RUN:") {
            match steps.last_mut().filter(|step| step.is_unfinished()) {
                Some(step) => {
                    step.command.pop();
                    step.command.push_str(rest);
                }
                None => steps.push(Step { line, command: rest.to_owned() }),
            }
        }
        let last = steps.last().ok_or("the file has no RUN line")?;
        if last.is_unfinished() {
            return Err(format!("line {}: the command never ends", last.line));
        }

        let mut needs_recent_vulkan_tools = false;
        for (line, feature) in directives(text, "REQUIRES:") {
            if feature != RECENT_VULKAN_TOOLS {
                return Err(format!(
                    "line {line}: unknown feature '{feature}'; there is only {RECENT_VULKAN_TOOLS}"
                ));
            }
            needs_recent_vulkan_tools = true;
        }
        Ok(Self { steps, needs_recent_vulkan_tools })
    }
}

impl Step {
    fn is_unfinished(&self) -> bool {
        self.command.ends_with('\\')
    }

    /// The command with `%s` as the test, `%S` as its folder, `%t` as `scratch` and `%%` as `%`.
    pub fn expand(&self, test: &Path, scratch: &Path) -> String {
        let folder = test.parent().unwrap_or(test);
        let mut expanded = String::new();
        let mut characters = self.command.chars().peekable();
        while let Some(character) = characters.next() {
            match characters.next_if(|next| character == '%' && "sSt%".contains(*next)) {
                Some('s') => expanded += &quote(test),
                Some('S') => expanded += &quote(folder),
                Some('t') => expanded += &quote(scratch),
                _ => expanded.push(character),
            }
        }
        expanded
    }
}

/// The number and the rest of each line that has `keyword`.
fn directives<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    (1..)
        .zip(text.lines())
        .filter_map(move |(number, line)| Some((number, line.split_once(keyword)?.1.trim())))
}

fn quote(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy()).expect("a path has no NUL").into_owned()
}

//! What an opt tool can say of itself: its passes and dialects, and their references.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use shale_define::{Diagnostic, Result, Session};

use super::stage::{self, Entry};
use crate::{Toolchain, output, patterns, report};

const PASSES: &str = "passes";

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Request {
    /// List the passes and their options
    #[arg(long)]
    list_passes: bool,
    /// List the dialects
    #[arg(long)]
    show_dialects: bool,
    /// Print the reference of a declared dialect, or of `passes`, in Markdown
    #[arg(long, value_name = "NAME")]
    print_reference: Option<String>,
    /// Write the files that PDLL patterns include, for mlir-pdll and its language server
    #[arg(long, value_name = "FOLDER")]
    write_pdll_includes: Option<PathBuf>,
}

impl Request {
    /// Answers, if anything is asked.
    pub fn answer(&self, toolchain: &Toolchain) -> Option<ExitCode> {
        let text = if self.list_passes {
            Ok(pass_list(toolchain))
        } else if self.show_dialects {
            let names = Session::new(&toolchain.dialects).context().dialect_names();
            Ok(format!("Available Dialects: {}\n", names.join(",")))
        } else if let Some(name) = &self.print_reference {
            reference(toolchain, name)
        } else {
            let folder = self.write_pdll_includes.as_ref()?;
            let session = Session::new(&toolchain.dialects);
            patterns::write_includes(toolchain, session.context(), folder).map(|()| String::new())
        };
        Some(report::finish(text.and_then(|it| output::write(Path::new("-"), it.as_bytes())), None))
    }
}

fn pass_list(toolchain: &Toolchain) -> String {
    let width = stage::entries(toolchain).map(|it| it.name.len()).max().unwrap_or_default();
    let mut list = String::new();
    for pass in stage::entries(toolchain) {
        list += &format!("--{:width$}  {}\n", pass.name, pass.summary);
        for option in pass.options {
            list += &format!("  {:width$}    {}: {}\n", "", option.name, option.help);
        }
    }
    list
}

fn reference(toolchain: &Toolchain, name: &str) -> Result<String> {
    match toolchain.dialects.iter().find(|it| it.name == name) {
        Some(dialect) => Ok(dialect.reference_page()),
        None if name == PASSES => Ok(pass_reference(toolchain)),
        None => {
            let hint = shale_define::suggestion(
                name,
                toolchain.dialects.iter().map(|it| it.name).chain([PASSES]),
            );
            Err(Diagnostic::error(format!("there is no reference for '{name}'{hint}")))
        }
    }
}

fn pass_reference(toolchain: &Toolchain) -> String {
    let mut page = "# Passes\n\nThis page is generated from the passes' declarations.\n\n\
        Options follow the flag, with spaces between them: `--pass='first=1 second'`.\n\n\
        ## Shale's passes\n"
        .to_owned();
    let (stock, declared): (Vec<Entry>, _) = stage::entries(toolchain).partition(|it| it.is_stock);
    for pass in declared {
        page += &format!("\n### `--{}`\n\n{}.\n", pass.name, pass.summary);
        if !pass.options.is_empty() {
            page += "\n| Option | Meaning |\n| --- | --- |\n";
            page.extend(pass.options.iter().map(|it| row(it.name, it.help)));
        }
    }
    page += "\n## MLIR's passes\n\nThese take the options that they have in `mlir-opt`.\n\n";
    page += "| Pass | Does |\n| --- | --- |\n";
    page.extend(stock.iter().map(|it| row(&format!("--{}", it.name), it.summary)));
    page += "\n## Native functions for patterns\n\n";
    page += "| Declaration in PDLL | Meaning |\n| --- | --- |\n";
    let session = Session::new(&toolchain.dialects);
    let natives = patterns::natives(toolchain, session.context());
    page.extend(natives.iter().map(|it| row(&patterns::declaration(it), it.summary)));
    page
}

fn row(code: &str, text: &str) -> String {
    format!("| `{code}` | {} |\n", text.replace('|', "\\|"))
}

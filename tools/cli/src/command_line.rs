//! What the command lines of all the tools share.

use std::{ffi::OsString, path::Path};

use clap::{Arg, ArgMatches, Command, FromArgMatches};
use clap_complete::Shell;

use crate::output;

const COMPLETIONS: &str = "completions";

/// Reads the process's arguments. It exits after printing help, completions or a mistake.
pub(crate) fn parse<T: FromArgMatches>(command: &mut Command) -> (T, ArgMatches) {
    let completions = Arg::new(COMPLETIONS)
        .long(COMPLETIONS)
        .value_name("SHELL")
        .value_parser(clap::value_parser!(Shell))
        .help("Print a shell's completions");
    *command = std::mem::take(command).arg(&completions);
    let words = Vec::from_iter(std::env::args_os().map(|word| with_two_dashes(command, word)));
    // Alone, this flag needs none of the arguments that are otherwise required.
    if let Ok(alone) = Command::new("").arg(completions).try_get_matches_from(&words)
        && let Some(&shell) = alone.get_one::<Shell>(COMPLETIONS)
    {
        let name = Path::new(&words[0]).file_name().unwrap_or_default().to_string_lossy();
        let mut script = Vec::new();
        clap_complete::generate(shell, command, name, &mut script);
        std::process::exit(output::write(Path::new("-"), &script).is_err().into());
    }
    let matches = command.try_get_matches_from_mut(words).unwrap_or_else(|error| error.exit());
    (T::from_arg_matches(&matches).unwrap_or_else(|error| error.format(command).exit()), matches)
}

fn long_names(flag: &Arg) -> impl Iterator<Item = &str> {
    flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten())
}

/// DXC and LLVM's tools take their long flags with one dash.
fn with_two_dashes(command: &Command, word: OsString) -> OsString {
    let commands = std::iter::once(command).chain(command.get_subcommands());
    let mut flags = commands.flat_map(Command::get_arguments).flat_map(long_names).chain(["help"]);
    let name = word.to_str().and_then(|it| it.strip_prefix('-')?.split('=').next());
    match name.is_some_and(|name| flags.any(|flag| flag == name)) {
        true => OsString::from_iter(["-".into(), word]),
        false => word,
    }
}

//! What the command lines of all the tools share.

use std::{
    ffi::{OsStr, OsString},
    path::Path,
};

use clap::{Arg, ArgMatches, Command, FromArgMatches, error::ErrorKind};
use clap_complete::Shell;

use crate::output;

const COMPLETIONS: &str = "completions";

/// Reads the process's arguments. It exits after printing help, completions or a mistake.
pub(crate) fn parse<T: FromArgMatches>(command: &mut Command) -> (T, ArgMatches) {
    parse_refusing(command, |_| None)
}

/// The same, where `refusal` may give a reason against each word that could be a flag.
pub(crate) fn parse_refusing<T: FromArgMatches>(
    command: &mut Command,
    refusal: fn(&OsStr) -> Option<String>,
) -> (T, ArgMatches) {
    let completions = Arg::new(COMPLETIONS)
        .long(COMPLETIONS)
        .value_name("SHELL")
        .value_parser(clap::value_parser!(Shell))
        .help("Print a shell's completions");
    *command = std::mem::take(command).arg(&completions);
    // Only the subcommand that is named declares its flags, which takes time.
    let named = std::env::args_os().nth(1).and_then(|name| command.find_subcommand_mut(name));
    named.map(Command::build);
    let mut words = Vec::from_iter(std::env::args_os().take(1));
    for word in std::env::args_os().skip(1) {
        // A value such as `/Images/blur.spv` is no flag, whether or not the file exists.
        if words.last().is_some_and(|flag| awaits_value(command, flag)) {
            words.push(word);
        } else if let Some(why) = refusal(&word) {
            command.error(ErrorKind::UnknownArgument, why).exit();
        } else {
            words.push(with_two_dashes(command, word));
        }
    }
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

fn all_flags(command: &Command) -> impl Iterator<Item = &Arg> {
    [command].into_iter().chain(command.get_subcommands()).flat_map(Command::get_arguments)
}

/// Whether `word` is a flag that takes the next word as its value.
fn awaits_value(command: &Command, word: &OsStr) -> bool {
    let Some(rest) = word.to_str().and_then(|it| it.strip_prefix('-')) else { return false };
    let is_named = |flag: &&Arg| match rest.strip_prefix('-') {
        Some(name) => long_names(flag).any(|it| it == name),
        None => flag.get_short().is_some_and(|it| rest.chars().eq([it])),
    };
    all_flags(command).find(is_named).is_some_and(|flag| {
        flag.get_action().takes_values() && flag.get_num_args().is_none_or(|it| it.min_values() > 0)
    })
}

fn long_names(flag: &Arg) -> impl Iterator<Item = &str> {
    flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten())
}

/// DXC and LLVM's tools take their long flags with one dash, and DXC takes any flag with a slash.
fn with_two_dashes(command: &Command, word: OsString) -> OsString {
    let Some(rest) = word.to_str().and_then(|it| it.strip_prefix(['-', '/'])) else { return word };
    let flags = || all_flags(command);
    let name = rest.split('=').next().unwrap_or(rest);
    let is_long = flags().flat_map(long_names).chain(["help"]).any(|flag| flag == name);
    // DXC's flags of two letters may have their value attached, as in `/Foblur.spv`.
    let is_joinable = |name: &str| matches!(name, "Fo" | "Fc" | "Fh" | "Fi" | "Vn" | "MF");
    if let Some((name, value)) = rest.split_at_checked(2).filter(|it| is_joinable(it.0))
        && !(value.is_empty() || value.starts_with('='))
        && (word.as_encoded_bytes()[0] == b'-' || !value.contains('/'))
        && flags().flat_map(long_names).any(|flag| flag == name)
    {
        return format!("--{name}={value}").into();
    }
    let short = flags().filter_map(Arg::get_short).find(|&letter| rest.starts_with(letter));
    let dashes = match word.as_encoded_bytes()[0] {
        // An unknown word is named whole in the error, and not by its first letter.
        b'-' if is_long || short.is_none() && name.len() > 1 && !name.starts_with('-') => "--",
        b'-' => return word,
        _ if Path::new(&word).exists() => return word,
        _ if is_long => "--",
        // As in `/Tps_6_0`. Only the value of `/I` may have slashes, or any missing file would do.
        _ if short.is_some_and(|it| it == 'I' || it.is_uppercase() && !rest.contains('/')) => "-",
        _ => return word,
    };
    [dashes, rest].concat().into()
}

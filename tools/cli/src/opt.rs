//! `shale-opt`: runs passes on IR, as mlir-opt does.

use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, error::ErrorKind};
use shale_define::{Module, PrintOptions, Result, STOCK_PASSES, Step};

use crate::{Emit, Format, Toolchain, job::Job};

/// Runs passes on a shader at any level, in the order in which they are given.
#[derive(Parser)]
#[command(name = "shale-opt", version)]
struct Arguments {
    #[command(flatten)]
    job: Job,
    /// What to write
    #[arg(long, value_enum, default_value = "mlir")]
    emit: Emit,
    /// Write MLIR as bytecode
    #[arg(long)]
    emit_bytecode: bool,
    /// Print the IR to standard error after each pass
    #[arg(long)]
    mlir_print_ir_after_all: bool,
}

fn pass_flags(toolchain: &Toolchain) -> impl Iterator<Item = Arg> {
    let declared = toolchain.passes.iter().map(|pass| {
        let options =
            pass.options.iter().map(|option| format!("\n  {}: {}", option.name, option.help));
        (pass.name, pass.summary.to_owned() + &String::from_iter(options))
    });
    declared.chain(STOCK_PASSES.iter().map(|&(name, summary)| (name, summary.to_owned()))).map(
        |(name, help)| {
            let flag = Arg::new(name)
                .long(name)
                .help(help)
                .help_heading("Passes")
                .action(ArgAction::Append);
            flag.num_args(0..=1)
                .require_equals(true)
                .default_missing_value("")
                .value_name("OPTIONS")
        },
    )
}

/// The passes, in the order of their flags.
fn steps(toolchain: &Toolchain, matches: &ArgMatches) -> Result<Vec<Step>> {
    let given = |name| {
        matches
            .indices_of(name)
            .into_iter()
            .flatten()
            .zip(matches.get_many::<String>(name).into_iter().flatten())
    };
    let mut steps = Vec::new();
    for &pass in &toolchain.passes {
        for (place, options) in given(pass.name) {
            steps.push((place, Step::Declared(pass, pass.parse_options(options)?)));
        }
    }
    for &(name, _) in STOCK_PASSES {
        let spell = |options: &str| {
            if options.is_empty() { name.to_owned() } else { format!("{name}{{{options}}}") }
        };
        steps.extend(given(name).map(|(place, options)| (place, Step::Stock(spell(options)))));
    }
    steps.sort_by_key(|&(place, _)| place);
    Ok(steps.into_iter().map(|(_, step)| step).collect())
}

impl Arguments {
    fn run_step(&self, step: &Step, module: &mut Module) -> Result<()> {
        step.run(module)?;
        module.verify()?;
        if self.mlir_print_ir_after_all {
            let text = module.write(self.job.print_options())?;
            eprintln!(
                "// -----// IR Dump After {} //----- //\n{}",
                step.name(),
                String::from_utf8_lossy(&text)
            );
        }
        Ok(())
    }
}

/// All of an opt tool's `main`.
pub fn main(toolchain: &Toolchain) -> ExitCode {
    let mut command = Arguments::command().args(pass_flags(toolchain));
    let matches = command.get_matches_mut();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let steps = steps(toolchain, &matches)
        .unwrap_or_else(|error| command.error(ErrorKind::InvalidValue, error.message).exit());
    let job = &arguments.job;
    job.run(toolchain, |source, context| {
        let mut module = job.load(source, context, source.format().unwrap_or(Format::Mlir))?;
        steps.iter().try_for_each(|step| arguments.run_step(step, &mut module))?;
        arguments.emit.bytes(
            &mut module,
            PrintOptions { bytecode: arguments.emit_bytecode, ..job.print_options() },
        )
    })
}

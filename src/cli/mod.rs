//! The command line: from flags to calls, and from results to an exit status.

#[cfg(feature = "check")]
mod check;
#[cfg(feature = "classroom")]
mod classroom;
#[cfg(feature = "cluster")]
mod cluster;
mod config_file;
mod console;
mod directions;
mod left_out;
#[cfg(feature = "load")]
mod load;
mod logging;
mod output;
#[cfg(any(feature = "check", feature = "classroom", feature = "load"))]
mod private_file;
mod serve;
mod signals;

use std::any::TypeId;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ContextValue;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

#[cfg(not(feature = "classroom"))]
use left_out::classroom;
#[cfg(not(feature = "cluster"))]
use left_out::cluster;
use output::print;

use crate::config::{ConfigError, expand_home, hide_password};

/// A multi-player Nim server for classrooms. With no command, it serves.
#[derive(Debug, Parser)]
#[command(name = "laststick", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Flags,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run the server
    Serve(Box<serve::Flags>),
    /// Load-test a running server, checking every reply
    #[cfg(feature = "load")]
    Load(Box<crate::load::Plan>),
    /// Mark a student's Sticks or 21 Candies by playing it
    #[cfg(feature = "check")]
    Check(check::Flags),
    /// Restrict this process, and become a student's program. `check` starts each run with it
    #[cfg(feature = "check")]
    #[command(hide = true)]
    Confine(crate::check::Confinement),
    #[cfg(feature = "classroom")]
    #[command(flatten)]
    Data(classroom::Command),
    /// Print completions for a shell
    Completions {
        /// The shell to print them for
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self, is_double_click: bool) -> anyhow::Result<ExitCode> {
        match self {
            Self::Serve(flags) => serve::run(*flags, is_double_click),
            #[cfg(feature = "load")]
            Self::Load(plan) => load::run(*plan),
            #[cfg(feature = "check")]
            Self::Check(flags) => Ok(check::run(flags)),
            #[cfg(feature = "check")]
            Self::Confine(confinement) => Err(confinement.enter()),
            #[cfg(feature = "classroom")]
            Self::Data(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "laststick", &mut script);
                print(script);
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

/// Runs the `laststick` command with this process's arguments.
///
/// The exit status is 0 when done, 1 on failure and 2 for wrong flags or configuration.
pub fn main() -> ExitCode {
    let is_double_click = console::is_double_click();
    let status = run(is_double_click);
    if is_double_click && status != ExitCode::SUCCESS {
        console::wait_to_be_read();
    }
    status
}

fn run(is_double_click: bool) -> ExitCode {
    let matches = left_out::register(forgiving(Cli::command())).try_get_matches();
    let cli = match matches
        .inspect(left_out::refuse)
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => cli,
        // Even with no arguments, an environment variable can be wrong.
        Err(error) => {
            let error = hide_passwords_in(error);
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let command = cli.command.unwrap_or(Command::Serve(Box::new(cli.serve)));
    let outcome = command.run(is_double_click);
    outcome.unwrap_or_else(|error| {
        let message = format!("laststick: {error:#}");
        logging::write_or_give_up(move || drop(writeln!(io::stderr(), "{message}")));
        ExitCode::from(if error.is::<ConfigError>() { 2 } else { 1 })
    })
}

/// Applies the rules that hold for every flag of `command` and of its subcommands.
fn forgiving(command: clap::Command) -> clap::Command {
    command
        .mut_args(ignore_empty_variable)
        .mut_args(expand_home_in_path)
        .mut_subcommands(forgiving)
}

/// Service files and containers often pass on a variable that is not set as an empty one.
fn ignore_empty_variable(flag: Arg) -> Arg {
    match flag.get_env().and_then(std::env::var_os) {
        Some(value) if value.is_empty() => flag.env(None),
        _ => flag,
    }
}

/// Lets `~` stand for the home folder in any flag whose type is `PathBuf`.
fn expand_home_in_path(flag: Arg) -> Arg {
    if flag.get_value_parser().type_id() == TypeId::of::<PathBuf>() {
        flag.value_parser(PathBufValueParser::new().try_map(expand_home))
    } else {
        flag
    }
}

/// clap quotes a wrong argument, which may be a URL with a password, and its errors end up in logs.
fn hide_passwords_in(mut error: clap::Error) -> clap::Error {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => Some((kind, hide_password(text))),
        _ => None,
    });
    for (kind, text) in quoted.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(text));
    }
    error
}

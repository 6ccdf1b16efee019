//! The command line: from flags to calls, and from results to an exit status.

mod backup;
mod check;
mod console;
mod directions;
mod export;
mod import;
mod load;
mod logging;
mod serve;
mod signals;
mod teachers_page;

use std::any::TypeId;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::{ContextValue, ErrorKind};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::config::{Config, ConfigError, Data, Settings, expand_home, hide_password};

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
    Serve(serve::Flags),
    /// Load-test a running server, checking every reply
    Load(Box<crate::load::Plan>),
    /// Mark a student's Sticks or 21 Candies by playing it
    Check(check::Flags),
    /// Write the results as CSV or for Excel, even while the server runs
    Export(export::Flags),
    /// Copy the data into one complete new file, even while the server runs
    Backup(backup::Flags),
    /// Bring another data file in as a class, while the server is stopped
    Import(import::Flags),
    /// Print completions for a shell
    Completions {
        /// The shell to print them for
        shell: clap_complete::Shell,
    },
}

// The flags that `serve` and `export` share, so that both find the same data.
#[derive(Debug, clap::Args)]
struct Files {
    /// A TOML file with the settings to change
    #[arg(long, value_name = "FILE", env = "LASTSTICK_CONFIG")]
    config: Option<PathBuf>,
    /// The file of names and results, or none to keep them in memory [default: in your data folder]
    #[arg(long, value_name = "FILE", env = "LASTSTICK_DATA")]
    data: Option<Data>,
}

impl Files {
    fn settings(self) -> Result<Settings, ConfigError> {
        let Config(mut settings) = match &self.config {
            Some(path) => Config::from_file(path)?,
            None => Config::default(),
        };
        settings.store.path = self.data.or(settings.store.path);
        Ok(settings)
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
    let matches = forgiving(Cli::command()).try_get_matches();
    let mut cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        // Even with no arguments, an environment variable can be wrong.
        Err(error) => {
            let error = hide_passwords_in(error);
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    cli.serve.open |= is_double_click;
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(flags) => serve::run(flags),
        Command::Load(plan) => load::run(*plan),
        Command::Check(flags) => Ok(check::run(flags)),
        Command::Export(flags) => export::run(flags),
        Command::Import(flags) => import::run(flags),
        Command::Backup(flags) => backup::run(flags),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "laststick", &mut script);
            print(script);
            Ok(ExitCode::SUCCESS)
        }
    };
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

/// Exits with status 2, for flags that cannot go together.
fn refuse_flags(conflict: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{conflict}\n")).exit()
}

/// Unlike `print!`, this does not panic when nobody is reading any more.
fn print(output: impl AsRef<[u8]>) {
    let mut stdout = io::stdout();
    let _ = stdout
        .write_all(output.as_ref())
        .and_then(|()| stdout.flush());
}

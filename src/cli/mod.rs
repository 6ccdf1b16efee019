//! The command line: from flags to calls, and from results to an exit status.

mod directions;
mod load;
mod serve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::config::ConfigError;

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
    Load(crate::load::Plan),
    /// Print completions for a shell
    Completions {
        /// The shell to print them for
        shell: clap_complete::Shell,
    },
}

/// Runs the `laststick` command with this process's arguments.
///
/// The exit status is 0 when done, 1 on failure and 2 for wrong flags or configuration.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(flags) => serve::run(flags),
        Command::Load(plan) => load::run(plan),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "laststick", &mut script);
            print(script);
            Ok(ExitCode::SUCCESS)
        }
    };
    outcome.unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "laststick: {error:#}");
        ExitCode::from(if error.is::<ConfigError>() { 2 } else { 1 })
    })
}

/// Unlike `print!`, this does not panic when nobody is reading any more.
fn print(output: impl AsRef<[u8]>) {
    let mut stdout = io::stdout();
    let _ = stdout
        .write_all(output.as_ref())
        .and_then(|()| stdout.flush());
}

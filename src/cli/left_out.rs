//! The commands and flags of the features that this build lacks. They are hidden from the help, and
//! refused with a message that names the feature.

use std::io::{self, Write};

use clap::{Arg, ArgMatches, Command};

use super::output::refuse_flags;
use crate::features::{CHECK, CLASSROOM, CLUSTER, Feature, LOAD};

const COMMANDS: [(&str, Feature); 6] = [
    ("load", LOAD),
    ("check", CHECK),
    ("export", CLASSROOM),
    ("backup", CLASSROOM),
    ("import", CLASSROOM),
    ("key", CLASSROOM),
];

/// Each flag of `serve`, its feature, and the value that asks for what the build does anyway.
const FLAGS: [(&str, Feature, Option<&str>); 8] = [
    ("data", CLASSROOM, Some("none")),
    ("web-listen", CLASSROOM, Some("off")),
    ("open", CLASSROOM, None),
    ("host-key", CLASSROOM, None),
    ("hide-key", CLASSROOM, None),
    ("public-url", CLASSROOM, None),
    ("terminal-address", CLASSROOM, None),
    ("scoreboard", CLUSTER, None),
];

/// Makes the parser accept them, so that [`refuse`] can answer in place of "unexpected argument".
pub(super) fn register(cli: Command) -> Command {
    let flags = || {
        FLAGS
            .iter()
            .filter(|(_, feature, _)| !feature.is_built)
            .map(|&(name, ..)| {
                Arg::new(name)
                    .long(name)
                    .hide(true)
                    .num_args(0..=1)
                    .default_missing_value("")
            })
    };
    let commands = COMMANDS
        .iter()
        .filter(|(_, feature)| !feature.is_built)
        .map(|&(name, _)| {
            let anything = Arg::new("arguments")
                .num_args(0..)
                .allow_hyphen_values(true);
            Command::new(name)
                .hide(true)
                .disable_help_flag(true)
                .arg(anything)
        });
    cli.args(flags())
        .mut_subcommand("serve", |serve| serve.args(flags()))
        .subcommands(commands)
}

/// Exits with status 2 if one of them was given. A flag's environment variable only gets a warning,
/// since it may be set for another build.
pub(super) fn refuse(matches: &ArgMatches) {
    let matches = match matches.subcommand() {
        None => matches,
        Some(("serve", matches)) => matches,
        Some((given, _)) => {
            if let Some((name, feature)) = COMMANDS
                .iter()
                .find(|(name, feature)| *name == given && !feature.is_built)
            {
                refuse_flags(&feature.left_out(&format!("laststick {name}")));
            }
            return;
        }
    };
    for (name, feature, honoured) in FLAGS
        .into_iter()
        .filter(|(_, feature, _)| !feature.is_built)
    {
        let asks_for_more =
            |value: &String| !honoured.is_some_and(|it| value.eq_ignore_ascii_case(it));
        let variable = format!("LASTSTICK_{}", name.to_uppercase().replace('-', "_"));
        if matches.get_one::<String>(name).is_some_and(asks_for_more) {
            refuse_flags(&feature.left_out(&format!("--{name}")));
        } else if std::env::var(&variable)
            .is_ok_and(|value| !value.is_empty() && asks_for_more(&value))
        {
            let _ = writeln!(io::stderr(), "warning: {}", feature.left_out(&variable));
        }
    }
}

/// In place of `cli::classroom`.
#[cfg(not(feature = "classroom"))]
pub(super) mod classroom {
    use std::process::ExitCode;

    use crate::assembly::{Server, ServerError};
    use crate::cli::directions::Directions;
    use crate::config::Settings;

    #[derive(Debug, clap::Args)]
    #[group(skip)]
    pub(crate) struct Flags {}

    impl Flags {
        pub(crate) fn apply(self, _: &mut Settings, _lan: bool, _is_double_click: bool) {}
    }

    pub(in crate::cli) fn directions(_: &Settings, server: &Server) -> Directions {
        Directions::new(server.local_addr())
    }

    pub(crate) fn open_if_asked(_: &Settings, _: &Server) {}

    pub(crate) fn open_that_of_running_server(
        _: &Settings,
        failure: ServerError,
    ) -> anyhow::Result<ExitCode> {
        Err(failure.into())
    }
}

/// In place of `cli::cluster`.
#[cfg(not(feature = "cluster"))]
pub(super) mod cluster {
    use crate::config::Settings;

    #[derive(Debug, clap::Args)]
    #[group(skip)]
    pub(crate) struct Flags {}

    impl Flags {
        pub(crate) fn apply(self, _: &mut Settings) {}
    }
}

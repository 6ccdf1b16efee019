//! The flags and commands of the `classroom` feature.

mod backup;
mod directions;
mod export;
mod files;
mod import;
mod teachers_page;

use std::process::ExitCode;

use clap::builder::BoolishValueParser;

pub(super) use directions::directions;
use files::DataFile;
pub(super) use teachers_page::{open_if_asked, open_that_of_running_server};

use crate::config::{AddressOrOff, HostKey, Settings};
use crate::server::on_every_interface;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Write the results as CSV or for Excel, even while the server runs
    Export(export::Flags),
    /// Copy the data into one complete new file, even while the server runs
    Backup(backup::Flags),
    /// Bring another data file in as a class, while the server is stopped
    Import(import::Flags),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Export(flags) => export::run(flags),
            Self::Backup(flags) => backup::run(flags),
            Self::Import(flags) => import::run(flags),
        }
    }
}

// What the classroom adds to the flags of `serve`.
#[derive(Debug, clap::Args)]
#[group(id = "classroom")]
pub(super) struct Flags {
    #[command(flatten)]
    data: DataFile,
    /// Where browsers connect, or off [default: 127.0.0.1:8023]
    #[arg(long, value_name = "ADDR", env = "LASTSTICK_WEB_LISTEN")]
    web_listen: Option<AddressOrOff>,
    /// Open the teacher's page, which has a button to let the class in
    #[arg(long, env = "LASTSTICK_OPEN", value_parser = BoolishValueParser::new())]
    open: bool,
    /// The key to the teacher's page [default: random, kept with the data]
    #[arg(
        long,
        value_name = "KEY",
        env = "LASTSTICK_HOST_KEY",
        hide_env_values = true
    )]
    host_key: Option<HostKey>,
}

impl Flags {
    pub(super) fn apply(self, settings: &mut Settings, lan: bool, is_double_click: bool) {
        self.data.apply(settings);
        let web = &mut settings.web;
        web.listen = self.web_listen.unwrap_or(web.listen);
        if lan {
            web.listen.0 = web.listen.0.map(on_every_interface);
        }
        web.host_key = self.host_key;
        web.opens_page = self.open || is_double_click;
    }
}

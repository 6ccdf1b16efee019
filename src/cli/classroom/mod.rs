//! The flags and commands of the `classroom` feature.

mod backup;
mod directions;
mod export;
mod files;
mod import;
mod key;
mod link;
mod teachers_page;

use std::process::ExitCode;

use clap::builder::BoolishValueParser;

pub(super) use directions::directions;
use files::DataFile;
use link::Link;
pub(super) use teachers_page::{open_if_asked, open_that_of_running_server};

use crate::config::{Settings, TerminalAddress};
use crate::server::on_every_interface;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Write the results as CSV or for Excel, even while the server runs
    Export(export::Flags),
    /// Copy the data into one complete new file, even while the server runs
    Backup(backup::Flags),
    /// Bring another data file in as a class, while the server is stopped
    Import(import::Flags),
    /// Show the link that opens the teacher's page, or replace its key
    Key(key::Flags),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Export(flags) => export::run(flags),
            Self::Backup(flags) => backup::run(flags),
            Self::Import(flags) => import::run(flags),
            Self::Key(flags) => key::run(flags),
        }
    }
}

// What the classroom adds to the flags of `serve`.
#[derive(Debug, clap::Args)]
#[group(id = "classroom")]
pub(super) struct Flags {
    #[command(flatten)]
    data: DataFile,
    #[command(flatten)]
    link: Link,
    /// The address for nc and telnet to give out, behind a balancer or in a container
    #[arg(long, value_name = "HOST:PORT", env = "LASTSTICK_TERMINAL_ADDRESS")]
    terminal_address: Option<TerminalAddress>,
    /// Open the teacher's page, which has a button to let the class in
    #[arg(long, env = "LASTSTICK_OPEN", value_parser = BoolishValueParser::new())]
    open: bool,
    /// Do not print the teacher's link, where the output goes to a log; `laststick key` shows it
    #[arg(long, env = "LASTSTICK_HIDE_KEY", value_parser = BoolishValueParser::new())]
    hide_key: bool,
}

impl Flags {
    pub(super) fn apply(self, settings: &mut Settings, lan: bool, is_double_click: bool) {
        self.data.apply(settings);
        let web = &mut settings.web;
        self.link.apply(web);
        if lan {
            web.listen.0 = web.listen.0.map(on_every_interface);
        }
        web.terminal_address = self.terminal_address.or(web.terminal_address.take());
        web.hides_key = self.hide_key;
        web.opens_page = self.open || is_double_click;
    }
}

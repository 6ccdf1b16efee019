//! The flag of the `cluster` feature.

use crate::config::{Settings, StoreUrl};

#[derive(Debug, clap::Args)]
#[group(id = "cluster")]
pub(super) struct Flags {
    /// Share one scoreboard with every server that uses this Valkey or Redis, as in redis://HOST:PORT
    #[arg(
        long,
        value_name = "URL",
        env = "LASTSTICK_SCOREBOARD",
        hide_env_values = true
    )]
    scoreboard: Option<StoreUrl>,
}

impl Flags {
    pub(super) fn apply(self, settings: &mut Settings) {
        settings.scoreboard.url = self.scoreboard.or(settings.scoreboard.url.take());
    }
}

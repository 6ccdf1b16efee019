//! The flags that name the data file. `serve` and the other commands share them, so that all find the same data.

use crate::cli::config_file::ConfigFile;
use crate::config::{ConfigError, Data, Settings};

#[derive(Debug, clap::Args)]
pub(super) struct DataFile {
    /// The file of names and results, or none to keep them in memory [default: in your data folder]
    #[arg(long, value_name = "FILE", env = "LASTSTICK_DATA")]
    data: Option<Data>,
}

#[derive(Debug, clap::Args)]
pub(super) struct Files {
    #[command(flatten)]
    config: ConfigFile,
    #[command(flatten)]
    data: DataFile,
}

impl DataFile {
    pub(super) fn apply(self, settings: &mut Settings) {
        settings.store.path = self.data.or(settings.store.path.take());
    }
}

impl Files {
    pub(super) fn settings(self) -> Result<Settings, ConfigError> {
        let mut settings = self.config.read()?;
        self.data.apply(&mut settings);
        Ok(settings)
    }
}

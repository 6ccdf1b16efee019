//! The flag that names the configuration file.

use std::path::PathBuf;

use crate::config::{Config, ConfigError, Settings};

#[derive(Debug, clap::Args)]
pub(super) struct ConfigFile {
    /// A TOML file with the settings to change
    #[arg(long, value_name = "FILE", env = "LASTSTICK_CONFIG")]
    config: Option<PathBuf>,
}

impl ConfigFile {
    pub(super) fn read(&self) -> Result<Settings, ConfigError> {
        let Config(settings) = match &self.config {
            Some(path) => Config::from_file(path)?,
            None => Config::default(),
        };
        Ok(settings)
    }
}

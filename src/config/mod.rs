//! The server's settings: a TOML file laid over `config/default.toml`.

mod advice;
#[cfg(feature = "classroom")]
mod classroom;
#[cfg(feature = "cluster")]
mod cluster;
mod defaults;
mod games;
mod home;
mod left_out;
mod password;
#[cfg(test)]
mod tests;
mod values;

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use toml::de::DeTable;

use advice::advice;
#[cfg(feature = "classroom")]
pub(crate) use classroom::{
    AddressOrOff, Data, HostKey, PublicUrl, StoreSettings, TerminalAddress, WebSettings,
};
#[cfg(feature = "cluster")]
pub(crate) use cluster::{ScoreboardSettings, StoreUrl};
use defaults::{DEFAULTS, fill_in};
use games::{GameName, GameSections};
pub(crate) use home::expand_home;
pub(crate) use password::hide_password;
pub(crate) use values::{Address, Count, ServerName, Wait};
// Without its feature, a section is only looked over by `left_out::check`.
#[cfg(not(feature = "cluster"))]
use serde::de::IgnoredAny as ScoreboardSettings;
#[cfg(not(feature = "classroom"))]
use serde::de::{IgnoredAny as StoreSettings, IgnoredAny as WebSettings};

use crate::game::LARGEST_PILE;

/// The most bytes read from a configuration file.
const LARGEST_FILE: u64 = 1 << 20;

/// A complete and valid set of server settings. `config/default.toml` explains every key.
#[derive(Clone, Debug)]
pub struct Config(pub(crate) Settings);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) server: ServerSettings,
    pub(crate) class: ClassSettings,
    pub(crate) store: StoreSettings,
    pub(crate) scoreboard: ScoreboardSettings,
    pub(crate) web: WebSettings,
    pub(crate) log: LogSettings,
    #[serde(default)]
    games: GameSections,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [class] section")]
pub(crate) struct ClassSettings {
    pub(crate) game: Spanned<GameName>,
    pub(crate) hints: bool,
    pub(crate) aliases: bool,
    pub(crate) move_clock: Wait,
    pub(crate) rejoin_grace: Wait,
    pub(crate) max_players: Count<1_000_000>,
    pub(crate) elsewhere: Option<ServerName>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [server] section")]
pub(crate) struct ServerSettings {
    pub(crate) listen: Address,
    pub(crate) banner: bool,
    pub(crate) max_connections: Option<Count>,
    pub(crate) max_connections_per_address: Option<Count>,
    pub(crate) threads: Option<Threads>,
    pub(crate) idle_timeout: Wait,
    pub(crate) write_timeout: Wait,
    pub(crate) max_pile: Count<LARGEST_PILE>,
    pub(crate) proxy_protocol: bool,
    pub(crate) drain: Option<Wait>,
}

pub(crate) type Threads = Count<1024>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [log] section")]
pub(crate) struct LogSettings {
    pub(crate) format: LogFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LogFormat {
    Text,
    Json,
}

/// Why a configuration cannot be used. It displays the file, the line and the cause, and how to
/// write the key at fault.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ConfigError {
    place: String,
    cause: String,
}

impl ConfigError {
    /// A fault at `span` of `text`, which is the content of `file`.
    fn at(file: &str, text: &str, span: Option<Range<usize>>, cause: String) -> Self {
        let place = match span.and_then(|span| text.get(..span.start)) {
            Some(before) => format!("{file}, line {}", before.split('\n').count()),
            None => file.to_owned(),
        };
        Self { place, cause }
    }

    /// As [`at`](Self::at), with an example of how to write the key that is there.
    fn with_advice(file: &str, text: &str, span: Option<Range<usize>>, cause: &str) -> Self {
        let mut cause = hide_password(cause);
        if let Some(advice) = span.as_ref().and_then(|span| advice(text, span.start)) {
            cause = format!("{cause}. {advice}");
        }
        Self::at(file, text, span, cause)
    }
}

impl Config {
    /// The defaults, changed by whichever keys `text` holds.
    ///
    /// # Errors
    ///
    /// Bad TOML, an unknown key or a value out of range.
    pub fn from_toml(text: &str) -> Result<Self, ConfigError> {
        Self::parse(text, "configuration")
    }

    /// The defaults, changed by whichever keys the file holds.
    ///
    /// # Errors
    ///
    /// As [`from_toml`](Self::from_toml), or a file that cannot be read as UTF-8 text.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        let name = path.as_ref().display().to_string();
        match read_text(path.as_ref()) {
            Ok(text) => Self::parse(&text, &name),
            Err(cause) => Err(ConfigError { place: name, cause }),
        }
    }

    fn parse(text: &str, name: &str) -> Result<Self, ConfigError> {
        let text = text.trim_start_matches('\u{feff}');
        let fault = |span, cause: &str| ConfigError::with_advice(name, text, span, cause);
        let located = |error: toml::de::Error| fault(error.span(), error.message());
        // Merging before deserializing keeps the user's spans, and so their line numbers.
        let mut table = DeTable::parse(text).map_err(located)?;
        let defaults = DeTable::parse(DEFAULTS).map_err(located)?;
        left_out::check(table.get_ref(), defaults.get_ref())
            .map_err(|(span, cause)| ConfigError::at(name, text, Some(span), cause))?;
        fill_in(table.get_mut(), defaults.into_inner());
        let settings = Settings::deserialize(toml::Deserializer::from(table)).map_err(located)?;
        settings
            .check_games()
            .map_err(|(span, cause)| fault(Some(span), &cause))?;
        Ok(Self(settings))
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::from_toml("").expect("the compiled-in defaults are valid")
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err("it is over 1 MiB, too large for a configuration file".to_owned());
    }
    let text = String::from_utf8(bytes).ok();
    text.filter(|text| !text.contains('\0'))
        .ok_or_else(|| "it is not UTF-8 text; save it again with the UTF-8 encoding".to_owned())
}

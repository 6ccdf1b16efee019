//! The server's settings: a TOML file laid over `config/default.toml`.

mod advice;
mod games;
mod home;
mod store_url;
#[cfg(test)]
mod tests;
mod values;

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use advice::advice;
use games::{GameName, GameSections};
pub(crate) use home::expand_home;
pub(crate) use store_url::{StoreUrl, hide_password};
pub(crate) use values::{
    Address, AddressOrOff, Count, Data, FileSize, HostKey, PublicUrl, ServerName, Wait,
};

use crate::game::LARGEST_PILE;

const DEFAULTS: &str = include_str!("../../config/default.toml");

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
    /// Never from a file, which gets shared.
    #[serde(skip)]
    pub(crate) host_key: Option<HostKey>,
    /// Whether a teacher has started the server for a lesson, with `--open` or a double click.
    #[serde(skip)]
    pub(crate) opens_page: bool,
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
#[serde(deny_unknown_fields, expecting = "a [store] section")]
pub(crate) struct StoreSettings {
    /// Unset means the platform's data folder.
    pub(crate) path: Option<Data>,
    pub(crate) max_size: FileSize,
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [scoreboard] section")]
pub(crate) struct ScoreboardSettings {
    /// Unset means that this server's scoreboard is its own.
    pub(crate) url: Option<StoreUrl>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [web] section")]
pub(crate) struct WebSettings {
    pub(crate) listen: AddressOrOff,
    pub(crate) public_url: Option<PublicUrl>,
    /// Empty lets every host name in.
    pub(crate) allowed_hosts: Vec<String>,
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
    fn new(file: &str, text: &str, span: Option<Range<usize>>, cause: &str) -> Self {
        let cause = hide_password(cause);
        let before = span.and_then(|span| text.get(..span.start));
        Self {
            place: match before {
                Some(before) => format!("{file}, line {}", before.split('\n').count()),
                None => file.to_owned(),
            },
            cause: match before.and_then(|before| advice(text, before.len())) {
                Some(advice) => format!("{cause}. {advice}"),
                None => cause,
            },
        }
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
        let fault = |span, cause: &str| ConfigError::new(name, text, span, cause);
        let located = |error: toml::de::Error| fault(error.span(), error.message());
        // Merging before deserializing keeps the user's spans, and so their line numbers.
        let mut table = DeTable::parse(text).map_err(located)?;
        let defaults = DeTable::parse(DEFAULTS).map_err(located)?;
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

/// Adds each default that `table` lacks, section by section.
fn fill_in<'a>(table: &mut DeTable<'a>, defaults: DeTable<'a>) {
    for (key, default) in defaults {
        match table.get_mut(&key) {
            None => drop(table.insert(key, default)),
            Some(given) => {
                if let (DeValue::Table(given), DeValue::Table(default)) =
                    (given.get_mut(), default.into_inner())
                {
                    fill_in(given, default);
                }
            }
        }
    }
}

//! The settings of the `classroom` feature's data file and web port.

use std::fmt;
use std::net::SocketAddr;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::str::FromStr;

use axum::http::Uri;
use serde::Deserialize;

use super::home::expand_home;
use super::values::{Address, deserialize_from_str};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [store] section")]
pub(crate) struct StoreSettings {
    /// Unset means the platform's data folder.
    pub(crate) path: Option<Data>,
    pub(crate) max_size: FileSize,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [web] section")]
pub(crate) struct WebSettings {
    pub(crate) listen: AddressOrOff,
    pub(crate) public_url: Option<PublicUrl>,
    pub(crate) terminal_address: Option<TerminalAddress>,
    /// The public host names that browsers may use, besides that of `public_url`.
    pub(crate) allowed_hosts: Vec<String>,
    /// The owner's key. It never comes from a file, since files get shared.
    #[serde(skip)]
    pub(crate) host_key: Option<HostKey>,
    /// Whether to keep the owner's key out of what the server prints.
    #[serde(skip)]
    pub(crate) hides_key: bool,
    /// Whether a teacher has started the server for a lesson, with `--open` or a double click.
    #[serde(skip)]
    pub(crate) opens_page: bool,
}

deserialize_from_str!(AddressOrOff, Data, FileSize, PublicUrl, TerminalAddress);

/// An address to listen on, or `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AddressOrOff(pub(crate) Option<SocketAddr>);

impl FromStr for AddressOrOff {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(Address(address)) => Ok(Self(Some(address))),
            Err(_) if text.trim().eq_ignore_ascii_case("off") => Ok(Self(None)),
            Err(_) => Err("expected an address and a port, such as 127.0.0.1:8023, or off"),
        }
    }
}

/// Where browsers find the server, when that is not where it listens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PublicUrl {
    /// As a browser sends it: in lower case, and with no default port.
    pub(crate) origin: String,
    /// Begins and ends with a slash.
    pub(crate) path: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str =
            "expected a web address of up to 200 characters, such as https://nim.example.org/";
        let url: Uri = text.trim().parse().or(Err(EXPECTED))?;
        let (scheme, default_port) = match url.scheme_str() {
            Some(scheme @ "http") => (scheme, ":80"),
            Some(scheme @ "https") => (scheme, ":443"),
            _ => return Err(EXPECTED),
        };
        let host = url
            .authority()
            .ok_or(EXPECTED)?
            .as_str()
            .to_ascii_lowercase();
        if text.len() > 200 || text.contains(['?', '#']) || host.contains('@') {
            return Err(EXPECTED);
        }
        Ok(Self {
            origin: format!(
                "{scheme}://{}",
                host.strip_suffix(default_port).unwrap_or(&host)
            ),
            path: format!("{}/", url.path().trim_end_matches('/')),
        })
    }
}

/// Where `nc` and telnet find the server, when that is not where it listens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TerminalAddress {
    /// As it is typed after `nc`, so an IPv6 address has no brackets.
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl FromStr for TerminalAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str =
            "expected a host of up to 200 characters and a port, such as nim.example.org:2323";
        let text = text.trim();
        let (host, port) = text.rsplit_once(':').ok_or(EXPECTED)?;
        let port = port.parse::<NonZeroU16>().or(Err(EXPECTED))?.get();
        // Pupils copy it into a shell, so it must be one plain word.
        let is_name = host.len() <= 200
            && host.starts_with(|c: char| c.is_ascii_alphanumeric())
            && host
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        let host = match text.parse::<SocketAddr>() {
            Ok(address) => address.ip().to_string(),
            Err(_) if is_name => host.to_owned(),
            Err(_) => return Err(EXPECTED),
        };
        Ok(Self { host, port })
    }
}

/// The secret that opens the teacher's page.
#[derive(Clone)]
pub(crate) struct HostKey(pub(crate) String);

impl FromStr for HostKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if (16..=200).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Ok(Self(text.to_owned()));
        }
        Err(
            "expected 16 to 200 ASCII letters, digits or punctuation, with no spaces. Make a key \
             with `openssl rand -hex 16`; or leave out --host-key and LASTSTICK_HOST_KEY, and see \
             the server's own with `laststick key`",
        )
    }
}

impl fmt::Debug for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HostKey(..)")
    }
}

/// Where results are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Data {
    File(PathBuf),
    Memory,
}

impl FromStr for Data {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            "" => Err("expected the name of a file, or none"),
            word if word.eq_ignore_ascii_case("none") => Ok(Self::Memory),
            // In double quotes, TOML reads the `\t` of `D:\teaching` as a tab.
            _ if text.contains(char::is_control) => Err(
                "the name of a file cannot hold a tab, a line break or another control character",
            ),
            _ => expand_home(text.into()).map(Self::File),
        }
    }
}

/// A number of bytes that a data file can be kept within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileSize(pub(crate) u64);

impl FromStr for FileSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SMALLEST: u64 = 100_000;
        match text.trim().parse() {
            Ok(bytesize::ByteSize(bytes @ SMALLEST..)) => Ok(Self(bytes)),
            _ => Err("expected a size of at least 100kB with its unit, such as 500MB or 2GB"),
        }
    }
}

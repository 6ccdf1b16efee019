//! Values that are checked alike in the file, in a flag and in the environment.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::Uri;
use serde::{Deserialize, Deserializer, de};

use super::{StoreUrl, expand_home};

/// Lets serde use a type's `FromStr`, so that its error gets the value's line.
macro_rules! deserialize_from_str {
    ($($name:ty),+) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )+};
}

deserialize_from_str!(
    Address,
    AddressOrOff,
    Data,
    FileSize,
    PublicUrl,
    ServerName,
    StoreUrl,
    Wait
);

/// An address to listen on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Address(pub(crate) SocketAddr);

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let parsed = match text.strip_prefix("localhost:") {
            Some(port) => port
                .parse()
                .ok()
                .map(|port| (Ipv4Addr::LOCALHOST, port).into()),
            None => text.parse().ok(),
        };
        parsed
            .map(Self)
            .ok_or("expected an address and a port, such as 127.0.0.1:2323 or [::1]:2323")
    }
}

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

/// Another server's address, in whatever form players need. It is shown to them, and never used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ServerName(pub(crate) Arc<str>);

impl FromStr for ServerName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if (1..=200).contains(&text.len()) && !text.contains(char::is_control) {
            return Ok(Self(text.into()));
        }
        Err("expected an address on one line of up to 200 bytes, such as nim.example.org:2324")
    }
}

/// The secret that opens the teacher's page.
#[derive(Clone)]
pub(crate) struct HostKey(pub(crate) String);

impl FromStr for HostKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if (1..=200).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Ok(Self(text.to_owned()));
        }
        Err("expected 1 to 200 ASCII letters, digits or punctuation, with no spaces")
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

/// A length of time: more than nothing, and short enough to add to any clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wait(pub(crate) Duration);

impl FromStr for Wait {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);
        match humantime::parse_duration(text.trim()) {
            Ok(wait) if wait.is_zero() || wait > YEAR => {
                Err("a duration must be more than zero and at most 365 days")
            }
            Ok(wait) => Ok(Self(wait)),
            Err(_) => Err("expected a duration with its unit, such as 500ms, 30s or 10m"),
        }
    }
}

/// A whole number from 1 to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count<const MOST: u32 = 1_000_000_000>(pub(crate) u32);

impl<const MOST: u32> Count<MOST> {
    pub(crate) fn get(self) -> usize {
        self.0 as usize
    }

    fn checked(number: i64) -> Option<Self> {
        let number = u32::try_from(number).ok()?;
        (1..=MOST).contains(&number).then_some(Self(number))
    }
}

impl<const MOST: u32> FromStr for Count<MOST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = text.trim().parse().ok().and_then(Self::checked);
        count.ok_or_else(|| format!("expected a whole number from 1 to {MOST}"))
    }
}

impl<'de, const MOST: u32> Deserialize<'de> for Count<MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<const MOST: u32>;

        impl<const MOST: u32> de::Visitor<'_> for Visitor<MOST> {
            type Value = Count<MOST>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a whole number from 1 to {MOST}")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
                Count::checked(number)
                    .ok_or_else(|| E::invalid_value(de::Unexpected::Signed(number), &self))
            }
        }

        deserializer.deserialize_i64(Visitor)
    }
}

//! Values that are checked alike in the file, in a flag and in the environment.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

/// Lets serde use a type's `FromStr`, so that its error gets the value's line.
macro_rules! deserialize_from_str {
    ($($name:ty),+) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

#[cfg(any(feature = "classroom", feature = "cluster"))]
pub(super) use deserialize_from_str;

deserialize_from_str!(Address, ServerName, Wait);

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

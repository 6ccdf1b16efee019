//! The settings of the `cluster` feature.

use std::fmt;
use std::str::FromStr;

use redis::ConnectionInfo;
use serde::Deserialize;

use super::values::deserialize_from_str;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [scoreboard] section")]
pub(crate) struct ScoreboardSettings {
    /// Unset means that this server's scoreboard is its own.
    pub(crate) url: Option<StoreUrl>,
}

deserialize_from_str!(StoreUrl);

/// The address of a Valkey or Redis, whose password must never be shown. Both `Display`
/// and `Debug` give only the host and the port.
#[derive(Clone)]
pub(crate) struct StoreUrl(ConnectionInfo);

impl StoreUrl {
    pub(crate) fn connection_info(&self) -> ConnectionInfo {
        self.0.clone()
    }
}

impl FromStr for StoreUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if let Some(("rediss" | "valkeys", _)) = text.split_once("://") {
            return Err(
                "laststick has no TLS to the store; use redis:// on a private network or through a tunnel",
            );
        }
        // With one of these in a password, a part of it would be taken for the host, and logged.
        let login = text
            .split_once("://")
            .and_then(|(_, rest)| rest.rsplit_once('@'));
        if login.is_some_and(|(login, _)| login.contains(['/', '?', '#'])) {
            return Err("in a password, write / as %2F, ? as %3F and # as %23");
        }
        // The library's own error is dropped, in case it quotes the text.
        text.parse()
            .map(Self)
            .or(Err("expected a URL such as redis://127.0.0.1:6379"))
    }
}

impl fmt::Display for StoreUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.addr())
    }
}

impl fmt::Debug for StoreUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StoreUrl({self})")
    }
}

#[test]
fn no_form_of_a_url_shows_its_password() {
    for text in [
        "redis://:hunter2@db:6379",
        "redis://ann:hunter2@db:6379/3",
        "redis://:hunter2@x@db:6379",
        "redis://hunter2:1/2@db:6379",
        "rediss://:hunter2@db",
        "redis:/:hunter2@db",
        "ann:hunter2@db",
    ] {
        let shown = format!(
            "{:?} {}",
            text.parse::<StoreUrl>(),
            super::hide_password(text)
        );
        assert!(!shown.contains("hunter2"), "{shown}");
    }
    let url: StoreUrl = " redis://:hunter2@db:6380 ".parse().unwrap();
    assert_eq!(url.to_string(), "db:6380");
}

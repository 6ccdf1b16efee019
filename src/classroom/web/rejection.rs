//! Why a request is turned away for where it came from, worded for whoever can put that right.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::time::Instant;
use tracing::warn;

/// A whole class retries every few seconds, and one line says all that there is to say.
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

/// The most bytes of a header that go into the log.
const LONGEST_QUOTE: usize = 100;

/// The page, the response and the log all give the same sentences, which quote no client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Rejection {
    #[error(
        "This server does not answer to that name. To allow it, start the server with --public-url \
         and the address of its pages, or add the name to web.allowed_hosts."
    )]
    UnknownHost,
    #[error(
        "A proxy drops the port from the Host header. Have it pass the header on whole, or set \
         web.public_url."
    )]
    PortDropped,
    #[error(
        "This page is from another site, or a proxy replaces the Host header. Behind a proxy, set \
         web.public_url."
    )]
    ForeignOrigin,
    #[error(
        "The request for a WebSocket does not arrive whole. A proxy or filter must pass on the \
         Upgrade and Connection headers, over HTTP/1.1."
    )]
    NoUpgrade,
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let status = match self {
            Self::UnknownHost | Self::PortDropped | Self::ForeignOrigin => StatusCode::FORBIDDEN,
            Self::NoUpgrade => StatusCode::BAD_REQUEST,
        };
        (status, format!("{self}\n")).into_response()
    }
}

/// Warns of each kind of rejection at most once in [`WARNING_INTERVAL`].
#[derive(Debug, Default)]
pub(super) struct RejectionLog {
    next_warning: Mutex<HashMap<Rejection, Instant>>,
}

impl RejectionLog {
    pub(super) fn record(&self, rejection: Rejection, headers: &HeaderMap) {
        if self.take_turn(rejection) {
            let host = quote(headers, header::HOST);
            let origin = quote(headers, header::ORIGIN);
            warn!(host, origin, "refused a browser: {rejection}");
        }
    }

    fn take_turn(&self, rejection: Rejection) -> bool {
        let now = Instant::now();
        let next_warning = self.next_warning.lock();
        let mut next_warning = next_warning.unwrap_or_else(PoisonError::into_inner);
        let is_due = next_warning.get(&rejection).is_none_or(|&due| due <= now);
        if is_due {
            next_warning.insert(rejection, now + WARNING_INTERVAL);
        }
        is_due
    }
}

/// The start of a header as printable ASCII, which can neither forge a line nor steer a terminal.
fn quote(headers: &HeaderMap, name: HeaderName) -> Option<String> {
    let bytes = headers.get(name)?.as_bytes();
    let start = bytes.get(..LONGEST_QUOTE).unwrap_or(bytes);
    Some(start.escape_ascii().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn each_kind_has_its_own_turn_once_in_an_interval() {
        let log = RejectionLog::default();
        assert!(log.take_turn(Rejection::NoUpgrade));
        assert!(!log.take_turn(Rejection::NoUpgrade));
        assert!(log.take_turn(Rejection::PortDropped));
        tokio::time::advance(WARNING_INTERVAL).await;
        assert!(log.take_turn(Rejection::NoUpgrade));
    }
}

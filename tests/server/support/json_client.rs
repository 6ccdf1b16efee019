//! The client's side of the JSON protocol (docs/json.md), for the tests and the benchmark.
//!
//! It does no I/O, because its users wait in different ways: most tests block on one socket, the
//! network tests read on a thread, and the benchmark drives thousands of sockets with tokio. The
//! benchmark includes this file with `#[path]`, so it must not import the other helpers.

use serde_json::Value;

/// The line that switches a TCP connection from text to JSON.
pub(crate) const SWITCH_TO_JSON: &str = "json";

/// Turns the lines that one connection receives into events, and the events into replies.
#[derive(Default)]
pub(crate) struct JsonClient {
    /// Whether lines may still be the text greeting, which precedes the first event over TCP.
    is_in_greeting: bool,
    /// The events of a reply whose prompt has not arrived yet.
    pending: Vec<Value>,
}

impl JsonClient {
    /// A client for a TCP connection whose text greeting is still unread. The default client
    /// requires every line to be an event.
    pub(crate) fn before_greeting() -> Self {
        Self {
            is_in_greeting: true,
            ..Self::default()
        }
    }

    /// The event on a line or in a WebSocket message, or `None` for a line of the greeting.
    pub(crate) fn decode(&mut self, line: &str) -> serde_json::Result<Option<Value>> {
        self.is_in_greeting &= !line.starts_with('{');
        (!self.is_in_greeting).then(|| line.parse()).transpose()
    }

    /// Adds a line to the reply in progress. Once that is complete, returns its events and the
    /// `prompt` or `bye` that has ended it.
    pub(crate) fn receive(
        &mut self,
        line: &str,
    ) -> serde_json::Result<Option<(Vec<Value>, Value)>> {
        let Some(event) = self.decode(line)? else {
            return Ok(None);
        };
        if event["event"] == "prompt" || event["event"] == "bye" {
            return Ok(Some((std::mem::take(&mut self.pending), event)));
        }
        self.pending.push(event);
        Ok(None)
    }
}

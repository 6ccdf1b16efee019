//! How one connection's events become bytes.

use std::mem;

use super::turns::Turns;
use super::{Event, Outbox, json, text};

/// This holds the reply to a usual move, so that it takes one allocation.
const USUAL_REPLY: usize = 256;

/// Whether the server is answering a line or speaking of its own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Asked,
    Unasked,
}

/// One connection's way of showing events: text, until [`Event::Hello`] makes it JSON for good.
///
/// A connection keeps one view for its whole life, and sends every event through a
/// [`reply`](Self::reply) of that view, in the order in which the player is to see them.
#[derive(Debug, Default)]
pub(crate) struct View {
    json: Option<Turns>,
}

/// The bytes of one write. Each event is worded as it is sent, and [`finish`](Self::finish) gives
/// the result.
#[derive(Debug)]
pub(crate) struct Reply<'v> {
    view: &'v mut View,
    cause: Cause,
    /// The reply is built here while the view is text.
    text: String,
    /// The reply is built here once the view is JSON, since `serde_json` writes only bytes.
    json: Vec<u8>,
}

impl View {
    /// The view of a connection that speaks JSON from the start.
    pub(crate) fn json() -> Self {
        Self {
            json: Some(Turns::default()),
        }
    }

    /// Starts a reply. On a terminal, an unasked one first leaves the line of the waiting prompt.
    pub(crate) fn reply(&mut self, cause: Cause) -> Reply<'_> {
        let mut text = String::new();
        let mut json = Vec::new();
        if self.json.is_some() {
            json = Vec::with_capacity(USUAL_REPLY);
        } else {
            text = String::with_capacity(USUAL_REPLY);
            if cause == Cause::Unasked {
                text.push_str("\r\n");
            }
        }
        Reply {
            view: self,
            cause,
            text,
            json,
        }
    }
}

impl Reply<'_> {
    pub(crate) fn finish(self) -> Vec<u8> {
        match self.view.json {
            Some(_) => self.json,
            None => self.text.into_bytes(),
        }
    }

    /// Ends the line of the text prompt, so that the first object has a line to itself.
    fn switch_to_json(&mut self) {
        self.text.push_str("\r\n");
        self.json = mem::take(&mut self.text).into_bytes();
        *self.view = View::json();
    }
}

impl Outbox for Reply<'_> {
    fn send(&mut self, event: Event) {
        if matches!(event, Event::Hello) && self.view.json.is_none() {
            self.switch_to_json();
        }
        // The results are ignored because writing to memory cannot fail.
        match &mut self.view.json {
            None => _ = text::write(&event, &mut self.text),
            Some(turns) => {
                if turns.admit(&event, self.cause) {
                    _ = json::write(&event, turns.current(), &mut self.json);
                }
            }
        }
    }
}

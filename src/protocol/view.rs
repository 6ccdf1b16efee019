//! How one connection's events become bytes.

use std::fmt::Write;

use super::json::Turns;
use super::{Event, Outbox, text};

/// Whether the server is answering a line or speaking of its own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Asked,
    Unasked,
}

/// One connection's way of showing events: text, until [`Event::Hello`] makes it JSON.
#[derive(Debug, Default)]
pub(crate) struct View {
    json: Option<Turns>,
}

/// The events of one write, worded as they arrive.
#[derive(Debug)]
pub(crate) struct Reply<'v> {
    view: &'v mut View,
    cause: Cause,
    text: String,
}

impl View {
    /// For a connection that never speaks text.
    pub(crate) fn json() -> Self {
        Self {
            json: Some(Turns::default()),
        }
    }

    pub(crate) fn reply(&mut self, cause: Cause) -> Reply<'_> {
        let mut text = String::with_capacity(256);
        if cause == Cause::Unasked && self.json.is_none() {
            text.push_str("\r\n");
        }
        Reply {
            view: self,
            cause,
            text,
        }
    }
}

impl Reply<'_> {
    pub(crate) fn finish(self) -> Vec<u8> {
        self.text.into_bytes()
    }
}

impl Outbox for Reply<'_> {
    fn send(&mut self, event: Event) {
        if matches!(event, Event::Hello) && self.view.json.is_none() {
            self.view.json = Some(Turns::default());
            self.text.push_str("\r\n");
        }
        // Writing to a String cannot fail.
        let _ = match &mut self.view.json {
            None => text::write(&event, &mut self.text),
            Some(turns) => match turns.render(&event, self.cause == Cause::Asked) {
                Some(object) => write!(self.text, "{object}\r\n"),
                None => Ok(()),
            },
        };
    }
}

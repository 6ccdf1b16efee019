//! How one connection's events become bytes.

use super::{Event, Outbox, text};

/// Whether the server is answering a line or speaking of its own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Asked,
    Unasked,
}

/// One connection's way of showing events.
#[derive(Debug, Default)]
pub(crate) struct View {}

/// The events of one write, worded as they arrive.
#[derive(Debug)]
pub(crate) struct Reply {
    text: String,
}

impl View {
    pub(crate) fn reply(&mut self, cause: Cause) -> Reply {
        let mut text = String::with_capacity(256);
        if cause == Cause::Unasked {
            text.push_str("\r\n");
        }
        Reply { text }
    }
}

impl Reply {
    pub(crate) fn finish(self) -> Vec<u8> {
        self.text.into_bytes()
    }
}

impl Outbox for Reply {
    fn send(&mut self, event: Event) {
        text::write(&event, &mut self.text);
    }
}

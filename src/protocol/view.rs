//! From messages to the bytes of one write.

use std::fmt;

use super::turns::Turns;
use super::{Actor, Cause, Event, Message, Prompt, PromptHeader, Role, json, text};

/// Enough for the reply to a usual move, so that rendering it allocates once.
const USUAL_REPLY: usize = 256;

/// One connection's output format: text, until a message switches it to JSON for good.
///
/// Every message for the connection must go through its one view, in order, because the view
/// numbers the prompts.
#[derive(Debug, Default)]
pub(crate) struct View {
    /// `None` while the format is text.
    json: Option<Turns>,
}

impl View {
    /// The view of a connection that speaks JSON from the start.
    pub(crate) fn json() -> Self {
        Self {
            json: Some(Turns::default()),
        }
    }

    /// Renders a whole reply into one buffer. The caller sends it with one write, which costs one
    /// system call and usually one packet, and never shows a player a pile without its prompt.
    pub(crate) fn render(&mut self, cause: Cause, messages: &[impl Message]) -> Vec<u8> {
        // Errors are ignored below because writing to memory cannot fail.
        let mut text = String::with_capacity(USUAL_REPLY);
        let mut messages = messages.iter().peekable();
        if self.json.is_none() {
            // A terminal's cursor is still on the line of the last prompt, unless the player has
            // just pressed Enter.
            if cause == Cause::Unasked {
                text.push_str("\r\n");
            }
            while let Some(message) = messages.next_if(|it| it.role() != Role::SwitchToJson) {
                let _ = message.write_text(&mut text);
            }
            if messages.peek().is_some() {
                // A program has read the text prompt, and needs the first object on a new line.
                text.push_str("\r\n");
                self.json = Some(Turns::default());
            }
        }

        let mut bytes = text.into_bytes();
        if let Some(turns) = &mut self.json {
            for message in messages {
                if turns.admit(message.role(), cause) {
                    let _ = message.write_json(turns.header(cause), &mut bytes);
                }
            }
        }
        bytes
    }
}

impl Message for Event {
    fn write_text(&self, out: &mut String) -> fmt::Result {
        text::write(self, out)
    }

    fn write_json(&self, header: PromptHeader, out: &mut Vec<u8>) -> serde_json::Result<()> {
        json::write(self, header, out)
    }

    fn role(&self) -> Role {
        let prompt = |kind, number| Role::Prompt { kind, number };
        match self {
            Self::Hello => Role::SwitchToJson,
            Self::Moved { by: Actor::You, .. } => Role::OwnMove,
            Self::Started { .. } | Self::Moved { .. } | Self::Over { .. } => Role::Progress,
            Self::Refused { refusal, .. } => Role::Refusal(refusal.into()),
            Self::Bye(farewell) if farewell.is_rejection() => Role::Refusal(farewell.code()),
            Self::Prompt(Prompt::Start) => prompt("start", 0),
            Self::Prompt(Prompt::First { .. }) => prompt("first", 0),
            Self::Prompt(Prompt::Move { .. }) => prompt("move", 0),
            Self::Prompt(Prompt::Quiz { number, .. }) => prompt("quiz", *number),
            Self::Prompt(Prompt::Wait(wait)) => prompt(wait.code, 0),
            Self::Review(review) if review.is_long() => Role::Costly,
            _ => Role::Information,
        }
    }
}

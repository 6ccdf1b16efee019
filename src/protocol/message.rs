//! What a connection needs from anything that it sends.

use std::fmt;

use super::PromptHeader;

/// Something to tell a player, with a wording for terminals and one for programs. The session's
/// [`Event`](super::Event) is a message, and an extension can define more.
pub(crate) trait Message {
    /// Appends the message as a terminal shows it. Lines end in CR LF, and a prompt has no line end.
    fn write_text(&self, out: &mut String) -> fmt::Result;

    /// Appends the message as one line of JSON, or appends nothing if it is for terminals only.
    /// Only a prompt uses `header`.
    fn write_json(&self, header: PromptHeader, out: &mut Vec<u8>) -> serde_json::Result<()>;

    fn role(&self) -> Role;
}

/// What a [`Message`] means for the connection's format, its numbering of prompts and the metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// This message and all later ones are written as JSON.
    SwitchToJson,
    /// The player has made a move.
    OwnMove,
    /// Something else has changed what the player faces, so the next prompt is a new question.
    Progress,
    /// A line or a whole connection was refused, with this code.
    Refusal(&'static str),
    /// A prompt. Two in a row that are equal in both fields ask the same question.
    Prompt {
        kind: &'static str,
        number: u8,
    },
    Information,
    /// Information that takes far longer to word than a move does, such as the review of a long game.
    Costly,
}

/// Whether the server is answering a line or interrupting a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Asked,
    Unasked,
}

//! Numbering the prompts of a JSON connection, so that a bot can answer each question once.

use serde::Serialize;

use super::{Cause, Role};

/// The fields of a JSON prompt that depend on the connection, and not on the question.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PromptHeader {
    turn: u64,
    /// Whether the prompt answers no line. A client counts the others to match replies to requests.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    unasked: bool,
}

/// The number of the question that a connection was last asked.
///
/// The number rises when a prompt asks something new. It stays the same when a prompt only repeats
/// the last one, as it does after a refusal. Every message must pass through [`Turns::admit`].
#[derive(Debug, Default)]
pub(super) struct Turns {
    turn: u64,
    /// What the last prompt asked, unless the game has moved on since.
    asked: Option<Role>,
}

impl Turns {
    pub(super) fn header(&self, cause: Cause) -> PromptHeader {
        PromptHeader {
            turn: self.turn,
            unasked: cause == Cause::Unasked,
        }
    }

    /// Takes note of a message, and returns whether to send it. Everything is sent, except a prompt
    /// that repeats the last one without answering a line.
    pub(super) fn admit(&mut self, role: Role, cause: Cause) -> bool {
        match role {
            Role::OwnMove | Role::Progress => {
                self.asked = None;
                true
            }
            Role::Prompt { .. } => {
                let is_new = self.asked.replace(role) != Some(role);
                self.turn += u64::from(is_new);
                is_new || cause == Cause::Asked
            }
            Role::SwitchToJson | Role::Refusal(_) | Role::Information | Role::Costly => true,
        }
    }
}

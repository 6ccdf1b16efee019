//! The ways in which a connection ends.

use serde::Serialize;

use super::{Cause, Event, Notice};

/// Why a connection ends. A variant's name, in snake case, is the `reason` of `bye` in JSON.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames, Serialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Farewell {
    Quit,
    /// The player pressed Ctrl-C.
    Interrupted,
    EndOfInput,
    Idle,
    /// The client sent too much without ending a line.
    Flood,
    Shutdown,
    ServerFull,
    AddressFull,
    /// The client spoke another protocol, such as HTTP, to the port for terminals.
    WrongDoor,
    /// The player has rejoined on another connection.
    Replaced,
    /// The client gave too many wrong rejoin codes.
    TooManyTries,
    /// The teacher has taken the player out of the class.
    Removed,
}

impl Farewell {
    /// A connection's last events. The score, if it is owed one, comes just before the end.
    pub(crate) fn events(self, score: Option<Event>) -> impl Iterator<Item = Event> {
        let notice = self
            .explanation()
            .map(|_| Event::Notice(Notice::Leaving(self)));
        notice.into_iter().chain(score).chain([Event::Bye(self)])
    }

    /// Only `quit` is a line to be answered. Every other farewell interrupts a prompt.
    pub(crate) fn cause(self) -> Cause {
        if self == Self::Quit {
            Cause::Asked
        } else {
            Cause::Unasked
        }
    }

    /// What to tell a player who did not choose to leave.
    pub(crate) fn explanation(self) -> Option<&'static str> {
        Some(match self {
            Self::Quit | Self::Interrupted | Self::EndOfInput => return None,
            Self::Idle => "You have been quiet for a long time, so I am saying goodbye.",
            Self::Flood => "That was too much input with no end of line, so I am saying goodbye.",
            Self::Shutdown => "The server is shutting down. Thanks for playing!",
            Self::ServerFull => "Sorry, the server is full. Please try again in a moment.",
            Self::AddressFull => "Sorry, the server is full for your address. Please try later.",
            Self::Replaced => {
                "You have rejoined from somewhere else, so this connection is closing."
            }
            Self::TooManyTries => "That was too many wrong codes. Ask your teacher for a new one.",
            Self::Removed => "The teacher has taken you out of the class.",
            Self::WrongDoor => "This port is for playing Nim in plain text, with nc or telnet.",
        })
    }
}

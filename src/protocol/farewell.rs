//! The ways in which a connection ends.

use super::{Cause, Event, Notice};

/// Why a connection ends. A variant's name, in snake case, is the `reason` of `bye` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::EnumIter))]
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
    /// The client spoke another protocol, such as SSH, to the port for terminals.
    #[strum(serialize = "wrong_door")]
    WrongProtocol,
    /// An extension has ended the connection, for a reason of its own.
    #[strum(disabled)]
    Dismissed(&'static Dismissal),
}

/// An extension's reason to end a connection.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Dismissal {
    /// The `reason` of `bye` in JSON.
    pub(crate) code: &'static str,
    pub(crate) explanation: &'static str,
}

impl Farewell {
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Dismissed(dismissal) => dismissal.code,
            built_in => built_in.into(),
        }
    }

    /// Whether the client never got to play, and so is owed no score.
    pub(crate) fn is_rejection(self) -> bool {
        matches!(
            self,
            Self::ServerFull | Self::AddressFull | Self::WrongProtocol
        )
    }

    /// A connection's last events: the explanation if there is one, the `score`, and the end.
    pub(crate) fn events(self, score: Option<Event>) -> impl Iterator<Item = Event> {
        let notice = self
            .explanation()
            .map(|explanation| Event::Notice(Notice::Leaving { explanation }));
        let score = score.filter(|_| !self.is_rejection());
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
    fn explanation(self) -> Option<&'static str> {
        Some(match self {
            Self::Quit | Self::Interrupted | Self::EndOfInput => return None,
            Self::Idle => "You have been quiet for a long time, so I am saying goodbye.",
            Self::Flood => "That was too much input with no end of line, so I am saying goodbye.",
            Self::Shutdown => "The server is shutting down. Thanks for playing!",
            Self::ServerFull => "Sorry, the server is full. Please try again in a moment.",
            Self::AddressFull => "Sorry, the server is full for your address. Please try later.",
            Self::WrongProtocol => "This port is for playing Nim in plain text, with nc or telnet.",
            Self::Dismissed(dismissal) => dismissal.explanation,
        })
    }
}

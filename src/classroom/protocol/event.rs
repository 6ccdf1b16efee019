//! Everything that a class can tell a player.

use std::fmt::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use super::notice::{ClassNotice, seen_as};
use super::refusal::ClassRefusal;
use crate::game::Game;
use crate::protocol::json::{self, SessionEvent};
use crate::protocol::{Event, Message, PromptHeader, Role, text};

/// One thing to tell one player of a class.
#[derive(Clone, Debug)]
pub(crate) enum ClassEvent {
    /// Something that the plain game says too, such as a move or a prompt.
    Session(Event),
    Joined(Welcome),
    Notice(ClassNotice),
    Refused(ClassRefusal),
}

/// The greeting for a player who has taken a name or rejoined.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Welcome {
    pub(crate) name: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) alias: Option<Arc<str>>,
    /// The rejoin code, which is sent only when it has just been issued.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) code: Option<String>,
}

/// The JSON objects that only a class sends.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum ClassJson<'a> {
    Joined {
        #[serde(flatten)]
        welcome: &'a Welcome,
        message: String,
    },
    Text {
        message: String,
        #[serde(flatten)]
        notice: &'a ClassNotice,
    },
}

/// What a class can have a player wait for.
pub(crate) mod waiting {
    use crate::protocol::{Prompt, Wait};

    pub(crate) const FOR_PAIRING: Prompt = Prompt::Wait(&Wait {
        code: "pairing",
        text: "Waiting for a match (cancel to stop): ",
        is_between_games: true,
    });
    pub(crate) const FOR_OPPONENT: Prompt = Prompt::Wait(&Wait {
        code: "opponent",
        text: "Waiting for your opponent: ",
        is_between_games: false,
    });
    pub(crate) const PAUSED: Prompt = Prompt::Wait(&Wait {
        code: "paused",
        text: "Paused by the teacher: ",
        is_between_games: false,
    });
}

/// Why a class can end a connection.
pub(crate) mod dismissed {
    use crate::protocol::{Dismissal, Farewell};

    pub(crate) const REPLACED: Farewell = Farewell::Dismissed(&Dismissal {
        code: "replaced",
        explanation: "You have rejoined from somewhere else, so this connection is closing.",
    });
    pub(crate) const TOO_MANY_TRIES: Farewell = Farewell::Dismissed(&Dismissal {
        code: "too_many_tries",
        explanation: "That was too many wrong codes. Ask your teacher for a new one.",
    });
    pub(crate) const REMOVED: Farewell = Farewell::Dismissed(&Dismissal {
        code: "removed",
        explanation: "The teacher has taken you out of the class.",
    });
}

impl ClassEvent {
    /// Refuses a line, in the terms of the game that is waiting for this player, if one is.
    pub(crate) fn refused(refusal: ClassRefusal, game: Option<&Game>) -> Self {
        match refusal {
            ClassRefusal::Session(refusal) => Event::refused(refusal, game).into(),
            own => Self::Refused(own),
        }
    }
}

impl From<Event> for ClassEvent {
    fn from(event: Event) -> Self {
        Self::Session(event)
    }
}

impl Message for ClassEvent {
    fn write_text(&self, out: &mut String) -> fmt::Result {
        match self {
            Self::Session(event) => event.write_text(out),
            Self::Joined(welcome) => text::prose(&welcome.message(), out),
            Self::Notice(notice) => text::prose(&notice.message(), out),
            Self::Refused(refusal) => write!(out, "{refusal}\r\n"),
        }
    }

    fn write_json(&self, header: PromptHeader, out: &mut Vec<u8>) -> serde_json::Result<()> {
        match self {
            Self::Session(event) => event.write_json(header, out),
            Self::Joined(welcome) => {
                let message = welcome.message();
                json::write_line(&ClassJson::Joined { welcome, message }, out)
            }
            Self::Notice(notice) => {
                let message = notice.message();
                json::write_notice(&ClassJson::Text { message, notice }, out)
            }
            Self::Refused(refusal) => {
                let error = SessionEvent::Error {
                    code: refusal.code(),
                    message: refusal.to_string(),
                    details: refusal.details(),
                };
                json::write_line(&error, out)
            }
        }
    }

    fn role(&self) -> Role {
        match self {
            Self::Session(event) => event.role(),
            Self::Joined(_) => Role::Progress,
            Self::Notice(ClassNotice::Tasks { tasks, .. }) if tasks.len() > 40 => Role::Costly,
            Self::Notice(_) => Role::Information,
            Self::Refused(refusal) => Role::Refusal(refusal.code()),
        }
    }
}

impl Welcome {
    fn message(&self) -> String {
        let name = &self.name;
        let mut lines = vec![match &self.code {
            Some(code) => format!(
                "Welcome, {name}!\n\
             Your rejoin code is {code}. Write it down, and keep it to yourself.\n\
             If you lose the connection, connect again and type: rejoin {code}"
            ),
            None => format!("Welcome back, {name}!"),
        }];
        lines.extend(self.alias.as_deref().map(seen_as));
        lines.join("\n")
    }
}

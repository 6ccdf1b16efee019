//! Everything that the server can tell a player, before it is put into words.

use super::Refusal;
use crate::game::{Ending, Family, Game, Move, Piles, Take};
use crate::scoreboard::Tally;

/// Where events go: straight into words, or into a list to be delivered.
pub(crate) trait Outbox {
    fn send(&mut self, event: Event);
}

impl Outbox for Vec<Event> {
    fn send(&mut self, event: Event) {
        self.push(event);
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// The piles, shown whenever they have changed and somebody has to act on them.
    Table {
        look: Look,
        piles: Piles,
    },
    /// `piles` are those left afterwards.
    Moved {
        look: Look,
        by: Actor,
        chosen: Move,
        piles: Piles,
    },
    Over {
        look: Look,
        won: bool,
        ending: Ending,
        piles: Piles,
    },
    Score {
        own: Tally,
        all: Tally,
        online: usize,
    },
    Notice(Notice),
    /// `look` is that of the game in hand.
    Refused {
        refusal: Refusal,
        look: Option<Look>,
    },
    Prompt(Prompt),
}

/// Which of the dialogues a game is worded in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Sticks,
    Candies,
}

impl Look {
    pub(crate) fn of(game: &Game) -> Self {
        match game.family() {
            Family::Candies => Self::Candies,
            Family::Sticks | Family::Other => Self::Sticks,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    You,
    Computer,
}

/// What the player is asked.
#[derive(Clone, Debug)]
pub(crate) enum Prompt {
    Start,
    Move { look: Look, piles: Piles },
}

/// Prose.
#[derive(Clone, Debug)]
pub(crate) enum Notice {
    Banner,
    Help,
    StillHere,
    Leaving(Farewell),
}

/// Why a connection ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Farewell {
    Quit,
    Interrupted,
    EndOfInput,
    Idle,
    Flood,
    Shutdown,
    ServerFull,
    AddressFull,
    WrongDoor,
}

impl Farewell {
    /// A connection's last events. The score, if it is owed one, comes just before the end.
    pub(crate) fn events(self, score: Option<Event>) -> impl Iterator<Item = Event> {
        let notice = self
            .explanation()
            .map(|_| Event::Notice(Notice::Leaving(self)));
        notice.into_iter().chain(score)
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
            Self::WrongDoor => "This port is for playing Nim in plain text, with nc or telnet.",
        })
    }
}

impl Event {
    pub(crate) fn table(game: &Game) -> Self {
        Self::Table {
            look: Look::of(game),
            piles: game.piles(),
        }
    }

    /// For a move that has just been played in `game`.
    pub(crate) fn moved(game: &Game, by: Actor, chosen: Move) -> Self {
        Self::Moved {
            look: Look::of(game),
            by,
            chosen,
            piles: game.piles(),
        }
    }
}

/// What a pile of `size` allows, in words: "1 stick", "1 to 3 sticks", "1, 3 or 4 sticks".
pub(crate) fn allowed(take: &Take, size: u32) -> String {
    let mut parts = Vec::new();
    for run in take.runs(size) {
        if run.end() - run.start() >= 2 {
            parts.push(format!("{} to {}", run.start(), run.end()));
        } else {
            parts.extend(run.map(|count| count.to_string()));
        }
    }
    match &parts[..] {
        [only] if only == "1" => "1 stick".to_owned(),
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last} sticks", rest.join(", ")),
        _ => format!("{} sticks", parts.concat()),
    }
}

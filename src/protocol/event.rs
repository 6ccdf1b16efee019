//! Everything that the server can tell a player, before it is put into words.

use std::sync::Arc;
use std::time::Duration;

use super::{ClassNotice, Farewell, Notice, Refusal};
use crate::game::{Ending, Family, Game, Kind, Level, Move, Piles, Record, Side, Take, Variant};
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
    /// From here on, events are JSON.
    Hello,
    Started {
        variant: Arc<Variant>,
        piles: Piles,
        kind: Kind,
        opponent: Opponent,
        /// The two fixed dialogues start without a line of rules.
        announced: bool,
    },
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
    Hint {
        variant: Arc<Variant>,
        piles: Piles,
    },
    /// The moves of `side`.
    Review {
        record: Box<Record>,
        side: Side,
    },
    Score {
        own: Tally,
        all: Tally,
        online: usize,
    },
    /// The code comes only when it has just been issued.
    Joined {
        name: Arc<str>,
        alias: Option<Arc<str>>,
        code: Option<String>,
    },
    Notice(Notice),
    ClassNotice(ClassNotice),
    /// `look` is that of the game that is waiting for this player's move.
    Refused {
        refusal: Refusal,
        look: Option<Look>,
    },
    Prompt(Prompt),
    Bye(Farewell),
}

/// Which of the dialogues a game is worded in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Sticks,
    Candies,
    Rows,
}

impl Look {
    pub(crate) fn of(game: &Game) -> Self {
        match game.family() {
            Family::Candies => Self::Candies,
            _ if game.piles().is_single() => Self::Sticks,
            _ => Self::Rows,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    You,
    Computer,
    Person(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer(Level),
    Person(Arc<str>),
}

/// What the player is asked. A `clock` is the time that is left to answer.
#[derive(Clone, Debug)]
pub(crate) enum Prompt {
    Start,
    First {
        piles: Piles,
        clock: Option<Duration>,
    },
    Move {
        look: Look,
        piles: Piles,
        take: Take,
        clock: Option<Duration>,
    },
    Wait(Waiting),
}

/// What a player who is asked nothing is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Waiting {
    Pairing,
    Opponent,
    Paused,
}

impl Prompt {
    pub(crate) fn is_timed(&self) -> bool {
        matches!(
            self,
            Self::First { clock: Some(_), .. } | Self::Move { clock: Some(_), .. }
        )
    }

    /// For the player whom `game` is waiting for.
    pub(crate) fn in_game(game: &Game, clock: Option<Duration>) -> Self {
        let piles = game.piles();
        if game.is_choosing() {
            return Self::First { piles, clock };
        }
        let take = game.variant().rules().take().clone();
        Self::Move {
            look: Look::of(game),
            piles,
            take,
            clock,
        }
    }
}

impl Event {
    /// For a game that is starting, or that a returning player takes up where it stands.
    pub(crate) fn started(game: &Game, kind: Kind, opponent: Opponent, announced: bool) -> Self {
        let (variant, piles) = (Arc::clone(game.variant()), game.piles());
        Self::Started {
            variant,
            piles,
            kind,
            opponent,
            announced,
        }
    }

    /// A refusal, in the terms of the game that is waiting for this player, if one is.
    pub(crate) fn refused(refusal: Refusal, game: Option<&Game>) -> Self {
        let refusal = match (refusal, game) {
            (Refusal::UnknownCommand { nearest: None }, Some(game)) if game.is_choosing() => {
                Refusal::AnswerNeeded
            }
            (Refusal::UnknownCommand { nearest: None }, Some(game))
                if !game.piles().is_single() =>
            {
                Refusal::pile_needed(game)
            }
            (refusal, _) => refusal,
        };
        let look = game.filter(|game| !game.is_choosing()).map(Look::of);
        Self::Refused { refusal, look }
    }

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

    /// The result, as `side` sees it.
    pub(crate) fn over(record: &Record, side: Side) -> Self {
        Self::Over {
            look: Look::of(&record.game),
            won: record.winner == Some(side),
            ending: record.ending,
            piles: record.game.piles(),
        }
    }
}

//! Everything that the server can tell a player, before it is put into words.

use std::sync::Arc;
use std::time::Duration;

use super::{ClaimReport, Farewell, HintStep, Notice, QuizReport, Refusal};
use crate::game::{
    Ending, Family, Game, Kind, Level, Move, Piles, Quiz, Record, Review, Side, Streak, Take,
    Variant,
};
use crate::scoreboard::Tally;

/// Collects the events of a reply, in a list of events or of an extension's own messages.
pub(crate) trait Outbox {
    fn send(&mut self, event: Event);
}

impl<M: From<Event>> Outbox for Vec<M> {
    fn send(&mut self, event: Event) {
        self.push(event.into());
    }
}

/// One thing to tell one player.
///
/// An event carries all that is needed to word it, so it can be made on one thread and worded
/// later on another. Its size never grows with the length of a game. The reply to a line is any
/// number of events, of which the last is a [`Prompt`](Self::Prompt) or a [`Bye`](Self::Bye).
#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// This switches the connection to JSON, for itself and all later events.
    Hello,
    /// A game has begun, or a returning player has taken theirs up again.
    Started {
        variant: Arc<Variant>,
        piles: Piles,
        kind: Kind,
        opponent: Opponent,
        /// Whether a terminal is told the rules. The two exercises start without them.
        announced: bool,
    },
    /// A terminal draws the piles, because they have changed and somebody has to act on them.
    Table {
        look: Look,
        piles: Piles,
        /// Whether one pile is counted too, which the two exercises do not do.
        counted: bool,
    },
    /// Somebody has moved, and `piles` are what they left.
    Moved {
        look: Look,
        by: Actor,
        chosen: Move,
        piles: Piles,
    },
    /// The game has ended with a winner.
    Over {
        look: Look,
        won: bool,
        ending: Ending,
        piles: Piles,
    },
    /// This answers `hint`. The advice is worked out when the event is worded.
    Hint {
        variant: Arc<Variant>,
        piles: Piles,
        step: HintStep,
        /// Whether a program has asked for that step alone, in place of the whole hint.
        in_steps: bool,
    },
    Claim(Box<ClaimReport>),
    Quiz(Box<QuizReport>),
    /// This answers `review`.
    Review(Box<Review>),
    /// These are the player's own wins and losses, and those of everybody together.
    Score {
        own: Tally,
        all: Tally,
        online: usize,
    },
    Notice(Notice),

    /// A line was refused. If a game is waiting for this player's move, `look` is that game's.
    Refused {
        refusal: Refusal,
        look: Option<Look>,
    },
    Prompt(Prompt),
    /// The connection is closing, and nothing follows.
    Bye(Farewell),
}

/// Which of the dialogues a game is worded in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// One pile is drawn as a line of sticks.
    Sticks,
    /// One pile is counted in the prompt, as the Candies exercise has it.
    Candies,
    /// Several piles are drawn, each on a row with its letter.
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

/// Who made a move, as the player who is told of it sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    You,
    Computer,
    Person(Arc<str>),
}

/// Whom a game is played against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer(Level),
    Person(Arc<str>),
}

/// What the player is asked. A `clock` is the time that is left to answer.
#[derive(Clone, Debug)]
pub(crate) enum Prompt {
    /// The player has no game, and may start one.
    Start,
    /// The player is to say whether they will go first.
    First {
        piles: Piles,
        clock: Option<Duration>,
    },
    /// It is the player's turn.
    Move {
        look: Look,
        piles: Piles,
        take: Take,
        clock: Option<Duration>,
    },
    /// The player is to answer this question of a quiz, which counts from 1.
    Quiz {
        piles: Piles,
        take: Take,
        number: u8,
    },
    /// The player is asked nothing, because an extension has them wait for somebody else.
    Wait(&'static Wait),
}

/// What a player is waiting for.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Wait {
    /// The `why` of the prompt in JSON.
    pub(crate) code: &'static str,
    /// The prompt on a terminal.
    pub(crate) text: &'static str,
    pub(crate) is_between_games: bool,
}

impl Prompt {
    /// The time that is left to answer, if it is limited.
    pub(crate) fn clock(&self) -> Option<Duration> {
        match *self {
            Self::First { clock, .. } | Self::Move { clock, .. } => clock,
            _ => None,
        }
    }

    /// Whether the player who is asked this has neither a game nor a quiz in hand.
    pub(crate) fn is_between_games(&self) -> bool {
        match self {
            Self::Start => true,
            Self::Wait(wait) => wait.is_between_games,
            _ => false,
        }
    }

    /// Asks the quiz's next question.
    pub(crate) fn in_quiz(quiz: &Quiz) -> Self {
        quiz.question()
            .map_or(Self::Start, |(number, position)| Self::Quiz {
                piles: position.to_piles(),
                take: position.rules().take().clone(),
                number: number as u8,
            })
    }

    /// Asks the player whom `game` is waiting for to move, or to choose who starts.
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
    /// Announces a game that is starting, or that a returning player takes up where it stands.
    pub(crate) fn started(game: &Game, kind: Kind, opponent: Opponent, announced: bool) -> Self {
        Self::Started {
            variant: Arc::clone(game.variant()),
            piles: game.piles(),
            kind,
            opponent,
            announced,
        }
    }

    /// Refuses a line, in the terms of the game that is waiting for this player, if one is.
    pub(crate) fn refused(refusal: Refusal, game: Option<&Game>) -> Self {
        let refusal = match (refusal, game) {
            (Refusal::UnknownCommand { nearest: None }, Some(game)) if game.is_choosing() => {
                Refusal::AnswerNeeded
            }
            (Refusal::UnknownCommand { nearest: None }, Some(game))
                if !game.piles().is_single() =>
            {
                Refusal::pile_needed(game.position())
            }
            (refusal, _) => refusal,
        };
        let look = game.filter(|game| !game.is_choosing()).map(Look::of);
        Self::Refused { refusal, look }
    }

    /// Says what a challenge in `game` has done to the player's streak.
    pub(crate) fn streak(game: &str, before: Streak, after: Streak) -> Self {
        Self::Notice(Notice::Streak {
            game: game.to_owned(),
            streak: after.wins,
            mastered: after.mastered,
            newly_mastered: after.mastered && !before.mastered,
        })
    }

    pub(crate) fn table(game: &Game) -> Self {
        Self::Table {
            look: Look::of(game),
            piles: game.piles(),
            // Before the choice of who starts, the deal has just been put in words.
            counted: game.is_dealt() && !game.is_choosing(),
        }
    }

    /// Reports a move that has just been played in `game`.
    pub(crate) fn moved(game: &Game, by: Actor, chosen: Move) -> Self {
        Self::Moved {
            look: Look::of(game),
            by,
            chosen,
            piles: game.piles(),
        }
    }

    /// Reviews the moves of `side`, or only the last 500 of them in a longer game.
    pub(crate) fn review(record: &Record, side: Side) -> Self {
        Self::Review(Box::new(Review::new(record, side)))
    }

    /// Reports the result as `side` sees it.
    pub(crate) fn over(record: &Record, side: Side) -> Self {
        Self::Over {
            look: Look::of(&record.game),
            won: record.winner == Some(side),
            ending: record.ending,
            piles: record.game.piles(),
        }
    }
}

//! The JSON events that the tester checks, with only the fields that it checks.

use serde::{Deserialize, Serialize};

/// It can be written too, so that a failure shows what was expected in the server's own form.
#[derive(Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum Event {
    Started(Started),
    Moved {
        by: Mover,
        pile: char,
        count: u32,
        piles: Vec<u32>,
    },
    Over {
        result: Outcome,
        reason: String,
    },
    Prompt(Prompt),
    Score {
        won: u64,
        lost: u64,
        all_won: u64,
        all_lost: u64,
    },
    Joined {
        name: String,
        alias: Option<String>,
        code: Option<String>,
    },
    Error {
        code: String,
        message: String,
    },
    Text {
        topic: String,
        message: String,
        #[serde(default, skip_serializing)]
        over_quota: bool,
    },
    Bye {
        reason: String,
    },
    /// Later releases may add events.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Started {
    pub(super) game: String,
    pub(super) piles: Vec<u32>,
    pub(super) take: Take,
    pub(super) last_stick: LastStick,
    pub(super) opponent: String,
    pub(super) computer: bool,
    pub(super) kind: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(untagged)]
pub(super) enum Take {
    Counts(Vec<u32>),
    /// The only word is "any".
    Word(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum LastStick {
    Wins,
    Loses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mover {
    You,
    Opponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Outcome {
    Won,
    Lost,
}

#[derive(Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Prompt {
    pub(super) turn: u64,
    #[serde(flatten)]
    pub(super) question: Question,
}

#[derive(Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(tag = "for", rename_all = "snake_case")]
pub(super) enum Question {
    Start,
    First {
        piles: Vec<u32>,
    },
    Move {
        piles: Vec<u32>,
        legal: Vec<Vec<[u32; 2]>>,
    },
    Wait {
        why: Waiting,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Waiting {
    Pairing,
    Opponent,
    Paused,
}

impl Event {
    /// The end of a game that was played out.
    pub(super) fn over(won: bool) -> Self {
        Self::Over {
            result: if won { Outcome::Won } else { Outcome::Lost },
            reason: "last_stick".to_owned(),
        }
    }
}

impl Started {
    /// The start of a game of Sticks against the computer.
    pub(super) fn sticks(pile: u32, kind: &str, level: &str) -> Self {
        Self {
            game: "sticks".to_owned(),
            piles: vec![pile],
            take: Take::Counts(vec![1, 2, 3]),
            last_stick: LastStick::Loses,
            opponent: level.to_owned(),
            computer: true,
            kind: kind.to_owned(),
        }
    }
}

//! Each [`ClassNotice`] as the fields of a JSON event.

use std::time::Duration;

use serde::Serialize;

use super::class_notice::whole_seconds;
use super::{ClassNotice, NoPoint, Presence, Standing, Voided};
use crate::game::Ending;

/// The fields of a `text` event about the class, for each `topic`.
#[derive(Serialize)]
#[cfg_attr(
    test,
    derive(ts_rs::TS, strum::VariantNames),
    strum(serialize_all = "snake_case")
)]
#[serde(tag = "topic", rename_all = "snake_case")]
pub(super) enum ClassTopic<'a> {
    Who {
        message: String,
        players: &'a [Presence],
        more: usize,
        guests: usize,
    },
    Top {
        message: String,
        players: &'a [Standing],
        points: Option<u64>,
        more: usize,
    },
    Class {
        message: String,
        title: &'a str,
        code: &'a str,
    },
    Invited(WithName<'a>),
    InvitationEnded(WithName<'a>),
    InvitationSent(WithName<'a>),
    NoAnswer(WithName<'a>),
    Paired {
        message: String,
        name: &'a str,
        seconds: u64,
    },
    Choosing(WithName<'a>),
    Chosen {
        message: String,
        name: &'a str,
        you_start: bool,
    },
    Clock(WithSeconds),
    Away {
        message: String,
        name: &'a str,
        seconds: u64,
    },
    Back(WithName<'a>),
    Forfeit {
        message: String,
        reason: Ending,
        /// This is the loser, or null if it is the reader who lost.
        name: Option<&'a str>,
    },
    Abandoned {
        message: String,
    },
    Void {
        message: String,
        reason: Voided,
    },
    NoPoint {
        message: String,
        reason: NoPoint,
    },
    MatchDelayed(WithSeconds),
    Queued {
        message: String,
        others: usize,
    },
    Advice {
        message: String,
    },
    QuizSet {
        message: String,
    },
    Declined(WithName<'a>),
    ClockResumed(WithSeconds),
    NewCode {
        message: String,
        code: &'a str,
    },
    NotSaved {
        message: String,
    },
    Renamed(WithName<'a>),
    OpponentRenamed(WithName<'a>),
    Alias {
        message: String,
        alias: Option<&'a str>,
    },
    Paused {
        message: String,
        /// This is what the teacher typed, which may be nothing.
        teacher_message: &'a str,
    },
    Resumed {
        message: String,
    },
    Tournament(WithSeconds),
    StandIn {
        message: String,
    },
    TournamentQueue(WithSeconds),
    TournamentPoints {
        message: String,
        points: u64,
    },
    TournamentOver {
        message: String,
        points: u64,
    },
}

/// The fields of a topic that is about one player.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WithName<'a> {
    message: String,
    name: &'a str,
}

/// The fields of a topic that is about a length of time.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WithSeconds {
    message: String,
    seconds: u64,
}

impl ClassNotice {
    /// The notice for a program: its message, and the same facts as fields.
    pub(super) fn topic(&self) -> ClassTopic<'_> {
        let message = self.message();
        let timed = |message, time: &Duration| WithSeconds {
            message,
            seconds: whole_seconds(*time),
        };
        match self {
            Self::Who {
                listed,
                more,
                guests,
            } => ClassTopic::Who {
                message,
                players: listed,
                more: *more,
                guests: *guests,
            },
            Self::Top {
                standings,
                more,
                own_points,
            } => ClassTopic::Top {
                message,
                players: standings,
                points: *own_points,
                more: *more,
            },
            Self::Class { title, code } => ClassTopic::Class {
                message,
                title,
                code,
            },
            Self::Invited(name) => ClassTopic::Invited(WithName { message, name }),
            Self::InvitationEnded(name) => ClassTopic::InvitationEnded(WithName { message, name }),
            Self::InvitationSent(name) => ClassTopic::InvitationSent(WithName { message, name }),
            Self::NoAnswer(name) => ClassTopic::NoAnswer(WithName { message, name }),
            Self::Paired { opponent, clock } => ClassTopic::Paired {
                message,
                name: opponent,
                seconds: whole_seconds(*clock),
            },
            Self::Choosing(name) => ClassTopic::Choosing(WithName { message, name }),
            Self::Chosen {
                opponent,
                you_start,
            } => ClassTopic::Chosen {
                message,
                name: opponent,
                you_start: *you_start,
            },
            Self::Clock(left) => ClassTopic::Clock(timed(message, left)),
            Self::Away { name, grace } => ClassTopic::Away {
                message,
                name,
                seconds: whole_seconds(*grace),
            },
            Self::Back(name) => ClassTopic::Back(WithName { message, name }),
            Self::Forfeit { loser, ending } => ClassTopic::Forfeit {
                message,
                reason: *ending,
                name: loser.as_deref(),
            },
            Self::Abandoned => ClassTopic::Abandoned { message },
            &Self::Void(reason) => ClassTopic::Void { message, reason },
            &Self::NoPoint(reason) => ClassTopic::NoPoint { message, reason },
            Self::MatchDelayed(left) => ClassTopic::MatchDelayed(timed(message, left)),
            &Self::Queued { others } => ClassTopic::Queued { message, others },
            Self::Advice { .. } => ClassTopic::Advice { message },
            Self::QuizSet => ClassTopic::QuizSet { message },
            Self::Declined(name) => ClassTopic::Declined(WithName { message, name }),
            Self::ClockResumed(left) => ClassTopic::ClockResumed(timed(message, left)),
            Self::NewCode(code) => ClassTopic::NewCode { message, code },
            Self::NotSaved => ClassTopic::NotSaved { message },
            Self::Renamed(name) => ClassTopic::Renamed(WithName { message, name }),
            Self::OpponentRenamed(name) => ClassTopic::OpponentRenamed(WithName { message, name }),
            Self::Alias(alias) => ClassTopic::Alias {
                message,
                alias: alias.as_deref(),
            },
            Self::Paused(teacher_message) => ClassTopic::Paused {
                message,
                teacher_message,
            },
            Self::Resumed => ClassTopic::Resumed { message },
            Self::Tournament(left) => ClassTopic::Tournament(timed(message, left)),
            Self::StandIn => ClassTopic::StandIn { message },
            Self::TournamentQueue(wait) => ClassTopic::TournamentQueue(timed(message, wait)),
            &Self::TournamentPoints(points) => ClassTopic::TournamentPoints { message, points },
            &Self::TournamentOver(points) => ClassTopic::TournamentOver { message, points },
        }
    }
}

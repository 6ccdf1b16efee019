//! What a player hears about the class: other people, invitations and clocks.
//!
//! To add a notice, give it a variant in [`ClassNotice`]. The compiler then asks for its words.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::listings::{top, who};
use super::{OwnTask, Presence, Standing, TaskChange, tasks};
use crate::game::Ending;
use crate::protocol::phrases::counted;

/// Something that the class tells one player, who is called the reader below.
///
/// Another player's name must be the one that the reader may see: their alias, if aliases are on.
/// In JSON it is a `text` event, whose `topic` is the variant's name in snake case.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(
    test,
    derive(ts_rs::TS, strum::IntoStaticStr, strum::VariantNames),
    strum(serialize_all = "snake_case")
)]
#[serde(tag = "topic", rename_all = "snake_case")]
pub(crate) enum ClassNotice {
    /// This answers `who`. There are `more` named players than could be listed.
    Who {
        players: Vec<Presence>,
        more: usize,
        guests: usize,
    },
    /// This answers `top`. There are `more` who share the last place listed. A guest has no points.
    Top {
        players: Vec<Standing>,
        points: Option<u64>,
        more: usize,
    },
    /// The reader is now in this class, by its code or by their own.
    Class { title: String, code: String },
    /// This player has invited the reader to a match.
    Invited { name: Arc<str> },
    /// This player's invitation to the reader no longer stands.
    InvitationEnded { name: Arc<str> },
    /// The reader has invited this player.
    InvitationSent { name: Arc<str> },
    /// The reader's invitation to this player has come to nothing.
    NoAnswer { name: Arc<str> },
    /// A match is about to start, with `seconds` for each move.
    Paired { name: Arc<str>, seconds: Seconds },
    /// The opponent, who has this name, is choosing who starts.
    Choosing { name: Arc<str> },
    /// The opponent has chosen who starts.
    Chosen { name: Arc<str>, you_start: bool },
    /// The reader has only this long left to move.
    Clock { seconds: Seconds },
    /// The opponent has lost their connection, and has `seconds` to come back.
    Away { name: Arc<str>, seconds: Seconds },
    /// The opponent has come back.
    Back { name: Arc<str> },
    /// A match was not played out. `name` is the loser's, or null if the reader has lost.
    Forfeit {
        reason: Ending,
        name: Option<Arc<str>>,
    },
    /// The reader was away for so long that their game against the computer was dropped.
    Abandoned,
    /// The reader's game has ended with no result.
    Void { reason: Voided },
    /// The game that the reader has just won earns no point.
    NoPoint { reason: NoPoint },
    /// The reader has walked out of matches, and gets no other for this long.
    MatchDelayed { seconds: Seconds },
    /// The reader is in the queue, and so are this many others whom they cannot be paired with yet.
    Queued { others: usize },
    /// The reader has lost a few games, and is pointed to what would help.
    Advice {
        #[serde(skip)]
        can_review: bool,
    },
    /// The teacher has set a quiz, which starts once the reader's game is over.
    QuizSet,
    /// Something has happened to a task, which is now as given.
    Task {
        change: TaskChange,
        task: Box<OwnTask>,
    },
    /// This answers `tasks`, and follows the welcome of a pupil who has any to do. The newest come first.
    Tasks {
        /// Those that are open to the reader. There are `more` than could be listed.
        tasks: Vec<OwnTask>,
        more: usize,
        /// The latest closed ones in which the reader has a mark.
        closed: Vec<OwnTask>,
        #[serde(skip)]
        is_reminder: bool,
    },
    /// This player has turned down the reader's invitation.
    Declined { name: Arc<str> },
    /// The reader's connection works again, and their clock runs on with this long left.
    ClockResumed { seconds: Seconds },
    /// The teacher has replaced the reader's rejoin code with this one.
    NewCode { code: String },
    /// The name, result or mark that the reader has just been shown is not on disk.
    NotSaved {
        /// This is there if saving works, but the reader or their class has used up its storage.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        over_quota: bool,
    },
    /// The teacher has changed the reader's name to this one.
    Renamed { name: Arc<str> },
    /// The opponent now goes by this name.
    OpponentRenamed { name: Arc<str> },
    /// Aliases have been turned on and this is the reader's, or they have been turned off.
    Alias { alias: Option<Arc<str>> },
    /// The teacher has paused the class with this message, which may be empty.
    Paused { teacher_message: String },
    /// The teacher has ended the pause.
    Resumed,
    /// A tournament is running, with this long to go.
    Tournament { seconds: Seconds },
    /// The computer is the opponent in a tournament match, since nobody else was free.
    StandIn,
    /// The reader will wait at most this long for a tournament match.
    TournamentQueue { seconds: Seconds },
    /// The reader has played every match that the tournament has for them, and waits.
    NoOpponentLeft,
    /// The reader has this many points in the tournament so far.
    TournamentPoints { points: u64 },
    /// The tournament has ended, and the reader scored this many points.
    TournamentOver { points: u64 },
}

/// Why a game counts for nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Voided {
    Shutdown,
    BothAway,
    NeverSeen,
    LessonEnded,
    OpponentDeleted,
}

/// Why a win earns no point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum NoPoint {
    NobodyMoved,
    SameOpponent,
    TooManyInvited,
    OwnRules,
    BetweenLessons,
}

impl ClassNotice {
    /// The notice in English. Its lines are joined by `\n`, and are not yet wrapped.
    pub(super) fn message(&self) -> String {
        match self {
            Self::Who {
                players,
                more,
                guests,
            } => who(players, *more, *guests),
            Self::Top {
                players,
                more,
                points,
            } => top(players, *more, *points),
            Self::Class { title, .. } => format!("This is the class {title}."),
            Self::Invited { name } => {
                format!("{name} invites you to a match. To accept, type:\nmatch {name}")
            }
            Self::InvitationEnded { name } => format!("{name} is no longer waiting for you."),
            Self::InvitationSent { name } => format!("You have invited {name}."),
            Self::NoAnswer { name } => format!("{name} did not take up your invitation."),
            Self::Paired { name, seconds } => {
                format!("You are playing {name}, with {seconds} for each move.")
            }
            Self::Choosing { name } => format!("{name} is choosing who starts."),
            Self::Chosen {
                name,
                you_start: true,
            } => format!("{name} lets you go first."),
            Self::Chosen { name, .. } => format!("{name} goes first."),
            Self::Clock { seconds } => format!("Hurry: {seconds} left!"),
            Self::Away { name, seconds } => {
                format!("{name} has lost the connection, and has {seconds} to come back.")
            }
            Self::Back { name } => format!("{name} is back."),
            Self::Forfeit { reason, name } => {
                let how = match reason {
                    Ending::OutOfTime => "ran out of time",
                    Ending::Absent => "did not come back in time",
                    Ending::Quit => "left the match",
                    Ending::Resigned | Ending::LastStick => "resigned",
                };
                format!("{} {how}.", name.as_deref().unwrap_or("You"))
            }
            Self::Renamed { name } => format!("The teacher has changed your name to {name}."),
            Self::OpponentRenamed { name } => format!("Your opponent is now called {name}."),
            Self::Alias { alias: Some(alias) } => seen_as(alias),
            Self::Alias { alias: None } => "Other players now see the name that you typed.".into(),
            Self::Paused {
                teacher_message: message,
            } if message.is_empty() => "The teacher has paused the class.".into(),
            Self::Paused {
                teacher_message: message,
            } => format!("The teacher says: {message}"),
            Self::Resumed => "The teacher says to carry on.".into(),
            Self::Tournament { seconds } => format!(
                "A tournament is on for {}! Ask for a match: each win is a point.",
                counted(seconds.0.div_ceil(60), "minute")
            ),
            Self::StandIn => "Nobody else is free, so this match is against the computer.".into(),
            Self::NoOpponentLeft => {
                "You have no opponent left. Wait for somebody new, or for the end.".into()
            }
            Self::TournamentPoints { points } => {
                format!("You have {} in the tournament.", counted(*points, "point"))
            }
            Self::TournamentOver { points } => format!(
                "The tournament is over. You scored {}.",
                counted(*points, "point")
            ),
            Self::Void { reason } => {
                let cause = match reason {
                    Voided::Shutdown => "Your game has been cut short",
                    Voided::BothAway => "You both lost the connection during your match",
                    Voided::NeverSeen => "One of you was cut off before your match began",
                    Voided::LessonEnded => "The lesson ended during your game",
                    Voided::OpponentDeleted => {
                        "Your match was against a simulated pupil who has gone"
                    }
                };
                format!("{cause}, so it counts for nobody.")
            }
            Self::NoPoint { reason } => match reason {
                NoPoint::OwnRules => "A game that you have made up earns no point.",
                NoPoint::BetweenLessons => "The lesson is over, so this win earns no point.",
                NoPoint::NobodyMoved => "Nobody made a move, so this win earns no point.",
                NoPoint::SameOpponent => {
                    "No point this time: you two have had your share. Find somebody new to play!"
                }
                NoPoint::TooManyInvited => {
                    "No point this time: only matches that you ask for and play out earn more."
                }
            }
            .into(),
            Self::MatchDelayed { seconds } => {
                format!("You keep leaving matches, so your next one has to wait {seconds}.")
            }
            Self::Queued { others: 0 } => {
                "Nobody else is waiting just now. You will play the next who asks.".into()
            }
            Self::Queued { others } => format!(
                "Others who are waiting: {others}. You will be paired as soon as that is fair."
            ),
            Self::Advice { can_review: true } => {
                "Stuck? Type review to see where you went wrong, or help claim to test an idea."
                    .into()
            }
            Self::Advice { .. } => {
                "Stuck? Some piles always lose. Type help claim to test which.".into()
            }
            Self::QuizSet => {
                "The teacher has set a quiz. It starts when you have finished this game.".into()
            }
            Self::Task { change, task } => task.announce(*change),
            Self::Tasks {
                tasks,
                more,
                closed,
                is_reminder,
            } => tasks::list(tasks, closed, *more, *is_reminder),
            Self::Declined { name } => format!("{name} does not want a match just now."),
            Self::ClockResumed { seconds } => {
                format!("Your clock stood still while you were cut off. You have {seconds}.")
            }
            Self::NewCode { code } => {
                format!("The teacher has given you a new rejoin code: {code}. Write it down.")
            }
            Self::TournamentQueue { seconds } => {
                format!("You will get somebody to play, or the computer after {seconds}.")
            }
            Self::Abandoned => "You were away too long, so your game was put away.".into(),
            Self::NotSaved { over_quota: true } => {
                "Warning: there is no room left to save your results. Tell your teacher.".into()
            }
            Self::NotSaved { .. } => {
                "Warning: results are not being saved just now. Tell your teacher.".into()
            }
        }
    }
}

pub(super) fn seen_as(alias: &str) -> String {
    format!("Other players see you as {alias}.")
}

/// A length of time, rounded up, so that a player who still has time is never told that they have none.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Seconds(u64);

impl From<Duration> for Seconds {
    fn from(time: Duration) -> Self {
        Self(time.as_millis().div_ceil(1000) as u64)
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.0, "second"))
    }
}

//! Everything that can happen to a class, and everything that it can do in return.

use std::time::Duration;

use serde::Deserialize;

use super::{
    Changes, ClaimsShown, Commit, Comparison, Deleted, Deletion, DemonstrationStep, Enrolled,
    LessonId, NewTask, PlayerId, Proposal, TaskAmendment, TaskId, TaskSummary, TeacherError,
};
use crate::classroom::protocol::{
    ClassCommand, ClassEvent, ClassNotice, ClassRefusal, Device, PlayerCommand,
};
use crate::protocol::{Cause, Farewell};
use crate::scoreboard::Tally;
use crate::session::{Guest, Session};

/// One connection. A player has at most one at a time, and many over a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConnectionId(pub(crate) u64);

/// The cause of one step of a [`Class`](super::Class).
#[derive(Debug)]
pub(crate) enum Input {
    /// A guest has typed a command for the class. There is a [`Newcomer`] only if they have no game in
    /// hand, since a name is taken between games.
    Guest(ConnectionId, ClassCommand, Option<Box<Newcomer>>),
    /// A named player has typed a line. It is answered by exactly one delivery.
    Line(ConnectionId, PlayerCommand),
    /// A named player's connection is ending.
    Left(ConnectionId, Farewell),
    Contact(ConnectionId, Contact),
    Teacher(TeacherCommand),
    /// A [`Proposal`] has been saved.
    Commit(Box<Commit>),
    Deleted(Deleted),
    Elapsed(Duration),
}

impl Input {
    /// The named player's connection that this came from.
    pub(super) fn connection(&self) -> Option<ConnectionId> {
        match *self {
            Self::Line(connection, _)
            | Self::Left(connection, _)
            | Self::Contact(connection, _) => Some(connection),
            _ => None,
        }
    }
}

/// What a guest brings along when they take a name. Their streaks stay behind: a guest can drop a
/// losing challenge without a trace, so those prove nothing.
#[derive(Clone, Debug)]
pub(crate) struct Newcomer {
    pub(super) session: Session,
    pub(super) tally: Tally,
    pub(super) device: Option<Device>,
}

impl Newcomer {
    /// `None` while the guest has a game or a quiz in hand, since a name is taken only between games.
    pub(crate) fn of(guest: &Guest, device: Option<Device>) -> Option<Box<Self>> {
        guest.is_between_games().then(|| {
            Box::new(Self {
                session: guest.session().clone(),
                tally: guest.tally(),
                device,
            })
        })
    }
}

/// Whether the network still reaches a player. Wi-Fi drops without closing anything, so this is
/// reported about once a second while they wait for a match or play one.
///
/// A player is out of time only once they have been heard after their clock has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contact {
    /// Their machine was certainly there this long ago.
    Heard { ago: Duration },
    /// It has stopped answering. It may have done so before their latest game was sent to it.
    Silent { has_seen_game: bool },
}

/// What the teacher can do. Each is carried out whole, or refused with nothing changed.
#[derive(Debug)]
#[cfg_attr(test, derive(strum::VariantNames, strum::IntoStaticStr))]
pub(crate) enum TeacherCommand {
    /// An empty title becomes "Lesson N".
    StartLesson {
        title: String,
    },
    /// Fixes the attendance, points and labels of the current lesson, and starts no other.
    EndLesson,
    Adjust(Adjustment),
    Pause {
        message: String,
    },
    Resume,
    StartTournament {
        minutes: f64,
    },
    EndTournament,
    /// Takes a tournament that is over off the board.
    ClearPodium,
    /// Sets a task, and answers with [`Reply::Task`].
    SetTask(NewTask),
    /// Sets a quiz task in the lesson's game, and starts it for everybody who is connected.
    SetQuiz,
    /// Changes, closes or reopens a task, and answers with [`Reply::Task`].
    AmendTask(TaskId, TaskAmendment),
    DeleteTask(TaskId),
    /// Discards one pupil's work on a task, so that they can do it again.
    AllowRetake(TaskId, PlayerId),
    Demonstrate(DemonstrationStep),
    Amend(PlayerId, Amendment),
    /// Replaces a player's code, and answers with [`Reply::NewCode`].
    IssueCode(PlayerId),
    /// Imports a class list that has been compared with the roster as it now is, and answers with
    /// [`Reply::Pupils`].
    Enlist(Comparison),
    /// Takes back what the latest import changed, and then answers with [`Reply::Delete`] for the pupils
    /// whom it added and who have not played.
    UndoImport,
    /// Answers with [`Reply::Pupils`]. With no `players`, it means those on the class list, or if there
    /// is no list, every real pupil.
    IssueCards {
        players: Option<Vec<PlayerId>>,
        /// Whether every code stays that can be printed again.
        keeps_codes: bool,
    },
    /// This and the deletions below change nothing yet. They answer with [`Reply::Delete`].
    DeletePlayer(PlayerId),
    DeleteSimulated,
    /// Deletes every player who has no game, finished or in hand, no finished quiz or task, and is not on the class list.
    DeleteUnplayed,
    DeleteLesson(LessonId),
}

impl TeacherCommand {
    /// Whether it answers with [`Reply::Propose`]. The rest run the lesson, which goes on with a full disk.
    pub(crate) fn is_saved_first(&self) -> bool {
        use TeacherCommand::*;
        matches!(
            self,
            SetTask(_)
                | SetQuiz
                | AmendTask(..)
                | DeleteTask(_)
                | AllowRetake(..)
                | Amend(..)
                | IssueCode(_)
                | Enlist(_)
                | UndoImport
                | IssueCards { .. }
        )
    }
}

/// The lesson's settings to change. The others stay.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Adjustment {
    pub(crate) game: Option<String>,
    /// These are made-up rules, as they are typed after `rules`. They take the place of the game.
    pub(crate) rules: Option<String>,
    pub(crate) claims_shown: Option<ClaimsShown>,
    pub(crate) hints: Option<bool>,
    pub(crate) aliases: Option<bool>,
    pub(crate) door_closed: Option<bool>,
    pub(crate) list_only: Option<bool>,
    pub(crate) chart_revealed: Option<bool>,
}

/// What to change about a player. The rest stays.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Amendment {
    pub(crate) name: Option<String>,
    /// A removed player loses any match in hand, and their code is refused until they are let back.
    pub(crate) removed: Option<bool>,
}

/// What one step asks of its caller: to save the changes, and only then to pass on the rest.
#[derive(Debug)]
pub(crate) struct Effects {
    pub(crate) changes: Changes,
    pub(crate) deliveries: Vec<Delivery>,
    pub(crate) reply: Reply,
}

/// The events of one write to one connection. The last is a prompt, or the connection's end.
#[derive(Debug)]
pub(crate) struct Delivery {
    pub(crate) connection: ConnectionId,
    pub(crate) player: PlayerId,
    pub(crate) cause: Cause,
    pub(crate) events: Vec<ClassEvent>,
}

/// The answer to a guest or to the teacher, who have no deliveries.
#[derive(Debug)]
pub(crate) enum Reply {
    /// It was carried out. A guest is now a named player, and a delivery welcomes them.
    Done,
    /// The guest's question has this answer.
    Notice(ClassNotice),
    GuestRefused(ClassRefusal),
    TeacherRefused(TeacherError),
    NewCode(String),
    Pupils(Vec<Enrolled>),
    Task(Box<TaskSummary>),
    /// The caller is to save this, and then to report [`Input::Commit`], whose reply is the answer.
    Propose(Box<Proposal>),
    /// The caller is to have the store delete this, and then to report [`Input::Deleted`]. The class
    /// changes only then, so a deletion that fails changes nothing.
    Delete(Deletion),
}

//! What a class saves, and what it starts from. These are plain data, shared with the store.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{CodeHash, Ledger, Name};
use crate::game::{Kind, Level, Record, Side};
use crate::scoreboard::Tally;

/// A player's number. It is never given to anybody else, even after they have been deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayerId(pub(crate) u32);

/// A lesson's number. The lesson in progress has the highest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LessonId(pub(crate) u32);

/// All that is stored about a player, besides their games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerRecord {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) code: CodeHash,
    /// Their tally on the connection where they took the name.
    pub(crate) as_guest: Tally,
    /// The lesson during which they took it.
    pub(crate) first_lesson: LessonId,
    pub(crate) simulated: bool,
    pub(crate) removed: bool,
}

/// What the teacher has set for a lesson. A `None` follows the configuration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LessonRecord {
    pub(crate) id: LessonId,
    pub(crate) title: String,
    pub(crate) game: Option<String>,
    pub(crate) hints: Option<bool>,
    pub(crate) aliases: Option<bool>,
    pub(crate) door_closed: bool,
    pub(crate) chart_revealed: bool,
    /// The teacher's message, while the class is paused.
    pub(crate) pause: Option<String>,
    pub(crate) tournament: TournamentRecord,
}

/// A lesson's latest tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TournamentRecord {
    /// It counts from 1 in each lesson, and is 0 before the first tournament.
    pub(crate) number: u32,
    pub(crate) left: Duration,
    /// This is true from its start until the teacher puts the podium away.
    pub(crate) on_board: bool,
}

/// What winning a challenge or a match was worth. It is settled as the game ends, so that a later
/// rule changes no stored points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Award {
    Point,
    /// One of the few points that two players can give each other in a lesson by arrangement.
    LimitedPoint,
    Nothing,
}

/// A game that a named player has finished.
#[derive(Clone, Debug)]
pub(crate) struct FinishedGame {
    pub(crate) record: Arc<Record>,
    pub(crate) kind: Kind,
    /// Who was [`Side::Player`] and who was [`Side::Rival`]. The computer is nobody, and so is a
    /// player who has been deleted.
    pub(crate) people: [Option<PlayerId>; 2],
    /// The rival's level, if it was the computer.
    pub(crate) computer: Option<Level>,
    pub(crate) hinted: bool,
    pub(crate) lesson: LessonId,
    /// The number of the lesson's tournament that it counted in.
    pub(crate) tournament: Option<u32>,
    pub(crate) award: Award,
}

impl FinishedGame {
    pub(crate) fn sides(&self) -> impl Iterator<Item = (PlayerId, Side)> + use<> {
        let seats = self.people.into_iter().zip([Side::Player, Side::Rival]);
        seats.filter_map(|(id, side)| Some((id?, side)))
    }

    /// What it adds to the tally of whoever was `side`: nothing, if it was abandoned.
    pub(crate) fn tally_of(&self, side: Side) -> Tally {
        Tally {
            won: u64::from(self.record.winner == Some(side)),
            lost: u64::from(self.record.winner == Some(side.other())),
        }
    }

    /// What it adds to the scoreboard.
    pub(crate) fn tally(&self) -> Tally {
        self.sides()
            .fold(Tally::default(), |sum, (_, side)| sum + self.tally_of(side))
    }
}

/// What has to be saved. A later record of a player or a lesson replaces an earlier one.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    pub(crate) players: BTreeMap<PlayerId, PlayerRecord>,
    pub(crate) lessons: BTreeMap<LessonId, LessonRecord>,
    /// Who has been connected during which lesson.
    pub(crate) attendance: BTreeSet<(LessonId, PlayerId)>,
    pub(crate) games: Vec<FinishedGame>,
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        self.games.is_empty()
            && self.players.is_empty()
            && self.lessons.is_empty()
            && self.attendance.is_empty()
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.players.extend(later.players);
        self.lessons.extend(later.lessons);
        self.attendance.extend(later.attendance);
        self.games.extend(later.games);
    }
}

/// What a class starts from.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub(crate) players: Vec<PlayerRecord>,
    /// The highest number that any player has had, including the deleted ones.
    pub(crate) last_player: u32,
    /// The lesson in progress.
    pub(crate) lesson: LessonRecord,
    /// The figures of that lesson's games.
    pub(crate) ledger: Ledger,
    /// Each player's tally over the lessons before it.
    pub(crate) earlier: Vec<(PlayerId, Tally)>,
}

/// What the teacher wants gone for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Deletion {
    /// Their games go too. A real pupil's match stays for the opponent, with no name beside it.
    Players(Vec<PlayerId>),
    /// Its games go too. If it is the lesson in progress, the next one starts.
    Lesson(LessonId),
}

/// What the store has deleted, and the class must now forget.
#[derive(Debug)]
pub(crate) enum Deleted {
    Players(Vec<PlayerId>),
    /// It comes with each player's tally in that lesson.
    Lesson(LessonId, Vec<(PlayerId, Tally)>),
    /// These went with a deletion, but were not counted in its report. They name only the players
    /// who remain.
    Games(Vec<FinishedGame>),
}

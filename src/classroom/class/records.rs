//! What a class saves. These are plain data, shared with the store.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use super::{
    BeforeImport, ClassCode, ClassId, CodeHash, CodeSeed, LessonId, ListEntry, Listing, Name,
    PlayerId, Salt, Study, TaskChanges,
};
use crate::game::{Kind, Level, OwnRules, Record, Side};
use crate::scoreboard::Tally;

/// What is stored about a class itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClassRecord {
    pub(crate) id: ClassId,
    pub(crate) code: ClassCode,
    pub(crate) title: String,
    /// This is the hash of the key that opens this class alone, if it has been given one.
    pub(crate) key: Option<[u8; 32]>,
    pub(crate) salt: Salt,
}

/// All that is stored about a player, besides their games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerRecord {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) code: CodeHash,
    /// What the code was spelled from, so that its card can be printed again. Format 5 did not keep it.
    pub(crate) code_seed: Option<CodeSeed>,
    /// Their tally on the connection where they took the name.
    pub(crate) as_guest: Tally,
    /// The first lesson at which they were expected.
    pub(crate) first_lesson: LessonId,
    pub(crate) simulated: bool,
    pub(crate) removed: bool,
    /// This is set if they are on the class list.
    pub(crate) listing: Option<Box<Listing>>,
    /// This is set if the latest import added or changed them.
    pub(crate) before_import: Option<Box<BeforeImport>>,
}

impl PlayerRecord {
    pub(crate) fn is_listed(&self) -> bool {
        self.listing.is_some()
    }

    pub(crate) fn entry(&self) -> Option<&ListEntry> {
        self.listing.as_ref().map(|listing| &listing.entry)
    }

    pub(crate) fn student_id(&self) -> Option<&str> {
        self.entry()?.student_id.as_deref()
    }

    pub(crate) fn number(&self) -> Option<u16> {
        self.entry()?.number
    }

    pub(crate) fn other_name(&self) -> Option<&str> {
        self.entry()?.other_name.as_deref()
    }

    /// Sorting by this gives the class list's order, and then the others in the order of joining.
    pub(crate) fn list_order(&self) -> (u32, PlayerId) {
        (
            self.listing.as_ref().map_or(u32::MAX, |it| it.place),
            self.id,
        )
    }
}

/// What the teacher has set for a lesson. A `None` follows the configuration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LessonRecord {
    pub(crate) id: LessonId,
    pub(crate) title: String,
    pub(crate) phase: LessonPhase,
    /// Whether it began by itself, with its class or after a deletion, and was not started by the teacher.
    pub(crate) is_automatic: bool,
    pub(crate) game: Option<String>,
    /// If the teacher has made up rules, they are the game.
    pub(crate) rules: Option<OwnRules>,
    /// The [key](crate::game::Variant::key) of the game whose labels are the lesson's: the game in force
    /// until the lesson ends, and from then on the one that the class worked on most.
    pub(crate) marked_game: Option<String>,
    pub(crate) hints: Option<bool>,
    pub(crate) aliases: Option<bool>,
    pub(crate) door_closed: bool,
    pub(crate) list_only: bool,
    pub(crate) chart_revealed: bool,
    pub(crate) claims: ClaimsShown,
    /// The teacher's message, while the class is paused.
    pub(crate) pause: Option<String>,
    pub(crate) tournament: TournamentRecord,
}

/// Whether a lesson is still being recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LessonPhase {
    /// `active_at` is when it started, or to within a minute, when a pupil was last connected.
    InProgress {
        active_at: Timestamp,
    },
    Ended {
        at: Timestamp,
    },
}

impl Default for LessonPhase {
    fn default() -> Self {
        Self::InProgress {
            active_at: Timestamp::UNIX_EPOCH,
        }
    }
}

impl LessonPhase {
    /// A lesson that the teacher started ends once no pupil has been connected for this long.
    pub(crate) const LONGEST_UNATTENDED: SignedDuration = SignedDuration::from_hours(1);
}

/// What is recorded of a pupil who was not simply absent from a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attendee {
    Connected,
    /// They never connected, and had been removed from the class by its end.
    Removed,
}

/// Which of the class's claims the board shows.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ClaimsShown {
    #[default]
    None,
    /// Those that hold are only counted.
    Wrong,
    All,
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
    /// Whether that lesson had ended. Such a game counts in tallies, but in no figure of the lesson.
    pub(crate) is_after_lesson: bool,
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
    pub(crate) classes: BTreeMap<ClassId, ClassRecord>,
    pub(crate) players: BTreeMap<PlayerId, PlayerRecord>,
    pub(crate) lessons: BTreeMap<LessonId, LessonRecord>,
    pub(crate) attendance: BTreeMap<(LessonId, PlayerId), Attendee>,
    pub(crate) tasks: TaskChanges,
    pub(crate) games: Vec<FinishedGame>,
    pub(crate) studies: BTreeMap<(LessonId, PlayerId), Arc<Study>>,
    /// Whether a player has been told what is new in a study, as they are of a claim and not of a move.
    pub(crate) tells_of_a_study: bool,
    /// The owner's new key.
    pub(crate) host_key: Option<String>,
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        self.can_wait() && self.studies.is_empty()
    }

    /// Whether nobody is told of any of this, so that it can be saved later and hold up no move.
    pub(crate) fn can_wait(&self) -> bool {
        self.games.is_empty()
            && self.players.is_empty()
            && self.lessons.is_empty()
            && self.attendance.is_empty()
            && self.classes.is_empty()
            && self.tasks.is_empty()
            && !self.tells_of_a_study
            && self.host_key.is_none()
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.classes.extend(later.classes);
        self.players.extend(later.players);
        self.lessons.extend(later.lessons);
        self.attendance.extend(later.attendance);
        self.tasks.append(later.tasks);
        self.games.extend(later.games);
        self.studies.extend(later.studies);
        self.host_key = later.host_key.or(self.host_key.take());
    }
}

/// What the teacher wants gone for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Deletion {
    /// Their games go too. A real pupil's match stays for the opponent, with no name beside it.
    Players(Vec<PlayerId>),
    /// Its games go too. If it is the lesson in progress, the next one starts.
    Lesson(LessonId),
    /// All its players and lessons go too.
    Class(ClassId),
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
    Class(ClassId),
}

impl Deletion {
    /// The class whose list of lessons this changes.
    pub(crate) fn class_of_lessons(&self) -> Option<ClassId> {
        match self {
            Self::Players(_) => None,
            Self::Lesson(id) => Some(id.class()),
            Self::Class(id) => Some(*id),
        }
    }
}

impl Deleted {
    /// Divides this among the classes that have to hear of it.
    pub(crate) fn by_class(self) -> Vec<(ClassId, Self)> {
        match self {
            Self::Players(ref ids) => ids
                .first()
                .map(|id| id.class())
                .map(|class| (class, self))
                .into_iter()
                .collect(),
            Self::Lesson(id, _) => vec![(id.class(), self)],
            Self::Class(id) => vec![(id, self)],
            Self::Games(games) => {
                let by_class = games
                    .into_iter()
                    .into_group_map_by(|game| game.lesson.class());
                by_class
                    .into_iter()
                    .map(|(class, games)| (class, Self::Games(games)))
                    .collect()
            }
        }
    }
}

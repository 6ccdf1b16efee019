//! What each pupil did in one lesson, as every export and a pupil's record read it.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use rusqlite::Connection;
use serde::Serialize;

use super::error::Fault;
use super::tombstones::Tombstones;
use super::{figures, read, studies};
use crate::classroom::class::{
    Assessment, Findings, Ledger, LessonId, LessonPhase, PlayerId, PlayerRecord, Progress, Study,
    Understanding, main_game,
};

/// Whether a pupil came to a lesson. The variants go from the most that they did to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Attendance {
    Played,
    /// They were connected, and did not play.
    Idle,
    Absent,
    /// They did not come, and had been removed from the class.
    Removed,
}

/// One lesson, read whole.
pub(super) struct LessonResults {
    id: LessonId,
    has_ended: bool,
    is_automatic: bool,
    /// The key of the game whose labels are the lesson's. There is none if nothing has happened yet.
    game: Option<String>,
    ledger: Ledger,
    studies: BTreeMap<PlayerId, Study>,
    /// `true` is for one who was connected, and `false` for one who had been removed.
    attendees: HashMap<PlayerId, bool>,
    /// Lessons from before format 3 have no record of who was there.
    has_attendance: bool,
}

/// A pupil's label in one game, and how their claims and quizzes went.
#[derive(Clone)]
pub(super) struct Marks {
    pub(super) game: Option<String>,
    pub(super) assessment: Assessment,
    pub(super) findings: Findings,
}

impl LessonResults {
    pub(super) fn read(
        db: &Connection,
        id: LessonId,
        tombstones: &Tombstones,
    ) -> Result<Self, Fault> {
        let (lesson, has_attendance) =
            db.query_one("SELECT * FROM lessons WHERE id = ?", [id.0], |row| {
                Ok((read::lesson(row)?, row.get("has_attendance")?))
            })?;
        let ledger = figures::of_lesson(db, id, tombstones)?;
        let studies = studies::of_lesson(db, id)?;
        let mut attendees =
            db.prepare_cached("SELECT player, NOT removed FROM attendance WHERE lesson = ?")?;
        let attendees = attendees.query_map([id.0], |row| {
            Ok((PlayerId(row.get(0)?), row.get::<_, bool>(1)?))
        })?;

        // A lesson in progress has the game in force, as the register does, once anybody has tried it.
        // If the server is stopped, the file may not know yet that the lesson has timed out.
        let is_tried = |game: &String| {
            studies
                .values()
                .flat_map(Study::games)
                .any(|tried| tried == game)
        };
        let keeps_its_game = match lesson.phase {
            LessonPhase::Ended { .. } => true,
            LessonPhase::InProgress { active_at } => {
                let has_timed_out = !lesson.is_automatic
                    && Timestamp::now().duration_since(active_at)
                        >= LessonPhase::LONGEST_UNATTENDED;
                !has_timed_out && lesson.marked_game.as_ref().is_some_and(is_tried)
            }
        };
        let main_game = (!keeps_its_game)
            .then(|| main_game(studies.values(), ledger.charts()))
            .flatten();
        Ok(Self {
            id,
            is_automatic: lesson.is_automatic,
            has_ended: matches!(lesson.phase, LessonPhase::Ended { .. }),
            game: main_game.or(lesson.marked_game),
            attendees: attendees.collect::<Result<_, _>>()?,
            has_attendance,
            ledger,
            studies,
        })
    }

    pub(super) fn progress(&self, id: PlayerId) -> &Progress {
        self.ledger.of(id)
    }

    pub(super) fn study(&self, id: PlayerId) -> Option<&Study> {
        self.studies.get(&id)
    }

    pub(super) fn has_played(&self, id: PlayerId) -> bool {
        self.progress(id).has_games() || self.studies.contains_key(&id)
    }

    /// Whether the pupil had joined the class by then.
    pub(super) fn includes(&self, player: &PlayerRecord) -> bool {
        player.first_lesson <= self.id
            || self.has_played(player.id)
            || self.attendees.get(&player.id) == Some(&true)
    }

    /// There is none for a pupil who joined later, or where nobody's was recorded.
    pub(super) fn attendance(&self, player: &PlayerRecord) -> Option<Attendance> {
        match self.attendees.get(&player.id) {
            _ if self.has_played(player.id) => Some(Attendance::Played),
            Some(true) => Some(Attendance::Idle),
            _ if !self.includes(player) => None,
            Some(false) => Some(Attendance::Removed),
            None if player.removed && !self.has_ended => Some(Attendance::Removed),
            None => self.has_attendance.then_some(Attendance::Absent),
        }
    }

    /// `false` for an automatic lesson that nobody attended.
    pub(super) fn was_held(&self) -> bool {
        !self.is_automatic
            || !self.studies.is_empty()
            || self
                .ledger
                .players()
                .any(|(_, progress)| progress.has_games())
            || self.attendees.values().any(|&was_connected| was_connected)
    }

    /// A pupil's marks in the lesson's game.
    pub(super) fn marks(&self, id: PlayerId) -> Marks {
        Marks::new(
            self.study(id).unwrap_or(&Study::default()),
            self.game.clone(),
        )
    }
}

impl Marks {
    pub(super) fn new(study: &Study, game: Option<String>) -> Self {
        let key = game.as_deref().unwrap_or_default();
        Self {
            assessment: study.assessment(key),
            findings: study.findings(key),
            game,
        }
    }

    /// Over several lessons, a pupil has the label of the latest that says anything about them, and
    /// the mark of their latest quiz.
    pub(super) fn follow_with(&mut self, later: Self) {
        let quiz_right = later.findings.quiz_right.or(self.findings.quiz_right);
        let says_nothing =
            |marks: &Self| marks.assessment.understanding == Understanding::TooFewMoves;
        if !says_nothing(&later)
            || (says_nothing(self) && later.assessment.chances >= self.assessment.chances)
        {
            *self = later;
        }
        self.findings.quiz_right = quiz_right;
    }
}

/// What a clock in the server's time zone shows at `time`. Dates that a person reads go through this.
pub(super) fn local(time: Timestamp) -> DateTime {
    TimeZone::system().to_datetime(time)
}

//! What one pupil has done, read for the teacher's page.

use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use super::error::{Fault, StoreError};
use super::games::{StoredGame, each_remaining};
use super::results::{Attendance, LessonResults, local};
use super::tombstones::Tombstones;
use super::{DataLocation, read, reader, tasks};
use crate::classroom::class::{
    GameEvidence, LessonId, PlayerId, Study, Understanding, weighted_mean,
};
use crate::classroom::protocol::{Mark, TaskKind, TaskState};

/// How many of a player's games the teacher's page shows. The export has them all.
const LATEST_GAMES: u32 = 50;

/// A pupil's lessons and marked tasks, the oldest first. Those from before they joined are left out.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PupilRecord {
    name: String,
    other_name: Option<String>,
    student_id: Option<String>,
    /// The weighted mean of the marks that count so far.
    total: Option<Mark>,
    lessons: Vec<LessonEntry>,
    tasks: Vec<TaskEntry>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LessonEntry {
    id: LessonId,
    title: String,
    /// The day in the server's time zone, like `2027-01-15`.
    date: String,
    attendance: Option<Attendance>,
    /// The lesson's game, with its rules if they were made up.
    game: Option<String>,
    /// This is null unless they played.
    understanding: Option<Understanding>,
    points: u64,
    won: u64,
    lost: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TaskEntry {
    id: u32,
    kind: TaskKind,
    title: String,
    /// The day on which it was set, in the server's time zone.
    date: String,
    open: bool,
    state: TaskState,
    /// This is what the total counts, so it is 0 for missing work once the task is closed.
    mark: Option<Mark>,
    late: bool,
}

pub(crate) fn record_of(location: &DataLocation, id: PlayerId) -> Result<PupilRecord, StoreError> {
    let record = reader::read(location, |db| {
        let players = read::players(db, id.class())?;
        let player = players
            .iter()
            .find(|player| player.id == id)
            .ok_or(Fault::NoSuchPlayer(id.number()))?;
        let tombstones = Tombstones::in_file(db)?;

        let mut lessons = Vec::new();
        for heading in read::lessons(db, id.class())?.into_iter().rev() {
            let results = LessonResults::read(db, heading.id, &tombstones)?;
            let (marks, progress) = (results.marks(id), results.progress(id));
            lessons.extend((results.includes(player) && results.was_held()).then(|| {
                LessonEntry {
                    id: heading.id,
                    title: heading.title,
                    date: local(heading.started_at).date().to_string(),
                    attendance: results.attendance(player),
                    understanding: results
                        .has_played(id)
                        .then_some(marks.assessment.understanding),
                    game: marks.game,
                    points: progress.points(),
                    won: progress.games().won,
                    lost: progress.games().lost,
                }
            }));
        }

        let (mut entries, mut counted) = (Vec::new(), Vec::new());
        for task in tasks::of_class(db, id.class())? {
            let (record, work) = (&task.record, task.work_of(id));
            let (mark, open) = (
                record.counted_mark(id, work),
                record.is_open() || record.can_be_done(work),
            );
            counted.extend(mark.map(|mark| (mark, record.weight)));
            entries.extend(
                (record.kind.out_of().is_some() && (open || mark.is_some())).then(|| TaskEntry {
                    id: record.id.number(),
                    kind: record.kind,
                    title: record.title.clone(),
                    date: local(record.set_at).date().to_string(),
                    open,
                    state: work.map(|work| work.state).unwrap_or_default(),
                    mark,
                    late: record.is_late(work),
                }),
            );
        }
        Ok(PupilRecord {
            name: player.name.text().to_string(),
            student_id: player.student_id().map(str::to_owned),
            other_name: player.other_name().map(str::to_owned),
            total: weighted_mean(counted),
            lessons,
            tasks: entries,
        })
    });
    record.map_err(|fault| location.error(fault))
}

/// Why a player has their label, in each game that they played in a lesson. With no lesson named,
/// it is the current one.
pub(crate) fn evidence_of(
    location: &DataLocation,
    player: PlayerId,
    lesson: Option<LessonId>,
) -> Result<Vec<GameEvidence>, StoreError> {
    let evidence = reader::read(location, |db| {
        let lesson = find(db, player, lesson)?;
        let json: Option<String> = db
            .query_one(
                "SELECT study FROM studies WHERE lesson = ? AND player = ?",
                [lesson.0, player.0],
                |row| row.get(0),
            )
            .optional()?;
        let study: Option<Study> = json.as_deref().map(serde_json::from_str).transpose()?;
        Ok(study.unwrap_or_default().explained())
    });
    evidence.map_err(|fault| location.error(fault))
}

/// Visits a player's last 50 games of a lesson and since it, the latest first. Only one is in memory
/// at a time.
pub(crate) fn visit_latest_games(
    location: &DataLocation,
    player: PlayerId,
    lesson: Option<LessonId>,
    mut visit: impl FnMut(StoredGame),
) -> Result<(), StoreError> {
    // The + keeps SQLite from scanning the whole lesson in place of the player's own games.
    const CLAUSES: &str = "WHERE id IN (
        SELECT id FROM games WHERE (player = ?1 OR rival = ?1) AND +lesson = ?2
        ORDER BY id DESC LIMIT ?3) ORDER BY id DESC";
    let read = reader::read(location, |db| {
        let lesson = find(db, player, lesson)?;
        each_remaining(
            db,
            &Tombstones::in_file(db)?,
            CLAUSES,
            params![player.0, lesson.0, LATEST_GAMES],
            |stored| {
                visit(stored);
                Ok(())
            },
        )
    });
    read.map_err(|fault| location.error(fault))
}

/// Checks that the player exists, and returns the lesson that is meant.
fn find(db: &Connection, player: PlayerId, lesson: Option<LessonId>) -> Result<LessonId, Fault> {
    if !db
        .prepare("SELECT * FROM players WHERE id = ? AND NOT deleted")?
        .exists([player.0])?
    {
        return Err(Fault::NoSuchPlayer(player.number()));
    }
    let ids = lesson.map_or(player.class().id_range(), |lesson| [lesson.0; 2]);
    let found: Option<u64> = db.query_one(
        "SELECT max(id) FROM lessons WHERE id BETWEEN ? AND ? AND NOT deleted",
        ids,
        |row| row.get(0),
    )?;
    found
        .map(LessonId)
        .ok_or(Fault::NoSuchLesson(lesson.unwrap_or_default().number()))
}

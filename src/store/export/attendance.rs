//! Telling a pupil who was absent from one who was there and finished no game.

use std::collections::HashSet;

use rusqlite::Connection;

use crate::class::{LessonId, PlayerId};

/// Who was connected during one lesson, or during any.
pub(super) struct Attendance {
    present: HashSet<PlayerId>,
    /// Lessons from before format 3 have no record of who was there.
    is_known: bool,
}

impl Attendance {
    pub(super) fn read(db: &Connection, lesson: Option<LessonId>) -> rusqlite::Result<Self> {
        let lesson = [lesson.map(|id| id.0)];
        let mut present =
            db.prepare("SELECT player FROM attendance WHERE lesson = coalesce(?, lesson)")?;
        let present = present.query_map(lesson, |row| row.get(0).map(PlayerId))?;
        let unrecorded = "SELECT * FROM lessons WHERE id = coalesce(?, id) AND NOT deleted AND NOT has_attendance";
        Ok(Self {
            present: present.collect::<Result<_, _>>()?,
            is_known: !db.prepare(unrecorded)?.exists(lesson)?,
        })
    }

    /// The gradebook's word for a player, which is empty if there is no telling.
    pub(super) fn describe(&self, id: PlayerId, has_played: bool) -> &'static str {
        match (has_played, self.present.contains(&id), self.is_known) {
            (true, ..) => "played",
            (_, true, _) => "idle",
            (.., true) => "absent",
            _ => "",
        }
    }
}

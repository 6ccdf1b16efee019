//! Telling a pupil who was absent from one who was there and finished no game.

use std::collections::HashSet;

use rusqlite::{Connection, params_from_iter};

use crate::classroom::class::{LessonId, PlayerId};

/// Who was connected during some lessons.
pub(super) struct Attendance {
    present: HashSet<PlayerId>,
    /// Lessons from before format 3 have no record of who was there.
    is_known: bool,
}

impl Attendance {
    /// It covers the lessons from one id to another.
    pub(super) fn read(db: &Connection, lessons: [u64; 2]) -> rusqlite::Result<Self> {
        // Only the players' ids are indexed, and those of one class lie together.
        let mut present = db.prepare_cached(
            "SELECT player FROM attendance WHERE player BETWEEN ? AND ?
             AND lesson IN (SELECT id FROM lessons WHERE id BETWEEN ? AND ? AND NOT deleted)",
        )?;
        let bounds = [LessonId(lessons[0]).class().id_range(), lessons].concat();
        let present =
            present.query_map(params_from_iter(bounds), |row| row.get(0).map(PlayerId))?;
        let unrecorded =
            "SELECT * FROM lessons WHERE id BETWEEN ? AND ? AND NOT deleted AND NOT has_attendance";
        Ok(Self {
            present: present.collect::<Result<_, _>>()?,
            is_known: !db.prepare(unrecorded)?.exists(lessons)?,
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

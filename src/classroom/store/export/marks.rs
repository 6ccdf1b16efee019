//! Each pupil's marks in the game of one lesson.

use std::collections::HashMap;

use rusqlite::Connection;

use crate::classroom::class::{Assessment, Findings, LessonId, PlayerId, Study, Understanding};
use crate::classroom::store::error::Fault;
use crate::classroom::store::studies;

#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub(super) assessment: Assessment,
    pub(super) findings: Findings,
}

impl Default for Marks {
    fn default() -> Self {
        Self::new(&Study::default(), "")
    }
}

impl Marks {
    /// It has everybody who has shown anything in the lesson, in whichever game.
    pub(super) fn of_lesson(
        db: &Connection,
        lesson: LessonId,
    ) -> Result<HashMap<PlayerId, Self>, Fault> {
        let game: Option<String> = db.query_one(
            "SELECT marked_game FROM lessons WHERE id = ?",
            [lesson.0],
            |row| row.get(0),
        )?;
        let mut marks = HashMap::new();
        studies::each_of_lesson(db, lesson, |id, study| {
            marks.insert(id, Self::new(&study, game.as_deref().unwrap_or_default()));
        })?;
        Ok(marks)
    }

    /// Over several lessons, a pupil has the marks of the latest that says anything about them.
    pub(super) fn follow_with(&mut self, later: Self) {
        let says_nothing =
            |marks: &Self| marks.assessment.understanding == Understanding::TooFewMoves;
        if !says_nothing(&later)
            || (says_nothing(self) && later.assessment.chances >= self.assessment.chances)
        {
            *self = later;
        }
    }

    fn new(study: &Study, game: &str) -> Self {
        Self {
            assessment: study.assessment(game),
            findings: study.findings(game),
        }
    }
}

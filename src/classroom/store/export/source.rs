//! The part of the data file that one export covers.

use itertools::Itertools;
use rusqlite::Connection;

use crate::classroom::class::{ClassId, LessonId, PlayerId, PlayerRecord, Task};
use crate::classroom::store::error::Fault;
use crate::classroom::store::results::LessonResults;
use crate::classroom::store::tombstones::Tombstones;
use crate::classroom::store::{LessonHeading, read, tasks};

pub(super) struct Source<'db> {
    pub(super) db: &'db Connection,
    pub(super) class: ClassId,
    /// This is set if only one lesson was asked for.
    pub(super) only_lesson: Option<LessonId>,
    /// These three have the oldest first.
    pub(super) lessons: Vec<LessonHeading>,
    pub(super) players: Vec<PlayerRecord>,
    pub(super) tasks: Vec<Task>,
    pub(super) tombstones: Tombstones,
}

impl<'db> Source<'db> {
    pub(super) fn new(
        db: &'db Connection,
        class: ClassId,
        only_lesson: Option<LessonId>,
    ) -> Result<Self, Fault> {
        let mut lessons = read::lessons(db, class)?;
        lessons.reverse();
        if let Some(wanted) = only_lesson {
            lessons = vec![read::heading(db, wanted)?.ok_or(Fault::NoSuchLesson(wanted.number()))?];
        }
        Ok(Self {
            db,
            class,
            only_lesson,
            lessons,
            players: read::players(db, class)?,
            tasks: tasks::of_class(db, class)?,
            tombstones: Tombstones::in_file(db)?,
        })
    }

    /// Reads the lessons one at a time, since each can be large.
    pub(super) fn each_lesson(
        &self,
        mut visit: impl FnMut(&LessonHeading, &LessonResults) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.lessons.iter().try_for_each(|heading| {
            visit(
                heading,
                &LessonResults::read(self.db, heading.id, &self.tombstones)?,
            )
        })
    }

    /// Everybody but the simulated pupils, in the class list's order.
    pub(super) fn pupils(&self) -> impl Iterator<Item = &PlayerRecord> {
        self.players
            .iter()
            .filter(|player| !player.simulated)
            .sorted_by_key(|player| player.list_order())
    }

    pub(super) fn name_of(&self, id: Option<PlayerId>) -> &str {
        let index = id.and_then(|id| {
            self.players
                .binary_search_by_key(&id, |player| player.id)
                .ok()
        });
        index.map_or("(deleted)", |index| self.players[index].name.text())
    }
}

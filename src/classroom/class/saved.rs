//! What a class starts from.

use super::{ClassId, Fixture, Ledger, LessonRecord, PlayerId, PlayerRecord, Study, Task};
use crate::scoreboard::Tally;

/// All that the data file has of one class, as far as running it needs.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub(crate) players: Vec<PlayerRecord>,
    /// The highest number that any player has had, including the deleted ones.
    pub(crate) last_player: u32,
    /// The current lesson, which may have ended.
    pub(crate) lesson: LessonRecord,
    /// Who has been connected during it.
    pub(crate) attendees: Vec<PlayerId>,
    /// How many lessons came before it, less the deleted ones.
    pub(crate) earlier_lessons: usize,
    /// The figures of that lesson's games.
    pub(crate) ledger: Ledger,
    /// The matches of its tournament, if that is running.
    pub(crate) fixtures: Vec<Fixture>,
    pub(crate) studies: Vec<(PlayerId, Study)>,
    /// Each player's tally over the lessons before it.
    pub(crate) earlier: Vec<(PlayerId, Tally)>,
    pub(crate) tasks: Vec<Task>,
    /// The highest number that any task has had, including the deleted ones.
    pub(crate) last_task: u32,
}

impl Saved {
    /// A class that has only just been made.
    pub(crate) fn new(class: ClassId) -> Self {
        let lesson = LessonRecord {
            id: class.lesson(1),
            title: "Lesson 1".into(),
            is_automatic: true,
            ..LessonRecord::default()
        };
        Self {
            lesson,
            ..Self::default()
        }
    }
}

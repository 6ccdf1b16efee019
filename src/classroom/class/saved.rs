//! What a class starts from.

use super::{ClassId, Ledger, LessonRecord, PlayerId, PlayerRecord, Study};
use crate::scoreboard::Tally;

/// All that the data file has of one class, as far as running it needs.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub(crate) players: Vec<PlayerRecord>,
    /// The highest number that any player has had, including the deleted ones.
    pub(crate) last_player: u32,
    /// The lesson in progress.
    pub(crate) lesson: LessonRecord,
    /// The figures of that lesson's games.
    pub(crate) ledger: Ledger,
    pub(crate) studies: Vec<(PlayerId, Study)>,
    /// Each player's tally over the lessons before it.
    pub(crate) earlier: Vec<(PlayerId, Tally)>,
}

impl Saved {
    /// A class that has only just been made.
    pub(crate) fn new(class: ClassId) -> Self {
        let lesson = LessonRecord {
            id: class.lesson(1),
            title: "Lesson 1".into(),
            ..LessonRecord::default()
        };
        Self {
            lesson,
            ..Self::default()
        }
    }
}

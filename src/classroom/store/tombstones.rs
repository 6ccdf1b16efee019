//! What has been deleted, and may still be named by games that have yet to be erased.

use rusqlite::Connection;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::classroom::class::{ClassId, FinishedGame, LessonId, PlayerId};

/// The deleted players and lessons that a game may still name.
#[derive(Debug, Default)]
pub(super) struct Tombstones {
    /// Each comes with whether they were simulated.
    players: FxHashMap<PlayerId, bool>,
    lessons: FxHashSet<LessonId>,
    classes: FxHashSet<ClassId>,
}

impl Tombstones {
    pub(super) fn in_file(db: &Connection) -> rusqlite::Result<Self> {
        let mut players = db.prepare("SELECT id, simulated FROM players WHERE deleted")?;
        let players = players.query_map([], |row| {
            Ok((PlayerId(row.get(0)?), row.get::<_, bool>(1)?))
        })?;
        let mut lessons = db.prepare("SELECT id FROM lessons WHERE deleted")?;
        let lessons = lessons.query_map([], |row| row.get(0).map(LessonId))?;
        let mut classes = db.prepare("SELECT id FROM classes WHERE deleted")?;
        let classes = classes.query_map([], |row| row.get(0).map(ClassId))?;
        Ok(Self {
            classes: classes.collect::<Result<_, _>>()?,
            players: players.collect::<Result<_, _>>()?,
            lessons: lessons.collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn extend(&mut self, more: Self) {
        self.players.extend(more.players);
        self.lessons.extend(more.lessons);
        self.classes.extend(more.classes);
    }

    /// A deleted class's row stays for good, and so does not count here.
    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty() && self.lessons.is_empty()
    }

    pub(super) fn has_player(&self, id: PlayerId) -> bool {
        self.players.contains_key(&id) || self.has_class(id.class())
    }

    pub(super) fn has_lesson(&self, id: LessonId) -> bool {
        self.lessons.contains(&id) || self.has_class(id.class())
    }

    pub(super) fn has_class(&self, id: ClassId) -> bool {
        self.classes.contains(&id)
    }

    /// Takes the deleted players out of a game, and returns whether it is kept at all. It is kept
    /// for a player who remains, unless its lesson is deleted or the opponent was simulated.
    pub(super) fn apply_to(&self, game: &mut FinishedGame) -> bool {
        let mut had_simulated = false;
        for seat in &mut game.people {
            if let Some(simulated) = seat.and_then(|id| self.players.get(&id)) {
                had_simulated |= simulated;
                *seat = None;
            }
        }
        game.people != [None, None] && !had_simulated && !self.has_lesson(game.lesson)
    }
}

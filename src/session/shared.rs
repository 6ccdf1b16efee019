//! What all sessions share, and what the lesson sets for them.

use std::sync::Arc;

use crate::game::{Catalog, Variant};
use crate::protocol::{Refusal, nearest};
use crate::scoreboard::Scoreboard;

/// What every session on the server uses. Only the scoreboard changes, and it is atomic, so a
/// guest's game never takes a lock.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) catalog: Catalog,
    pub(crate) scoreboard: Scoreboard,
    pub(crate) max_pile: u32,
}

/// What a lesson decides for its players' next games. A session is handed it with each command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LessonSettings {
    /// The game of challenges and matches, as an index into the catalog.
    pub(crate) game: usize,
    pub(crate) hints: bool,
}

impl Shared {
    pub(crate) fn new(catalog: Catalog, max_pile: u32) -> Self {
        Self {
            catalog,
            scoreboard: Scoreboard::default(),
            max_pile,
        }
    }

    /// The value that [`LessonSettings::game`] has for the game with this name.
    pub(crate) fn index_of(&self, game: &str) -> Option<usize> {
        self.catalog.games().iter().position(|it| it.name == game)
    }

    pub(crate) fn game_of(&self, lesson: LessonSettings) -> &Arc<Variant> {
        &self.catalog.games()[lesson.game]
    }

    pub(super) fn game_named(&self, name: &str) -> Result<&Arc<Variant>, Refusal> {
        self.catalog.find(name).ok_or_else(|| {
            let names = self.catalog.games().iter().map(|it| it.name.as_str());
            Refusal::UnknownGame {
                nearest: nearest(name, names).map(str::to_owned),
            }
        })
    }
}

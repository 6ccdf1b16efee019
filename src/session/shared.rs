//! What all sessions share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::game::{Catalog, Variant};
use crate::protocol::{Refusal, nearest};
use crate::scoreboard::Scoreboard;

/// What can change is atomic, so a guest's game never takes a lock.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) catalog: Catalog,
    pub(crate) scoreboard: Scoreboard,
    pub(crate) max_pile: u32,
    hints: AtomicBool,
    /// An index into the catalog.
    lesson_game: AtomicUsize,
}

impl Shared {
    pub(crate) fn new(catalog: Catalog, max_pile: u32) -> Self {
        Self {
            catalog,
            scoreboard: Scoreboard::default(),
            max_pile,
            hints: AtomicBool::new(true),
            lesson_game: AtomicUsize::new(0),
        }
    }

    pub(crate) fn hints(&self) -> bool {
        self.hints.load(Relaxed)
    }

    /// The game of challenges and matches.
    pub(crate) fn lesson_game(&self) -> &Arc<Variant> {
        &self.catalog.games()[self.lesson_game.load(Relaxed)]
    }

    /// Applies from each player's next game. A game that the catalog lacks becomes sticks.
    pub(crate) fn set_work(&self, game: &str, hints: bool) {
        let index = self
            .catalog
            .games()
            .iter()
            .position(|variant| variant.name == game);
        self.lesson_game.store(index.unwrap_or(0), Relaxed);
        self.hints.store(hints, Relaxed);
    }

    pub(super) fn game(&self, name: &str) -> Result<&Arc<Variant>, Refusal> {
        self.catalog.find(name).ok_or_else(|| {
            let names = self
                .catalog
                .games()
                .iter()
                .map(|variant| variant.name.as_str());
            Refusal::UnknownGame {
                nearest: nearest(name, names).map(str::to_owned),
            }
        })
    }
}

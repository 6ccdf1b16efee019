//! The changes that wait to be saved, within a bound on their memory.

use crate::classroom::class::{Changes, FinishedGame};

/// While saving fails, games beyond either limit still count, but are never saved.
const MOST_GAMES: usize = 10_000;
const MOST_MOVES: usize = 8_000_000;

/// Players and lessons need no limit here, since a later record replaces an earlier one.
#[derive(Debug, Default)]
pub(crate) struct Backlog {
    changes: Changes,
    moves: usize,
    /// How many games have been dropped since the server started.
    dropped: u64,
}

impl Backlog {
    /// With `is_failing`, nothing is being taken away, so this drops the games that do not fit.
    pub(crate) fn add(&mut self, mut changes: Changes, is_failing: bool) {
        for game in std::mem::take(&mut changes.games) {
            if is_failing && (self.games() >= MOST_GAMES || self.moves >= MOST_MOVES) {
                self.dropped += 1;
            } else {
                self.moves += moves_in(&game);
                self.changes.games.push(game);
            }
        }
        self.changes.append(changes);
    }

    pub(crate) fn take(&mut self) -> Changes {
        self.moves = 0;
        std::mem::take(&mut self.changes)
    }

    /// Puts changes that could not be saved back, before those that have come since.
    pub(crate) fn put_back(&mut self, earlier: Changes) {
        let later = self.take();
        self.add(earlier, false);
        self.add(later, true);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub(crate) fn games(&self) -> usize {
        self.changes.games.len()
    }

    pub(crate) fn dropped(&self) -> u64 {
        self.dropped
    }
}

fn moves_in(game: &FinishedGame) -> usize {
    game.record.game.moves().len()
}

//! What the players' games add up to: tallies, points, streaks and the chart, and who understands.

mod chart;
mod evidence;
mod ledger;
mod main_game;
mod studies;
mod study;
#[cfg(test)]
mod tests;
mod understanding;

use rustc_hash::FxHashMap;

pub(super) use chart::Chart;
pub(crate) use chart::{Charts, MOST_MOVES_JUDGED};
pub(crate) use ledger::{Ledger, Progress};
pub(crate) use main_game::main_game;
pub(super) use studies::Studies;
pub(crate) use study::{Findings, GameEvidence, MadeClaim, Study};
pub(crate) use understanding::{Assessment, Understanding};

use super::{FinishedGame, LessonId, PlayerId, PlayerRecord};
use crate::scoreboard::Tally;

/// The one owner of named players' results.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Scores {
    this_lesson: Ledger,
    /// Of the lessons before, only each player's tally is needed. None of them is empty.
    earlier: FxHashMap<PlayerId, Tally>,
}

impl Scores {
    pub(super) fn new(this_lesson: Ledger, mut earlier: Vec<(PlayerId, Tally)>) -> Self {
        earlier.retain(|(_, tally)| !tally.is_empty());
        Self {
            this_lesson,
            earlier: earlier.into_iter().collect(),
        }
    }

    pub(super) fn this_lesson(&self) -> &Ledger {
        &self.this_lesson
    }

    /// Everything that a player has won and lost, as a guest and in every lesson.
    pub(super) fn tally(&self, player: &PlayerRecord) -> Tally {
        player.as_guest
            + self.earlier(player.id)
            + self.this_lesson.of(player.id).games_with_afterwards()
    }

    /// Whether a player has a stored game, in any lesson.
    pub(super) fn has_games(&self, id: PlayerId) -> bool {
        self.this_lesson.has_games_of(id) || self.earlier.contains_key(&id)
    }

    pub(super) fn count(&mut self, game: &FinishedGame) {
        self.this_lesson.count(game);
    }

    pub(super) fn start_lesson(&mut self) {
        for (id, progress) in std::mem::take(&mut self.this_lesson).players() {
            self.set_earlier(id, self.earlier(id) + progress.games_with_afterwards());
        }
    }

    pub(super) fn forget_player(&mut self, id: PlayerId) {
        self.this_lesson.remove(id);
        self.earlier.remove(&id);
    }

    /// Takes results of an earlier lesson off a player's tally.
    pub(super) fn forget_earlier(&mut self, id: PlayerId, tally: Tally) {
        self.set_earlier(id, self.earlier(id) - tally);
    }

    pub(super) fn forget_game(&mut self, game: &FinishedGame, this_lesson: LessonId) {
        if game.lesson == this_lesson {
            self.this_lesson.uncount(game);
        } else {
            game.sides()
                .for_each(|(id, side)| self.forget_earlier(id, game.tally_of(side)));
        }
    }

    fn earlier(&self, id: PlayerId) -> Tally {
        self.earlier.get(&id).copied().unwrap_or_default()
    }

    fn set_earlier(&mut self, id: PlayerId, tally: Tally) {
        if tally.is_empty() {
            self.earlier.remove(&id);
        } else {
            self.earlier.insert(id, tally);
        }
    }
}

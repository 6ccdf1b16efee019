//! The results, counted in the plainest way: a list of games.

use std::collections::HashMap;

use crate::class::{FinishedGame, LessonId, PlayerId};
use crate::scoreboard::Tally;

#[derive(Default)]
pub(super) struct Books {
    games: Vec<FinishedGame>,
    /// Deleting games takes nothing off these.
    ever: HashMap<PlayerId, Tally>,
    matches: usize,
}

impl Books {
    pub(super) fn add(&mut self, game: FinishedGame) {
        for (id, side) in game.sides() {
            self.ever.insert(id, self.ever(id) + game.tally_of(side));
        }
        self.matches += usize::from(game.computer.is_none());
        self.games.push(game);
    }

    pub(super) fn delete_lesson(&mut self, lesson: LessonId) {
        self.games.retain(|game| game.lesson != lesson);
    }

    pub(super) fn delete_player(&mut self, id: PlayerId, was_simulated: bool) {
        self.games
            .retain(|game| !(was_simulated && game.people.contains(&Some(id))));
        for seat in self.games.iter_mut().flat_map(|game| &mut game.people) {
            seat.take_if(|&mut seated| seated == id);
        }
    }

    pub(super) fn ever(&self, id: PlayerId) -> Tally {
        self.ever.get(&id).copied().unwrap_or_default()
    }

    pub(super) fn tally(&self, id: PlayerId) -> Tally {
        let own = self.games.iter().flat_map(|game| {
            game.sides()
                .filter(move |&(seated, _)| seated == id)
                .map(|(_, side)| game.tally_of(side))
        });
        own.fold(Tally::default(), |sum, tally| sum + tally)
    }

    pub(super) fn totals(&self) -> Tally {
        self.games
            .iter()
            .fold(Tally::default(), |sum, game| sum + game.tally())
    }

    pub(super) fn matches(&self) -> usize {
        self.matches
    }
}

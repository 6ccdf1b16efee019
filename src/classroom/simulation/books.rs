//! The results, counted in the plainest way: a list of games.

use std::collections::HashMap;

use itertools::Itertools;

use crate::classroom::class::{Award, FinishedGame, LessonId, PlayerId};
use crate::game::Ending;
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

    /// No match without a move scores, and arranged matches give a pair three points a lesson.
    pub(super) fn check_points(&self) {
        let matches = self
            .games
            .iter()
            .filter(|game| game.computer.is_none() && game.award != Award::Nothing);
        assert!(
            matches
                .clone()
                .all(|game| game.record.game.moves().len() > 0)
        );
        let arranged = matches.filter(|game| {
            game.award == Award::LimitedPoint || game.record.ending != Ending::LastStick
        });
        let by_pair = arranged.filter_map(|game| {
            Some((
                game.lesson,
                game.people[0].min(game.people[1])?,
                game.people[0].max(game.people[1])?,
            ))
        });
        assert!(by_pair.counts().into_values().all(|points| points <= 3));
    }

    pub(super) fn matches(&self) -> usize {
        self.matches
    }
}

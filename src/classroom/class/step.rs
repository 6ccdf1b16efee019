//! The parts of a class, borrowed for one step.

use super::lesson::{Demonstration, Lesson, Tournament};
use super::people::People;
use super::scores::{Scores, Studies};
use super::{Changes, PlayerId, Study};
use crate::game::Variant;
use crate::protocol::Event;
use crate::session::Shared;

/// All of a class but [`Play`](super::play::Play), which is handed this, and what the step has
/// changed so far.
pub(super) struct StepContext<'a> {
    pub(super) shared: &'a Shared,
    pub(super) lesson: &'a mut Lesson,
    pub(super) tournament: &'a mut Tournament,
    pub(super) people: &'a mut People,
    pub(super) scores: &'a mut Scores,
    pub(super) studies: &'a mut Studies,
    pub(super) demonstration: &'a mut Demonstration,
    pub(super) changes: Changes,
    /// `who`, `top` and the board are brought up to date for everybody who is told anything in the
    /// step. A change that its player does not hear of has to be noted here.
    pub(super) relisted: Relisted,
}

/// Whose place in the listings may have changed.
pub(super) enum Relisted {
    Only(Vec<PlayerId>),
    Everybody,
}

impl StepContext<'_> {
    pub(super) fn save_player(&mut self, id: PlayerId) {
        self.changes
            .players
            .insert(id, self.people.roster().record(id).clone());
    }

    pub(super) fn save_lesson(&mut self) {
        let record = self
            .lesson
            .record(self.people.alias_choice(), self.tournament.record());
        self.changes.lessons.insert(record.id, record);
    }

    /// Changes what a player has shown in `game`, and has that saved. A game of their own shows nothing.
    pub(super) fn change_study(
        &mut self,
        id: PlayerId,
        game: &Variant,
        change: impl FnOnce(&mut Study),
    ) {
        if game.is_private {
            return;
        }
        self.changes
            .studies
            .insert((self.lesson.id(), id), self.studies.change(id, change));
        if self.lesson.mark_game_saved() {
            self.save_lesson();
        }
    }

    pub(super) fn mark_present(&mut self, id: PlayerId) {
        if self.lesson.mark_present(id) {
            self.changes.attendance.insert((self.lesson.id(), id));
        }
    }

    pub(super) fn relist(&mut self, id: PlayerId) {
        if let Relisted::Only(players) = &mut self.relisted {
            players.push(id);
        }
    }

    pub(super) fn score_of(&self, id: PlayerId) -> Event {
        self.shared
            .score_event(self.scores.tally(self.people.roster().record(id)))
    }
}

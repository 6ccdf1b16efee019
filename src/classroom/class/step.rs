//! The parts of a class, borrowed for one step.

use jiff::Timestamp;

use super::lesson::{Demonstration, Lesson, Tournament};
use super::people::People;
use super::scores::{Scores, Studies};
use super::tasks::Tasks;
use super::{Attendee, Changes, PlayerId, Progress, Study, TaskId, Work};
use crate::classroom::protocol::{ClassNotice, TaskChange, TaskState};
use crate::game::Variant;
use crate::protocol::Event;
use crate::session::Shared;

/// All of a class but [`Play`](super::play::Play), which is handed this, and what the step has
/// changed so far.
pub(super) struct StepContext<'a> {
    pub(super) shared: &'a Shared,
    pub(super) now: Timestamp,
    pub(super) lesson: &'a mut Lesson,
    pub(super) tournament: &'a mut Tournament,
    pub(super) people: &'a mut People,
    pub(super) scores: &'a mut Scores,
    pub(super) studies: &'a mut Studies,
    pub(super) tasks: &'a mut Tasks,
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

    /// Changes what a player has shown in `game`, and has that saved. A game of their own shows
    /// nothing, and nor does any between lessons.
    pub(super) fn change_study(
        &mut self,
        id: PlayerId,
        game: &Variant,
        change: impl FnOnce(&mut Study),
    ) {
        if game.is_private || self.lesson.has_ended() {
            return;
        }
        self.changes
            .studies
            .insert((self.lesson.id(), id), self.studies.change(id, change));
        if self.lesson.mark_game_saved() {
            self.save_lesson();
        }
    }

    /// Has `record` add to a pupil's work on a task, and tells them if that has finished it. Returns
    /// whether there is more to do.
    pub(super) fn record_work(
        &mut self,
        task: TaskId,
        id: PlayerId,
        record: impl FnOnce(&mut Work),
    ) -> bool {
        let state = self
            .tasks
            .record_work(task, id, self.now, &mut self.changes.tasks, record);
        if state == Some(TaskState::Done) {
            self.tell_of_task(id, task, TaskChange::Done);
        }
        state == Some(TaskState::Started)
    }

    pub(super) fn tell_of_task(&mut self, id: PlayerId, task: TaskId, change: TaskChange) {
        if let Some(task) = self.tasks.get(task) {
            let task = Box::new(self.tasks.seen_by(id, task));
            self.people.tell(id, ClassNotice::Task { change, task });
        }
    }

    /// The figures that a player's next game will add to: the lesson's, or those since it ended.
    pub(super) fn progress_of(&self, id: PlayerId) -> &Progress {
        let progress = self.scores.this_lesson().of(id);
        if self.lesson.has_ended() {
            progress.afterwards()
        } else {
            progress
        }
    }

    pub(super) fn mark_present(&mut self, id: PlayerId) {
        if self.lesson.attendance_mut().mark_present(id) {
            self.changes
                .attendance
                .insert((self.lesson.id(), id), Attendee::Connected);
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

//! Which task each pupil is working on, and counting what they do towards it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::classroom::class::step::StepContext;
use crate::classroom::class::{PlayerId, TaskId, TaskRecord, Work};
use crate::classroom::protocol::{TaskChange, TaskKind};
use crate::game::{Quiz, TestedClaim, Variant};

/// Nothing here is saved: after a restart, a pupil takes a task up again with `task`.
#[derive(Default)]
pub(super) struct Assignments(FxHashMap<PlayerId, Assignment>);

/// For a quiz or a challenge, this lasts while that is in the pupil's hand. For any other task it
/// lasts until the teacher moves the class on, and gives the pupil the task's game meanwhile.
#[derive(Clone)]
pub(super) struct Assignment {
    pub(super) task: TaskId,
    pub(super) kind: TaskKind,
    pub(super) game: Arc<Variant>,
}

impl Assignment {
    pub(super) fn new(task: &TaskRecord) -> Self {
        Self {
            task: task.id,
            kind: task.kind,
            game: Arc::clone(&task.game),
        }
    }

    pub(super) fn is_in_hand(&self) -> bool {
        matches!(self.kind, TaskKind::Quiz | TaskKind::Challenges)
    }
}

impl Assignments {
    pub(super) fn of(&self, id: PlayerId) -> Option<&Assignment> {
        self.0.get(&id)
    }

    /// The task of this kind that a pupil is working on.
    pub(super) fn task_of(&self, id: PlayerId, kind: TaskKind) -> Option<TaskId> {
        self.of(id).filter(|it| it.kind == kind).map(|it| it.task)
    }

    pub(super) fn pupils_with(
        &self,
        is_meant: impl Fn(PlayerId, &Assignment) -> bool,
    ) -> Vec<PlayerId> {
        self.0
            .iter()
            .filter(|&(&id, it)| is_meant(id, it))
            .map(|(&id, _)| id)
            .collect()
    }

    pub(super) fn set(&mut self, id: PlayerId, assignment: Option<Assignment>) {
        match assignment {
            Some(assignment) => self.0.insert(id, assignment),
            None => self.0.remove(&id),
        };
    }
}

/// Saves a quiz as it stands. Each answer is on the disk before the next question is shown, so that
/// neither a crash nor a drop gives a pupil a second try.
pub(super) fn record_quiz(task: TaskId, id: PlayerId, quiz: &Quiz, step: &mut StepContext<'_>) {
    let saved = step.tasks.get(task).and_then(|task| task.work_of(id));
    if saved
        .is_some_and(|work| work.detail.is_some() && work.steps as usize == quiz.answers().len())
    {
        return;
    }
    if !step.record_work(task, id, |work| work.record_quiz(quiz)) {
        step.change_study(id, quiz.variant(), |study| {
            study.add_task_quiz(quiz.variant(), quiz.right_answers() as u8)
        });
    }
}

pub(super) fn record_challenge(task: TaskId, id: PlayerId, won: bool, step: &mut StepContext<'_>) {
    if step.record_work(task, id, |work| work.record_challenge(won)) {
        step.tell_of_task(id, task, TaskChange::Suspended);
    }
}

/// A claim counts in every task that asks for the rule of its game, with or without `task`.
pub(super) fn record_claim(
    id: PlayerId,
    game: &Variant,
    claim: &TestedClaim,
    step: &mut StepContext<'_>,
) {
    let tasks = step
        .tasks
        .to_do(id, TaskKind::Claim)
        .map(|task| &task.record);
    let about_game =
        tasks.filter(|task| task.game.key == game.key && task.game.rules() == game.rules());
    for task in about_game.map(|task| task.id).collect::<Vec<_>>() {
        step.record_work(task, id, |work: &mut Work| work.record_claim(claim));
    }
}

//! A task as the teacher has set it, and the marks that follow from pupils' work on it.

use std::sync::Arc;

use jiff::Timestamp;

use super::Work;
use crate::classroom::class::{PlayerId, TaskId};
use crate::classroom::protocol::{Mark, TaskKind, TaskState};
use crate::game::Variant;

/// One piece of work for the whole class.
#[derive(Clone, Debug)]
pub(crate) struct TaskRecord {
    pub(crate) id: TaskId,
    pub(crate) kind: TaskKind,
    /// It is stored with its rules, so that neither the lesson nor the configuration can change it.
    pub(crate) game: Arc<Variant>,
    pub(crate) title: String,
    pub(crate) set_at: Timestamp,
    pub(crate) due: Option<Timestamp>,
    pub(crate) weight: f64,
    /// `None` while it is open. Otherwise, the last pupil who had joined the class when it closed.
    pub(crate) closed_after: Option<PlayerId>,
}

impl TaskRecord {
    pub(crate) fn is_open(&self) -> bool {
        self.closed_after.is_none()
    }

    /// The title, unless it is the one that the server gave, like `Quiz 2 (sticks)`.
    pub(crate) fn teachers_title(&self) -> Option<&str> {
        let ordinal = self
            .title
            .strip_prefix(self.kind.label())
            .and_then(|rest| rest.strip_suffix(&format!("({})", self.game.name)));
        let is_usual = ordinal.is_some_and(|it| it.trim().parse::<u32>().is_ok());
        (!is_usual).then_some(&self.title)
    }

    /// Whether the pupil with this work can start or resume the task.
    pub(crate) fn can_be_done(&self, work: Option<&Work>) -> bool {
        // Closing leaves no unfinished work, so any that there is comes from a permission to retake.
        work.map_or(self.is_open(), |work| work.state != TaskState::Done)
    }

    /// The mark of finished work.
    pub(crate) fn mark(&self, work: Option<&Work>) -> Option<Mark> {
        let work = work.filter(|work| work.state == TaskState::Done)?;
        Some(Mark::from_percent(
            100.0 * f64::from(work.right) / f64::from(self.kind.out_of()?),
        ))
    }

    /// What a pupil's total counts for this task. Missing work is 0 once the task is closed, unless
    /// the pupil joined after that.
    pub(crate) fn counted_mark(&self, id: PlayerId, work: Option<&Work>) -> Option<Mark> {
        let is_missing = work.is_none() && self.closed_after.is_some_and(|last| id <= last);
        self.mark(work).or_else(|| {
            self.kind
                .out_of()
                .filter(|_| is_missing)
                .map(|_| Mark::default())
        })
    }

    /// Whether the work was finished after the due date.
    pub(crate) fn is_late(&self, work: Option<&Work>) -> bool {
        work.zip(self.due)
            .is_some_and(|(work, due)| work.state == TaskState::Done && work.changed_at > due)
    }
}

/// The weighted mean of some marks, unless they have no weight.
pub(crate) fn weighted_mean(marks: impl IntoIterator<Item = (Mark, f64)>) -> Option<Mark> {
    let (sum, weights) = marks
        .into_iter()
        .fold((0.0, 0.0), |(sum, weights), (mark, weight)| {
            (sum + mark.percent() * weight, weights + weight)
        });
    (weights > 0.0).then(|| Mark::from_percent(sum / weights))
}

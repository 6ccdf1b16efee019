//! What the teacher sees of tasks.

use std::sync::Arc;

use itertools::Itertools;
use jiff::Timestamp;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::ClassView;
use crate::classroom::class::people::People;
use crate::classroom::class::scores::MadeClaim;
use crate::classroom::class::tasks::Tasks;
use crate::classroom::class::{PlayerId, Task, TaskId};
use crate::classroom::protocol::{Mark, TaskKind, TaskState, serialize_plainly};
use crate::protocol::phrases::rules;

/// A task, and how far the class has got with it. Removed pupils are not counted.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TaskSummary {
    id: u32,
    kind: TaskKind,
    game: String,
    /// The game's rules in words.
    rules: String,
    title: String,
    #[cfg_attr(test, ts(as = "String"))]
    set_at: Timestamp,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    due: Option<Timestamp>,
    #[serde(serialize_with = "serialize_plainly")]
    #[cfg_attr(test, ts(as = "f64"))]
    weight: f64,
    open: bool,
    /// Whether it is the newest open task.
    current: bool,
    started: usize,
    done: usize,
}

/// A task with every pupil who has not been removed.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TaskDetails {
    #[serde(flatten)]
    summary: TaskSummary,
    pupils: Vec<PupilsWork>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PupilsWork {
    id: PlayerId,
    name: Arc<str>,
    state: TaskState,
    /// This is null until they are done, and for a task that has no mark.
    mark: Option<Mark>,
    /// Whether they finished after the due date.
    late: bool,
    /// How many questions they have answered, challenges they have played, or claims they have made.
    tries: u32,
    /// Their latest claims, with the latest last.
    claims: Vec<MadeClaim>,
    /// Whether they can still do it, as they can a closed task with the teacher's permission.
    can_do: bool,
}

impl TaskSummary {
    pub(in crate::classroom::class) fn of_each<'a>(
        chosen: impl IntoIterator<Item = &'a Task>,
        tasks: &Tasks,
        people: &People,
    ) -> impl Iterator<Item = Self> {
        let current = tasks.current().map(|task| task.record.id);
        let everybody = people.roster().starting_at(PlayerId(0));
        let removed: FxHashSet<_> = everybody.filter(|it| it.removed).map(|it| it.id).collect();
        chosen.into_iter().map(move |Task { record, work }| {
            let count = |state| {
                work.iter()
                    .filter(|(id, work)| work.state == state && !removed.contains(id))
                    .count()
            };
            Self {
                id: record.id.number(),
                kind: record.kind,
                game: record.game.name.clone(),
                rules: rules(&record.game, record.game.piles),
                title: record.title.clone(),
                set_at: record.set_at,
                due: record.due,
                weight: record.weight,
                open: record.is_open(),
                current: current == Some(record.id),
                started: count(TaskState::Started),
                done: count(TaskState::Done),
            }
        })
    }
}

impl ClassView<'_> {
    /// The oldest comes first.
    pub(crate) fn task_summaries(self) -> Vec<TaskSummary> {
        TaskSummary::of_each(self.tasks.all(), self.tasks, self.people).collect()
    }

    pub(crate) fn task_details(self, id: TaskId) -> Option<TaskDetails> {
        let task = self.tasks.get(id)?;
        let pupils = self
            .people
            .roster()
            .starting_at(PlayerId(0))
            .filter(|it| !it.removed)
            .sorted_by_key(|it| it.list_order())
            .map(|pupil| {
                let work = task.work_of(pupil.id);
                PupilsWork {
                    id: pupil.id,
                    name: Arc::clone(pupil.name.text()),
                    state: work.map(|work| work.state).unwrap_or_default(),
                    mark: task.record.mark(work),
                    late: task.record.is_late(work),
                    tries: work.map_or(0, |work| work.steps),
                    claims: work
                        .iter()
                        .flat_map(|work| work.latest_claims())
                        .map(MadeClaim::from)
                        .collect(),
                    can_do: task.record.can_be_done(work),
                }
            });
        Some(TaskDetails {
            summary: TaskSummary::of_each([task], self.tasks, self.people).next()?,
            pupils: pupils.collect(),
        })
    }
}

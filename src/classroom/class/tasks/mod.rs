//! The tasks that the teacher has set, and every pupil's work on them.
//!
//! A mark is a record and is derived from nothing else. [`Tasks::record_work`] leaves finished work
//! alone, so only a deletion or [`Tasks::allow_retake`] can change one.

mod record;
mod request;
mod work;

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rustc_hash::FxHashMap;

pub(crate) use record::{TaskRecord, weighted_mean};
pub(crate) use request::{NewTask, TaskAmendment};
pub(crate) use work::Work;

use super::{PlayerId, TaskId, TeacherError};
use crate::classroom::protocol::{ClassNotice, ClassRefusal, OwnTask, TaskKind, TaskState};
use crate::game::{Catalog, Variant};
use crate::protocol::description::RuleFields;
use crate::protocol::phrases::rules;

/// A class has at most this many tasks at a time.
const MOST_TASKS: usize = 500;

/// The answer to `tasks` has at most this many open tasks, and this many closed ones.
const MOST_LISTED_OPEN: usize = 200;
const MOST_LISTED_CLOSED: usize = 20;

/// A task with everybody's work on it. A pupil who has not begun has none.
#[derive(Debug)]
pub(crate) struct Task {
    pub(crate) record: TaskRecord,
    pub(crate) work: FxHashMap<PlayerId, Work>,
}

/// What has to be saved of tasks. `None` is a deletion.
#[derive(Debug, Default)]
pub(crate) struct TaskChanges {
    pub(crate) tasks: BTreeMap<TaskId, Option<TaskRecord>>,
    pub(crate) work: BTreeMap<(TaskId, PlayerId), Option<Work>>,
}

impl TaskChanges {
    pub(super) fn is_empty(&self) -> bool {
        self.tasks.is_empty() && self.work.is_empty()
    }

    pub(super) fn append(&mut self, later: Self) {
        self.tasks.extend(later.tasks);
        self.work.extend(later.work);
    }
}

/// The one owner of a class's tasks. A method that takes `changes` adds to them what has to be saved.
pub(super) struct Tasks {
    by_id: BTreeMap<TaskId, Task>,
    last_id: TaskId,
    /// The tasks up to this one were set before the latest start or end of a lesson.
    carried_over: Option<TaskId>,
    time_zone: TimeZone,
}

impl Task {
    pub(crate) fn work_of(&self, id: PlayerId) -> Option<&Work> {
        self.work.get(&id)
    }

    pub(super) fn can_be_done_by(&self, id: PlayerId) -> bool {
        self.record.can_be_done(self.work_of(id))
    }
}

impl Tasks {
    pub(super) fn new(saved: Vec<Task>, last_id: TaskId, time_zone: TimeZone) -> Self {
        Self {
            by_id: saved
                .into_iter()
                .map(|task| (task.record.id, task))
                .collect(),
            last_id,
            carried_over: None,
            time_zone,
        }
    }

    pub(super) fn get(&self, id: TaskId) -> Option<&Task> {
        self.by_id.get(&id)
    }

    /// The oldest comes first.
    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = &Task> {
        self.by_id.values()
    }

    /// The newest open task.
    pub(super) fn current(&self) -> Option<&Task> {
        self.all().rfind(|task| task.record.is_open())
    }

    /// The current task, unless it is left over from an earlier lesson. The next class to arrive
    /// needs the board to show how to join, and not last week's homework.
    pub(super) fn on_board(&self) -> Option<&Task> {
        self.current()
            .filter(|task| Some(task.record.id) > self.carried_over)
    }

    /// Notes that every task so far belongs to a lesson that is over.
    pub(super) fn carry_over(&mut self) {
        self.carried_over = Some(self.last_id);
    }

    /// The task that a pupil means by `task` and this number, if they can do it.
    pub(super) fn choose(&self, id: PlayerId, number: Option<u32>) -> Result<&Task, ClassRefusal> {
        let task = match number {
            Some(number) => self.get(id.class().task(number)),
            None => self
                .current()
                .or_else(|| self.all().rfind(|task| task.can_be_done_by(id)))
                .or_else(|| self.all().next_back()),
        };
        let task = task.ok_or(ClassRefusal::NoSuchTask)?;
        task.can_be_done_by(id)
            .then_some(task)
            .ok_or(ClassRefusal::TaskOver)
    }

    /// The tasks of one kind that a pupil can still do.
    pub(super) fn to_do(&self, id: PlayerId, kind: TaskKind) -> impl Iterator<Item = &Task> {
        self.all()
            .filter(move |task| task.record.kind == kind && task.can_be_done_by(id))
    }

    pub(super) fn has_mark_for(&self, id: PlayerId) -> bool {
        self.all().any(|task| {
            task.work_of(id).is_some_and(|work| {
                work.state == TaskState::Done && task.record.kind.out_of().is_some()
            })
        })
    }

    /// A task as one pupil sees it.
    pub(super) fn seen_by(&self, id: PlayerId, task: &Task) -> OwnTask {
        let (record, work) = (&task.record, task.work_of(id));
        OwnTask {
            id: record.id.number(),
            kind: record.kind,
            game: record.game.name.clone(),
            title: record.title.clone(),
            rules: rules(&record.game, record.game.piles),
            due: record.due.map(|due| due.to_zoned(self.time_zone.clone())),
            open: record.is_open() || record.can_be_done(work),
            state: work.map(|work| work.state).unwrap_or_default(),
            steps: work.map_or(0, |work| work.steps),
            mark: record.mark(work),
            fields: RuleFields::new(&record.game, record.game.piles),
            title_number: record
                .kind
                .number_in_title(&record.title, &record.game.name),
        }
    }

    /// The answer to `tasks`, or the reminder for a pupil who signs in.
    pub(super) fn list_for(&self, id: PlayerId, is_reminder: bool) -> ClassNotice {
        let (open, closed): (Vec<_>, Vec<_>) = self
            .all()
            .rev()
            .partition(|task| task.record.is_open() || task.can_be_done_by(id));
        let marked = closed
            .into_iter()
            .filter(|task| task.record.mark(task.work_of(id)).is_some());
        ClassNotice::Tasks {
            more: open.len().saturating_sub(MOST_LISTED_OPEN),
            tasks: open
                .into_iter()
                .take(MOST_LISTED_OPEN)
                .map(|task| self.seen_by(id, task))
                .collect(),
            closed: marked
                .take(MOST_LISTED_CLOSED)
                .map(|task| self.seen_by(id, task))
                .collect(),
            is_reminder,
        }
    }

    /// The task that `request` would set. It changes nothing.
    pub(super) fn check_new(
        &self,
        request: NewTask,
        lessons_game: &Arc<Variant>,
        catalog: &Catalog,
        now: Timestamp,
    ) -> Result<TaskRecord, TeacherError> {
        if self.by_id.len() >= MOST_TASKS {
            return Err(TeacherError::TooManyTasks { limit: MOST_TASKS });
        }
        let (id, kind) = (TaskId(self.last_id.0 + 1), request.kind);
        let game = request.game(lessons_game, catalog)?;
        let ordinal = 1 + self.all().filter(|task| task.record.kind == kind).count();
        let usual = TaskRecord {
            id,
            kind,
            title: format!("{} {ordinal} ({})", kind.label(), game.name),
            game,
            set_at: now,
            due: None,
            weight: 1.0,
            closed_after: None,
        };
        request.into_amendment().applied_to(&usual)
    }

    /// Adds a task that has been saved.
    pub(super) fn insert(&mut self, record: TaskRecord) {
        self.last_id = record.id;
        self.by_id.insert(
            record.id,
            Task {
                record,
                work: FxHashMap::default(),
            },
        );
    }

    /// The task as `amendment` would leave it. `last_player` is the latest pupil to have joined the class.
    pub(super) fn check_amendment(
        &self,
        id: TaskId,
        amendment: &TaskAmendment,
        last_player: PlayerId,
    ) -> Result<TaskRecord, TeacherError> {
        let mut record =
            amendment.applied_to(&self.get(id).ok_or(TeacherError::NoSuchTask)?.record)?;
        record.closed_after = match amendment.open {
            None => record.closed_after,
            Some(true) => None,
            Some(false) => record.closed_after.or(Some(last_player)),
        };
        Ok(record)
    }

    /// Replaces a task's record. If it `is_closing`, unfinished work is marked as it stands, and each
    /// unused permission to retake is withdrawn.
    pub(super) fn replace(
        &mut self,
        record: TaskRecord,
        is_closing: bool,
        changes: &mut TaskChanges,
    ) {
        let id = record.id;
        let Some(task) = self.by_id.get_mut(&id) else {
            return;
        };
        task.record = record;
        task.work.retain(|&player, work| {
            if !is_closing || work.state == TaskState::Done {
                return true;
            }
            let is_kept = work.state == TaskState::Started;
            work.finish();
            changes
                .work
                .insert((id, player), is_kept.then(|| work.clone()));
            is_kept
        });
    }

    pub(super) fn delete(&mut self, id: TaskId, changes: &mut TaskChanges) {
        self.by_id.remove(&id);
        changes.tasks.insert(id, None);
    }

    /// Discards a pupil's work, and lets them start afresh even if the task is closed.
    pub(super) fn allow_retake(&mut self, id: TaskId, player: PlayerId, changes: &mut TaskChanges) {
        if let Some(task) = self.by_id.get_mut(&id) {
            task.work.insert(player, Work::default());
            changes.work.insert((id, player), Some(Work::default()));
        }
    }

    /// Has `record` add to a pupil's work, if they can still do the task. Returns the state after that.
    pub(super) fn record_work(
        &mut self,
        id: TaskId,
        player: PlayerId,
        now: Timestamp,
        changes: &mut TaskChanges,
        record: impl FnOnce(&mut Work),
    ) -> Option<TaskState> {
        let task = self
            .by_id
            .get_mut(&id)
            .filter(|task| task.can_be_done_by(player))?;
        let work = task.work.entry(player).or_default();
        work.state = TaskState::Started;
        work.changed_at = now;
        record(work);
        changes.work.insert((id, player), Some(work.clone()));
        Some(work.state)
    }

    /// The store has deleted the player's work already.
    pub(super) fn forget_player(&mut self, id: PlayerId) {
        for task in self.by_id.values_mut() {
            task.work.remove(&id);
        }
    }
}

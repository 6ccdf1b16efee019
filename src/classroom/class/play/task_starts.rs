//! Starting a task for pupils without their asking, as soon as each is free.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::classroom::class::countdowns::Countdowns;
use crate::classroom::class::{PlayerId, TaskId};

/// A busy pupil is looked at this often, which leaves them a moment to read how their game ended.
const RETRY: Duration = Duration::from_secs(3);

/// This only saves a pupil from typing `task`. One who misses it still has the task to do.
#[derive(Default)]
pub(super) struct TaskStarts {
    tasks: FxHashMap<PlayerId, TaskId>,
    countdowns: Countdowns<PlayerId>,
}

impl TaskStarts {
    pub(super) fn schedule(&mut self, id: PlayerId, task: TaskId) {
        self.tasks.insert(id, task);
        self.countdowns.start(id, Duration::ZERO);
    }

    pub(super) fn retry(&mut self, id: PlayerId, task: TaskId) {
        self.tasks.insert(id, task);
        self.countdowns.start(id, RETRY);
    }

    pub(super) fn cancel(&mut self, id: PlayerId, task: TaskId) {
        if self.tasks.get(&id) == Some(&task) {
            self.tasks.remove(&id);
            self.countdowns.stop(id);
        }
    }

    pub(super) fn needs_time(&self) -> bool {
        !self.countdowns.is_empty()
    }

    /// Lets time pass, and takes out the starts that are due.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Vec<(PlayerId, TaskId)> {
        let due = self.countdowns.advance(elapsed).into_iter();
        due.filter_map(|id| self.tasks.remove_entry(&id)).collect()
    }
}

//! Notices the players who have said nothing for too long.
//!
//! One table serves every connection. A tokio timer and a shutdown signal in each task would take
//! 300 bytes of every guest, and a cache miss of every move.

use std::convert::Infallible;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::Duration;

use slab::Slab;
use tokio::time::{Instant, sleep_until};

/// Going through the table takes time, so it is not done more often than this.
const SHORTEST_GAP: Duration = Duration::from_millis(250);

/// Every connection's task, and when it is next to be woken. Nobody is woken on time unless
/// [`run`](Self::run) is running.
#[derive(Debug)]
pub(crate) struct IdleTimers {
    limit: Duration,
    tasks: Mutex<Slab<(Waker, Instant)>>,
}

/// One connection's timer. Its task is woken when the limit may have passed, and must then ask
/// [`has_run_out`](Self::has_run_out).
#[derive(Debug)]
pub(super) struct IdleTimer {
    timers: Arc<IdleTimers>,
    key: usize,
    last_line: Instant,
    is_just_restarted: bool,
}

impl IdleTimers {
    pub(super) fn new(limit: Duration) -> Arc<Self> {
        Arc::new(Self {
            limit,
            tasks: Mutex::default(),
        })
    }

    pub(super) fn start(self: &Arc<Self>, task: &Waker) -> IdleTimer {
        let now = Instant::now();
        IdleTimer {
            timers: Arc::clone(self),
            key: self.tasks().insert((task.clone(), now + self.limit)),
            last_line: now,
            is_just_restarted: true,
        }
    }

    /// Wakes each task that is due, again and again until it has moved its time on or ended.
    pub(crate) async fn run(&self) -> Infallible {
        loop {
            let now = Instant::now();
            // The limit is the same for all, so a timer that starts later cannot be due before this.
            let mut next = now + self.limit;
            self.wake_where(|due| {
                next = next.min(due);
                due <= now
            });
            sleep_until(next.max(now + SHORTEST_GAP)).await;
        }
    }

    pub(super) fn wake_all(&self) {
        self.wake_where(|_| true);
    }

    fn wake_where(&self, mut is_chosen: impl FnMut(Instant) -> bool) {
        let chosen: Vec<Waker> = (self.tasks().iter())
            .filter(|(_, (_, due))| is_chosen(*due))
            .map(|(_, (task, _))| task.clone())
            .collect();
        // The lock is free by now, since waking may drop a task and so its timer.
        chosen.into_iter().for_each(Waker::wake);
    }

    fn tasks(&self) -> MutexGuard<'_, Slab<(Waker, Instant)>> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl IdleTimer {
    /// This takes no lock. The table is put right when it wakes the task too early.
    pub(super) fn restart(&mut self) {
        self.last_line = Instant::now();
        self.is_just_restarted = true;
    }

    /// Call it whenever there is no input. The call that follows a line costs nothing.
    pub(super) fn has_run_out(&mut self) -> bool {
        if mem::take(&mut self.is_just_restarted) {
            return false;
        }
        let deadline = self.last_line + self.timers.limit;
        self.timers.tasks()[self.key].1 = deadline;
        deadline <= Instant::now()
    }
}

impl Drop for IdleTimer {
    fn drop(&mut self) {
        self.timers.tasks().remove(self.key);
    }
}

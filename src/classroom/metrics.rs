//! What the classroom counts for `/metrics`, besides what the plain server counts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::online::OnlineCount;

#[derive(Debug, Default)]
pub(crate) struct ClassroomMetrics {
    /// The players on each transport.
    pub(crate) tcp: Arc<OnlineCount>,
    pub(crate) websocket: Arc<OnlineCount>,
    pub(crate) storage_failures: AtomicU64,
    pub(crate) is_storage_failing: AtomicBool,
    pub(crate) unsaved_games: AtomicU64,
    pub(crate) games_over_quota: AtomicU64,
    pub(crate) data_bytes: AtomicU64,
    pub(crate) actor_delay: ActorDelay,
}

/// How long the classes' actor keeps a request waiting.
#[derive(Debug)]
pub(crate) struct ActorDelay {
    start: Instant,
    /// These two are in microseconds, and the second counts from `start`.
    latest: AtomicU64,
    next_report_due: AtomicU64,
}

impl Default for ActorDelay {
    fn default() -> Self {
        Self {
            start: Instant::now(),
            latest: AtomicU64::new(0),
            next_report_due: AtomicU64::new(u64::MAX),
        }
    }
}

impl ActorDelay {
    /// Records the longest recent wait, and promises the next report within `interval`.
    pub(crate) fn report(&self, longest_wait: Duration, interval: Duration) {
        self.latest.store(longest_wait.as_micros() as u64, Relaxed);
        self.next_report_due.store(
            (self.start.elapsed() + interval).as_micros() as u64,
            Relaxed,
        );
    }

    /// An actor that is stuck reports nothing, so the time by which its report is overdue counts too.
    pub(crate) fn now(&self) -> Duration {
        let overdue = self
            .start
            .elapsed()
            .saturating_sub(Duration::from_micros(self.next_report_due.load(Relaxed)));
        overdue.max(Duration::from_micros(self.latest.load(Relaxed)))
    }
}

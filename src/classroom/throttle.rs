//! Doing something at most once in an interval, however often a client gives cause for it.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

/// Remembers when the next time is due.
#[derive(Debug, Default)]
pub(super) struct Throttle(Mutex<Option<Instant>>);

impl Throttle {
    /// The interval for a warning in the log.
    pub(super) const WARNING_INTERVAL: Duration = Duration::from_secs(60);

    /// True the first time, and then not again for `interval`.
    pub(super) fn is_due(&self, interval: Duration) -> bool {
        let now = Instant::now();
        let mut next = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_due = next.is_none_or(|due| due <= now);
        if is_due {
            *next = Some(now + interval);
        }
        is_due
    }
}

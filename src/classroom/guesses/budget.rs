//! One address's budget of wrong tries: a token bucket with refunds and fair queues.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use strum::EnumCount;
use tokio::sync::{Mutex as Queue, Notify};
use tokio::time::{Instant, timeout};

use super::Secret;

/// This many wrong tries need not wait, which covers a class that all scan outdated cards.
pub(super) const BURST: u32 = 200;

/// The time in which the budget regains one try.
pub(super) const REFILL_TIME: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) struct Budget {
    /// When the budget will be whole again. Each try moves this on by [`REFILL_TIME`].
    whole_at: Mutex<Instant>,
    /// Tokio's mutex is first come, first served, and forgets a waiter that is dropped.
    queues: [Queue<()>; Secret::COUNT],
    /// Only the head of each queue waits for this, so the queues take turns.
    front: Queue<()>,
    refunded: Notify,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            whole_at: Mutex::new(Instant::now()),
            queues: Default::default(),
            front: Queue::default(),
            refunded: Notify::new(),
        }
    }
}

impl Budget {
    /// Waits for one try, and takes it. It is cancel-safe, apart from losing its place in the queue.
    pub(super) async fn spend(&self, secret: Secret) {
        let _head = self.queues[secret as usize].lock().await;
        let _front = self.front.lock().await;
        while let Err(wait) = self.try_spend() {
            let _ = timeout(wait, self.refunded.notified()).await;
        }
    }

    pub(super) fn refund(&self) {
        let mut whole_at = self.whole_at();
        *whole_at = whole_at.checked_sub(REFILL_TIME).unwrap_or(*whole_at);
        self.refunded.notify_one();
    }

    pub(super) fn is_spent(&self) -> bool {
        !time_until_next_try(*self.whole_at()).is_zero()
    }

    pub(super) fn is_whole(&self) -> bool {
        *self.whole_at() <= Instant::now()
    }

    /// The error is how long to wait.
    fn try_spend(&self) -> Result<(), Duration> {
        let mut whole_at = self.whole_at();
        let wait = time_until_next_try(*whole_at);
        if !wait.is_zero() {
            return Err(wait);
        }
        *whole_at = Instant::now().max(*whole_at) + REFILL_TIME;
        Ok(())
    }

    fn whole_at(&self) -> MutexGuard<'_, Instant> {
        self.whole_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn time_until_next_try(whole_at: Instant) -> Duration {
    let debt = whole_at.saturating_duration_since(Instant::now());
    debt.saturating_sub(REFILL_TIME * (BURST - 1))
}

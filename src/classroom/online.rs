//! Counts of the connections that are open.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// How many connections of some kind are open, and how many there have been.
#[derive(Debug, Default)]
pub(crate) struct OnlineCount {
    now: AtomicUsize,
    ever: AtomicU64,
}

/// Adds one to an [`OnlineCount`], and subtracts it on drop.
#[derive(Debug)]
pub(crate) struct OnlineGuard(Arc<OnlineCount>);

impl OnlineCount {
    pub(crate) fn now(&self) -> usize {
        self.now.load(Relaxed)
    }

    pub(crate) fn ever(&self) -> u64 {
        self.ever.load(Relaxed)
    }

    pub(crate) fn enter(self: &Arc<Self>) -> OnlineGuard {
        self.now.fetch_add(1, Relaxed);
        self.ever.fetch_add(1, Relaxed);
        OnlineGuard(Arc::clone(self))
    }
}

impl Drop for OnlineGuard {
    fn drop(&mut self) {
        self.0.now.fetch_sub(1, Relaxed);
    }
}

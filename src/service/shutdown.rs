//! The server's signal to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use tokio_util::sync::{CancellationToken, WaitForCancellationFutureOwned};

use super::IdleTimers;

/// A player's connection asks a flag, which takes no lock, and is woken through its idle timer.
/// Other tasks [`wait`](Self::wait).
#[derive(Debug)]
pub(crate) struct Shutdown {
    begun: AtomicBool,
    players: Arc<IdleTimers>,
    others: CancellationToken,
}

/// Begins the shutdown when it is dropped.
pub(crate) struct ShutdownGuard<'a>(&'a Shutdown);

impl Shutdown {
    pub(super) fn new(players: Arc<IdleTimers>) -> Self {
        Self {
            begun: AtomicBool::new(false),
            players,
            others: CancellationToken::new(),
        }
    }

    pub(crate) fn on_drop(&self) -> ShutdownGuard<'_> {
        ShutdownGuard(self)
    }

    pub(super) fn has_begun(&self) -> bool {
        self.begun.load(SeqCst)
    }

    /// A child token has a lock of its own, so connections do not contend for one.
    pub(crate) fn wait(&self) -> WaitForCancellationFutureOwned {
        self.others.child_token().cancelled_owned()
    }
}

impl Drop for ShutdownGuard<'_> {
    fn drop(&mut self) {
        self.0.begun.store(true, SeqCst);
        self.0.players.wake_all();
        self.0.others.cancel();
    }
}

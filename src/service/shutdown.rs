//! The server's signals to start no more games, and to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use tokio_util::sync::{CancellationToken, WaitForCancellationFutureOwned};

use super::IdleTimers;

/// A player's connection asks a flag, which takes no lock, and is woken through its idle timer.
/// Other tasks [`wait`](Self::wait).
#[derive(Debug)]
pub(crate) struct Shutdown {
    draining: AtomicBool,
    begun: AtomicBool,
    players: Arc<IdleTimers>,
    others: CancellationToken,
}

/// Begins the shutdown when it is dropped.
pub(crate) struct ShutdownGuard<'a>(&'a Shutdown);

impl Shutdown {
    pub(super) fn new(players: Arc<IdleTimers>) -> Self {
        Self {
            draining: AtomicBool::new(false),
            begun: AtomicBool::new(false),
            players,
            others: CancellationToken::new(),
        }
    }

    pub(crate) fn on_drop(&self) -> ShutdownGuard<'_> {
        ShutdownGuard(self)
    }

    /// Sends each player away as soon as they have no game in hand.
    pub(crate) fn drain(&self) {
        self.draining.store(true, SeqCst);
        self.players.wake_all();
    }

    /// This stays true once the shutdown itself has begun.
    pub(crate) fn is_draining(&self) -> bool {
        self.draining.load(SeqCst)
    }

    /// Whether a player must leave now.
    pub(super) fn sends_away(&self, is_between_games: impl FnOnce() -> bool) -> bool {
        self.is_draining() && (self.begun.load(SeqCst) || is_between_games())
    }

    /// A child token has a lock of its own, so connections do not contend for one.
    pub(crate) fn wait(&self) -> WaitForCancellationFutureOwned {
        self.others.child_token().cancelled_owned()
    }
}

impl Drop for ShutdownGuard<'_> {
    fn drop(&mut self) {
        self.0.begun.store(true, SeqCst);
        self.0.drain();
        self.0.others.cancel();
    }
}

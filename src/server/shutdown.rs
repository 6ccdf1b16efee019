//! The signals to start no more games, and to stop.

use tokio_util::sync::CancellationToken;

/// A shutdown has two phases. While the server *drains*, a player leaves as soon as they are
/// between games. Once it *stops*, everybody leaves.
#[derive(Debug)]
pub(crate) struct Shutdown {
    stop: CancellationToken,
    /// A child of `stop`, so stopping cancels both.
    drain: CancellationToken,
}

/// One connection's view of the [`Shutdown`].
#[derive(Debug)]
pub(super) struct ShutdownSignal(Shutdown);

impl Shutdown {
    pub(super) fn new() -> Self {
        let stop = CancellationToken::new();
        Self {
            drain: stop.child_token(),
            stop,
        }
    }

    /// Waiting on a token takes its lock. A child token has a lock of its own, so connections do
    /// not contend for one on every move.
    pub(super) fn subscribe(&self) -> ShutdownSignal {
        ShutdownSignal(Self {
            stop: self.stop.child_token(),
            drain: self.drain.child_token(),
        })
    }

    pub(super) fn drain(&self) {
        self.drain.cancel();
    }

    /// This stays true once the server is stopping.
    pub(crate) fn is_draining(&self) -> bool {
        self.drain.is_cancelled()
    }

    /// The token that is cancelled to stop the server.
    pub(crate) fn stop_token(&self) -> &CancellationToken {
        &self.stop
    }
}

impl ShutdownSignal {
    /// The token whose cancellation sends this player away.
    pub(super) fn token(&self, is_between_games: bool) -> &CancellationToken {
        if is_between_games {
            &self.0.drain
        } else {
            &self.0.stop
        }
    }
}

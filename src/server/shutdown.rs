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
    /// not contend for one on every move. They wait on `stop` only once a drain has begun.
    pub(super) fn subscribe(&self) -> ShutdownSignal {
        ShutdownSignal(Self {
            stop: self.stop.clone(),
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
    /// Completes when this player has to leave. It is cancel-safe, since a token stays cancelled.
    pub(super) async fn wait(&self, is_between_games: bool) {
        self.0.drain.cancelled().await;
        if !is_between_games {
            self.0.stop.cancelled().await;
        }
    }
}

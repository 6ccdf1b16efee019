//! The signals to start no more games, and to stop.

use tokio_util::sync::CancellationToken;

/// Waiting on a token takes its lock, on every move. With one token the cores would contend for
/// it, and with one for each connection every move would miss the cache.
const SHARDS: usize = 32;

/// A shutdown has two phases. While the server *drains*, a player leaves as soon as they are
/// between games. Once it *stops*, everybody leaves.
#[derive(Debug)]
pub(crate) struct Shutdown {
    stop: CancellationToken,
    /// A child of `stop`, so stopping cancels both.
    drain: CancellationToken,
    /// Children of `drain`, which the connections share out.
    shards: [CancellationToken; SHARDS],
}

/// One connection's view of the [`Shutdown`].
#[derive(Debug)]
pub(super) struct ShutdownSignal {
    drain: CancellationToken,
    stop: CancellationToken,
}

impl Shutdown {
    pub(super) fn new() -> Self {
        let stop = CancellationToken::new();
        let drain = stop.child_token();
        Self {
            shards: std::array::from_fn(|_| drain.child_token()),
            drain,
            stop,
        }
    }

    pub(super) fn subscribe(&self) -> ShutdownSignal {
        ShutdownSignal {
            drain: self.shards[fastrand::usize(..SHARDS)].clone(),
            stop: self.stop.clone(),
        }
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
    /// Everybody shares `stop`, so it is waited on only once a drain has begun.
    pub(super) async fn wait(&self, is_between_games: bool) {
        self.drain.cancelled().await;
        if !is_between_games {
            self.stop.cancelled().await;
        }
    }
}

//! Keeps replies that are slow to word from crowding out everybody's moves.

use tokio::sync::{Mutex, MutexGuard};
use tokio::task::yield_now;

/// The runtime gives each ready task a turn, however long that turn takes. With 300 clients asking
/// for long reviews, a move would wait for all 300. Here they wait for each other instead, in the
/// order of their asking, and a move waits for one.
#[derive(Debug, Default)]
pub(super) struct CostlyWork(Mutex<()>);

impl CostlyWork {
    /// Waits for the right to word one such reply.
    pub(super) async fn acquire(&self) -> MutexGuard<'_, ()> {
        let permit = self.0.lock().await;
        // Every task that is ready goes first.
        yield_now().await;
        permit
    }
}

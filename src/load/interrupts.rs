//! Ctrl-C. The first ends a run in good order, and the second does not wait for the server.

use tokio::signal::ctrl_c;
use tokio_util::sync::CancellationToken;

/// It remembers each press, so none is missed between the steps of a search.
#[derive(Clone, Default)]
pub(super) struct Interrupts {
    first: CancellationToken,
    second: CancellationToken,
}

impl Interrupts {
    pub(super) fn listen() -> Self {
        let interrupts = Self::default();
        let Self { first, second } = interrupts.clone();
        tokio::spawn(async move {
            for press in [first, second] {
                if ctrl_c().await.is_ok() {
                    press.cancel();
                }
            }
        });
        interrupts
    }

    pub(super) fn has_come(&self) -> bool {
        self.first.is_cancelled()
    }

    /// Calls `on_first` at the first press, and returns at the second.
    pub(super) async fn second(&self, on_first: impl FnOnce()) {
        self.first.cancelled().await;
        on_first();
        self.second.cancelled().await;
    }
}

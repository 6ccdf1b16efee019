//! Ctrl-C and SIGTERM. The first ends a run in good order, and the second does not wait for the server.

use std::io;

use futures::{Stream, StreamExt, stream};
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
        // If the handlers cannot be set, a signal ends the process as it would any other.
        if let Ok(mut signals) = signals() {
            tokio::spawn(async move {
                for press in [first, second] {
                    if signals.next().await.is_some() {
                        press.cancel();
                    }
                }
            });
        }
        interrupts
    }

    pub(super) fn has_come(&self) -> bool {
        self.first.is_cancelled()
    }

    pub(super) async fn first(&self) {
        self.first.cancelled().await;
    }

    /// Calls `on_first` at the first press, and returns at the second.
    pub(super) async fn second(&self, on_first: impl FnOnce()) {
        self.first().await;
        on_first();
        self.second.cancelled().await;
    }
}

#[cfg(unix)]
fn signals() -> io::Result<impl Stream<Item = ()> + Unpin> {
    use tokio::signal::unix::{SignalKind, signal};
    let each = |kind| signal(kind).map(|mut it| stream::poll_fn(move |cx| it.poll_recv(cx)));
    Ok(stream::select(
        each(SignalKind::interrupt())?,
        each(SignalKind::terminate())?,
    ))
}

#[cfg(windows)]
fn signals() -> io::Result<impl Stream<Item = ()> + Unpin> {
    let mut presses = tokio::signal::windows::ctrl_c()?;
    Ok(stream::poll_fn(move |cx| presses.poll_recv(cx)))
}

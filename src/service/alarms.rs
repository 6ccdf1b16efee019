//! What ends a connection whose client says nothing: the idle time, and shutdown.

use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll};

use tokio::task::unconstrained;
use tokio::time::{Instant, Sleep};
use tokio_util::sync::{CancellationToken, WaitForCancellationFutureOwned};

use crate::protocol::Farewell;

/// The server's signal to stop. The token wakes the tasks, but asking it takes a lock, so there is
/// a flag too.
#[derive(Debug, Default)]
pub(crate) struct Shutdown {
    token: CancellationToken,
    begun: AtomicBool,
}

/// Begins the shutdown when it is dropped.
pub(crate) struct ShutdownGuard<'a>(&'a Shutdown);

impl Shutdown {
    pub(crate) fn on_drop(&self) -> ShutdownGuard<'_> {
        ShutdownGuard(self)
    }

    pub(super) fn has_begun(&self) -> bool {
        self.begun.load(SeqCst)
    }

    /// A child token has a lock of its own, so connections do not contend for one.
    pub(crate) fn wait(&self) -> WaitForCancellationFutureOwned {
        self.token.child_token().cancelled_owned()
    }
}

impl Drop for ShutdownGuard<'_> {
    fn drop(&mut self) {
        self.0.begun.store(true, SeqCst);
        self.0.token.cancel();
    }
}

/// Polling these after every move would cost cache misses, so they are polled once to learn whom
/// to wake, and again only when the timer is due. They must therefore stay with one task, which
/// asks [`Shutdown::has_begun`] whenever it wakes.
pub(super) struct Alarms<'a> {
    pub(super) idle: Pin<&'a mut Sleep>,
    pub(super) shutdown: Pin<&'a mut WaitForCancellationFutureOwned>,
    pub(super) armed: bool,
}

impl Alarms<'_> {
    pub(super) fn poll(
        &mut self,
        cx: &mut Context<'_>,
        idle_deadline: impl Fn() -> Instant,
    ) -> Poll<Farewell> {
        if std::mem::replace(&mut self.armed, true) && !self.idle.is_elapsed() {
            return Poll::Pending;
        }
        if self.shutdown.as_mut().poll(cx).is_ready() {
            return Poll::Ready(Farewell::Shutdown);
        }
        // The timer is moved when it fires, not on every line; this ends once it is in the future.
        // In a task that had used up its turn, a constrained timer would not be set at all.
        while pin!(unconstrained(&mut self.idle)).poll(cx).is_ready() {
            if idle_deadline() <= Instant::now() {
                return Poll::Ready(Farewell::Idle);
            }
            self.idle.as_mut().reset(idle_deadline());
        }
        Poll::Pending
    }
}

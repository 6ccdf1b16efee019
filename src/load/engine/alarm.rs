//! One timer for all of a player's waits.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Instant;

use tokio::task::unconstrained;
use tokio::time::{Sleep, sleep_until};

/// A timer that is set again only when it has rung, or must ring sooner.
///
/// Each request has a later deadline than the last, so a busy player sets it once in each
/// `--timeout` and otherwise never touches it. It must always be polled by the same task.
pub(super) struct Alarm {
    sleep: Pin<Box<Sleep>>,
    rings_at: Instant,
}

impl Alarm {
    pub(super) fn new() -> Self {
        let rings_at = Instant::now();
        Self {
            sleep: Box::pin(sleep_until(rings_at.into())),
            rings_at,
        }
    }

    /// Ready once `deadline` has passed. Until then, the task may be woken early.
    pub(super) fn poll(&mut self, cx: &mut Context<'_>, deadline: Instant) -> Poll<()> {
        let now = Instant::now();
        if now >= deadline {
            return Poll::Ready(());
        }
        if now < self.rings_at && self.rings_at <= deadline {
            return Poll::Pending;
        }
        self.rings_at = deadline;
        self.sleep.as_mut().reset(deadline.into());
        // A timer that was held back to let other tasks run would not have taken the waker.
        pin!(unconstrained(&mut self.sleep)).poll(cx)
    }

    /// The output of `work`, unless `deadline` passes first.
    pub(super) fn limit<F: Future>(
        &mut self,
        deadline: Instant,
        mut work: Pin<&mut F>,
    ) -> impl Future<Output = Option<F::Output>> {
        poll_fn(move |cx| match work.as_mut().poll(cx) {
            Poll::Ready(output) => Poll::Ready(Some(output)),
            Poll::Pending => self.poll(cx, deadline).map(|()| None),
        })
    }
}

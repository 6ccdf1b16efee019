//! Telling when an HTTP connection is idle, and so can make way for another.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

/// A connection is idle after this long with no request. Closing one sooner would often cross with
/// a request that is on its way, which a client does not always send again.
const IDLE_TIME: Duration = Duration::from_secs(1);

/// What a connection has been doing.
#[derive(Debug)]
pub(super) struct Activity(watch::Sender<State>);

#[derive(Clone, Copy, Debug)]
enum State {
    /// No whole request head has come since the connection was accepted.
    Unused(Instant),
    Answering,
    Answered(Instant),
}

impl Activity {
    /// Time in the queue counts, so that a queue of silent connections clears at once.
    pub(super) fn since(accepted: Instant) -> Self {
        Self(watch::Sender::new(State::Unused(accepted)))
    }

    pub(super) fn begin_request(&self) {
        self.0.send_replace(State::Answering);
    }

    pub(super) fn end_request(&self) {
        self.0.send_replace(State::Answered(Instant::now()));
    }

    pub(super) fn is_unused(&self) -> bool {
        matches!(*self.0.borrow(), State::Unused(_))
    }

    pub(super) fn is_idle(&self) -> bool {
        self.idle_at().is_some_and(|time| time <= Instant::now())
    }

    /// Waits until the connection [is idle](Self::is_idle).
    pub(super) async fn idle(&self) {
        let mut changes = self.0.subscribe();
        while !self.is_idle() {
            match self.idle_at() {
                Some(time) => sleep_until(time).await,
                None => drop(changes.changed().await),
            }
        }
    }

    /// `None` while a request is being answered.
    fn idle_at(&self) -> Option<Instant> {
        match *self.0.borrow() {
            State::Unused(time) | State::Answered(time) => Some(time + IDLE_TIME),
            State::Answering => None,
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_connection_is_idle_a_second_after_its_last_answer_and_never_during_one() {
    use tokio::time::advance;

    let activity = Activity::since(Instant::now());
    activity.begin_request();
    advance(5 * IDLE_TIME).await;
    assert!(!activity.is_idle());
    activity.end_request();
    advance(Duration::from_millis(999)).await;
    assert!(!activity.is_idle());
    advance(Duration::from_millis(1)).await;
    assert!(activity.is_idle());
}

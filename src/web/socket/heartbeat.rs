//! When to ping a quiet client, and when to give it up.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

/// The limit off the move clock. A ping goes out after 25 s, well before the minute of quiet after
/// which proxies drop a connection.
const USUAL_LIMIT: Duration = Duration::from_secs(75);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Beat {
    PingIsDue,
    PongIsMissing,
}

/// Limits a client's silence. A third of the limit passes before the ping, and the rest is the time
/// allowed for the pong.
pub(super) struct Heartbeat {
    limit: Duration,
    timer: Pin<Box<Sleep>>,
    awaits_pong: bool,
}

impl Heartbeat {
    pub(super) fn new() -> Self {
        Self {
            limit: USUAL_LIMIT,
            timer: Box::pin(sleep(USUAL_LIMIT / 3)),
            awaits_pong: false,
        }
    }

    /// Any frame shows that the client is there, as well as a pong does.
    pub(super) fn heard_client(&mut self) {
        self.awaits_pong = false;
        self.restart();
    }

    /// A change can bring the next beat forward but never puts it off, so a client that has
    /// vanished gains nothing from what happens in its game.
    pub(super) fn set_limit(&mut self, limit: Option<Duration>) {
        self.limit = limit.unwrap_or(USUAL_LIMIT);
        if self.next_beat() < self.timer.deadline() {
            self.restart();
        }
    }

    /// The caller must send the ping that this asks for, and then poll again.
    pub(super) fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Beat> {
        ready!(self.timer.as_mut().poll(cx));
        if self.awaits_pong {
            return Poll::Ready(Beat::PongIsMissing);
        }
        self.awaits_pong = true;
        self.restart();
        Poll::Ready(Beat::PingIsDue)
    }

    fn restart(&mut self) {
        let deadline = self.next_beat();
        self.timer.as_mut().reset(deadline);
    }

    fn next_beat(&self) -> Instant {
        let thirds = if self.awaits_pong { 2 } else { 1 };
        Instant::now() + self.limit * thirds / 3
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use super::*;

    /// The next beat, and the whole seconds of the test's paused clock that passed before it.
    async fn next(heartbeat: &mut Heartbeat) -> (Beat, u64) {
        let start = Instant::now();
        let beat = poll_fn(|cx| heartbeat.poll(cx)).await;
        (beat, start.elapsed().as_secs())
    }

    #[tokio::test(start_paused = true)]
    async fn a_missing_pong_counts_off_the_clock() {
        let mut heartbeat = Heartbeat::new();
        assert_eq!(next(&mut heartbeat).await, (Beat::PingIsDue, 25));
        heartbeat.heard_client();
        assert_eq!(next(&mut heartbeat).await, (Beat::PingIsDue, 25));
        assert_eq!(next(&mut heartbeat).await, (Beat::PongIsMissing, 50));
    }

    #[tokio::test(start_paused = true)]
    async fn a_change_of_limit_forgives_no_pong() {
        let mut heartbeat = Heartbeat::new();
        heartbeat.set_limit(Some(Duration::from_secs(9)));
        assert_eq!(next(&mut heartbeat).await, (Beat::PingIsDue, 3));
        heartbeat.set_limit(None);
        assert_eq!(next(&mut heartbeat).await, (Beat::PongIsMissing, 6));
    }
}

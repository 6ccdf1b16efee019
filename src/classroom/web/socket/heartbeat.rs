//! When to ping a quiet client, and when to give it up.

use std::pin::Pin;

use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

/// This is well before the minute of quiet after which proxies drop a connection.
const PING_AFTER: Duration = Duration::from_secs(25);
const GIVE_UP_AFTER: Duration = Duration::from_secs(75);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Beat {
    PingIsDue,
    PongIsMissing,
}

/// Limits a client's silence.
pub(super) struct Heartbeat {
    last_heard: Instant,
    /// It is moved when it fires, and not for every frame.
    timer: Pin<Box<Sleep>>,
    awaits_pong: bool,
}

impl Heartbeat {
    pub(super) fn new() -> Self {
        Self {
            last_heard: Instant::now(),
            timer: Box::pin(sleep(PING_AFTER)),
            awaits_pong: false,
        }
    }

    /// Any frame shows that the client is there, as well as a pong does.
    pub(super) fn heard_client(&mut self) {
        self.last_heard = Instant::now();
        if std::mem::take(&mut self.awaits_pong) {
            self.timer.as_mut().reset(self.last_heard + PING_AFTER);
        }
    }

    pub(super) fn silence(&self) -> Duration {
        self.last_heard.elapsed()
    }

    /// The caller must send the ping that this asks for, and then call it again. It is cancel-safe.
    pub(super) async fn next(&mut self) -> Beat {
        loop {
            self.timer.as_mut().await;
            if self.awaits_pong {
                return Beat::PongIsMissing;
            } else if self.silence() >= PING_AFTER {
                self.awaits_pong = true;
                self.timer
                    .as_mut()
                    .reset(Instant::now() + GIVE_UP_AFTER - PING_AFTER);
                return Beat::PingIsDue;
            }
            self.timer.as_mut().reset(self.last_heard + PING_AFTER);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_quiet_client_is_pinged_and_a_missing_pong_counts() {
    let mut heartbeat = Heartbeat::new();
    // The next beat, and the whole seconds of the test's paused clock that passed before it.
    let next = async |heartbeat: &mut Heartbeat| {
        let start = Instant::now();
        let beat = heartbeat.next().await;
        (beat, start.elapsed().as_secs())
    };
    assert_eq!(next(&mut heartbeat).await, (Beat::PingIsDue, 25));
    heartbeat.heard_client();
    sleep(Duration::from_secs(10)).await;
    heartbeat.heard_client();
    assert_eq!(next(&mut heartbeat).await, (Beat::PingIsDue, 25));
    assert_eq!(next(&mut heartbeat).await, (Beat::PongIsMissing, 50));
}

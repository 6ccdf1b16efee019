//! Times one player's requests, and sees to it that every one that was due is counted.

use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use super::alarm::Alarm;
use super::pace::Pace;
use super::worker::Worker;
use crate::load::failure::Failure;
use crate::load::session::ClientSession;

/// What has ended a wait.
#[derive(PartialEq, Eq)]
pub(super) enum Wake {
    Due,
    /// The run ends before the time that was waited for.
    Over,
    Interrupted,
}

/// A request that is due ends up answered, unanswered or unsent, and in the latency either way.
/// Dropping this counts what is left, so that holds however the player's task ends.
pub(super) struct Turns {
    worker: Rc<Worker>,
    pace: Pace,
    alarm: Alarm,
    timeout: Duration,
    /// When the latest wait for the server began.
    asked_at: Instant,
    /// The time from which the timed request in flight is measured.
    in_flight: Option<Duration>,
    has_been_answered: bool,
}

impl Turns {
    pub(super) fn new(worker: Rc<Worker>, pace: Pace) -> Self {
        Self {
            timeout: worker.run().setup().plan.timeout.0,
            worker,
            pace,
            alarm: Alarm::new(),
            asked_at: Instant::now(),
            in_flight: None,
            has_been_answered: false,
        }
    }

    pub(super) fn asked_at(&self) -> Instant {
        self.asked_at
    }

    /// Whether any timed request has been answered since the last call.
    pub(super) fn take_has_been_answered(&mut self) -> bool {
        std::mem::take(&mut self.has_been_answered)
    }

    /// Plays one session to its tally: until the run is over, or for `--reconnect-every` games.
    pub(super) async fn play<S: ClientSession>(&mut self, session: &mut S) -> Result<(), Failure> {
        let plan = &self.worker.run().setup().plan;
        let mut games_left = plan
            .reconnect_every
            .map_or(u64::MAX, |games| games.0.into());
        self.asked_at = Instant::now();
        self.count_games(session, self.worker.time());
        while games_left > 0 {
            if !self.is_due_already() {
                let due = self.pace.next_due();
                let wake = if self.worker.is_over() {
                    Wake::Over
                } else {
                    self.wait(due, |cx| session.poll_unasked(cx)).await
                };
                match wake {
                    Wake::Due => self.asked_at = Instant::now(),
                    Wake::Over => {
                        self.give_up_backlog();
                        break;
                    }
                    Wake::Interrupted => {
                        let read = self.limit(session.read_unasked()).await;
                        return Err(read.unwrap_or_else(|| session.timed_out()));
                    }
                }
            }
            self.in_flight = Some(if self.pace.is_timetable() {
                self.pace.next_due()
            } else {
                self.worker.time_of(self.asked_at)
            });
            let deadline = self.asked_at + self.timeout;
            let answered = self.alarm.limit(deadline, pin!(session.request())).await;
            let answered = answered.unwrap_or_else(|| Err(session.timed_out()));
            games_left -= u64::from(self.count_request(session, answered)?);
        }
        Box::pin(self.close(session)).await
    }

    /// This goes by the time of the last reply, which spares a busy player a look at the clock.
    fn is_due_already(&self) -> bool {
        self.worker.window().is_some_and(|window| {
            (self.pace.next_due()..window.length).contains(&window.time_of(self.asked_at))
        })
    }

    /// Returns whether the request ended a game.
    fn count_request<S: ClientSession>(
        &mut self,
        session: &mut S,
        answered: Result<(), Failure>,
    ) -> Result<bool, Failure> {
        let now = Instant::now();
        let time = self.worker.time_of(now);
        let ended_game = self.count_games(session, time);
        let latency = time.saturating_sub(self.in_flight.take().unwrap_or(time));
        match &answered {
            Err(failure) if !failure.is_shutdown() || session.in_game() => {
                self.worker.count(time, |batch| batch.unanswered(latency));
            }
            // The line crossed with a farewell, so it is still due on the next connection.
            Err(_) if !ended_game => return answered.map(|()| false),
            _ => {
                self.worker.count(time, |batch| batch.answered(latency));
                self.worker.note_answer(self.asked_at, time);
                self.asked_at = now;
                self.has_been_answered = true;
            }
        }
        self.pace.advance(time);
        answered.map(|()| ended_game)
    }

    fn count_games<S: ClientSession>(&self, session: &mut S, time: Duration) -> bool {
        let games = session.take_games();
        if !games.is_empty() {
            self.worker.count(time, |batch| batch.finished(games));
        }
        !games.is_empty()
    }

    /// Finishing the game in hand lets the books balance. These requests are not timed.
    async fn close<S: ClientSession>(&mut self, session: &mut S) -> Result<(), Failure> {
        let mut now = Instant::now();
        while session.in_game() {
            self.asked_at = now;
            let answered = self
                .alarm
                .limit(now + self.timeout, pin!(session.request()))
                .await;
            now = Instant::now();
            let time = self.worker.time_of(now);
            self.count_games(session, time);
            answered.unwrap_or_else(|| Err(session.timed_out()))?;
            self.worker.count(time, |batch| batch.closed());
        }
        let quit = self.limit(session.quit()).await;
        quit.unwrap_or_else(|| Err(session.timed_out()))?;
        self.worker.note_answer(self.asked_at, self.worker.time());
        Ok(())
    }

    /// Allows `work` one `--timeout`. It is boxed, so that rare work takes no room in the task.
    pub(super) fn limit<F: Future>(&mut self, work: F) -> impl Future<Output = Option<F::Output>> {
        let mut work = Box::pin(work);
        self.asked_at = Instant::now();
        async move {
            self.alarm
                .limit(self.asked_at + self.timeout, work.as_mut())
                .await
        }
    }

    /// Waits for the run's clock to reach `time`, unless `interruption` is ready first.
    pub(super) fn wait(
        &mut self,
        time: Duration,
        mut interruption: impl FnMut(&mut Context<'_>) -> Poll<()>,
    ) -> impl Future<Output = Wake> {
        poll_fn(move |cx| {
            if let Some(window) = self.worker.window()
                && self
                    .alarm
                    .poll(cx, window.start + time.min(window.length))
                    .is_ready()
            {
                return Poll::Ready(if time < window.length {
                    Wake::Due
                } else {
                    Wake::Over
                });
            }
            interruption(cx).map(|()| Wake::Interrupted)
        })
    }

    fn give_up_backlog(&mut self) {
        let time = self.worker.time();
        let end = self
            .worker
            .window()
            .map_or(time, |window| window.length.min(time));
        for (wait, count) in self.pace.take_backlog(end, time) {
            self.worker.count(time, |batch| batch.unsent(wait, count));
        }
    }
}

impl Drop for Turns {
    fn drop(&mut self) {
        if let Some(since) = self.in_flight {
            let time = self.worker.time();
            self.worker
                .count(time, |batch| batch.unanswered(time.saturating_sub(since)));
            self.pace.advance(time);
        }
        self.give_up_backlog();
    }
}

//! One thread of load. Its players share its counts without a lock.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::JoinSet;
use tokio::time::{interval, sleep_until};

use super::run::{Run, Window};
use super::stalls::Stalls;
use crate::load::failure::{Failure, Kind};
use crate::load::stats::Batch;

/// Opening more at once would overflow the server's backlog and measure TCP's retries.
const OPENING_AT_ONCE: u32 = 256;

/// A thread hands its counts over this often. It divides a second, so a batch is within one.
const BATCH_TIME: Duration = Duration::from_millis(250);

pub(super) struct Worker {
    run: Arc<Run>,
    window: Cell<Option<Window>>,
    batch: RefCell<Batch>,
    batch_end: Cell<Duration>,
    /// These wake every player when the window changes, so that no wait has to watch for that.
    wakers: RefCell<Vec<Waker>>,
    opening: Semaphore,
    has_opening_timed_out: Cell<bool>,
    /// Only `--keep-going` reports outages.
    stalls: Option<Stalls>,
}

impl Worker {
    pub(super) fn new(run: Arc<Run>) -> Self {
        let permits = OPENING_AT_ONCE.div_ceil(run.setup().plan.threads());
        Self {
            stalls: run.setup().plan.keep_going.then(Stalls::default),
            run,
            window: Cell::default(),
            batch: RefCell::default(),
            batch_end: Cell::new(BATCH_TIME),
            wakers: RefCell::default(),
            opening: Semaphore::new(permits as usize),
            has_opening_timed_out: Cell::default(),
        }
    }

    /// Passes the run's phases on to the players and their counts back, until all have left.
    pub(super) async fn supervise(&self, mut players: JoinSet<()>) {
        let busy = || Handle::current().metrics().worker_total_busy_duration(0);
        let mut phases = self.run.phases();
        phases.mark_changed();
        let mut ticks = interval(BATCH_TIME);
        let mut busy_at_start = None;
        let mut busy_at_end = None;
        loop {
            let end = self.window().map(|window| window.start + window.length);
            tokio::select! {
                biased;
                Ok(()) = phases.changed() => {
                    let phase = *phases.borrow_and_update();
                    self.window.set(phase.window);
                    self.wakers.borrow().iter().for_each(Waker::wake_by_ref);
                    busy_at_start = busy_at_start.or(phase.window.map(|_| busy()));
                    if phase.is_abandoned {
                        players.abort_all();
                    }
                }
                () = sleep_until(end.unwrap_or_else(Instant::now).into()),
                    if end.is_some() && busy_at_end.is_none() => busy_at_end = Some(busy()),
                _ = ticks.tick() => self.count(self.time(), |_| {}),
                left = players.join_next() => match left {
                    Some(Err(error)) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
                    Some(_) => {}
                    None => break,
                },
            }
        }
        self.hand_over();
        let busy_at_end = busy_at_end.unwrap_or_else(busy);
        let busy = busy_at_end.saturating_sub(busy_at_start.unwrap_or(busy_at_end));
        self.run.totals().note_busy(busy);
    }

    pub(super) fn run(&self) -> &Run {
        &self.run
    }

    pub(super) fn window(&self) -> Option<Window> {
        self.window.get()
    }

    /// The run's time at `moment`, which is zero until the clock starts.
    pub(super) fn time_of(&self, moment: Instant) -> Duration {
        self.window()
            .map_or(Duration::ZERO, |window| window.time_of(moment))
    }

    pub(super) fn time(&self) -> Duration {
        self.time_of(Instant::now())
    }

    pub(super) fn is_over(&self) -> bool {
        self.window()
            .is_some_and(|window| window.start.elapsed() >= window.length)
    }

    pub(super) fn wake_on_change(&self, waker: Waker) {
        self.wakers.borrow_mut().push(waker);
    }

    /// Counts something that happened at `time`.
    pub(super) fn count(&self, time: Duration, change: impl FnOnce(&mut Batch)) {
        if time >= self.batch_end.get() {
            self.hand_over();
            let batches = time.as_millis() / BATCH_TIME.as_millis() + 1;
            self.batch_end.set(BATCH_TIME.mul_f64(batches as f64));
        }
        change(&mut self.batch.borrow_mut());
    }

    /// The server has answered, at `time`, a player who had waited since `asked`.
    pub(super) fn note_answer(&self, asked: Instant, time: Duration) {
        if let Some(stalls) = &self.stalls
            && let Some((since, until)) = stalls.note_answer(self.time_of(asked), time)
        {
            let connections = self.run.setup().plan.connections_each();
            self.run
                .totals()
                .outages()
                .note_stall(since, until, connections);
        }
    }

    fn hand_over(&self) {
        let began = self.batch_end.get() - BATCH_TIME;
        self.run
            .totals()
            .absorb(began, &mut self.batch.borrow_mut());
    }

    /// Waits for a permit to open a connection. Hold it until the connection is open.
    pub(super) async fn acquire_connect_permit(&self) -> Result<SemaphorePermit<'_>, Failure> {
        let permit = self.opening.acquire().await.ok();
        let tries_again = self.run.setup().plan.keep_going && self.window().is_some();
        // Otherwise a silent server would cost one time-out for each batch of connections.
        let permit = permit.filter(|_| tries_again || !self.has_opening_timed_out.get());
        permit.ok_or_else(|| Failure::new(Kind::TimedOut, "not tried, after a time-out"))
    }

    pub(super) fn note_opening_timed_out(&self) {
        self.has_opening_timed_out.set(true);
    }
}

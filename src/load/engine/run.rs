//! What the threads of one run share: its clock, its phase and its totals.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use crate::load::session::Setup;
use crate::load::stats::Totals;

/// The timed part of a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) start: Instant,
    pub(super) length: Duration,
}

impl Window {
    /// A moment before the start counts as the start.
    pub(super) fn time_of(self, moment: Instant) -> Duration {
        moment.saturating_duration_since(self.start)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Phase {
    /// There is none while the players are connecting.
    pub(super) window: Option<Window>,
    /// The games in hand are not to be finished.
    pub(super) is_abandoned: bool,
}

/// One run at one rate. It starts its clock when every player has tried to connect, or at once if
/// there is a ramp-up.
pub(in crate::load) struct Run {
    setup: Arc<Setup>,
    rate: Option<f64>,
    totals: Mutex<Totals>,
    phase: watch::Sender<Phase>,
    still_connecting: AtomicU32,
    still_playing: AtomicU32,
}

impl Run {
    pub(in crate::load) fn new(setup: Arc<Setup>, rate: Option<f64>) -> Arc<Self> {
        Arc::new(Self {
            rate,
            totals: Mutex::new(Totals::new(setup.plan.duration.0)),
            phase: watch::Sender::default(),
            still_connecting: setup.plan.players().into(),
            still_playing: setup.plan.players().into(),
            setup,
        })
    }

    /// Ends the timed part now. The players still finish their games.
    pub(in crate::load) fn stop(&self) {
        self.start();
        self.phase.send_modify(|phase| {
            if let Some(window) = &mut phase.window {
                window.length = window.length.min(window.start.elapsed());
            }
        });
    }

    /// Ends the run without waiting for any reply.
    pub(in crate::load) fn abandon(&self) {
        self.stop();
        self.phase.send_modify(|phase| phase.is_abandoned = true);
    }

    /// How long ago the clock started, and how long the timed part is.
    pub(in crate::load) fn clock(&self) -> Option<(Duration, Duration)> {
        let window = self.phase.borrow().window?;
        Some((window.start.elapsed(), window.length))
    }

    pub(in crate::load) fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(super) fn rate(&self) -> Option<f64> {
        self.rate
    }

    pub(super) fn phases(&self) -> watch::Receiver<Phase> {
        self.phase.subscribe()
    }

    /// Each player calls this once, after its first try.
    pub(super) fn note_tried_to_connect(&self) {
        if self.still_connecting.fetch_sub(1, Relaxed) == 1 {
            self.start();
        }
    }

    /// A run does not wait out its time once every player has failed for good.
    pub(super) fn note_gave_up(&self) {
        if self.still_playing.fetch_sub(1, Relaxed) == 1 {
            self.stop();
        }
    }

    /// Starts the clock, unless it has started already.
    pub(super) fn start(&self) {
        self.phase.send_modify(|phase| {
            phase.window.get_or_insert(Window {
                start: Instant::now(),
                length: self.setup.plan.duration.0,
            });
        });
    }
}

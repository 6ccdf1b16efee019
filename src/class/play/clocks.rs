//! The move clocks of matches.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::class::PlayerId;
use crate::class::countdowns::Countdowns;

/// The warning comes with this much left, or with a third of a short clock.
const WARNING: Duration = Duration::from_secs(10);

/// A clock for each player whom a match is waiting for. It is either running or held.
pub(super) struct MoveClocks {
    per_move: Duration,
    running: Countdowns<PlayerId>,
    warnings: Countdowns<PlayerId>,
    /// What is left on the clocks of players who are away.
    held: FxHashMap<PlayerId, Duration>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Alarm {
    RunningLow(Duration),
    OutOfTime,
}

impl MoveClocks {
    pub(super) fn new(per_move: Duration) -> Self {
        Self {
            per_move,
            running: Countdowns::default(),
            warnings: Countdowns::default(),
            held: FxHashMap::default(),
        }
    }

    pub(super) fn per_move(&self) -> Duration {
        self.per_move
    }

    pub(super) fn left(&self, id: PlayerId) -> Option<Duration> {
        self.running
            .left(id)
            .or_else(|| self.held.get(&id).copied())
    }

    pub(super) fn start_turn(&mut self, id: PlayerId) {
        self.run(id, self.per_move);
    }

    pub(super) fn end_turn(&mut self, id: PlayerId) {
        self.stop(id);
        self.held.remove(&id);
    }

    pub(super) fn hold(&mut self, id: PlayerId) {
        if let Some(left) = self.stop(id) {
            self.held.insert(id, left);
        }
    }

    pub(super) fn release(&mut self, id: PlayerId) {
        if let Some(left) = self.held.remove(&id) {
            self.run(id, left);
        }
    }

    pub(super) fn advance(&mut self, elapsed: Duration) -> Vec<(PlayerId, Alarm)> {
        let out_of_time = self.running.advance(elapsed);
        let warned = self.warnings.advance(elapsed).into_iter();
        warned
            .filter_map(|id| Some((id, Alarm::RunningLow(self.running.left(id)?))))
            .chain(out_of_time.into_iter().map(|id| (id, Alarm::OutOfTime)))
            .collect()
    }

    fn run(&mut self, id: PlayerId, left: Duration) {
        self.running.start(id, left);
        let until_warning = left.saturating_sub(WARNING.min(self.per_move / 3));
        if !until_warning.is_zero() {
            self.warnings.start(id, until_warning);
        }
    }

    fn stop(&mut self, id: PlayerId) -> Option<Duration> {
        self.warnings.stop(id);
        self.running.stop(id)
    }
}

#[test]
fn a_held_clock_stands_still_and_warns_only_once() {
    let seconds = Duration::from_secs;
    let ann = PlayerId(1);
    let mut clocks = MoveClocks::new(seconds(30));
    clocks.start_turn(ann);
    assert_eq!(
        clocks.advance(seconds(21)),
        [(ann, Alarm::RunningLow(seconds(9)))]
    );
    clocks.hold(ann);
    assert_eq!(clocks.advance(seconds(100)), []);
    clocks.release(ann);
    assert_eq!(clocks.advance(seconds(8)), []);
    assert_eq!(clocks.advance(seconds(1)), [(ann, Alarm::OutOfTime)]);
}

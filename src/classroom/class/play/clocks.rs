//! The move clocks of matches.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::classroom::class::PlayerId;
use crate::classroom::class::countdowns::Countdowns;

/// The warning comes with this much left, or with a third of a short clock.
const WARNING: Duration = Duration::from_secs(10);

/// A clock for each player whom a match is waiting for.
///
/// It charges only time in which the player is known to have been there. So it never runs out by
/// itself, but only when the player is [heard](Self::hear) after their time.
pub(super) struct MoveClocks {
    per_move: Duration,
    clocks: FxHashMap<PlayerId, Clock>,
    /// The times in the clocks are by this one's `now`.
    warnings: Countdowns<PlayerId>,
}

#[derive(Clone, Copy)]
enum Clock {
    Running {
        ends_at: Duration,
        last_heard_at: Duration,
    },
    Held {
        left: Duration,
    },
}

impl MoveClocks {
    pub(super) fn new(per_move: Duration) -> Self {
        Self {
            per_move,
            clocks: FxHashMap::default(),
            warnings: Countdowns::default(),
        }
    }

    pub(super) fn per_move(&self) -> Duration {
        self.per_move
    }

    pub(super) fn left(&self, id: PlayerId) -> Option<Duration> {
        self.clocks.get(&id).map(|&clock| match clock {
            Clock::Running { ends_at, .. } => ends_at.saturating_sub(self.warnings.now()),
            Clock::Held { left } => left,
        })
    }

    pub(super) fn start_turn(&mut self, id: PlayerId) {
        self.run(id, self.per_move);
    }

    pub(super) fn end_turn(&mut self, id: PlayerId) {
        self.clocks.remove(&id);
        self.warnings.stop(id);
    }

    /// Notes that a player was there this long ago, and returns whether they were out of time by then.
    pub(super) fn hear(&mut self, id: PlayerId, ago: Duration) -> bool {
        let Some(Clock::Running {
            ends_at,
            last_heard_at,
        }) = self.clocks.get_mut(&id)
        else {
            return false;
        };
        *last_heard_at = self.warnings.now().saturating_sub(ago).max(*last_heard_at);
        last_heard_at >= ends_at
    }

    /// Stops a clock where it stood when its player was last heard, but sets it back by no more than
    /// `most_given_back`. Returns the time that it gave back.
    pub(super) fn hold(&mut self, id: PlayerId, most_given_back: Duration) -> Duration {
        let Some(&Clock::Running {
            ends_at,
            last_heard_at,
        }) = self.clocks.get(&id)
        else {
            return Duration::ZERO;
        };
        let now = self.warnings.now();
        let given_back = (now - last_heard_at).min(most_given_back);
        let left = ends_at.saturating_sub(now - given_back);
        self.clocks.insert(id, Clock::Held { left });
        self.warnings.stop(id);
        given_back
    }

    pub(super) fn release(&mut self, id: PlayerId) {
        if let Some(&Clock::Held { left }) = self.clocks.get(&id) {
            self.run(id, left);
        }
    }

    /// Lets time pass, and returns those who are to be warned, with the time that they have left.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Vec<(PlayerId, Duration)> {
        let due = self.warnings.advance(elapsed).into_iter();
        due.filter_map(|id| Some((id, self.left(id).filter(|left| !left.is_zero())?)))
            .collect()
    }

    fn run(&mut self, id: PlayerId, left: Duration) {
        let now = self.warnings.now();
        self.clocks.insert(
            id,
            Clock::Running {
                ends_at: now + left,
                last_heard_at: now,
            },
        );
        let until_warning = left.saturating_sub(WARNING.min(self.per_move / 3));
        if !until_warning.is_zero() {
            self.warnings.start(id, until_warning);
        }
    }
}

#[test]
fn a_held_clock_stands_where_its_player_was_last_heard_and_warns_only_once() {
    let seconds = Duration::from_secs;
    let ann = PlayerId(1);
    let mut clocks = MoveClocks::new(seconds(30));
    clocks.start_turn(ann);
    assert_eq!(clocks.advance(seconds(21)), [(ann, seconds(9))]);
    assert!(!clocks.hear(ann, Duration::ZERO));
    clocks.advance(seconds(12));
    assert_eq!(clocks.hold(ann, seconds(60)), seconds(12));
    assert_eq!(clocks.advance(seconds(100)), []);
    clocks.release(ann);
    assert_eq!(clocks.advance(seconds(10)), []);
    assert_eq!(
        [2, 1].map(|ago| clocks.hear(ann, seconds(ago))),
        [false, true]
    );
}

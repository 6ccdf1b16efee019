//! How long a player may be away from the game in hand.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::classroom::class::PlayerId;
use crate::classroom::class::countdowns::Countdowns;

/// Each game comes with one grace time, and all of a player's absences from it draw on that.
pub(super) struct Absences {
    per_game: Duration,
    away: Countdowns<PlayerId>,
    /// What is left for those who have been away during their game and are back.
    remaining: FxHashMap<PlayerId, Duration>,
}

impl Absences {
    pub(super) fn new(per_game: Duration) -> Self {
        Self {
            per_game,
            away: Countdowns::default(),
            remaining: FxHashMap::default(),
        }
    }

    /// How much longer this player has to come back, if they are away from a game.
    pub(super) fn grace_left(&self, id: PlayerId) -> Option<Duration> {
        self.away.left(id)
    }

    /// How much of their grace time a player has not yet used.
    pub(super) fn unused(&self, id: PlayerId) -> Duration {
        let between_absences = || self.remaining.get(&id).copied();
        self.away
            .left(id)
            .or_else(between_absences)
            .unwrap_or(self.per_game)
    }

    /// Has the grace time of a player with a game run, as from this long ago.
    pub(super) fn begin(&mut self, id: PlayerId, ago: Duration) {
        self.away.start(id, self.unused(id).saturating_sub(ago));
        self.remaining.remove(&id);
    }

    pub(super) fn end(&mut self, id: PlayerId) {
        let left = self.away.stop(id);
        self.remaining.extend(left.map(|left| (id, left)));
    }

    /// The player's game has ended, so their next one has the whole grace time again.
    pub(super) fn reset(&mut self, id: PlayerId) {
        self.away.stop(id);
        self.remaining.remove(&id);
    }

    pub(super) fn needs_time(&self) -> bool {
        !self.away.is_empty()
    }

    /// Returns those who have been away for too long.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Vec<PlayerId> {
        self.away.advance(elapsed)
    }
}

#[test]
fn absences_from_one_game_add_up() {
    let seconds = Duration::from_secs;
    let ann = PlayerId(1);
    let mut absences = Absences::new(seconds(60));
    absences.begin(ann, Duration::ZERO);
    assert_eq!(absences.advance(seconds(45)), []);
    absences.end(ann);
    absences.begin(ann, seconds(5));
    assert_eq!(absences.advance(seconds(10)), [ann]);
    absences.reset(ann);
    absences.begin(ann, Duration::ZERO);
    assert_eq!(absences.grace_left(ann), Some(seconds(60)));
}

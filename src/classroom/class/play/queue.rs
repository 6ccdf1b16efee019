//! The players who will play anybody, and what keeps a script from taking all their matches.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::pairing::{Entrant, pair};
use crate::classroom::class::PlayerId;
use crate::classroom::class::countdowns::Countdowns;
use crate::classroom::class::lesson::Tournament;

/// A player's first walk-out costs nothing, the second this long, and each later one twice as much.
const FIRST_DELAY: Duration = Duration::from_secs(5);
const LONGEST_DELAY: Duration = Duration::from_secs(300);

/// A script escapes its delay by taking a new name. So after this many walk-outs by anybody, each
/// within [`CALM`] of the last, the queue is paired only now and then, and the oldest names first.
const WALK_OUTS_UNTIL_WARY: u32 = 3;
const CALM: Duration = Duration::from_secs(10);
const WARY_INTERVAL: Duration = Duration::from_secs(3);

/// It is paired off at once, so it holds only those who may not meet yet, and is short.
#[derive(Default)]
pub(super) struct Queue {
    /// The longest wait comes first.
    waiting: Vec<Waiting>,
    /// How many more matches each player has walked out of than they have since played properly.
    walk_outs: FxHashMap<PlayerId, u32>,
    delays: Countdowns<PlayerId>,
    recent_walk_outs: u32,
    since_walk_out: Duration,
    since_pairing: Duration,
}

struct Waiting {
    id: PlayerId,
    waited: Duration,
    /// Whether they have been told that they have no opponent left.
    is_finished: bool,
}

impl Queue {
    pub(super) fn has(&self, id: PlayerId) -> bool {
        self.waiting.iter().any(|it| it.id == id)
    }

    pub(super) fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Puts a player who is not in the queue at its end.
    pub(super) fn add(&mut self, id: PlayerId) {
        self.waiting.push(Waiting {
            id,
            waited: Duration::ZERO,
            is_finished: false,
        });
    }

    pub(super) fn remove(&mut self, id: PlayerId) {
        self.waiting.retain(|it| it.id != id);
    }

    /// How long this player will be passed over for walking out.
    pub(super) fn delay(&self, id: PlayerId) -> Option<Duration> {
        self.delays.left(id)
    }

    /// Each player who is to get a game now, with their opponent. No opponent means the computer.
    /// They stay in the queue until they are [removed](Self::remove).
    pub(super) fn take_pairs(
        &mut self,
        tournament: &Tournament,
    ) -> Vec<(PlayerId, Option<PlayerId>)> {
        let is_wary = self.recent_walk_outs >= WALK_OUTS_UNTIL_WARY;
        if is_wary && self.since_pairing < WARY_INTERVAL {
            return Vec::new();
        }
        self.since_pairing = Duration::ZERO;
        let eligible = self
            .waiting
            .iter()
            .filter(|it| !self.delays.is_running(it.id));
        let mut entrants: Vec<_> = eligible
            .map(|&Waiting { id, waited, .. }| Entrant { id, waited })
            .collect();
        if is_wary {
            entrants.sort_by_key(|it| it.id);
        }
        pair(entrants, tournament.fixtures())
    }

    /// Returns the waiting players of whom `has_no_opponent` has become true, each only once.
    pub(super) fn take_finished(
        &mut self,
        has_no_opponent: impl Fn(PlayerId) -> bool,
    ) -> Vec<PlayerId> {
        let finished = self
            .waiting
            .iter_mut()
            .filter(|it| !it.is_finished && has_no_opponent(it.id));
        finished
            .map(|it| {
                it.is_finished = true;
                it.id
            })
            .collect()
    }

    /// The player has given up a match from the queue that had hardly begun.
    pub(super) fn note_walk_out(&mut self, id: PlayerId) {
        let count = self.walk_outs.entry(id).or_default();
        if let Some(doublings) = count.checked_sub(1) {
            let delay = FIRST_DELAY.saturating_mul(2_u32.saturating_pow(doublings));
            self.delays.start(id, delay.min(LONGEST_DELAY));
        }
        *count += 1;
        self.recent_walk_outs += 1;
        self.since_walk_out = Duration::ZERO;
    }

    /// The player has played a match from the queue to its end, which makes up for one walk-out.
    pub(super) fn note_played_out(&mut self, id: PlayerId) {
        if let Some(count @ 2..) = self.walk_outs.remove(&id) {
            self.walk_outs.insert(id, count - 1);
        }
    }

    pub(super) fn forgive_everybody(&mut self) {
        *self = Self {
            waiting: std::mem::take(&mut self.waiting),
            ..Self::default()
        };
    }

    /// Has everybody start waiting afresh.
    pub(super) fn restart_waits(&mut self) {
        self.waiting
            .iter_mut()
            .for_each(|it| (it.waited, it.is_finished) = (Duration::ZERO, false));
    }

    pub(super) fn needs_time(&self) -> bool {
        !self.waiting.is_empty() || !self.delays.is_empty() || self.recent_walk_outs > 0
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.delays.advance(elapsed);
        for waiting in self
            .waiting
            .iter_mut()
            .filter(|it| !self.delays.is_running(it.id))
        {
            waiting.waited += elapsed;
        }
        self.since_pairing += elapsed;
        self.since_walk_out += elapsed;
        if self.since_walk_out >= CALM {
            self.recent_walk_outs = 0;
        }
    }
}

//! The totals that every connection shares.

use std::ops::Add;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// Games won and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) won: u64,
    pub(crate) lost: u64,
}

impl Tally {
    pub(crate) fn count(&mut self, won: bool) {
        if won {
            self.won += 1;
        } else {
            self.lost += 1;
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            won: self.won + other.won,
            lost: self.lost + other.lost,
        }
    }
}

/// Each counter stands alone and guards no other memory, so relaxed ordering keeps it exact.
#[derive(Debug, Default)]
pub(crate) struct Scoreboard {
    won: AtomicU64,
    lost: AtomicU64,
    /// From before this start. Kept apart, since a metric must count only what this process saw.
    earlier_won: AtomicU64,
    earlier_lost: AtomicU64,
    online: AtomicUsize,
}

impl Scoreboard {
    pub(crate) fn count(&self, won: bool) {
        let counter = if won { &self.won } else { &self.lost };
        counter.fetch_add(1, Relaxed);
    }

    /// Adds the games from before this start.
    pub(crate) fn carry_over(&self, earlier: Tally) {
        self.earlier_won.fetch_add(earlier.won, Relaxed);
        self.earlier_lost.fetch_add(earlier.lost, Relaxed);
    }

    /// Takes deleted games off the totals. Some may be from this run, so the counts can wrap
    /// below zero; [`totals`](Self::totals) wraps them back.
    pub(crate) fn strike_off(&self, deleted: Tally) {
        let totals = self.totals();
        self.earlier_won
            .fetch_sub(deleted.won.min(totals.won), Relaxed);
        self.earlier_lost
            .fetch_sub(deleted.lost.min(totals.lost), Relaxed);
    }

    pub(crate) fn since_start(&self) -> Tally {
        Tally {
            won: self.won.load(Relaxed),
            lost: self.lost.load(Relaxed),
        }
    }

    pub(crate) fn totals(&self) -> Tally {
        let Tally { won, lost } = self.since_start();
        Tally {
            won: won.wrapping_add(self.earlier_won.load(Relaxed)),
            lost: lost.wrapping_add(self.earlier_lost.load(Relaxed)),
        }
    }

    pub(crate) fn online(&self) -> usize {
        self.online.load(Relaxed)
    }

    /// Counts one more player online, unless that would pass `limit`.
    pub(crate) fn try_enter(&self, limit: usize) -> bool {
        let one_more = |online| (online < limit).then_some(online + 1);
        self.online.fetch_update(Relaxed, Relaxed, one_more).is_ok()
    }

    /// Undoes one successful [`try_enter`](Self::try_enter).
    pub(crate) fn leave(&self) {
        self.online.fetch_sub(1, Relaxed);
    }
}
